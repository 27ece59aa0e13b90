"""Find the fragmented layers in design drafts and screenshots, and merge them into components."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
