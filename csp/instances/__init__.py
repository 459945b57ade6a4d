"""Histories to check: random families, and reductions. Read `families.py` first."""
