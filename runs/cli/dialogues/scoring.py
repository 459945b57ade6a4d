"""The program guesses and a person gives the feedback."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from common import Code, Contradiction, History, InputError, OutOfTime, Row
from common.notation import parse_feedback
from common.notation.styles import Counts
from runs.cli.dialogues.prompt import ask, forgiving
from runs.cli.output import say
from runs.cli.views import interactive as view
from runs.interactive.advice import Adviser, Standing
from runs.interactive.notebook import Notebook
from runs.solving import Hint

Commands = dict[str, tuple[Callable[[str], None], str]]
"""By the form in which it is typed, what each command does and its line of help."""


class Scoring:
    """One game. `guess` is the code that waits for its feedback, if there is one."""

    def __init__(
        self,
        notebook: Notebook,
        adviser: Adviser,
        style: str | None,
        keys: view.Keys,
        rows: int | None = None,
        marks: str | None = None,
    ) -> None:
        self.notebook, self.adviser, self.style, self.rows = notebook, adviser, style, rows
        self.keys, self.marks = keys, marks
        self.guess: Code | None = None
        self.answers: list[str] = []
        self._fallback: Adviser | None = None if adviser.assumes_honesty else adviser
        self._advised: History | None = None
        self._contradictory = False

    @property
    def history(self) -> History:
        return self.notebook.history

    def commands(self) -> Commands:
        return {
            "undo": (lambda _: self._undo(), "Take back the last change"),
            "fix ROW FEEDBACK": (self._fix, "Correct the feedback of a row"),
            "bayes": (lambda _: self._doubt(), "Go on although the rows contradict each other"),
            "rows": (lambda _: self._show_rows(), "Show the rows so far"),
            "help": (lambda _: self._help(), "Show this list"),
        }

    def run(self) -> None:
        """Play until the code is broken or the rows run out."""
        while not self.history.won:
            if self._advised is not self.history:
                self._advise()
            # The last row too must be mended first, if it contradicts the others.
            if self.rows is not None and not (self.guess or self._contradictory):
                return
            self.hear(ask("Feedback> " if self.guess else "> "))
        self.guess = self._advised = None

    def hear(self, line: str) -> None:
        with forgiving(line, self.commands()):
            self.obey(line)

    def enter(self, text: str) -> None:
        """Act on a line that is no command."""
        self.add(self.guess, self._feedback(text))

    def add(self, guess: Code | None, feedback: Counts) -> None:
        if guess is None:
            raise InputError("no guess is waiting for feedback; type help for the choices")
        self.notebook.add(Row(guess, *feedback))
        view.show_row(self.history, len(self.history), self.keys)

    def obey(self, line: str) -> None:
        word, _, rest = ("help" if line == "?" else line).partition(" ")
        for form, (act, _) in self.commands().items():
            if form.split()[0] == word.lower() and (" " in form or not rest):
                act(rest.strip())
                return
        if line:
            self.enter(line)

    def _advise(self) -> None:
        history = self._advised = self.history
        standing = self.adviser.standing(history)
        self.guess = None
        self._contradictory = standing.conflict is not None and self._fallback is None
        if standing.conflict:
            view.show_conflict(standing.conflict, history, going_on=self._fallback is not None)
        if self._contradictory or len(history) == self.rows:
            return
        try:
            hint = self._propose(standing)
        except Contradiction as error:
            self._contradictory = True
            say(f"I have no guess: {error}. Type fix ROW FEEDBACK, undo or bayes.", style="red")
        except InputError as error:  # Rules that it cannot honour, or a game off its tree.
            self._contradictory, self._fallback = standing.conflict is not None, None
            say(f"I have no guess: {error}.", style="red")
        except OutOfTime:
            say(f"I found no guess in {self.adviser.time_limit:g} s.", style="yellow")
        else:
            self.guess = hint.guess
            view.show_proposal(hint, standing, history)

    def _propose(self, standing: Standing) -> Hint:
        """`bayes` advises while the rows contradict each other, and hands back once they fit."""
        if (fallback := self._fallback) is None:
            return self.adviser.propose(self.history)
        if self.adviser.assumes_honesty and not standing.conflict:
            with suppress(Contradiction):
                hint, self._fallback = self.adviser.propose(self.history), None
                return hint
        return fallback.propose(self.history)

    def _feedback(self, text: str) -> Counts:
        counts = parse_feedback(
            text, self.history.board, self.style, self.answers, marks=self.marks
        )
        self.answers.append(text)
        return counts

    def _show_rows(self) -> None:
        view.show_rows(self.history, self.keys)
        if self.guess:
            view.show_guess(self.guess, self.history)

    def _undo(self) -> None:
        self.notebook.undo()
        view.show_rows(self.history, self.keys)

    def _fix(self, text: str) -> None:
        if not (match := re.fullmatch(r"(?i)(?:row )?([0-9]{1,9})[\s:.]+(.+)", text)):
            raise InputError("type the row's number and then its feedback, like fix 2 1B1W")
        self.notebook.rescore(int(match[1]), self._feedback(match[2]))
        view.show_row(self.history, int(match[1]), self.keys)

    def _doubt(self) -> None:
        if self._contradictory:
            fallback = replace(self.adviser, solver="bayes")
            fallback.require_playable(self.history.board)
            self._fallback, self._advised = fallback, None
        else:
            say("No contradiction stands in the way.")

    def _help(self) -> None:
        forms = {form: meaning for form, (_, meaning) in self.commands().items()}
        feedback = "1 2, 1B2W, BWW, none" if self.history.board.whites else "2, 2 black, none"
        view.show_help({feedback: "The feedback for the guess", **forms})
