"""Data sets for the detector: how they are made, stored and streamed. Nothing here needs torch.

Each source marks what it is silent about as ignored: a draft its `either` sets and optional plates, weak labels also
other small shapes and anything tall, a review its cut-off cards, a pasted screen what its host ignores, and the
generator what is half covered or could be either.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
