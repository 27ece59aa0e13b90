"""MAD, the merging area detector: its boundary prior, its exported form, and (in `mad`) its Detectron2 model."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
