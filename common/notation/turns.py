"""The ways to part a line into a label, a guess and the rest. The file's layout picks one."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from common.notation.body import USUAL_PEGS, Given
from common.notation.pegs import Colours, Run, spellings
from common.notation.scores import Reply, find_reply
from common.notation.text import fold
from common.notation.words import HARMLESS, SIDE_KINDS, gloss, kinds, pattern, unknown_words

LONGEST_LABEL = 200
_FEWEST_PEGS = 3  # Unless the board has fewer, fewer are a turn number or two counts.
_MOST_RUNS = 40  # Of pegs in a line, among which its guess is looked for.
_PLAIN = re.compile(r"(\d++[.)] )?(\d{3,}+)([ :].*)")
_MAY_HIDE = re.compile(r"[-/.:]\d|[a-z]{2}")  # A quick test before a slow one.
_END_OF_GUESS = re.compile(r"""[\])'"`]?(?: [-:=|→]|: )""")
_LONG_TURN = re.compile(r"\d{3,6}[.)] \d{3}")
_NUMBER = re.compile(r"\d+")
_LABEL_KINDS = HARMLESS | {"WORD", "NUMBER", "ORDINAL", "MARK", "MEANS"}


class Turn(NamedTuple):
    """A guess in its line. The labels of all rows must have the same `shape`."""

    colours: Colours
    guess: Run
    label: str
    shape: tuple[str, ...]
    rest: str
    reply: Reply | None


def turns_in(line: str, given: Given) -> list[Turn]:
    """Each way to find a guess in `line`."""
    text, names = fold(line), spellings(given.board)[0]
    if (plain := _PLAIN.match(text)) and names.one_digit_each:  # Most rows need no search.
        label, code, rest = plain.groups("")
        if given.pegs in (None, len(code)) and (reply := reply_in(rest, given)) and not reply.tail:
            guess = Run([*code], *plain.span(2), True)
            return [Turn(names, guess, label, ("#",) if label else (), rest, reply)]
    # As `format_history` writes a row. Its colours may have any names, even those of dates.
    code, divider, rest = text.partition(" : ")
    if divider and len(pegs := names.whole(code)) == given.pegs and re.fullmatch(r"[\d? ]+", rest):
        return [Turn(names, Run(pegs, 0, len(code), False), "", (), rest, reply_in(rest, given))]
    turns = [turn for each in spellings(given.board) for turn in _turns(each, line, text, given)]
    # `1 2 3 4 1 black, 2 white` is not five pegs, one black peg and a remark.
    is_neat = any(turn.reply and not turn.reply.tail for turn in turns)
    return [turn for turn in turns if not (is_neat and turn.reply and turn.reply.tail)]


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
    return pattern("{no_guess}").sub(lambda found: "\x02" * len(found[0]), head) + rest


def _turns(colours: Colours, line: str, text: str, given: Given) -> Iterator[Turn]:
    visible, number = masked(text), None
    for run in islice(colours.runs(visible), _MOST_RUNS):
        # `12 1 0` may be a guess of two pegs, and starts a spaced one too.
        may_be_joined = colours.numeric and not run.joined and len(run.pegs[0]) > 1
        is_joined = may_be_joined and given.pegs == 2 and not colours.holds(run.pegs[:1])
        if is_joined or len(run.pegs) < min(given.pegs or _FEWEST_PEGS, _FEWEST_PEGS):
            continue
        # In a-z, a name or a word of the label spells a guess too.
        word = text[run.start : run.end]
        is_word = word.isalpha() and (kinds(word) <= HARMLESS or word.title() in line)
        for guess in () if _is_no_guess(visible, run) else _guesses(colours, visible, run, given):
            turn = _turn(
                colours, guess._replace(number=number) if number else guess, visible, text, given
            )
            if turn and (turn.reply or not (is_word and re.search(r"[\w:!]", visible[run.end :]))):
                yield turn
            if turn and turn.reply and run.joined and not is_word:
                return
        if not (is_word or may_be_joined) and len(run.pegs) >= max(given.pegs or 0, _FEWEST_PEGS):
            if number or not word.isdecimal():
                return  # No label holds a code, unless it is the number of the turn.
            number = word


def _is_no_guess(text: str, run: Run) -> bool:
    """Whether `run` is a turn as in `100. 1122`, or a word as in `Guess:` or `2 bulls`."""
    if not (word := text[run.start : run.end]).isalpha():
        return bool(_LONG_TURN.match(text, run.start))
    is_counted = text[: run.start][-2:-1].isdecimal() and kinds(word) <= SIDE_KINDS
    return is_counted or (kinds(word) <= HARMLESS and text.startswith(":", run.end))


def _guesses(colours: Colours, text: str, run: Run, given: Given) -> Iterator[Run]:
    """`run`, and its parts without a turn number or feedback, as in `3 1 1 2 2 1 0`."""
    yield run
    if run.joined or len(run.pegs) == given.pegs:
        return
    # Counts look like pegs among numerals. So do key pegs among letters, unless feedback follows.
    cut = 1 + given.board.whites if colours.has_digits else USUAL_PEGS
    is_answered = (
        not colours.has_digits and (reply := reply_in(text[run.end :], given)) and not reply.tail
    )
    if is_answered or _END_OF_GUESS.match(text, run.end):
        cut = 0
    label = text[: run.start]  # The first peg may be a turn, or a command as in `mm> g`.
    may_skip = (
        not _NUMBER.search(label) if run.pegs[0].isdecimal() else re.search(r"\w[>$] $", label)
    )
    for first in (0, 1) if may_skip else (0,):
        size = len(run.pegs) - first
        for count in range(size, size - cut - 1, -1):
            is_likely = count == given.pegs if given.pegs else count >= _FEWEST_PEGS
            if is_likely and count < len(run.pegs):
                yield colours.part(text, run, first, count)


def _turn(colours: Colours, guess: Run, visible: str, text: str, given: Given) -> Turn | None:
    """`guess` with its feedback after it, or in words around it: `None of 738 is right`."""
    label, rest = visible[: guess.start], text[guess.end :].removeprefix("?")
    shape = _shape(blurred(label))
    if shape and guess.number and not guess.number[2:]:
        shape += ("#",)  # Among rows without a number, this one has a peg too many.
    if shape is not None and (reply := reply_in(rest, given)):
        is_half = reply.score.form == "pair" and not reply.score.is_complete and given.board.whites
        if is_half and guess.is_cut and (guess.number or not given.pegs):
            return None  # The lone count is the last peg.
        return Turn(colours, guess, label, shape, rest, reply)
    start = pattern("{enumerator}|").match(label).end()  # type: ignore[union-attr]
    if len(label) < LONGEST_LABEL and re.search(r"[^\W\d]", clue := label[start:]):
        reply = reply_in(f"{clue} {rest}", given)
        if reply and not reply.tail and reply.score.form in ("counts", "none"):
            # A lone letter or sign beside a number may be a label, as in `#1`.
            is_clear = reply.score.is_complete or len(reply.score.parts[0][0]) > 1
            if is_clear and kinds(clue) & {*SIDE_KINDS, "NUMBER", "NONE", "ALL"}:
                label = label[:start] + " "
                return Turn(colours, guess, label, _shape(blurred(label)) or (), rest, reply)
    return None if shape is None else Turn(colours, guess, label, shape, rest, None)


@lru_cache(maxsize=1024)
def _shape(label: str) -> tuple[str, ...] | None:
    """The words that mark `label`, or None if it says too much to be one."""
    if len(label) > LONGEST_LABEL:
        return None
    label = pattern("{lettered_turn}").sub(r"\1 0", label)
    label = pattern(r"\x02|\bin the\b|{fact}").sub(" ", label)
    said = kinds(label)
    if not said <= _LABEL_KINDS or ("TURN" not in said and re.search("secret|solution", label)):
        return None
    if said & {"WORD", "TURN"}:
        return unknown_words(gloss(label)) or ("turn",)
    words = re.findall(r"[^\W\d]+|[^\w\s]", pattern("{connective}").sub(" ", label))
    numbering = ["#"] if said & {"NUMBER", "ORDINAL"} else []
    return (*numbering, *(word for word in words if kinds(word) - {"PUNCTUATION", "ORDINAL"}))
