"""Boards, the score of a guess, histories and arrays of codes. Read `scorer.py` first."""
