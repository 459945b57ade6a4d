"""A heuristic codebreaker is a search and a chooser. Read `problem.py` first."""
