"""Draw a draft: layers become a scene, the scene becomes SVG, and resvg makes pixels of that."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
