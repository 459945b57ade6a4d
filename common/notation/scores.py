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
from itertools import pairwise
from typing import Literal, NamedTuple

from common.limits import MAX_PEGS
from common.notation.words import (
    ASIDE,
    HARMLESS,
    IDLE,
    MOST_TOKENS,
    SIDE_KINDS,
    Token,
    tokens,
    value_of,
)

Count = int | Literal["all", "rest"] | None

# The phrases that name a side, as patterns over the kinds of their tokens.
_RIGHT = "(?:RIGHT |PRESENT )"
_PLACED = f"(?:{_RIGHT}{{0,3}}(?:PLACE (?:RIGHT )?|EXACT ))"
_WRONG_PLACE = f"WRONG PLACE |PLACE WRONG |NOT {_RIGHT}?PLACE (?:RIGHT )?|PLACE NOT RIGHT "
_MISPLACED = f"(?:{_RIGHT}{{0,2}}(?:{_WRONG_PLACE}|MISPLACED ))"
_SIDES = {
    "misplaced": f"(?:WHITE )?{_MISPLACED}",
    "placed": f"(?:BLACK )?{_PLACED}",
    "black": "BLACK ",
    "white": "WHITE ",
    "absent": f"WRONG |NOT {_RIGHT}",
    "shared": "(?:RIGHT )?(?:PRESENT )+(?:RIGHT )?",
    "correct": "RIGHT ",
    "total": f"TOTAL {_RIGHT}?|{_RIGHT}TOTAL ",
}
# "Correct and well placed" says where a peg is, so "correct" alone does not.
_CORRECT_THEN_WHERE = re.compile(f"{_RIGHT}(?:RIGHT|WRONG|NOT|MISPLACED) ")
_COUNTS = {"NUMBER", "ALL", "BOTH", "REST", "NONE", "UNKNOWN"}

_BARE = r"(\d{1,9}|\?)(?:\.0+)?"
_PAIR = re.compile(
    rf"[\s(\[\"']*+(?:{_BARE}(?:(?:[\"']? *[,/:;|+\t] *[\"']?| - |-|\s+){_BARE})?"
    r"|\+(\d{1,9}) ?-(\d{1,9})|(\d{1,9})\+ ?(\d{1,9})-)[\s)\]\"',;.|]*+"
)
_DIVIDER = re.compile(
    r"[\s)\]}\"'`]*+(?:(?:[-=]{0,3}>(?!\d)|->|[:,;|→⇒⟶➔➜➡│┃║]|[=.](?=\s|\d))\s*+)*+"
)
_ASIDE = re.compile(rf"[(\[](?:{ASIDE.pattern})[)\]]|{ASIDE.pattern}")
_TIMES = re.compile(r"(?<=\d) ?[x×](?= [a-z]{3})|(?<=[^\w\s]) ?[x×](?= ?\d)")  # 2x black, ⚫x2
_NO_COUNT = re.compile(r"\d\.\d|(?<![\w?])-\d|[<>]\d")
_NAMED_PEG = re.compile(r"\b(?:digit|number|colou?r|peg|the) \d+ is\b")  # The 2 is well placed.
_TAIL = re.compile(r"(?:[(\[]|[.,;!|]| -+ )(?=\W{0,9}\w)")
# What an announcement of a win may add: a name, an exclamation, and the number of turns.
_BOAST = re.compile(
    r"^(?:WORD [!,] )|(?<=WON )(?:, )?WORD (?=[!,] )|(?:BUT )?NUMBER (?:TURN |(?=[.!] |$))"
)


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
    text = _TIMES.sub("", _ASIDE.sub("", text))
    for lead, sides, start in () if _NAMED_PEG.search(text) else _leads(text, signs):
        cuts = [cut.start() for cut in _TAIL.finditer(text, start, start + MOST_TOKENS)]
        for end in (len(text), *reversed(cuts[:8])):
            score = _score(text[start:end], signs)
            if not score or any(isinstance(n, int) and n > most for _, n in score.parts):
                continue
            if score.form == "won" and re.search(r"(?:try|guess) again|keep \w+ing", text):
                continue
            if score.form == "won" and start and "WON" not in _kinds(tokens(text[start:end])):
                continue  # In a chat, "right" may be said in passing.
            if score.form == "pair" and re.match(r"[,.;| ]*\d", text[end:]):
                continue  # The numbers go on.
            if sides and score.form == "pair" and len(sides) == len(score.parts):
                score = named(score, sides)
            elif sides and (score.form == "pair" or len(sides) == 1):
                continue
            return Reply(score, lead, text[end:].strip(" .,;!|-"))
    return None


def named(bare: Score, sides: Sequence[str]) -> Score:
    """A pair, with the sides that a prompt or a header gives its counts."""
    return Score("counts", tuple(zip(sides, (count for _, count in bare.parts), strict=True)))


def find_score(text: str, signs: tuple[str, ...] = ()) -> Score | None:
    """The feedback in a cell or a typed answer, which holds nothing else."""
    reply = find_reply(text, signs)
    return reply.score if reply and not reply.lead and not reply.tail else None


def side_of(found: Sequence[Token]) -> str | None:
    """The side or the mark that these tokens name, such as `misplaced` or `x`."""
    words = [token for token in found if token.kind not in (*IDLE, "BUT", "AMONG")]
    if len(words) == 1 and words[0].kind == "MARK":
        return words[0].text
    return next((side for side in _SIDES if re.fullmatch(_SIDES[side], _kinds(words))), None)


def _kinds(found: Sequence[Token]) -> str:
    return "".join(f"{token.kind} " for token in found)


def _leads(text: str, signs: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], list[str], int]]:
    """Each opening that may lead to feedback: its unknown words, the sides it names, and its end.

    Known words such as `Your guess has` need no punctuation. Any others end in a colon or the like.
    """
    yield (), [], 0
    found = tokens(text, signs)[:40] if len(text) < 5 * MOST_TOKENS else ()
    for at, (token, following) in enumerate(pairwise(found)):
        lead = found[: at + 1]
        if token.kind == "NUMBER" and following.text == ":" and at and lead[-2].text.isalpha():
            continue  # Reply 3: ...
        if token.kind not in HARMLESS | SIDE_KINDS | {"WORD", "MARK"}:
            return
        has_word = any(each.text.isalpha() for each in lead)
        telling = [each for each in lead if each.kind not in HARMLESS | {"NUMBER"}]
        if not telling or (_kinds(telling) == "WRONG " and token.text == "!"):
            is_spaced = token.text[1:] and following.start > token.start + len(token.text)
            if (is_spaced or token.text in ":?>!,)]=") and has_word:
                yield (), [], following.start
        elif token.text in ":?>=" and has_word and (sides := _sides_asked(lead)) is not None:
            if len(sides) == 1 == len(sides[0]) and not following.text.isdecimal():
                yield tuple(sides), [], following.start  # B: is a speaker, and B: 1 a count.
            else:
                unknown = tuple(each.text for each in telling if each.kind == "WORD")
                yield unknown, sides, following.start


def _sides_asked(lead: Sequence[Token]) -> list[str] | None:
    """The sides that a prompt such as `Enter bulls and cows:` names, or None if it is unclear."""
    groups: list[list[Token]] = [[]]
    for token in lead:
        if token.kind in SIDE_KINDS | {"MARK"}:
            groups[-1].append(token)
        if token.text in (",", "/", "and", "&", "then") or token.kind in ("BLACK", "WHITE", "MARK"):
            groups.append([])
    sides = [side_of(group) for group in groups if group]
    shape = " ".join("x" if each.kind == "WORD" else each.text for each in lead)
    if None in sides or (not sides and re.search(r"\bx (?:,|/|and|&|und|et|y|e|и) x\b", shape)):
        return None  # Two unknown names may put either count first.
    return [side for side in sides if side]


def _score(text: str, signs: tuple[str, ...]) -> Score | None:
    divider = ""
    if not set("".join(text.split()[:1])) <= set(signs):
        divider = _DIVIDER.match(text)[0]  # type: ignore[index]
    text = text.removeprefix(divider)
    bare = _PAIR.fullmatch(re.sub(r"^\s*+(?:-+ |~ )", "", text))
    if bare and not ("?" in signs and "?" in text):
        counts = pair(*(None if count == "?" else int(count) for count in bare.groups() if count))
        return counts if bare[1] else named(counts, ("placed", "misplaced"))
    if re.fullmatch(r"\s*+(?:\(\s*\)|\[\s*\]|\"\"|'')\W?", text):
        return Score("none")
    found = tokens(text, signs)
    if marks := _marks(found, divided=bool(divider.strip())):
        return marks
    if len(found) > MOST_TOKENS or _NO_COUNT.search(text):
        return None
    if _is_win(found):
        return Score("won")
    if score := _counts(found):
        return score
    first = next((at for at, token in enumerate(found) if token.kind == "NUMBER"), 0)
    echo, score = _marks(found[:first], divided=True), _counts(found[first:])
    return score._replace(echo=echo) if echo and score and len(score.parts) == 2 else None


def _marks(found: Sequence[Token], *, divided: bool) -> Score | None:
    """Key pegs drawn one by one. Punctuation among them may be a mark too, so it is not dropped."""
    drawn = [each for each in found if each.kind == "MARK" or each.text not in ",;()[]{}\"'`"]
    if drawn and drawn[-1][:2] == ("PUNCTUATION", "|"):
        drawn.pop()
    marks: list[str] = []
    no_words = all(each.kind not in ("BLACK", "WHITE") for each in drawn)
    for token in drawn:
        if token.kind in ("BLACK", "WHITE") and not token.text.endswith("s"):
            marks.append(token.kind.lower())
        elif token.kind == "MARK" or token.text in ("-", ".") or (token.text == "a" and no_words):
            marks.append(token.text)
        elif token.kind == "MARKS":
            marks += token.text
        else:
            return None
    if marks in ([], ["."]):
        return None
    dash_first = (
        not divided and marks[0] == "-" and all(t.start > drawn[0].start + 1 for t in drawn[1:2])
    )
    return Score("marks", tuple(Counter(marks).items()), dash_first=dash_first)


def _is_win(found: Sequence[Token]) -> bool:
    """Whether the tokens announce a win, and say no more than in how many turns."""
    words = [token.text for token in found]
    if not {"i", "me", "to", "?"}.isdisjoint(words):  # "I win" may be the codemaker's.
        return False
    shape = "".join(f"{each.text if each.text in ',.!' else each.kind} " for each in found)
    cheering = IDLE | {"TITLE", "CHEER", *",.!"}
    if "WON" in shape:
        return set(_BOAST.sub("", shape).split()) - cheering <= {"WON", "RIGHT"}
    # "Right" alone may only be assent.
    is_plain = re.search(r"correct|\w right|right !|^well done\W*$", " ".join(words))
    said = set(_BOAST.sub("", shape).split()) - cheering
    return bool(is_plain) and said <= {"RIGHT"} and not re.search("PEG|WORD", shape)


def _counts(found: Sequence[Token]) -> Score | None:
    """Counts that each stand before their side, or each after it."""
    words = [each for each in _with_counts(found) if each.kind not in IDLE | {"MEANS"}]
    links = {each.kind for each in words[1:]} & {"AMONG", "BUT", "ALL", "BOTH", "REST"}
    if len(words) > 1 and words[1].kind == "AMONG":
        links = {each.kind for each in words[2:]} & links  # "One of them is..." ties nothing.
    words = [each for each in words if each.kind not in ("AMONG", "BUT")]
    groups: list[list[Token]] = []  # Counts and sides by turns.
    for before, token in zip([None, *words], words, strict=False):
        if before and (before.kind in _COUNTS) == (token.kind in _COUNTS):
            groups[-1].append(token)
        else:
            groups.append([token])
    if [each.kind for each in words] == ["NONE"]:
        return Score("none") if words[0].text != "no" or found[-1].kind == "PEG" else None
    if not groups or len(groups) % 2:
        return None
    count_first = words[0].kind in _COUNTS
    counts, sides = (groups[::2], groups[1::2]) if count_first else (groups[1::2], groups[::2])
    parts: list[tuple[str, Count]] = []
    for count, side in zip(counts, sides, strict=True):
        label = side_of(side)
        if _kinds(side) == "NOT " and len(parts) == 2 and parts[1][0] == "placed":
            label = "misplaced"  # Two are correct: one is well placed, one is not.
        if not label or not re.fullmatch(r"(?:ALL |REST )?NUMBER (?:REST )?|\w+ ", _kinds(count)):
            return None
        parts.append((label, _count(count)))
    is_clear = dict(parts).keys().isdisjoint({"correct", "shared"}) and (count_first or parts[1:])
    if None in dict(parts).values() and not is_clear:
        return None  # The ? may as well be a doubt, or a mark.
    denied = parts[0][0] if len(parts) == 1 and counts[0][0].kind == "NONE" else None
    if denied in ("correct", "shared"):
        return Score("none")
    if denied in ("placed", "misplaced") and count_first:  # This says nothing of the other side.
        parts.append(("misplaced" if parts[0][0] == "placed" else "placed", None))
    says_where = any(_CORRECT_THEN_WHERE.match(_kinds(side)) for side in sides)
    link = "AMONG" if links - {"BUT"} or words[0].kind == "ALL" else "".join(links)
    return Score("counts", tuple(parts), says_where, link)


def _with_counts(found: Sequence[Token]) -> Iterator[Token]:
    """`found`, with `a` as a count or a mark, and `?` as a count, where that is what they are."""
    for at, token in enumerate(found):
        before = found[at - 1] if at else Token("", "", 0)
        after = found[at + 1] if at + 1 < len(found) else Token("", "", 0)
        is_counted = before.text.isdecimal() or after.text.isdecimal() or after.text in (":", "=")
        if token.text == "a" and is_counted:
            yield token._replace(kind="MARK")
        elif token.text in ("a", "an") and after.kind in ("BLACK", "WHITE", "PEG"):
            yield token._replace(kind="NUMBER", text="1")
        elif token.text == "?" and token.kind != "MARK" and after.kind != "NUMBER":
            touches = token.start == before.start + len(before.text)
            is_question = touches and before.text[1:].isalpha()
            yield token._replace(kind="QUALIFIER" if is_question else "UNKNOWN")
        elif token.text != "+" or before.kind not in ("BLACK", "WHITE"):  # 1 black + 2 white
            yield token


def _count(found: Sequence[Token]) -> Count:
    if numbers := [token.text for token in found if token.kind == "NUMBER"]:
        return value_of(numbers[0])
    words: dict[str, Count] = {"ALL": "all", "BOTH": 2, "REST": "rest", "NONE": 0, "UNKNOWN": None}
    return words[found[0].kind]
