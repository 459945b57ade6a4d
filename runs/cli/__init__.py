"""The `codebreaker` command. Read `app.py` first.

Each command is a thin layer over a public function, and `views/` puts its answer into words.
"""

from runs.cli.app import main

__all__ = ["main"]
