"""The `codebreaker` command. Read `app.py` first.

Each command is a thin layer over a public function, and `views/` puts its answer into words.
"""

import gc
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line and exit."""
    gc.set_threshold(200_000)  # Imports make many objects, and no garbage.
    from runs.cli import app

    app.main(arguments)
