"""A heuristic codebreaker is a search and a chooser. Read `problem.py` first.

`listing/` lists the codes that fit exactly. `splitting/` is for large boards.
"""
