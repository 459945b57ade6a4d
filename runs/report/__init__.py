"""Results, tables, figures and the page, from stored records alone. Read `results.py` first."""
