"""Strategies played against all secrets at once, improved, stored and verified.

Read `walk.py` first.
"""
