"""Why an answer holds.

For a minimal conflict and a smallest repair, read `repairs.py` first; for a derivation, `steps.py`.
"""
