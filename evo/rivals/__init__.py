"""The searches that a GA is usually held against. Read `random_search.py` first.

Each uses only public names, so any of them can be copied as the start of a new idea.
"""
