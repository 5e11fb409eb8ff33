"""The course: exercises as data, and the screens and links that make pages of them."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
