"""A history: the rows played so far on a board, and any rules that the secret keeps."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from common.errors import InputError, require_count
from common.limits import MAX_ROWS, MAX_RULES
from common.rules.board import Board
from common.rules.rule import Rule
from common.rules.scorer import Code, score


class Row(NamedTuple):
    """A guess and its feedback. A count that is not known, or not given, is None."""

    guess: Code
    black: int | None
    white: int | None = None

    def fits(self, secret: Code) -> bool:
        """Whether `secret` would have given this feedback."""
        black, white = score(secret, self.guess)
        return self.black in (None, black) and self.white in (None, white)

    def on(self, board: Board) -> "Row":
        """This row, refused unless it is well-formed on `board`. It may still be impossible."""
        return Row(board.as_guess(self.guess), *self.counts_on(board))

    def counts_on(self, board: Board) -> tuple[int | None, int | None]:
        """The counts alone, checked likewise."""
        for name, count in (("black", self.black), ("white", self.white)):
            if count is not None:
                require_count(f"the {name} count", count, board.pegs, least=0)
        if (keys := (self.black or 0) + (self.white or 0)) > board.pegs:
            raise InputError(f"{keys} key pegs on a board of {board.pegs} pegs")
        if self.white is not None and not board.whites:
            raise InputError("a white count on a black-only board")
        black, white = (None if count is None else int(count) for count in self[1:])
        return black, white


@dataclass(frozen=True)
class History:
    """Rows in the order played. Messages and answers number them from 1.

    `rules` say what else is known of the secret. `with_rules` takes them as text.
    """

    board: Board
    rows: tuple[Row, ...] = ()
    rules: tuple[Rule, ...] = ()

    def __post_init__(self) -> None:
        checked = []
        for number, row in enumerate(self.rows, 1):
            try:
                checked.append(Row(*row).on(self.board))
            except InputError as error:
                raise InputError(f"row {number}: {error}") from None
        require_count("the number of rows", len(checked), MAX_ROWS, least=0)
        object.__setattr__(self, "rows", tuple(checked))
        rules = dict.fromkeys(map(self._as_rule, self.rules))
        require_count("the number of rules", len(rules), MAX_RULES, least=0)
        object.__setattr__(self, "rules", tuple(rules))

    def _as_rule(self, rule: Rule | str) -> Rule:
        if isinstance(rule, Rule):
            return rule.on(self.board)
        from common.notation import parse_rule  # Notation builds on this module.

        return parse_rule(str(rule), self.board)

    @staticmethod
    def parse(
        text: str,
        board: Board | str | None = None,
        *,
        row: str | None = None,
        rows_only: bool = False,
    ) -> "History":
        """The history written in `text`. `common.notation.parse_history` has more options."""
        from common.notation import parse_history  # Notation builds on this module.

        on = Board.parse(board) if isinstance(board, str) else board
        return parse_history(text, on, row=row, rows_only=rows_only)

    def _repr_html_(self) -> str:
        from common.notation import history_html

        return history_html(self, "; ".join([f"History on {self.board}", *map(str, self.rules)]))

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def guesses(self) -> tuple[Code, ...]:
        """The guess of each row."""
        return tuple(row.guess for row in self.rows)

    @property
    def won(self) -> bool:
        """Whether the last row is all black."""
        return bool(self.rows) and self.rows[-1].black == self.board.pegs

    def add(self, guess: Code, black: int | None, white: int | None = None) -> "History":
        """This history with one more row."""
        return self._with((*self.rows, Row(guess, black, white).on(self.board)))

    def played(self, move: Code, black: int | None, white: int | None) -> "History":
        """As `add`, for a guess that has passed `Board.as_move`, and is not checked again."""
        added = (Row(move, *Row(move, black, white).counts_on(self.board)),)
        return self._with(self.rows + added)

    def only(self, numbers: Iterable[int]) -> "History":
        """This history with only the rows that have these numbers, and all its rules."""
        return self._with(tuple(self.rows[number - 1] for number in numbers))

    def _with(self, rows: tuple[Row, ...]) -> "History":
        """For rows that are checked already. Not checking them again keeps a long game linear."""
        other = object.__new__(type(self))
        vars(other).update(vars(self), rows=rows)
        return other

    def with_rules(self, *rules: Rule | str) -> "History":
        """This history with more rules, such as `"no 7"`."""
        more = History(self.board, rules=(*self.rules, *map(self._as_rule, rules)))
        return more._with(self.rows)

    def fits(self, code: Code) -> bool:
        """Whether `code` could be the secret: it is legal, keeps the rules and fits every row."""
        legal = self.board.repeats or len(set(code)) == len(code)
        return legal and all(row.fits(code) for row in self.rows) and not self.broken_rules(code)

    def broken_rules(self, secret: Code) -> list[Rule]:
        """The rules that `secret` does not keep."""
        return [rule for rule in self.rules if not rule.holds(secret)]

    def wrong_rows(self, secret: Code) -> list[int]:
        """The numbers of the rows that `secret` would have scored differently."""
        return [number for number, row in enumerate(self.rows, 1) if not row.fits(secret)]
