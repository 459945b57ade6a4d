"""Rules as text. They name colours as the history does."""

import re
from dataclasses import replace

from common.errors import InputError, quote, require_count
from common.limits import MAX_COLOURS
from common.notation.codes import format_code, parse_code
from common.notation.text import fold
from common.rules.board import Board
from common.rules.rule import Rule

_FORMS = (
    "peg 1 is not 0",
    "peg 2 is red or blue",
    "no 7",
    "at least 2 of 5",
    "at most 1 of 5",
    "exactly 1 of 5",
    "sum is 14",
)
_PEG = re.compile(r"peg ?(\d{1,18}) is(n't| not)? (.+)")
_NONE = re.compile(r"no (.+)")
_COUNT = re.compile(r"(at least|at most|exactly) (\d{1,18}) of (.+)")
_SUM = re.compile(r"sum is (\d{1,18})")


def parse_rule(text: str, board: Board) -> Rule:
    """The rule in `text`, such as `peg 1 is not 0`, `no 7`, `at most 1 of 5` or `sum is 14`."""
    try:
        return _rule(_plain(text).removeprefix("rule "), board)
    except InputError as error:
        forms = ", ".join(map(repr, _FORMS))
        raise InputError(
            f"cannot read the rule {quote(text.strip())}: {error}. The forms are {forms}"
        ) from None


def has_rule_form(text: str) -> bool:
    plain = _plain(text).removesuffix(".")
    return any(form.fullmatch(plain) for form in (_PEG, _NONE, _COUNT, _SUM))


def _plain(text: str) -> str:
    return " ".join(fold(text).split())


def _rule(text: str, board: Board) -> Rule:
    if "." not in (board.palette or ()):
        text = text.removesuffix(".")
    if match := _PEG.fullmatch(text):
        require_count("the peg", peg := int(match[1]), board.pegs)
        names, weights = _colours(match[3], board)
        verb, total = ("is not", 0) if match[2] else ("is", 1)
        return Rule(f"peg {peg} {verb} {names}", weights, total, total, peg)
    if match := _NONE.fullmatch(text):
        names, weights = _colours(match[1], board)
        return Rule(f"no {names}", weights, 0, 0)
    if match := _COUNT.fullmatch(text):
        bound, count = match[1], int(match[2])
        names, weights = _colours(match[3], board)
        if len(weights) > 1:  # It could mean each of them, or all together.
            raise InputError("give each colour's count a rule of its own")
        least = 0 if bound == "at most" else count
        most = max(count, board.pegs) if bound == "at least" else count
        return Rule(f"{bound} {count} of {names}", weights, least, most)
    if match := _SUM.fullmatch(text):
        total = int(match[1])
        return Rule(f"sum is {total}", _numerals(board), total, total)
    raise InputError("it has no known form")


def _colours(text: str, board: Board) -> tuple[str, tuple[tuple[int, int], ...]]:
    """A list such as `1, 2 or 3`, as it will be written and with a weight of 1 for each colour."""
    peg = replace(board, pegs=1)
    names = re.split(r",? n?or |, ?", text)
    # A code may carry such marks as decoration, but here they would change the meaning.
    if signs := set(text) & set("<>!=~≠≤≥") - set("".join(board.palette or ())):
        raise InputError(f"{quote(min(signs))} has no meaning in a rule")
    colours = sorted({parse_code(name, peg)[0] for name in names})
    written = " or ".join(format_code((colour,), peg) for colour in colours)
    return written, tuple((colour, 1) for colour in colours)


def _numerals(board: Board) -> tuple[tuple[int, int], ...]:
    names = [fold(name) for name in board.palette or map(str, range(1, board.colours + 1))]
    for name in names:
        if not name.isdecimal() or int(name) > MAX_COLOURS:
            raise InputError(
                f"a sum needs colours that are numerals up to {MAX_COLOURS:,}, not {quote(name)}"
            )
    return tuple(enumerate(map(int, names), 1))
