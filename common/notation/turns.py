"""The guess in a line of text, with the label before it and any feedback beside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from common.errors import InputError
from common.notation.body import Given
from common.notation.facts import FACT, without_facts
from common.notation.pegs import Colours, Run, spellings
from common.notation.scores import Reply, find_reply
from common.notation.text import fold
from common.notation.words import ASIDE, HARMLESS, SIDE_KINDS, STAMP, TURN, kinds, tokens

USUAL_PEGS = 4
LONGEST_LABEL = 200
_FEWEST_PEGS = 3  # Unless the board has fewer, fewer are a turn number or two counts.
_MOST_RUNS = 40  # Of pegs in a line, among which its guess is looked for.
_NO_GUESS = re.compile(rf"{STAMP.pattern}|{ASIDE.pattern}|\b\d{{3,9}}(?:-| to | and )\d{{3,9}}\b")
_MAY_HIDE = re.compile(r"[-/.:]\d|[a-z]{2}")  # A quick test, as most rows are plain.
_NUMBER = re.compile(r"\d+")
_ENUMERATOR = re.compile(rf"\W*(?:{TURN}\W{{0,2}})?(?:\d+|[a-z]|[ivx]+)(?:[.):]| -)(?= )|")
_END_OF_GUESS = re.compile(r"""[\])'"`]?(?: [-:=|→]|: )""")
# A), iv. and 2nd count the turns as 1 and 2 do.
_COUNTED_OTHERWISE = re.compile(rf"^(\W*(?:{TURN} )?)(?:[a-z]|[ivx]+)(?=[.):] )|0(?:st|nd|rd|th)")
_CODE_FOLLOWS = re.compile(r"\W+(?:\d{3}|\d+\W+\d+\W+\d)")
_STRAINED = re.compile(r" (?:(?![bwxo]+$)[^\W\d]{3}|\d \S$)|\+\d")
_LABEL_KINDS = HARMLESS | {"WORD", "NUMBER", "ORDINAL", "MARK", "MARKS", "MEANS"}
_CONNECTIVES = {"and", "then", "now", "next", "finally", "in", "the", "for", "with", "number", FACT}


@dataclass(slots=True)
class Turn:
    """A guess in its line. The labels of all rows must have the same `shape`."""

    colours: Colours
    guess: Run
    label: str
    shape: tuple[str, ...]
    rest: str
    reply: Reply | None


def turn_in(line: str, count: int, given: Given) -> Turn | None:
    """The guess in `line`, which would be the `count`th. The first with feedback is taken."""
    text, alone = fold(line), None
    # As `format_history` writes a row. Its colours may have any names, even those of dates.
    code, divider, rest = text.partition(" : ")
    names = spellings(given.board)[0]
    if divider and len(pegs := names.whole(code)) == given.pegs and re.fullmatch(r"[\d? ]+", rest):
        return Turn(names, Run(pegs, 0, len(code), False), "", (), rest, reply_in(rest, given))
    visible = masked(text)
    for colours in spellings(given.board):
        for run in islice(colours.runs(visible), _MOST_RUNS):
            word = text[run.start : run.end]
            is_turn = word == str(count) and _CODE_FOLLOWS.match(text, run.end)
            if is_turn or len(run.pegs) < min(given.pegs or _FEWEST_PEGS, _FEWEST_PEGS):
                continue
            # In a-z, a name or a word of the label spells a guess too.
            is_word = word.isalpha() and (word.title() in line or kinds(word) <= HARMLESS)
            guesses = _guesses(colours, visible, run, count, given)
            turns = [
                turn
                for each in guesses
                if (turn := _turn(colours, each, visible[: each.start], text, given))
            ]
            if rows := [t for t in turns if t.reply and not _is_last_peg(t, t.reply, given)]:
                if not (is_word and kinds(word) <= HARMLESS and text[run.end :][:1] == ":"):
                    return _only_one(rows, given)
            elif turns and not (is_word and text[run.end :][:1] == ":"):
                alone = turns[0]
            may_be_joined = not run.joined and len(run.pegs[0]) > 1 and colours.numeric
            if not (is_word or may_be_joined) and len(run.pegs) >= max(given.pegs or 0, 3):
                break  # No label holds a code.
        if alone:
            return alone
    return None


def reply_in(text: str, given: Given) -> Reply | None:
    """The feedback in folded `text`, in which a number as long as a guess is no count."""
    return find_reply(text, given.signs, max(99, given.pegs or 0))


def blurred(label: str) -> str:
    """A label with each number as 0, so that the labels of all rows are alike."""
    return _NUMBER.sub("0", label)


def masked(text: str) -> str:
    """`text` with blanks for the numbers that are no pegs: dates, times, ranges and asides."""
    head, rest = text[:LONGEST_LABEL], text[LONGEST_LABEL:]
    if not _MAY_HIDE.search(head):
        return text
    return _NO_GUESS.sub(lambda found: "\x02" * len(found[0]), head) + rest


def _guesses(colours: Colours, text: str, run: Run, count: int, given: Given) -> Iterator[Run]:
    """`run`, and its parts without a turn number or feedback, as in `3 1 1 2 2 1 0`."""
    size = len(run.pegs)
    is_closed = _END_OF_GUESS.match(text, run.end)
    if run.joined or size == given.pegs:
        yield run
        return
    if given.pegs is None:
        yield run
        fewest = size if is_closed else max(_FEWEST_PEGS, size - (2 if colours.has_digits else 4))
        yield from (colours.part(text, run, 0, pegs) for pegs in range(size - 1, fewest - 1, -1))
        return
    if size > given.pegs and not is_closed:
        yield colours.part(text, run, 0, given.pegs)
    if (
        size > given.pegs
        and run.pegs[0].lstrip("0") == str(count)
        and not re.search(r"\d", text[: run.start])
    ):
        yield colours.part(text, run, 1, given.pegs)
    elif is_closed or size < given.pegs:
        yield run  # It is refused later, for its length.


def _turn(colours: Colours, guess: Run, label: str, text: str, given: Given) -> Turn | None:
    """`guess` with its feedback after it, or in words around it: `None of 738 is right`."""
    rest = text[guess.end :].removeprefix("?")
    shape = _shape(blurred(label))
    if shape is not None and (reply := reply_in(rest, given)):
        return Turn(colours, guess, label, shape, rest, reply)
    start = _ENUMERATOR.match(label).end()  # type: ignore[union-attr]
    if len(label) < LONGEST_LABEL and re.search(r"[^\W\d]", clue := label[start:]):
        reply = reply_in(f"{clue} {rest}", given)
        if reply and not reply.tail and reply.score.form in ("counts", "none"):
            # A lone letter or sign beside a number may be a label, as in `#1`.
            is_clear = reply.score.is_complete or len(reply.score.parts[0][0]) > 1
            if is_clear and kinds(clue) & {*SIDE_KINDS, "NUMBER", "NONE", "ALL"}:
                label = label[:start] + " "
                return Turn(colours, guess, label, _shape(blurred(label)) or (), rest, reply)
    return None if shape is None else Turn(colours, guess, label, shape, rest, None)


def _is_last_peg(turn: Turn, reply: Reply, given: Given) -> bool:
    """Whether a lone count was cut off the pegs, where nothing says that it is no peg."""
    is_half = reply.score.form == "pair" and not reply.score.is_complete and given.board.whites
    is_sure = turn.guess.is_whole or (given.pegs and not re.search(r"\d\W$", turn.label))
    return is_half and not is_sure


def _only_one(rows: list[Turn], given: Given) -> Turn:
    """The one way to part spaced pegs from their feedback. Two that both fit are refused."""
    rows = [row for row in rows if row.reply and not row.reply.tail] or rows[-1:]
    # The name of a colour is a peg if other feedback follows it, as in `R G B W BW`.
    if not rows[1:] or (rows[0].guess.is_whole and not rows[0].colours.has_digits):
        return rows[0]
    # Four pegs are `1 2 3 4 1 black` and `1 2 3 4 B`, but not `1 2 3 1 black`.
    usual = [row for row in rows if len(row.guess.pegs) == (given.pegs or USUAL_PEGS)]
    usual = [row for row in usual if not (row.colours.has_digits and _STRAINED.match(row.rest))]
    if len(usual) == 1:
        return usual[0]
    one, other = (len(row.guess.pegs) for row in rows[:2])
    raise two_lengths(one, other if other != one else one + 1)


def two_lengths(one: int, other: int) -> InputError:
    return InputError(
        f"the guess may have {one} pegs or {other}: give --board, or put a colon after each guess "
        "and a dot after each turn number"
    )


@lru_cache(maxsize=1024)
def _shape(label: str) -> tuple[str, ...] | None:
    """The words that mark `label`, or None if it says too much to be one."""
    label = _COUNTED_OTHERWISE.sub(r"\1 0", label)
    found = tokens(without_facts(re.sub(r"\x02|\bin the\b", " ", label[:LONGEST_LABEL])))
    said = {token.kind for token in found}
    names_secret = "TURN" not in said and re.search("secret|solution", label)
    if len(label) > LONGEST_LABEL or names_secret or not said <= _LABEL_KINDS:
        return None
    if said & {"WORD", "TURN"}:
        return tuple(token.text for token in found if token.kind == "WORD") or ("turn",)
    words = [t.text for t in found if t.kind not in ("PUNCTUATION", "NUMBER", "ORDINAL")]
    numbering = ["#"] if said & {"NUMBER", "ORDINAL"} else []
    return (*numbering, *(word for word in words if word not in _CONNECTIVES))
