"""Cutting text into tokens, whose kinds the two TOML files declare. No character is left out."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

import regex

GRAMMAR = tomllib.loads(files(__package__).joinpath("grammar.toml").read_text("utf-8"))
WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
BLACKS, WHITES, EMPTIES, PLAIN = map(set, WORDS["marks"].values())
BLACKS, WHITES = BLACKS | {"black"}, WHITES | {"white"}
USUAL = BLACKS | WHITES | {"b"}
"""The marks and words that stand for a key peg without a legend."""

GUESS = "\0"
"""Stands in a line for its guess, which only the board's colours can read."""

_FORMS = GRAMMAR["forms"]
_ATOM = regex.compile("|".join(f"(?P<{name}>{_FORMS[name][1]})" for name in _FORMS), regex.V1)
_LONGEST_PHRASE = 7
LONGEST_PROSE = 1000
MOST_TOKENS = 200  # In a line, besides key pegs. It bounds the backtracking.


class Token(NamedTuple):
    kind: str
    text: str
    start: int


def spelled_out(phrases: list[str]) -> Iterator[str]:
    """Each spelling of `phrases`: `bull(s|)` is `bulls` and `bull`."""
    for phrase in phrases:
        parts = re.split(r"\(([^()]*)\)", phrase)
        yield from map("".join, product(*(
            part.split("|") if place % 2 else [part] for place, part in enumerate(parts)
        )))  # fmt: skip


_VOCABULARY = {
    tuple(re.findall(r"[぀-힯]|[^\W\d]+|\S", phrase)): kind
    for kind, phrases in (WORDS["kinds"] | {"NUMBER": list(WORDS["numbers"])}).items()
    for phrase in spelled_out(phrases)
}


@lru_cache(maxsize=4096)
def tokens(text: str, marks: tuple[str, ...] = ()) -> tuple[Token, ...]:
    """The tokens of folded `text`. `marks` are key pegs, whatever they usually are."""
    atoms = [atom for atom in _ATOM.finditer(text) if _FORMS[atom.lastgroup][0] != "SPACE"]
    texts, at = [atom[0] for atom in atoms], 0
    found: list[Token] = []
    while at < len(atoms):
        size, kind = 1, _FORMS[atoms[at].lastgroup][0]
        if not kind:
            sizes = range(min(_LONGEST_PHRASE, len(atoms) - at), 0, -1)
            size = next((n for n in sizes if tuple(texts[at : at + n]) in _VOCABULARY), 1)
            kind = _VOCABULARY.get(tuple(texts[at : at + size]))
        word = " ".join(texts[at : at + size])
        if word in marks or word.removesuffix("s") in marks:
            kind = "KEY"
        elif marks and kind != "NUMBER" and set(word) <= set(marks):
            kind = "LETTERS"
        elif kind == "NUMBER" and len(word.partition(".")[0]) > 2 and word[0].isdecimal():
            kind = "LONG"
        elif kind is None:
            follows_count = bool(found) and found[-1].kind == "NUMBER"
            kind = _unlisted(word, "" if follows_count else "".join(texts[at + 1 : at + 2]))
        found.append(Token(kind, word, atoms[at].start()))
        at += size
    return tuple(found)


def opening(text: str, marks: tuple[str, ...] = ()) -> tuple[Token, ...]:
    """The first tokens of folded `text`: as many as prose is searched for."""
    return tokens(text[:LONGEST_PROSE], marks)[:MOST_TOKENS]


def kinds(text: str) -> set[str]:
    """The kinds of the tokens in folded `text`, which as prose may be cut short."""
    return {token.kind for token in tokens(text[:LONGEST_PROSE])}


def _unlisted(word: str, following: str) -> str:
    if word in ("a", "an") and len(following) > 2 and following.isalpha() and following != "means":
        return "NUMBER"
    if not word[0].isalpha():
        return "KEY"  # An unknown mark, which is refused by name once its row is found.
    if word in USUAL:
        return "LETTER"
    return "LETTERS" if set(word) <= set("abcorwx") else "WORD"


def number(token: Token) -> int:
    """The value of a token of the kind NUMBER or LONG. `a` and `an` are 1."""
    digits = token.text.partition(".")[0]
    return int(digits) if digits.isdecimal() else int(WORDS["numbers"].get(token.text, 1))
