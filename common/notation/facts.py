"""What a sentence or a prompt says about the board: its size, its colours, and repeats.

Prose does not set the board, since "4 colours" or "no repeats" may be said of other things. It has
to agree with the board, and where it does not the refusal names the flag.
"""

import re

from common.errors import InputError
from common.notation.text import fold
from common.notation.words import WORDS, value_of
from common.rules.board import Board

FACT = "\x01"
"""Stands in a sentence for a fact that was taken out."""

_N = rf"\b(?:\d{{1,5}}|{'|'.join(word for word in WORDS['numbers'] if word != 'another')})"
_SYMBOL = r"(?:digit|number|letter|symbol|peg)"
_PEG = rf"(?:{_SYMBOL}|colou?r)"
_DISTINCT = r"(?:different|distinct|unique|non-? ?repeat(?:ing|ed))"
_REPEAT = r"(?:repeat(?:s|ed|ing)?|duplicate[sd]?|repetitions?)"
_ALLOWED = r"(?:allowed|permitted|possible)"
_FORMS = (
    # No digit is repeated; all different.
    rf"(?P<distinct>(?:no|without|never|not|cannot|can't|don't)(?: (?:any|be|have|is|are|can|may))*"
    rf" {_REPEAT}(?: {_PEG}s)?(?: (?:are )?{_ALLOWED})?"
    rf"|no {_PEG}s? (?:is |are |can |may |)(?:be )?(?:{_REPEAT}|(?:appears?|used) twice)"
    rf"|{_REPEAT}(?: {_PEG}s)? (?:are |is )?not {_ALLOWED}|(?:used|appears?) (?:only|at most) once"
    rf"|(?:all |(?<=are )|(?<=be )){_DISTINCT}|{_DISTINCT}(?= {_PEG}s))",
    # Colours may repeat.
    rf"(?P<repeats>(?:may|can) (?:be )?{_REPEAT}|with {_REPEAT}"
    rf"|{_REPEAT}(?: {_PEG}s)? (?:are |is )?{_ALLOWED})",
    r"(?P<size>\d{1,5} ?[x×] ?\d{1,5})",
    # From 1 to 8; a-f.
    r"(?:(?:runs?|ranges?|ranging|goes|drawn|taken) )?(?:from |(?P<between>between ))?"
    r"(?P<low>(?P<digits>\d{1,9})|[a-z])(?: ?(?:-|\.\.) ?| (?:to|through|(?(between)and|to)) )"
    r"(?P<high>(?(digits)\d{1,9}|[a-z]))(?: inclusive)?",
    rf"(?P<colours>{_N})(?: possible| available)?(?=[ -]colou?rs?\b)",
    rf"(?P<pegs>{_N})(?:[ -](?:position|hole|slot|place)s?(?: in the code)?"
    rf"|(?=[ -](?:{_DISTINCT} )?{_SYMBOL}s?\b))",
    rf"(?:length(?: is| of| ?[:=])?|(?:pegs|positions|holes|slots) ?[:=]) ?(?P<length>{_N})",
    rf"colou?rs ?[:=] ?(?P<count>{_N})(?![-.]\d|\.\.| to )",
)
_FACTS = re.compile(rf"\b(?:{'|'.join(_FORMS)})\b")


def without_facts(text: str) -> str:
    return _FACTS.sub(f" {FACT} ", text)


def check_facts(text: str, board: Board) -> None:
    """Refuse folded `text` if it describes another board."""
    names = [*map(fold, board.palette or ())] or ["1", str(board.colours)]
    for fact in _FACTS.finditer(text):
        pegs, colours = fact["pegs"] or fact["length"], fact["colours"] or fact["count"]
        if fact["size"]:
            pegs, colours = re.findall(r"\d+", fact["size"])
        ends = (fact["low"], fact["high"])
        if fact["distinct"] and board.repeats:
            raise InputError("this rules out repeats: give --no-repeats")
        if fact["repeats"] and not board.repeats:
            raise InputError("this allows repeats, but the board has none")
        if pegs and value_of(pegs) != board.pegs:
            raise InputError(f"this speaks of {pegs} pegs, but the board has {board.pegs}")
        if colours and value_of(colours) != board.colours:
            raise InputError(
                f"this speaks of {colours} colours, but the board has {board.colours}: "
                "give --board, or --palette with their names"
            )
        whole = [(names[0] * pegs, names[-1] * pegs) for pegs in (1, board.pegs)]
        if fact["low"] and ends not in whole:
            mend = f"give --palette {'-'.join(ends)} if those are the colours"
            if len(ends[0]) > 2:
                mend = "say it with --rule, as in 'peg 1 is not 0', and give --rows-only"
            raise InputError(f"this range is not the board's, {names[0]} to {names[-1]}: {mend}")
