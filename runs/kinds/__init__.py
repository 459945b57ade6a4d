"""The kinds of study, a folder each. Running, storing and reporting know none of them.

In each, `study.py` says what a task is, `kind.py` what its record holds, and `findings.py` how
the records are summed up. `checks/` is the smallest.
"""
