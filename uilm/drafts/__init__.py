"""Design files: read one to a layer tree, draw it, regroup it and write it back."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
