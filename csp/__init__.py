"""Satisfiability of guess histories. Read `checking.py` first.

- `model/`: the variables and constraints, and their CP-SAT, OPB and CNF forms
- `solve/`: the staged search for one code
- `count/`: how many codes fit, and what holds of them all
- `explain/`: conflicts and repairs, when none does
- `backends/`: CP-SAT, SAT, enumeration, python-constraint and a user's own, behind one interface
- `instances/`: random families and reductions
"""

import lazy_loader

# `__init__.pyi` lists the public names. Each loads on first use.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
