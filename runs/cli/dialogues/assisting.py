"""`assist`: scoring, with guesses of the person's own and with files."""

import os
from pathlib import Path

from common import Code, InputError
from common.notation import (
    BoardFlags,
    Reading,
    ReadingOptions,
    format_history,
    parse_code,
    read_text,
)
from common.notation.histories import stated_board
from runs.cli.dialogues.prompt import ask, confirm
from runs.cli.dialogues.scoring import Commands, Scoring
from runs.cli.output import say
from runs.cli.views import interactive as view
from runs.cli.views.reading import warn_of_skipped
from runs.interactive.advice import Adviser
from runs.interactive.entries import parse_entry
from runs.interactive.notebook import Notebook


class Assisting(Scoring):
    """`follower` is a file that is kept up to date with every change."""

    def __init__(
        self,
        notebook: Notebook,
        adviser: Adviser,
        keys: view.Keys,
        follower: Path | None,
        notation: ReadingOptions,
    ) -> None:
        super().__init__(notebook, adviser, notation["feedback"], keys, marks=notation["marks"])
        self._follower, self._notation = follower, notation
        if follower and notebook.would_lose(follower):
            raise InputError(
                f"{follower} holds other text, which --save would overwrite; choose a new name, "
                f"or go on from a game that assist saved with: assist {follower} --save {follower}"
            )
        if follower:
            notebook.save(follower)

    def commands(self) -> Commands:
        return {
            "guess CODE": (self._guess, "Play your own guess; CODE or CODE FEEDBACK will do too"),
            "rule TEXT": (self._rule, "Say what else you know of the secret, like rule no 6"),
            "save FILE": (self._save, "Write the rows to a file that check reads"),
            "load FILE": (self._load, "Go on from the rows in a file"),
        } | super().commands()

    def run(self) -> None:
        view.show_board(self.history.board, self.adviser)
        say("Play each guess and type its feedback, or type your own guess, or help.")
        if self.history.rows or self.history.rules:
            view.show_rows(self.history, self.keys)
        try:
            while True:
                super().run()
                view.show_broken(self.history, self.keys)
                view.show_review(self.history, self.adviser, self.keys)
                if not self._goes_on():
                    return
        finally:
            if self.notebook.unsaved:
                say("These rows are not saved. To keep them, copy them into a file:")
                say(format_history(self.history).rstrip())

    def _goes_on(self) -> bool:
        """Whether the person changes a won game. Its last row may have been a slip too."""
        won = self.history
        say("Press Enter to leave, or type save FILE or undo.")
        while self.history is won:
            if not (line := ask("> ")):
                return False
            self.hear(line)
        return True

    def obey(self, line: str) -> None:
        before = self.history
        super().obey(line)
        if self._follower and self.history != before:
            if self.notebook.would_lose(self._follower, following=True):
                raise InputError(f"{self._follower} holds other rows, so it was not updated")
            self.notebook.save(self._follower)

    def enter(self, text: str) -> None:
        guess, feedback, either = parse_entry(
            text, self.history.board, self.style, self.answers, self.marks
        )
        if either and self.guess:
            say(f"Taken as feedback. To play those colours, type undo and then guess {text}.")
            guess = None
        elif either:
            feedback = None
        if feedback is not None:
            self.add(guess or self.guess, feedback)
            self.answers += [text] * (guess is None)
        elif guess:
            self._play(guess)

    def _guess(self, text: str) -> None:
        self._play(parse_code(text, self.history.board))

    def _play(self, guess: Code) -> None:
        self.guess = guess
        view.show_guess(guess, self.history, "your own")

    def _rule(self, text: str) -> None:
        history = self.history.with_rules(text)
        self.adviser.require_playable(history.board, history)
        self.notebook.change(history)
        say(f"Rule: {history.rules[-1]}.")

    def _save(self, name: str) -> None:
        path = _path(name)
        if self.notebook.would_lose(path) and not confirm(f"{path} holds other text. Replace it?"):
            say("Not saved.")
            return
        self.notebook.save(path)
        say(f"Saved to {path}.")

    def _load(self, name: str) -> None:
        """A file that gives no size is read on the present board, with any rules it adds."""
        path, board = _path(name), self.history.board
        text = read_text(path.absolute())
        _, pegs = stated_board(text, BoardFlags())
        given = None if pegs else BoardFlags.of(board)
        reading = Reading.parse(text, given, **self._notation)
        warn_of_skipped(reading.skipped)
        history = reading.history
        self.adviser.require_playable(history.board, history)
        self.notebook.load(history)
        if history.board != board:
            view.show_board(history.board, self.adviser)
        view.show_rows(history, self.keys)


def _path(name: str) -> Path:
    if not name:
        raise InputError("name a file, like game.txt")
    return Path(os.path.expanduser(name.strip("\"'")))  # noqa: PTH111  # It never raises.
