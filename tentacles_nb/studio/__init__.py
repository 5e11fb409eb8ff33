"""The pages that are built round a board: play, the replay viewer and the card workshop."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
