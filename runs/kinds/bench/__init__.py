"""A bench: every search runs alone on the same positions. Read `study.py` first."""
