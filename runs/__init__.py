"""The harness: comparisons, studies, reports and the command line.

Read `solving.py` first, for one game, then `execute/running.py`, for a study.
"""

import lazy_loader

# `__init__.pyi` lists the public names. Each loads on first use, which keeps `--help` quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
