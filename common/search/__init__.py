"""A heuristic codebreaker is a search and a chooser. Read `problem.py` first.

`listing/` lists the codes that fit exactly. `weighing/` and `splitting/` are for large boards.
"""
