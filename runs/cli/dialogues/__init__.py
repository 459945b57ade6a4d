"""The conversations of `play` and `assist`. Read `scoring.py` first."""
