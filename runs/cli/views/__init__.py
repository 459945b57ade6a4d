"""Answers as text for a terminal. Read `games.py` first.

Commands import these when they run, not at start-up.
"""
