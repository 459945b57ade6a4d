"""The rules of Mastermind, the protocols that join the lab, and the strategies that are yardsticks.

Read `rules/scorer.py` first, then `game/loop.py`.
"""

import lazy_loader

# `__init__.pyi` lists the public names. Each loads on first use, which keeps `--help` quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
