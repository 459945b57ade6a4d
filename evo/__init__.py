"""Evolutionary searches. Read `loop.py` first: it is the published algorithm's generation loop.

`toolbox.py` fills its slots from `operators/`, `search.py` and `guess.py` are its two uses, and
`genetic.py` and `tuned.py` are the solvers. `rivals/` has other searches to compare them with.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
