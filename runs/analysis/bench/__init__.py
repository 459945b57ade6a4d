"""Statistics of searches on the same positions. Read `cells.py` first."""
