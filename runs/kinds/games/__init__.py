"""Games: every solver meets the same secrets. Read `study.py` first, then `findings.py`."""
