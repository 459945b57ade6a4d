"""A witness as solvers print it."""

import json
import re

from common import Board, Code, Contradiction, History, InputError, OutOfTime
from common.notation import parse_code

# As the competitions have it, or else alone on its line.
_STATUS = re.compile(r"(?m)^s +([A-Z]{3,})")
_BARE_STATUS = re.compile(
    r"(?mi)^((?:UN)?SAT(?:ISFIABLE)?|UNKNOWN|INDET\w*|OPTIMUM.*|UNSUPPORTED)$"
)


def parse_witness(text: str, board: Board) -> Code:
    """The code in `text`: bare, in `check`'s JSON, or in a solver's model of an exported file."""
    if not text.strip():
        raise InputError("the witness is empty")
    if text.lstrip().startswith("{"):
        verdict, code = _from_json(text)
        _require_satisfiable(verdict.upper())
        return board.as_code(code)
    text = "\n".join(map(str.strip, text.splitlines()))
    if status := _STATUS.search(text) or _BARE_STATUS.search(text):
        _require_satisfiable(status[1].upper())
        return board.as_code(_from_model(text, board))
    if re.search(r"^v\s", text, re.MULTILINE):
        raise InputError("the solver's output has a model but no line such as s SATISFIABLE")
    if re.search(r"^c\s+\S\S", text, re.MULTILINE) and "\n" in text.strip():
        raise InputError("the solver's output has only comments, and no verdict or model")
    try:
        return parse_code(text.strip(), board)
    except InputError as error:
        forms = "a code, the output of check --json, or a solver's status and model"
        raise InputError(
            f"a witness is {forms}. This has no verdict, and as a code: {error}"
        ) from None


def as_witness(code: Code, history: History) -> Code:
    """`code`, refused unless it fits every row."""
    code = history.board.as_code(code)
    if wrong := history.wrong_rows(code):
        raise InputError(f"the code is no witness: it does not fit row {wrong[0]} of the instance")
    return code


def _require_satisfiable(verdict: str) -> None:
    if verdict.startswith("UNSAT"):
        raise Contradiction("the solver found that no code fits, so the problem has no solution")
    if verdict == "UNSUPPORTED":
        raise InputError("the solver says UNSUPPORTED: it cannot take this file or its format")
    if not verdict.startswith(("SAT", "OPTIMUM")):
        raise OutOfTime(f"the solver gave no verdict ({verdict}), so there is nothing to decode")


def _from_json(text: str) -> tuple[str, list[int]]:
    try:
        # The count is not needed, and may have more digits than Python will read.
        answer = json.loads(text, parse_int=lambda digits: int(digits[:20]))
        return str(answer["verdict"]), list(answer["code"] or [])
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError("the JSON is not an answer of check, with a verdict and a code") from None


def _from_model(text: str, board: Board) -> list[int]:
    """The colours of the true peg variables, on `v` lines or, as MiniSat has it, on a bare one."""
    cells = board.pegs * board.colours
    values = " ".join(re.findall(r"^(?:v\s|(?=-?\d))(.*)", text, re.MULTILINE))
    if not values.strip(" \t\r0"):
        raise InputError("the solver says satisfiable but printed no model; ask it to print one")
    numbers = {int(number) for number in re.findall(r"(?<!\S)x?(\d{1,18})(?!\S)", values)}
    true = [divmod(n - 1, board.colours) for n in sorted(numbers) if 1 <= n <= cells]
    if [peg for peg, _ in true] != list(range(board.pegs)):
        raise InputError(f"the model does not give one colour to each of the {board.pegs} pegs")
    return [colour + 1 for _, colour in true]
