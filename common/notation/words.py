"""Cutting folded text into tokens, whose kinds `words.toml` declares. No character is left out."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import product
from typing import NamedTuple

from common.notation.text import symbols

WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
BLACKS, WHITES, EMPTIES = (set(marks.split()) for marks in WORDS["marks"].values())
USUAL = BLACKS | WHITES | {"b"}
"""The marks that stand for a key peg without a legend."""

IDLE = {"FILLER", "IS", "PEG", "TURN", "PUNCTUATION"}
"""The kinds that add nothing to feedback."""
HARMLESS = IDLE | {"TITLE", "CHEER", "CHAT"}
"""The kinds that titles, greetings and prompts are made of."""
SIDE_KINDS = {"BLACK", "WHITE", "RIGHT", "WRONG", "PLACE", "EXACT", "MISPLACED", "PRESENT"}

_MONTHS = "january february march april may june july august september october november december"
_MONTH = rf"(?:{'|'.join(f'{month}|{month[:3]}' for month in _MONTHS.split())})\.?"
_YEAR = r"(?:19|20)\d\d(?!\d)"
STAMP = re.compile(
    rf"(?<![\d:])(?:{_YEAR}[-/.]\d\d[-/.]\d\dt?|\d\d?[-/.]\d\d?[-/.](?:{_YEAR}|\d\d(?=,? \d\d?:\d))"
    r"|\d\d?:\d\d(?::\d\d(?:[.,]\d+)?z?)?(?!:?\d)(?: ?[ap]m\b)?"
    rf"|\b(?:\d\d?(?:st|nd|rd|th)? {_MONTH}(?: {_YEAR})?|{_MONTH} (?:\d\d?\w?\w?, )?{_YEAR}"
    rf"|{_MONTH} \d\d?(?:st|nd|rd|th)?(?! ?[\w:]))(?!\w))"
)
"""A date or a time."""

TURN = r"(?:guess(?:es)?|tr(?:y|ies)|(?:attempt|turn|move|round|row|step|chance|hint|clue)s?)"
_CODES = r"(?:possibilities|(?:candidate|code|option|combination|solution|choice|number)s?)"
_LEFT = r"(?:left|remain(?:s|ing)?|to go)"
_AMOUNT = r"\d{1,20}(?:,\d{3}){0,6}"
ASIDE = re.compile(
    rf"(?<![\w,]){_AMOUNT} (?:(?:(?:possible |more )?(?:{_CODES}|{TURN}) )?{_LEFT}(?: {_CODES})?"
    rf"|possibilit(?:y|ies)|candidates?|possible(?: {_CODES})?)\b"
    rf"|\b(?:(?:{_CODES} |{TURN} )?{_LEFT}(?: {_CODES}| {TURN})?|candidates) ?[:=] ?{_AMOUNT}"
    r"|\((?:e\.g|for example|like)[^()]{0,40}\)|\(e?s\)|\([\d.,]{1,12} m?s\)"
)
"""What programs add to a row: `120 left`, `Attempts left: 3`, `(e.g. 1234)` or `(0.2 s)`."""

MOST_TOKENS = 200
"""Longer text is neither feedback in words nor a label. This keeps reading time linear."""

_SYLLABLE = "[぀-ヿ一-鿿가-힯]"
_ATOM = re.compile(rf"\d+|{_SYLLABLE}|(?:(?!{_SYLLABLE})[^\W\d_])+|[!-~]|[^\w\s!-~]+")
_PUNCTUATION = set(",;:.!?-=>/\\|()[]{}<\"'`&→⇒⟶➔➜➡│┃║👉🔒🔓🔐🔑🔹🎉🎯🏆👋🧠…")
_LONGEST_PHRASE = 7


class Token(NamedTuple):
    kind: str
    text: str
    start: int


def spelled_out(phrases: Iterable[str]) -> Iterator[str]:
    """Each spelling of `phrases`: `bull(s|)` is `bulls` and `bull`."""
    for phrase in phrases:
        parts = re.split(r"\(([^()]*)\)", phrase)
        choices = [part.split("|") if at % 2 else [part] for at, part in enumerate(parts)]
        yield from map("".join, product(*choices))


_VOCABULARY = {
    tuple(_ATOM.findall(phrase)): kind
    for kind, phrases in (WORDS["kinds"] | {"NUMBER": WORDS["numbers"]}).items()
    for phrase in spelled_out(phrases)
}


@lru_cache(maxsize=4096)
def tokens(text: str, signs: tuple[str, ...] = ()) -> tuple[Token, ...]:
    """The tokens of folded `text`. `signs` are key pegs, whatever they usually are."""
    atoms = [
        (atom, match.start())
        for match in _ATOM.finditer(text)
        for atom in ([match[0]] if match[0][0].isalnum() else symbols(match[0]))
    ]
    texts = tuple(atom for atom, _ in atoms)
    found, at = [], 0
    while at < len(atoms):
        sizes = range(min(_LONGEST_PHRASE, len(atoms) - at), 1, -1)
        size = next((size for size in sizes if texts[at : at + size] in _VOCABULARY), 1)
        word = " ".join(texts[at : at + size])
        if word in signs or word.removesuffix("s") in signs:
            kind, word = "MARK", word if word in signs else word[:-1]
        elif len(word) > 1 and set(word) <= set(signs):
            kind = "MARKS"
        else:
            kind = _VOCABULARY.get(texts[at : at + size]) or _unlisted(word)
        found.append(Token(kind, "red" if word == "reds" else word, atoms[at][1]))
        at += size
    return tuple(found)


def kinds(text: str) -> set[str]:
    return {token.kind for token in tokens(text)}


def stranger(text: str) -> str | None:
    """The first word of folded `text` that the reader does not know, or that qualifies."""
    found = tokens(text[: 10 * MOST_TOKENS])
    return next((token.text for token in found if token.kind in ("WORD", "QUALIFIER")), None)


def meanings(table: str) -> dict[str, str]:
    """What each name in this table of `words.toml` stands for."""
    return {name: role for role, names in WORDS[table].items() for name in spelled_out(names)}


def value_of(text: str) -> int:
    """The value of a token of the kind NUMBER."""
    return int(text) if text.isdecimal() else int(WORDS["numbers"][text])


def _unlisted(word: str) -> str:
    if word.isdecimal():
        return "NUMBER" if len(word) < 10 else "QUALIFIER"
    if word in _PUNCTUATION:
        return "PUNCTUATION"
    if word in USUAL or word == "reds" or not word[0].isalpha():
        return "MARK"  # An unknown one is refused by name once its row is found.
    return "MARKS" if set(word) <= set("abcorwx") else "WORD"
