"""Games with a person: what `play` and `assist` know and keep. Read `advice.py` first.

The talking is in `runs/cli/dialogues/`.
"""
