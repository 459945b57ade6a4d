"""A history as linear constraints, for CP-SAT, OPB and CNF. Read `formulation.py` first."""
