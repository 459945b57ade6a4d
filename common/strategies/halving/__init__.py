"""A polynomial-time codebreaker for boards of any size. Read `game.py` first."""
