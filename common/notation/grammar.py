"""What a line says by `grammar.toml`.

The grammar is regular, so it compiles to one pattern over the kinds of a line's tokens, a character
for each. A token that no rule takes makes the whole line fail: nothing is left over.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

import regex

from common.notation.tokens import GRAMMAR, MOST_TOKENS, WORDS, Token, number, opening, tokens

_RULES, _BETWEEN = GRAMMAR["rules"], GRAMMAR["between"]
_KINDS = [*WORDS["kinds"], "GUESS", "STAMP", "NUMBER", "LONG", "MINUS", "LETTER", "LETTERS", "WORD"]
_CHARACTER = {kind: chr(0xC0 + place) for place, kind in enumerate(_KINDS)}
_SIDES = ("black", "white", "absent", "shared", "correct", "total", "mark")

Count = int | Literal["all", "rest"] | None


class Marks(NamedTuple):
    """Feedback as it was written. What it means may show only in other rows: see `styles`."""

    bare: tuple[int | None, ...] = ()
    labelled: tuple[tuple[str, Count], ...] = ()
    keys: bool = False  # The counts were tallied from key pegs such as BWW.
    loose: bool = False  # It says "correct" of a peg and then says where, so the word does not.
    denial: bool = False  # "None is well placed", which alone says nothing of the other side.
    link: str = ""  # BUT or AMONG, if such a word makes a later count part of the first.
    whole: int | None = None  # The 2 of "both", or the 3 of "all three".
    doubtful: bool = False  # In "White, black: 0 1" these may be the players.

    @property
    def labels(self) -> set[str]:
        return {label for label, _ in self.labelled}

    @property
    def numbers(self) -> list[int]:
        counts = [*self.bare, *(count for _, count in self.labelled)]
        return [count for count in counts if isinstance(count, int)]


class Said(NamedTuple):
    """A line's feedback, if any, and whether that comes before its guess."""

    marks: Marks | None
    clue_first: bool = False


def _shape(found: Sequence[Token]) -> str:
    return "".join([_CHARACTER[token.kind] for token in found])


@cache
def _pattern(rules: str) -> regex.Pattern[str]:
    """The pattern for an expression over the grammar's rules. Each rule is a named group."""
    return regex.compile(_expanded(rules))


def _expanded(expression: str) -> str:
    def part(match: re.Match[str]) -> str:
        if match[0] in _RULES:
            return f"(?P<{match[0]}>{_expanded(_RULES[match[0]])})"
        kinds = re.findall("[A-Z]+", match[0])
        if not kinds:
            return "(?:" * (match[0] == "(")
        if "^" in match[0]:
            return f"[^{''.join(map(_CHARACTER.__getitem__, kinds))}]"
        passed = "".join(_CHARACTER[kind] for kind in _BETWEEN if kind not in kinds)
        wanted = "$" if kinds == ["END"] else f"[{''.join(map(_CHARACTER.__getitem__, kinds))}]"
        return f"(?:[{passed}]*+{wanted})"

    return re.sub(r"\[.*?\]|[A-Za-z]+|[\s(]", part, expression)


@lru_cache(maxsize=4096)
def parse(text: str, marks: tuple[str, ...] = ()) -> Said | None:
    """What folded `text` says, or None if it is no line of the grammar."""
    found = tokens(text, marks)
    if not (match := _match(_shape(found))):
        return None
    guess = next((at for at, token in enumerate(found) if token.kind == "GUESS"), 0)
    if any(token.kind == "SECRET" for token in found[:guess]) and match["label"] is not None:
        return None
    if match["feedback"] is None:
        if re.search(r"(?:\(\s*\)|\[\s*\]|\"\"|'')\W*$", text[-20:]):
            return Said(Marks(keys=True))
        is_placed = match["label"] is not None or "\0" not in text
        return Said(None) if is_placed and not _signs(found[guess:], "<=/\\") else None
    said, clue_first = _marks(match, found), guess > match.start("feedback")
    if said and said.labelled == ((".", 1),) and re.search(r"\0[])'\"`]*\.", text):
        return Said(None)  # A full stop after the guess is no empty hole.
    if not said or (clue_first and not (match["counts"] or match["none"])):
        return None
    if clue_first and guess < match.end("feedback") and found[guess - 1].kind != "FILLER":
        return None  # Inside a sentence the guess follows a word, as in "None of 738 is right".
    return Said(said, clue_first)


@lru_cache(maxsize=4096)
def _match(kinds: str) -> regex.Match[str] | None:
    if len(kinds) > MOST_TOKENS and not _pattern("keys END").match(kinds[-MOST_TOKENS:]):
        return None
    return _pattern("(line) END").match(kinds)


def marks_in(text: str, marks: tuple[str, ...] = ()) -> Marks | None:
    """The feedback in a cell or a typed answer, which has no speaker."""
    said = parse(f"\0 {text}", marks)
    return said and said.marks


def starts(rules: str, text: str) -> bool:
    """Whether the tokens of folded `text` start with an expression over the grammar's rules."""
    return bool(_pattern(rules).match(_shape(opening(text))))


def search(rules: str, text: str) -> list[regex.Match[str]]:
    """Each place in folded `text` where an expression over the grammar's rules stands."""
    return list(_pattern(rules).finditer(_shape(opening(text))))


def stumble(text: str, marks: tuple[str, ...] = ()) -> str | None:
    """The word of `text` after which no line of the grammar is possible."""
    found = opening(text, marks)
    kinds, line = _shape(found), _pattern("(line) END")
    ends = (end for end in range(len(found)) if not line.match(kinds[: end + 1], partial=True))
    end = next(ends, len(found))
    words = [token for token in found[: end + 1] if token.kind not in (*_BETWEEN, "GUESS")]
    # An unknown word passes for part of a label until the label fails to end.
    unknown = [each for each in words if each.kind == "WORD" and each.start > text.find("\0")]
    culprits = unknown or [each for each in words[-2:] if each.kind == "WORD"] or words[-1:]
    return culprits[0].text if culprits and (unknown or end < len(found)) else None


class Entry(NamedTuple):
    """A part of a legend: a mark, the side that it is given, and the tokens that say so."""

    sign: str
    word: str
    side: str
    tokens: range


def legend(text: str) -> Iterator[Entry]:
    """Each mark that folded `text` explains."""
    found = list(opening(text))
    for at, (token, following) in enumerate(pairwise(found)):
        if len(token.text) == 1 and following.text in ("=", "means") and token.kind != "NUMBER":
            found[at] = token._replace(kind="KEY")
    for match in _pattern("legend").finditer(_shape(found)):
        sign = found[match.end("sign" if match["sign"] else "other") - 1]
        named = "empty" if match["empty"] else found[match.end() - 1].kind.lower()
        side = "white" if match["misplaced"] else "black" if match["placed"] else named
        yield Entry(_name(sign), sign.text, side, range(*match.span()))


def _marks(match: regex.Match[str], found: Sequence[Token]) -> Marks | None:
    def parts(rule: str) -> list[Sequence[Token]]:
        return [found[start:end] for start, end in match.spans(rule)]

    sides = sorted((end, side) for side in _SIDES for end in match.ends(side))
    labels = [_name(found[end - 1]) if side == "mark" else side for end, side in sides]
    labels = ["white" if label == "o" and match["asked"] else label for label in labels]
    won: list[tuple[str, Count]] = [("won", None)] * bool(match["won"] or match["cheer"])
    if (match["echo"] and not match["counts"]) or (won and match["aside"]):
        return None
    if match["pair"]:
        bare = tuple(
            None if part[-1].kind == "QUERY" else number(part[-1]) for part in parts("bare")
        )
        labels = ["black", "white"] if match["signed"] else labels
        if not labels:
            return Marks(bare)
        words = [token.kind for token in parts("feedback")[0] if token.text not in ",:"]
        if words == ["WHITE", "BLACK", "NUMBER", "NUMBER"]:
            return Marks(bare, doubtful=True)
        return Marks(labelled=tuple(zip(labels, bare, strict=True)))
    if not match["counts"]:
        if match["keys"]:
            return _tally(found[match.start("keys") :], parts("keys")[0])
        return Marks(labelled=tuple(won), keys=not won)

    counts = parts("count")
    labelled = [*zip(labels, map(_count, counts), strict=True), *won]
    if labels == ["o"] or (match["unplaced"] and len(labels) < 3):  # "1 o" is a slip for "1 0".
        return None
    if "+" in labels and any(label in ("b", "w") for label in labels):
        return None  # In "R G B W 1+0" the W is a peg.
    if match["echo"] and not _agree(_tally((), parts("keys")[0]), dict(labelled)):
        return None
    placings = map(_shape, parts("placed") + parts("misplaced"))
    loose = any(map(_pattern("loose").match, placings))
    links = {token.kind for token in found[sides[0][0] : sides[-1][0]]}
    wholes = [_count(part) for part in counts if {"ALL", "BOTH"} & {each.kind for each in part}]
    among = "AMONG" in links or wholes or "REST" in links
    if any(part[-1].kind == "QUERY" for part in counts) and (len(labels) > 2 or "BUT" in links):
        return None  # In a sentence, ? is no count.
    return Marks(
        labelled=tuple(labelled),
        loose=loose,
        denial=counts[0][-1].kind == "NONE" and bool(match["placed"] or match["misplaced"]),
        link="AMONG" if among else "BUT" * ("BUT" in links),
        whole=next((count for count in wholes if isinstance(count, int)), None),
    )


def _count(part: Sequence[Token]) -> Count:
    if numbers := [token for token in part if token.kind in ("NUMBER", "LONG")]:
        return number(numbers[0])
    named: dict[str, Count] = {"ALL": "all", "BOTH": 2, "REST": "rest", "NONE": 0, "QUERY": None}
    return named[part[-1].kind]


def _name(token: Token) -> str:
    return token.kind.lower() if token.kind in ("BLACK", "WHITE") else token.text


def _tally(line: Sequence[Token], part: Sequence[Token]) -> Marks | None:
    """The key pegs in `part`. Punctuation that may be one more mark in `line` counts as one."""
    keys = [token for token in part if token.kind not in _BETWEEN or token.kind == "DASH"]
    names = [name for key in keys for name in (key.text if key.kind == "LETTERS" else [_name(key)])]
    if any(key.text.endswith("s") and key.kind in ("BLACK", "WHITE") for key in keys):
        return None  # "Bulls and cows" are not two key pegs.
    if len(keys) > 1 and keys[0].text == "-" and keys[1].start > keys[0].start + 1:
        spaced = len(keys) > 2 and keys[2].start > keys[1].start + 1
        names[0] = "-" if spaced else "- "  # It may part the guess from the marks.
    signs = _signs([token for token in line if token.start >= keys[0].start - 1], "!/\\|=<>")
    if signs and signs[0].start < keys[0].start and signs[0].text != "!":
        signs.pop(0)
    spelled = {"b", "w", "black", "white", "-", "- "}.issuperset(names)
    names += [sign.text for sign in signs if not spelled or sign.text in "=<"]
    tally = {name: names.count(name) for name in dict.fromkeys(names)}
    holes = tally.pop("0", 0)
    return Marks(labelled=(*tally.items(), *[(".", holes)] * bool(holes)), keys=True)


def _signs(found: Sequence[Token], signs: str) -> list[Token]:
    """The tokens among `signs`, but for the border of a table."""
    inner = found[:-1] if found and found[-1].text == "|" else found
    return [token for token in inner if token.kind in _BETWEEN and token.text in signs]


def _agree(keys: Marks | None, counts: dict[str, Count]) -> bool:
    """Whether `counts` say again what `keys` show, as in `XOO. 1 black, 2 white`."""
    shown = dict.fromkeys(counts, 0) | {"black": 0, "white": 0}
    for name, count in keys.labelled if keys else ():
        side = "black" if name in "bx●⚫" else "white" if name in "wo○⚪" else name[0]
        shown[side] = shown.get(side, 0) + (count if isinstance(count, int) else 0)
    shown = {side: count for side, count in shown.items() if side not in "- ._·"}
    return bool(keys) and shown == counts
