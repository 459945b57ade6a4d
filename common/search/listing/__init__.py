"""Listing the codes that fit a history, exactly and without Numba. Read `multisets.py` first.

A `sieve` keeps the multisets of colours that fit, and `arrangements` puts their pegs in order.
"""
