"""The figures. Read `basics.py` first.

Each function yields the charts that the results support, which may be none.
"""
