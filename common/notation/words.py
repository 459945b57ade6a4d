"""The vocabulary in `words.toml`, and the patterns in `phrases.toml`.

A gloss is a text with each known word replaced by its kind, so that a pattern serves any wording:
`two are misplaced, 1x` is `2 IS MISPLACED , 1 <x> `. An unknown word stays as it is.
"""

import re
import tomllib
from collections.abc import Container, Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import product

from common.notation.text import symbols

WORDS = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
PHRASES = tomllib.loads(files(__package__).joinpath("phrases.toml").read_text("utf-8"))
BLACKS, WHITES, EMPTIES = (set(marks.split()) for marks in WORDS["marks"].values())
USUAL = BLACKS | WHITES | {"b"}
"""The marks that stand for a key peg without a legend."""

IDLE = {"AND", "ARTICLE", "FILLER", "IS", "PEG", "TURN", "PUNCTUATION"}
"""The kinds that add nothing to feedback."""
HARMLESS = IDLE | {"TITLE", "TOPIC", "CHEER", "CHAT"}
"""The kinds that titles, greetings and prompts are made of."""
SIDE_KINDS = {"BLACK", "WHITE", "RIGHT", "WRONG", "PLACE", "EXACT", "MISPLACED", "PRESENT"}

LONGEST_SENTENCE = 1000
"""Longer text is not read as words. This keeps reading time linear."""

_SYLLABLE = "[぀-ヿ一-鿿가-힯]"
_ATOM = re.compile(rf"\d+|{_SYLLABLE}|(?:(?!{_SYLLABLE})[^\W\d_])+|[!-~]|[^\w\s!-~]+")
_PUNCTUATION = set(WORDS["punctuation"])
_LONGEST_PHRASE = 7


@cache
def pattern(phrase: str) -> re.Pattern[str]:
    """A regular expression in which `{name}` stands for that entry of `phrases.toml`."""

    def entry(name: re.Match[str]) -> str:
        value = PHRASES[name[1]]
        return f"(?:{expanded(value if isinstance(value, str) else '|'.join(value))})"

    def expanded(text: str) -> str:
        return re.sub(r"\{([a-z_]+)\}", entry, text)

    return re.compile(expanded(phrase))


def meanings(table: str) -> dict[str, str]:
    """What each word in this table of `words.toml` stands for."""
    return {word: role for role, words in WORDS[table].items() for word in _spelled_out(words)}


def _spelled_out(phrases: Iterable[str]) -> Iterator[str]:
    """Each spelling of `phrases`: `bull(s|)` is `bulls` and `bull`."""
    for phrase in phrases:
        parts = re.split(r"\(([^()]*)\)", phrase)
        choices = [part.split("|") if at % 2 else [part] for at, part in enumerate(parts)]
        yield from map("".join, product(*choices))


_VOCABULARY = {
    tuple(_ATOM.findall(phrase)): str(meaning)
    for phrase, meaning in (meanings("kinds") | WORDS["numbers"]).items()
}


@lru_cache(maxsize=4096)
def gloss(text: str, signs: tuple[str, ...] = ()) -> str:
    """The gloss of folded `text`. `signs` are key pegs, whatever they usually are."""
    atoms = tuple(
        atom
        for piece in _ATOM.findall(text)
        for atom in ([piece] if piece[0].isalnum() else symbols(piece))
    )
    words, at = [], 0
    while at < len(atoms):
        sizes = range(min(_LONGEST_PHRASE, len(atoms) - at), 1, -1)
        size = next((size for size in sizes if atoms[at : at + size] in _VOCABULARY), 1)
        words.append(_glossed(atoms[at : at + size], signs))
        at += size
    return " ".join([*words, ""])


def _glossed(atoms: tuple[str, ...], signs: tuple[str, ...]) -> str:
    word = " ".join(atoms)
    if word not in signs and word.removesuffix("s") in (*signs, "red"):
        return f"<{word.removesuffix('s')}>"
    if word in signs or set(word) <= set(signs):
        return f"<{word}>" if word in signs else " ".join(f"<{mark}>" for mark in word)
    if atoms in _VOCABULARY:
        return _VOCABULARY[atoms]
    if word.isdecimal():
        return word if len(word) < 10 else "QUALIFIER"
    # An unknown sign is a mark too. It is refused by name once its row is found.
    is_mark = word in USUAL or not (word[0].isalpha() or word in _PUNCTUATION)
    return f"<{word}>" if is_mark else word


def kind(word: str) -> str:
    """The kind of one word of a gloss."""
    if word in _PUNCTUATION:
        return "PUNCTUATION"
    if word.isdecimal():
        return "NUMBER"
    return "MARK" if word.startswith("<") else word if word.isupper() else "WORD"


def kinds(text: str) -> set[str]:
    return set(map(kind, gloss(text).split()))


def without(said: str, dropped: Container[str]) -> str:
    """The gloss `said`, less its words of these kinds."""
    return "".join(f"{word} " for word in said.split() if kind(word) not in dropped)


def unknown_words(said: str) -> tuple[str, ...]:
    return tuple(word for word in said.split() if kind(word) == "WORD")


def stumbling_block(text: str) -> str:
    """For a refusal: `, at 'even'`, with the first word that is unknown or that qualifies."""
    words = re.findall(r"[^\W\d_]+", text[:LONGEST_SENTENCE])
    unknown = unknown_words(gloss(text[:LONGEST_SENTENCE]))
    word = next((each for each in words if each in unknown or gloss(each) == "QUALIFIER "), text)
    return "" if word == text else f", at {word[:40]!r}"


def by_turns(item: str, said: str) -> list[tuple[str, str]]:
    """Each match of the group `item` with the words after it, or each with the words before it."""
    pieces = re.split(item, said)
    items, between = pieces[1::2], pieces[::2]
    beside = between[:-1] if between[0] else between[1:]
    is_sound = all(beside) and not (between[0] and between[-1])
    return list(zip(items, beside, strict=True)) if is_sound else []
