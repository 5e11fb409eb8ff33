"""For the table on game night: the rules to search, a gallery of the cards, and an aid to print."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
