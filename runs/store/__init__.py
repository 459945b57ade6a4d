"""A folder of results: its files, and the code that made them. Read `folders.py` first."""
