"""An answer in plain sentences. The first of each verdict is its headline."""

from collections.abc import Iterator, Sequence, Set
from itertools import groupby

from common import Board, Code, History
from common.notation import format_code
from common.rules.board import about
from csp import Answer, Certain

_EXACT_DIGITS = 60
_ROWS_A_SLIP = 6
_LINES = 40  # The most pegs or colours to describe one by one.


def undecided() -> Iterator[str]:
    yield "Unknown: time ran out before a code was found or ruled out."
    yield "Raise --time-limit to search for longer."


def fitting(answer: Answer, asked: Set[str]) -> Iterator[str]:
    """`asked` has the flags that were given, which are not suggested again."""
    assert answer.code is not None
    code = format_code(answer.code, answer.board)
    if answer.unique:
        yield f"Satisfiable: the only code that fits is {code}."
        return
    if answer.count and answer.count_exact:
        yield f"Satisfiable: {_number(answer.count)} codes fit, such as {code}."
    elif estimate := answer.count_estimate:
        value, low, high = (about(count) for count in (estimate.value, *estimate.ci))
        yield f"Satisfiable: about {value} codes fit, such as {code}."
        yield f"That is an estimate, with a 95% interval from {low} to {high}."
    elif answer.count and answer.count > 1:
        yield f"Satisfiable: at least {_number(answer.count)} codes fit, such as {code}."
        yield f"Time ran out before all were counted; {_more_time('--count', asked)}."
    elif answer.unique is False:
        yield f"Satisfiable: more than one code fits, such as {code}."
    else:
        yield f"Satisfiable: {code} fits."
        more = _more_time("--count" if "--count" in asked else "--unique", asked)
        yield f"Time ran out before a second code was found or ruled out; {more}."
    if answer.certain:
        yield from _certainties(answer.certain, answer.board)


def contradiction(answer: Answer, history: History, asked: Set[str]) -> Iterator[str]:
    also = "keeps the rules and " if history.rules else ""
    claim = f", claims {answer.claimed_by}" if answer.claimed_by else ""
    yield f"Unsatisfiable{claim}: no code {also}gives these scores."
    yield from explanation(answer, history)
    if not answer.explanation_complete:
        yield f"Time ran out before the explanation was complete; {_more_time('--explain', asked)}."


def unchecked(answer: Answer) -> str:
    claim = "no other code fits" if answer.code else "no code fits"
    if answer.conflict or answer.conflict_rules:
        claim += ", and why,"
    return (
        f"That {claim} is the claim of {answer.claimed_by}, which the lab has not checked. "
        "For that, leave out --backend and --encoding."
    )


def explanation(answer: Answer, history: History) -> Iterator[str]:
    rows, rules = answer.conflict or [], answer.conflict_rules or []
    clues, repair, suspects = len(rows) + len(rules), answer.repair, answer.suspects
    if clues == len(rows) == 1:
        yield f"Row {rows[0]} cannot be right: no secret gives that guess that score."
    elif clues == 1:
        yield f"No code keeps the rule '{rules[0]}'."
    elif clues and (answer.explanation_complete or clues < len(history) + len(history.rules)):
        named = [numbered("row", rows)] if rows else []
        subject = listed(named + [f"the rule '{rule}'" for rule in rules])
        every = "both" if clues == 2 else "all"
        yield f"{subject[0].upper()}{subject[1:]} cannot {every} be right."
    if not (repair and suspects and answer.repaired_code):
        return
    code = format_code(answer.repaired_code, history.board)
    if answer.repair_complete:
        yield _suspicion(suspects, len(repair))
        rescored = listed([f"row {row} as {_feedback(*keys)}" for row, *keys in repair])
        yield f"Scoring {rescored} is one way to fit; the secret could then be {code}."
        return
    if (answer.wrong_at_least or 0) > 1:
        yield f"At least {answer.wrong_at_least} rows are wrong."
    # An unproved repair may blame rows that are right, and a long one nearly always does.
    if len(repair) <= max(2, len(history) // _ROWS_A_SLIP):
        missed = numbered("row", [row for row, *_ in repair])
        yield f"The nearest code found, {code}, fits all but {missed}. A nearer one may exist."


def _more_time(flag: str, asked: Set[str]) -> str:
    return "raise --time-limit" if flag in asked else f"{flag} may use the whole time limit"


def about_secret(secret: Code, answer: Answer, history: History) -> Iterator[str]:
    code = format_code(secret, history.board)
    if not answer.wrong_rows:
        yield f"Every row is right for the secret {code}."
    for rule in answer.broken_rules or ():
        yield f"The secret {code} breaks the rule '{rule}'."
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
            return listed([board.palette[colour - 1] for colour in colours], word)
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


def numbered(noun: str, numbers: Sequence[int]) -> str:
    """`row 2` or `rows 1 and 3`, and nothing if there are no numbers."""
    if not numbers:
        return ""
    return f"{noun}s {_runs(numbers)}" if len(numbers) > 1 else f"{noun} {numbers[0]}"


def _runs(numbers: Sequence[int], word: str = "and") -> str:
    """Rising numbers, with long runs cut short: `1, 2 and 5 to 9`."""
    parts = []
    for _, pairs in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [str(number) for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 5 else run
    return listed(parts, word)


def listed(parts: Sequence[str], word: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {word} {parts[-1]}" if len(parts) > 1 else parts[0]
