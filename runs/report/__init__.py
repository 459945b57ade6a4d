"""Figures, tables and a page, made from stored records alone. Read `writing.py` first."""
