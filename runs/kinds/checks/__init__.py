"""Checks: every method decides the same histories. Read `study.py` first.

`referee.py` finds the wrong answers, and `ranking.py` compares the methods that gave none.
"""
