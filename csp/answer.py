"""What `check` finds out. These types know no solver."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from common import Board, Code, Rule
from common.rules.board import about

Verdict = Literal["satisfiable", "unsatisfiable", "unknown"]


class Rescore(NamedTuple):
    """New feedback for the row with this number. `white` is None on a black-only board."""

    row: int
    black: int
    white: int | None


class Estimate(NamedTuple):
    """About how many codes fit, with a 95% interval."""

    value: int
    ci: tuple[int, int]


@dataclass(frozen=True)
class Certain:
    """What holds of every code that fits.

    `pegs` lists the colours that each peg can have, and `colours` the least and the most times
    that each colour can occur.
    """

    pegs: list[list[int]]
    colours: list[tuple[int, int]]


@dataclass(frozen=True)
class Step:
    """The `facts` hold of every code that keeps these `rows` and `rules` and what is `given`.

    With no facts, no code keeps them. `given` is what it takes from the earlier steps that it
    `uses`. All are numbered from 1, and none is spare. A step from several rows or rules has
    `cases` that rule out all else, unless no such argument is short.
    """

    rows: list[int]
    rules: list[int]
    uses: list[int]
    facts: list[Rule]
    given: list[Rule]
    cases: list["Case"]


@dataclass(frozen=True)
class Case:
    """If `supposed`, the `steps` lead to a contradiction, or to two `cases` that both do."""

    supposed: Rule
    steps: list[Step]
    cases: list["Case"]


@dataclass
class Answer:
    """The verdict on a history. What was not asked for, or not settled in time, is None.

    `count` is a lower bound unless `count_exact`, and may then have a `count_estimate`. Rows are
    numbered from 1. `conflict` is rows that, with the `conflict_rules`, contradict each other.
    `repair` is the feedback that `repaired_code` gives to the rows that it does not fit, and
    `suspects` is every row of any smallest repair. Unless `repair_complete`, the repair may be
    larger than need be, the suspects are a guess, and only `wrong_at_least` is proved. With
    `explanation_complete`, the conflict is minimal as well. `wrong_rows` and `broken_rules` are
    those of the `secret` that was given. The same seed and `jobs` give the same answer.
    With `steps_complete`, the `steps` reach the only code, a contradiction or all that is certain.

    `claimed_by` names a user's back end or encoding, if it is only on its word that no code fits,
    or no other code. The lab scores every code, but cannot check such a claim.
    """

    board: Board
    backend: str
    verdict: Verdict = "unknown"
    code: Code | None = None
    seconds: float = 0.0
    jobs: int = 1
    unique: bool | None = None
    count: int | None = None
    count_exact: bool | None = None
    count_estimate: Estimate | None = None
    certain: Certain | None = None
    conflict: list[int] | None = None
    conflict_rules: list[Rule] | None = None
    repair: list[Rescore] | None = None
    repaired_code: Code | None = None
    suspects: list[int] | None = None
    wrong_at_least: int | None = None
    repair_complete: bool | None = None
    explanation_complete: bool | None = None
    steps: list[Step] | None = None
    steps_complete: bool | None = None
    wrong_rows: list[int] | None = None
    broken_rules: list[Rule] | None = None
    claimed_by: str | None = None

    def __repr__(self) -> str:
        shown = {name: repr(value) for name, value in (vars(self) | {"count": None}).items()}
        if self.count is not None:
            shown["count"] = str(Decimal(self.count))  # It may be longer than an int will print.
        return f"Answer({', '.join(map('='.join, shown.items()))})"

    def _repr_html_(self) -> str:
        from common.notation.display import facts_html, short_code

        def code(pegs: Code | None) -> str | None:
            return short_code(pegs, self.board) if pegs else None

        def rows(numbers: list[int] | None) -> str | None:
            return None if numbers is None else ", ".join(map(str, numbers)) or "none"

        repair = "; ".join(
            f"row {row}: {black} black" + ("" if white is None else f", {white} white")
            for row, black, white in self.repair or ()
        )
        repaired = {
            "A smallest repair": repair or None,
            "The code after it": code(self.repaired_code),
            "Suspect rows": rows(self.suspects),
        }
        # An unproved repair may blame rows that are right, so it is not offered as one.
        unproved = {
            "Rows that are wrong": self.wrong_at_least and f"at least {self.wrong_at_least}",
            "The nearest code found in time": code(self.repaired_code),
        }
        count = self.count and ("" if self.count_exact else "at least ") + about(self.count)
        facts = {
            "Verdict": self.verdict,
            "Unchecked claim of": self.claimed_by,
            "A code that fits": code(self.code),
            "The only one": {True: "yes", False: "no", None: None}[self.unique],
            "Codes that fit": count,
            "Estimate": self.count_estimate and _interval(self.count_estimate),
            "Rows in conflict": rows(self.conflict),
            "Rules in conflict": "; ".join(map(str, self.conflict_rules or ())) or None,
            **(repaired if self.repair_complete else unproved),
            "Wrong rows": rows(self.wrong_rows),
            "Broken rules": "; ".join(map(str, self.broken_rules or ())) or None,
        }
        for peg, colours in enumerate(self.certain.pegs if self.certain else (), 1):
            facts[f"Peg {peg} is one of"] = ", ".join(short_code((c,), self.board) for c in colours)
        return facts_html(f"Check on {self.board}", facts)


def _interval(estimate: Estimate) -> str:
    return "{} (95%: {} to {})".format(*map(about, (estimate.value, *estimate.ci)))
