"""Cutting text into tokens, whose kinds `words.toml` declares. Every character is in one."""

import re
import tomllib
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

import regex

WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
BLACKS, WHITES, EMPTIES, PLAIN = map(set, WORDS["marks"].values())
BLACKS, WHITES = BLACKS | {"black"}, WHITES | {"white"}

GUESS = "\0"
"""Stands in a line for its guess, which only the board's colours can read."""

# The kinds that go by their form. An atom with no name is looked up in the vocabulary.
_ATOM = regex.compile(
    r"""(?P<GUESS> \0 )
      | (?P<FILLER> \(s\) | \((?:e\.g|for\ example|like)[^()\0]*+\)
          | ^\s*+[*•·▪►‣◦](?=\ .*(?:[\0\d]|\w{3}))  # A bullet.
          | (?<=\d\ ?)[x×](?=\ [a-z]{3})  # Times, as in "2x black" and "⚫x2".
          | (?<=[^\w\s\0,:;|=>(\[)\]'"`.*-]\ ?)[x×](?=\ ?\d) )
      | (?P<STAMP> \d{4}[-/.]\d\d[-/.]\d\dt? | \d\d?([-/.])\d\d?\4(?:\d\d){1,2}(?!\d)
          | (?<!\0\W{0,9})\d\d?:\d\d(?::\d\d(?:[.,]\d++)?)?(?!\d)(?:\ ?[ap]m\b)? )
      | (?P<WORD> \d{3,}+\ ?(?:-|to|and)\ ?\d{3,}+ )  # A range.
      | (?P<STAMP> \d++(?:st|nd|rd|th) )
      | (?P<TURN> \d++(?:回目|次) | 第 | ^[\s(]*+[a-z][).](?=\ ) )
      | (?P<OTHER> \d++\.\d*[1-9] | \d{10,}+ | (?<=[a-z])00++
          | (?<=\ )>(?=\d) | <(?=\d[^>]{0,40}+$) )
      | (?P<NUMBER> \d++(?:\.0++\b)? )
      | (?P<MINUS> (?<![\w?\0-])-(?=\d) )
      | (?P<COLON> -{1,3}> | (?<=[a-z)\0])\?(?=\ ++\S|$(?<=\0\?)) | ~(?=\ \d)(?<=\0\ ~) )
      | (?P<OTHER> (?<=[a-z]{2})\? )  # A question is no unknown count.
      | (?P<LETTERS> \b(?=\w{3})[bw]++0++\b )  # In BW00 the zeros are empty holes.
      | (?P<HYPHEN> (?<=[a-z]{3})-(?=[a-z]{2})(?![bcwxo]++\b) )
      | [\p{Han}\p{Hangul}\p{Katakana}\p{Hiragana}ー]
      | [[\p{L}\p{M}]--[\p{Han}\p{Hangul}\p{Katakana}\p{Hiragana}]]++ | (?!\s)\X""",
    regex.VERBOSE | regex.V1,
)
_LONGEST_PHRASE = 7
LONGEST_PROSE = 1000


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
    atoms = [atom for atom in _ATOM.finditer(text) if atom.lastgroup != "HYPHEN"]
    texts, at = [atom[0] for atom in atoms], 0
    found: list[Token] = []
    while at < len(atoms):
        size, kind = 1, atoms[at].lastgroup
        if kind is None:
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


def kinds(text: str) -> set[str]:
    """The kinds of the tokens in folded `text`, which as prose may be cut short."""
    return {token.kind for token in tokens(text[:LONGEST_PROSE])}


def _unlisted(word: str, following: str) -> str:
    if word in ("a", "an") and len(following) > 2 and following.isalpha() and following != "means":
        return "NUMBER"
    if not word[0].isalpha():
        return "KEY"  # An unknown mark, which is refused by name once its row is found.
    if word in BLACKS | WHITES | {"b"}:
        return "LETTER"
    return "LETTERS" if set(word) <= set("abcorwx") else "WORD"


def number(token: Token) -> int:
    """The value of a token of the kind NUMBER or LONG. `a` and `an` are 1."""
    digits = token.text.partition(".")[0]
    return int(digits) if digits.isdecimal() else int(WORDS["numbers"].get(token.text, 1))
