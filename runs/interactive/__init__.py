"""Games with a person: what `play` and `assist` know and keep. Read `advice.py` first.

The talking is in `runs/cli/dialogues/`.
"""

from runs.interactive.advice import Adviser, Reviewed, Standing
from runs.interactive.entries import Entry, parse_entry
from runs.interactive.match import Match
from runs.interactive.notebook import Notebook
from runs.interactive.start import starting_history

__all__ = [
    "Adviser",
    "Entry",
    "Match",
    "Notebook",
    "Reviewed",
    "Standing",
    "parse_entry",
    "starting_history",
]
