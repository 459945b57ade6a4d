"""Compiled scores of many codes at once, and the parts they make. Read `batch.py` first."""
