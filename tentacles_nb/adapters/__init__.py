"""The games for other tools: `adapters.pettingzoo` and `adapters.openspiel`, each an extra."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
