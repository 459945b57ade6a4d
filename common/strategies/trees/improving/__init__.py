"""Lowering the total of a tree. Read `passes.py` first, then `racing.py`."""
