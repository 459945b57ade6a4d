"""The answer of `check`, as JSON or as text. Codes are written as they are found."""

import json
import sys
import time
from collections.abc import Set
from dataclasses import asdict, dataclass, field

from common import Code, History
from common.notation import format_code
from common.notation.text import Line
from csp import Answer
from runs.cli.output import err, out, rows_table, say
from runs.cli.views.check_words import about_secret, contradiction, fitting, unchecked, undecided
from runs.cli.views.reading import skipped_field, skipped_lines, would_fit
from runs.cli.views.steps import show_steps, steps_fields
from runs.records import board_fields, rules_field

_ROWS_SHOWN = 200
_PEGS_SHOWN = 5000
_FLUSH_SECONDS = 0.05


@dataclass
class _View:
    """Writes nothing before the first code or the answer, so that a refusal stands alone."""

    history: History
    secret: Code | None
    seed: int
    lists_codes: bool
    skipped: tuple[Line, ...] = ()
    fits_under: list[str] = field(default_factory=list, init=False)
    begun: bool = field(default=False, init=False)
    _flushed: float = field(default=0.0, init=False)

    def __post_init__(self) -> None:
        self._stdout = sys.stdout  # While the check runs, a user's prints may be sent elsewhere.

    def _stream(self, text: str) -> None:
        self._stdout.write(text)
        if (now := time.monotonic()) > self._flushed + _FLUSH_SECONDS:
            self._stdout.flush()
            self._flushed = now


class JsonView(_View):
    def code(self, code: Code) -> None:
        self._stream((", " if self.begun else '{"codes": [') + str(list(code)))
        self.begun = True

    def finish(self, answer: Answer, *, unique: bool, certain: bool, explain: bool) -> None:
        """Keys that were asked for are always there, as null if they do not apply."""
        keys = ["verdict", "code", "seconds", "backend"]
        if answer.count is not None:
            keys += ["unique", "count", "count_exact", "count_estimate"]
        elif unique:
            keys.append("unique")
        if certain:
            keys.append("certain")
        if explain:
            keys += ["conflict", "conflict_rules", "repair", "repaired_code", "suspects"]
            keys += ["wrong_at_least", "repair_complete", "explanation_complete"]
        if self.secret:
            keys += ["wrong_rows", "broken_rules"]
        if answer.claimed_by:
            keys.append("claimed_by")
        fields = vars(answer) | {"certain": answer.certain and asdict(answer.certain)}
        fields["repair"] = answer.repair and [rescore._asdict() for rescore in answer.repair]
        fields["count_estimate"] = answer.count_estimate and answer.count_estimate._asdict()
        for key in ("conflict_rules", "broken_rules"):
            fields[key] = (rules := getattr(answer, key)) and [rule.text for rule in rules]
        fields = {key: fields[key] for key in keys} | board_fields(answer.board)
        fields |= {"rows": len(self.history), "seed": self.seed, "jobs": answer.jobs}
        fields |= rules_field(self.history) | skipped_field(self.skipped)
        fields |= steps_fields(answer)
        if self.fits_under:
            fields["fits_under"] = self.fits_under
            err.print(would_fit(self.fits_under), soft_wrap=True)
        sys.set_int_max_str_digits(0)  # An exact count can be longer than Python will print.
        opening = "], " if self.begun else '{"codes": [], ' if self.lists_codes else "{"
        sys.stdout.write(opening + json.dumps(fields).removeprefix("{") + "\n")


class TextView(_View):
    def code(self, code: Code) -> None:
        self._begin()
        self._stream(format_code(code, self.history.board) + "\n")

    def finish(self, answer: Answer, asked: Set[str]) -> None:
        if self.begun:
            say()
        self._begin()
        show_steps(answer, self.history)
        if answer.verdict == "satisfiable":
            lines = fitting(answer, asked)
        elif answer.verdict == "unsatisfiable":
            lines = contradiction(answer, self.history, asked)
        else:
            lines = undecided()
        colour = {"satisfiable": "green", "unsatisfiable": "red", "unknown": "yellow"}
        say(next(lines), style=f"bold {colour[answer.verdict]}")
        for line in lines:
            say(line)
        if answer.claimed_by:
            say(unchecked(answer), style="yellow")
        if self.fits_under:
            say(would_fit(self.fits_under), style="yellow")
        if self.secret:
            for line in about_secret(self.secret, answer, self.history):
                say(line)
        if answer.backend == "cpsat":
            jobs = f", {answer.jobs} jobs" if answer.jobs > 1 else ""
            say(f"CP-SAT, {answer.seconds:.2f} s, seed {self.seed}{jobs}.", style="dim")

    def _begin(self) -> None:
        """The board and the rows as they were understood."""
        if self.begun:
            return
        self.begun = True
        board, rows = self.history.board, self.history.rows
        colours = " ".join(board.palette) if board.palette else f"1-{board.colours}"
        say(f"Board {board}, colours {colours}." + ("" if rows else " No rows."))
        shown = rows[: max(1, min(_ROWS_SHOWN, _PEGS_SHOWN // board.pegs))]
        if shown:
            out.print(rows_table(History(board, shown)))
        if len(shown) < len(rows):
            say(f"... {len(rows):,} rows in all.")
        for rule in self.history.rules:
            say(f"Rule: {rule}.")
        for line in skipped_lines(self.skipped):
            say(line, style="yellow")
        say()
