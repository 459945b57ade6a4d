"""Statistics of stored records: cells, intervals and paired tests. Read `results.py` first."""
