"""Finding a code that fits, or proving that none does. Read `staged.py` first."""
