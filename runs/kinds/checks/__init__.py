"""Checks: every method decides the same histories. Read `study.py` first."""
