"""Why no code fits: a minimal conflict and a smallest repair. Read `repairs.py` first."""
