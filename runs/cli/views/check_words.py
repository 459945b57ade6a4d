"""An answer in plain sentences. The first of each verdict is its headline."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from common import Board, Code, History
from common.notation import format_code
from common.rules.board import about
from csp import Answer, Certain

_EXACT_DIGITS = 60
_LINES = 40  # The most pegs or colours to describe one by one.


def undecided() -> Iterator[str]:
    yield "Unknown: time ran out before a code was found or ruled out."
    yield "Raise --time-limit to search for longer."


def fitting(answer: Answer) -> Iterator[str]:
    assert answer.code is not None
    code = format_code(answer.code, answer.board)
    if answer.unique:
        yield f"Satisfiable: the only code that fits is {code}."
        return
    if answer.count and answer.count_exact:
        yield f"Satisfiable: {_number(answer.count)} codes fit, such as {code}."
    elif answer.count and answer.count > 1:
        yield f"Satisfiable: at least {_number(answer.count)} codes fit, such as {code}."
        yield "Time ran out before all were counted; --count may use the whole time limit."
    elif answer.unique is False:
        yield f"Satisfiable: more than one code fits, such as {code}."
    else:
        yield f"Satisfiable: {code} fits."
        yield "Time ran out before a second code was found or ruled out; try --unique."
    if answer.certain:
        yield from _certainties(answer.certain, answer.board)


def contradiction(answer: Answer, history: History) -> Iterator[str]:
    yield "Unsatisfiable: no code gives these scores."
    conflict, repair, suspects = answer.conflict, answer.repair, answer.suspects
    complete = answer.explanation_complete
    if conflict and len(conflict) == 1:
        yield f"Row {conflict[0]} cannot be right: no secret gives that guess that score."
    elif conflict and (complete or len(conflict) < len(history)):
        every = "both" if len(conflict) == 2 else "all"
        yield f"Rows {_runs(conflict)} cannot {every} be right."
    # A long repair that is not proved smallest would blame rows that are right.
    if repair and suspects and answer.repaired_code and (answer.repair_complete or len(repair) < 3):
        if answer.repair_complete:
            yield _suspicion(suspects, len(repair))
        rescored = _listed([f"row {row} as {_feedback(*keys)}" for row, *keys in repair])
        code = format_code(answer.repaired_code, history.board)
        yield f"Scoring {rescored} is one way to fit; the secret could then be {code}."
    if not complete:
        yield "Time ran out before the explanation was complete; --explain may use the whole limit."


def about_secret(secret: Code, answer: Answer, history: History) -> Iterator[str]:
    code = format_code(secret, history.board)
    if not answer.wrong_rows:
        yield f"Every row is right for the secret {code}."
    for number in answer.wrong_rows or ():
        guess, *given = history.rows[number - 1]
        true = _feedback(*history.board.score(secret, guess))
        yield (
            f"Row {number} is wrong for the secret {code}: it scores {true}, "
            f"not {_feedback(*given)}."
        )


def _suspicion(suspects: Sequence[int], slips: int) -> str:
    if slips == len(suspects) == 1:
        return f"If only one row is wrong, it is row {suspects[0]}."
    if slips == 1:
        return f"The wrong row could be {_runs(suspects, 'or')}: recheck them."
    which = "those are" if slips == len(suspects) else "they are among"
    return f"At least {slips} rows are wrong. If no more are, {which} rows {_runs(suspects)}."


def _certainties(certain: Certain, board: Board) -> Iterator[str]:
    def names(colours: Sequence[int], word: str) -> str:
        if board.palette:
            return _listed([board.palette[colour - 1] for colour in colours], word)
        return _runs(colours, word)

    pegs = []
    for peg, colours in enumerate(certain.pegs, 1):
        barred = sorted(set(range(1, board.colours + 1)).difference(colours))
        if barred and len(colours) <= max(2, len(barred)):
            pegs.append(f"Peg {peg} is {names(colours, 'or')}.")
        elif barred:
            pegs.append(f"Peg {peg} is not {names(barred, 'or')}.")
    alike: dict[tuple[int, int], list[int]] = {}
    for colour, span in enumerate(certain.colours, 1):
        if span != (0, board.pegs if board.repeats else 1):
            alike.setdefault(span, []).append(colour)
    counts = [f"{_how_often(*span)}: {names(alike[span], 'and')}." for span in sorted(alike)]
    for lines in (pegs, counts):
        yield from lines[:_LINES]
        if len(lines) > _LINES:
            yield "... --certain --json gives the rest."


def _how_often(least: int, most: int) -> str:
    if most == 0:
        return "Not in the code"
    times = {1: "once", 2: "twice"}.get(most, f"{most} times")
    if least in (0, most):
        return f"In the code {'exactly' if least else 'at most'} {times}"
    return f"In the code {least} to {most} times"


def _feedback(black: int | None, white: int | None) -> str:
    counts = ((black, "black"), (white, "white"))
    return ", ".join(f"{count} {kind}" for count, kind in counts if count is not None)


def _number(count: int) -> str:
    return f"{count:,}" if count < 10**_EXACT_DIGITS else about(count)


def _runs(numbers: Sequence[int], word: str = "and") -> str:
    """Rising numbers, with long runs cut short: `1, 2 and 5 to 9`."""
    parts = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 5 else run
    return _listed(parts, word)


def _listed(parts: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}" if len(parts) > 1 else parts[0]
