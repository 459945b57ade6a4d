"""Feedback as it is written. What it means may show only in other rows: see `styles`.

pair    two bare counts                   1 2, (1, 2), Bulls and cows: 1 2
counts  each with the side that it counts 1A2B, black: 1, two are right but misplaced
marks   one for each key peg              BWW, XOO-
none    nothing at all                    none, nothing is correct
won     all black                         You got it in 3 tries!
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Literal, NamedTuple

from common.limits import MAX_PEGS
from common.notation.words import (
    HARMLESS,
    IDLE,
    LONGEST_SENTENCE,
    SIDE_KINDS,
    by_turns,
    gloss,
    kinds,
    pattern,
    unknown_words,
    without,
)

Count = int | Literal["all", "rest"] | None

_BARE = r"(\d{1,9}|\?)(?:\.0+)?"
_PAIR = re.compile(
    rf"(?:\s*+(?:-+|~) )?[\s(\[\"']*+(?:{_BARE}(?:(?:[\"']? *[,/:;|+\t] *[\"']?| - |-|\s+){_BARE})?"
    r"|\+(\d{1,9}) ?-(\d{1,9})|(\d{1,9})\+ ?(\d{1,9})-)[\s)\]\"',;.|]*+"
)
_DIVIDER = re.compile(
    r"[\s)\]}\"'`]*+(?:(?:[-=]{0,3}>(?!\d)|->|[:,;|→⇒⟶➔➜➡│┃║]|[=.](?=\s|\d))\s*+)*+"
)
_END_OF_LEAD = re.compile(r"[:?>=!,)\]]\s*+(?=\S)|(?<=[^\W\d]{2})\s++(?=\S)")
_START_OF_TAIL = re.compile(r"(?:[(\[]|[.,;!|]| -+ )(?=\W{0,9}\w)|(?<=\w) try again")
_COUNT_WORDS: dict[str, Count] = {
    "ALL": "all",
    "BOTH": 2,
    "REST": "rest",
    "NONE": 0,
    "UNKNOWN": None,
}
_COUNT = rf"(?<!\S)((?:ALL |REST )?\d+ (?:REST )?|(?:{'|'.join(_COUNT_WORDS)}) )"
# What `a`, `?` and `+` are depends on their neighbours.
_IN_COUNTS = {
    r"(?<=\d )ARTICLE|ARTICLE(?= [\d:=])": "<a>",
    r"ARTICLE(?= BLACK| WHITE| PEG)": "1",
    r"(?<!<)\?(?! \d)": "UNKNOWN",
    r"(?<=BLACK |WHITE )<\+>": "",
}


class Score(NamedTuple):
    """Counts, each with its side or mark. Those of a pair are `first` and `second`."""

    form: Literal["pair", "counts", "marks", "none", "won"]
    parts: tuple[tuple[str, Count], ...] = ()
    says_where: bool = False  # As in "correct and well placed".
    link: str = ""  # AMONG or BUT, if such a word ties a later count to the first.
    dash_first: bool = False  # A - that may only part the guess from its marks.
    echo: "Score | None" = None  # Marks that say the same again: `XOO. 1 black, 2 white`.

    @property
    def labels(self) -> set[str]:
        return {label for label, _ in self.parts}

    @property
    def is_complete(self) -> bool:
        """Whether no count can be missing."""
        return self.form in ("none", "won") or (self.form != "marks" and len(self.parts) > 1)

    def named(self, sides: Sequence[str]) -> "Score":
        """A pair with the `sides` that a prompt or a header gives its counts. Others stay."""
        if self.form != "pair" or len(sides) != len(self.parts):
            return self
        return Score("counts", tuple(zip(sides, (count for _, count in self.parts), strict=True)))


class Reply(NamedTuple):
    """Feedback, the unknown words that lead to it, as in `Ben:`, and the text that follows it."""

    score: Score
    lead: tuple[str, ...] = ()
    tail: str = ""


def pair(*counts: int | None) -> Score:
    return Score("pair", tuple(zip(("first", "second"), counts, strict=False)))


@lru_cache(maxsize=4096)
def find_reply(text: str, signs: tuple[str, ...] = (), most: int = MAX_PEGS) -> Reply | None:
    """The feedback in folded `text`, after the shortest lead and before the shortest tail.

    A number above `most` is no count.
    """
    text = pattern("{no_feedback}").sub("", text)
    if pattern("{named_peg}").search(text):
        return None
    for lead, sides, start in _leads(text, signs):
        cuts = [cut.start() for cut in islice(_START_OF_TAIL.finditer(text, start), 8)]
        for end in (len(text), *reversed(cuts)):
            score = _score(text[start:end], signs)
            if not score or any(isinstance(n, int) and n > most for _, n in score.parts):
                continue
            if score.form == "won" and re.search(r"(?:try|guess) again|keep \w+ing", text):
                continue
            if score.form == "won" and start and "WON" not in kinds(text[start:end]):
                continue  # In a chat, "right" may be said in passing.
            if score.form == "pair" and re.match(r"[,.;| ]*\d", text[end:]):
                continue  # The numbers go on.
            if len(sides) in (0, len(score.parts)) if score.form == "pair" else len(sides) != 1:
                return Reply(score.named(sides), lead, text[end:].strip(" .,;!|-"))
    return None


def find_score(text: str, signs: tuple[str, ...] = ()) -> Score | None:
    """The feedback in a cell or a typed answer, which holds nothing else."""
    reply = find_reply(text, signs)
    return reply.score if reply and not reply.lead and not reply.tail else None


def side_of(said: str) -> str | None:
    """The side or the mark that a gloss names, such as `misplaced` or `x`."""
    said = without(said, {*IDLE, "BUT", "AMONG"})
    if mark := re.fullmatch(r"<(\S+)> ", said):
        return mark[1]
    side = pattern("{side}").fullmatch(said)
    return side.lastgroup if side else None


def _leads(text: str, signs: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], list[str], int]]:
    """Each opening that may lead to feedback: its unknown words, the sides it names, and its end.

    Known words such as `Your guess has` need no punctuation. Any others end in a colon or the like.
    """
    yield (), [], 0
    for cut in islice(_END_OF_LEAD.finditer(text), 30 if len(text) < LONGEST_SENTENCE else 0):
        lead = re.sub(r"(?<=[^\W\d]) ?\d+(?= ?:)", "", text[: cut.end()])  # Reply 3:
        if re.search(r"\d", lead):
            return
        if not re.search(r"[^\W\d]", lead):
            continue
        said = gloss(lead, signs)
        if not without(said.replace("WRONG ! ", ""), HARMLESS):
            yield (), [], cut.end()
        elif cut[0][0] in ":?>=" and (sides := _sides_asked(said)) is not None:
            if len(sides) == 1 == len(sides[0]) and not text[cut.end()].isdecimal():
                yield tuple(sides), [], cut.end()  # B: is a speaker, and B: 1 a count.
            else:
                yield unknown_words(said), sides, cut.end()


def _sides_asked(said: str) -> list[str] | None:
    """The sides that a prompt such as `Enter bulls and cows:` names, or None if it is unclear."""
    if without(said, {*HARMLESS, *SIDE_KINDS, "WORD", "MARK"}):
        return None
    pieces = re.split(r"(?<!\S)(?:[,/&]|AND) |(?<=BLACK |WHITE )|(?<=\S> )", said)
    telling = (without(piece, {*HARMLESS, "WORD"}) for piece in pieces)
    sides = [side_of(each) for each in telling if each]
    # Two unknown names, or letters as in `WB:`, may put either count first.
    is_unclear = not sides and pattern(r"{word}(?:[,/&]|AND) {word}|\b[abcwxo]{2} ").search(said)
    return None if is_unclear or None in sides else [side for side in sides if side]


def _score(text: str, signs: tuple[str, ...]) -> Score | None:
    is_marks = set("".join(text.split()[:1])) <= set(signs)
    divider = "" if is_marks else _DIVIDER.match(text)[0]  # type: ignore[index]
    text = text.removeprefix(divider)
    if (bare := _PAIR.fullmatch(text)) and not ("?" in signs and "?" in text):
        counts = pair(*(None if count == "?" else int(count) for count in bare.groups() if count))
        return counts if bare[1] else counts.named(("placed", "misplaced"))
    if re.fullmatch(r"\s*+(?:\(\s*\)|\[\s*\]|\"\"|'')\W?", text):
        return Score("none")
    if marks := _marks(text, signs):
        is_dash = not divider.strip() and re.match(r"\s*-(?!\S)", text)
        return marks._replace(dash_first=bool(is_dash))
    if len(text) > LONGEST_SENTENCE or pattern("{no_count}").search(text):
        return None
    if _is_win(text, signs):
        return Score("won")
    if score := _counts(text, signs):
        return score
    drawn = re.split(r"\d", text, maxsplit=1)[0]
    echo, score = _marks(drawn, signs), _counts(text.removeprefix(drawn), signs)
    return score._replace(echo=echo) if echo and score and len(score.parts) == 2 else None


def _marks(text: str, signs: tuple[str, ...]) -> Score | None:
    """Key pegs drawn one by one. Punctuation among them may be a mark too, so it is not dropped."""
    said, marks = gloss(text, signs).removesuffix("| "), Counter[str]()
    if not re.search("BLACK|WHITE", said):
        said = said.replace("ARTICLE", "<a>")
    for word in said.split():
        if word in ("BLACK", "WHITE") and not re.search(r"s\b", text):
            marks[word.lower()] += 1
        elif mark := re.fullmatch("<(.+)>", word):
            marks[mark[1]] += 1
        elif re.fullmatch("[-.]|[abcorwx]+", word):
            marks.update(word)
        elif word not in ",;()[]{}\"'`":
            return None
    return None if marks in ({}, {".": 1}) else Score("marks", tuple(marks.items()))


def _is_win(text: str, signs: tuple[str, ...]) -> bool:
    """Whether `text` announces a win, and says no more than in how many turns."""
    said = gloss(text, signs)
    telling = without(pattern("{boast}").sub("", said), {*IDLE, "TITLE", "TOPIC", "CHEER"})
    if pattern("{no_win}").search(text) or not set(telling.split()) <= {"WON", "RIGHT"}:
        return False
    is_plain = pattern("{plain_win}").search(text) and not ("PEG" in said or unknown_words(said))
    return "WON" in said or bool(is_plain)


def _counts(text: str, signs: tuple[str, ...]) -> Score | None:
    """Counts that each stand before their side, or each after it."""
    said = gloss(text, signs)
    for word, meaning in _IN_COUNTS.items():
        said = re.sub(word, meaning, said)
    said = without(said, {*IDLE, "MEANS"})
    later = re.sub(r"^\S+ (?:AMONG )?", "", said)  # "One of them is..." ties nothing.
    said = without(said, {"AMONG", "BUT"})
    if said == "NONE ":
        return None if pattern("{bare_no}").search(text) else Score("none")
    # "Two are correct: one is well placed, one is not."
    said = re.sub(rf"(RIGHT PLACE {_COUNT})NOT $", r"\1MISPLACED ", said)
    found = by_turns(_COUNT, said)
    parts = [(side, _count(count)) for count, words in found if (side := side_of(words))]
    if not parts or len(parts) < len(found):
        return None
    count_first = bool(re.match(_COUNT, said))
    is_clear = dict(parts).keys().isdisjoint({"correct", "shared"}) and (count_first or parts[1:])
    if "UNKNOWN" in said and not is_clear:
        return None  # The ? may as well be a doubt, or a mark.
    denied = parts[0][0] if len(parts) == 1 and "NONE" in said else None
    if denied in ("correct", "shared"):
        return Score("none")
    if denied in ("placed", "misplaced") and count_first:  # This says nothing of the other side.
        parts.append(("misplaced" if denied == "placed" else "placed", None))
    says_where = any(pattern("{says_where}").match(words) for _, words in found)
    is_among = said.startswith("ALL") or re.search("AMONG|ALL|BOTH|REST", later)
    link = "AMONG" if is_among else "BUT" if "BUT" in later else ""
    return Score("counts", tuple(parts), says_where, link)


def _count(said: str) -> Count:
    number = re.search(r"\d+", said)
    return int(number[0]) if number else _COUNT_WORDS[said.strip()]
