"""The proof of an optimum, cut into tasks that need nothing of each other. Read `proving.py`."""
