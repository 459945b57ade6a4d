"""A folder of results: its files, and its records checked and tallied. Read `storage.py` first."""
