"""The strategies that serve as yardsticks, and their trees. Read `consistent.py` first."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
