"""A history that a person edits, with undo, and that is saved without losing anything."""

import os
from dataclasses import replace
from pathlib import Path

from common import History, InputError, Row
from common.errors import require_count
from common.notation import format_history, read_text
from common.notation.styles import Counts
from common.writing import write_text


class Notebook:
    """The history as it stands, and every state before it."""

    def __init__(self, history: History) -> None:
        self._states = [history]
        self._stored = history
        self._written: dict[Path, str] = {}

    @property
    def history(self) -> History:
        return self._states[-1]

    @property
    def unsaved(self) -> bool:
        """Whether there are rows that no file holds."""
        return bool(self.history.rows) and self.history != self._stored

    def add(self, row: Row) -> None:
        self._states.append(self.history.add(*row))

    def rescore(self, number: int, feedback: Counts) -> None:
        """Give new feedback to the row with this number."""
        rows = list(self.history.rows)
        require_count("the row", number, len(rows))
        rows[number - 1] = Row(rows[number - 1].guess, *feedback)
        self._states.append(replace(self.history, rows=tuple(rows)))

    def change(self, history: History) -> None:
        self._states.append(history)

    def load(self, history: History) -> None:
        """Go on from a history that was read from a file. This too can be undone."""
        self._states.append(history)
        self._stored = history
        self._written.clear()  # Those files hold another game.

    def undo(self) -> None:
        """Take back the last change or, before the first, the last row."""
        if len(self._states) > 1:
            if self._states.pop().rows[:1] != self.history.rows[:1] and self.history.rows:
                self._written.clear()
        elif self.history.rows:
            self._states = [self.history.only(range(1, len(self.history)))]
        else:
            raise InputError("there is nothing to undo")

    def would_lose(self, path: Path, *, following: bool = False) -> bool:
        """Whether `path` holds anything that saving would not write again.

        A file that is `following` the game may lose what this notebook last wrote to it.
        """
        if not os.path.lexists(path):
            return False
        if not path.is_file():
            raise InputError(f"cannot save to {path}: it is not a plain file")
        try:
            held = read_text(path.absolute())
        except InputError:
            return True
        ours = following and self._written.get(path) == held
        return not ours and not format_history(self.history).startswith(held)

    def save(self, path: Path) -> None:
        """Write the history to `path`. The file is replaced whole, or not at all."""
        text = format_history(self.history)
        try:
            write_text(path, text)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise InputError(f"cannot save to {path}: {reason}") from None
        self._stored, self._written[path] = self.history, text
