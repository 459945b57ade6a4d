"""Legends: lines that say what the marks of the rows stand for, and nothing else."""

import re
from collections.abc import Iterable

from common.errors import InputError, quote
from common.notation.pegs import Colours
from common.notation.scores import side_of
from common.notation.styles import Legend, usual_side
from common.notation.tables import header_in
from common.notation.text import Line, fold, uncommented
from common.notation.words import IDLE, LONGEST_SENTENCE, by_turns, gloss, kinds, pattern, without

_SIDES = {"placed": "black", "misplaced": "white", "absent": "empty"}
_MAY_EXPLAIN = re.compile(r"plac|position|spot|slot|locat|elsewhere|correct|=")
# A letter, a word or punctuation is a mark only where it is set apart or defined.
_SET_APART = re.compile(
    r"""[("'`\[]([^\s()]{1,2})[)"'`\]]|(?<!\S)([^\s=:]{1,12}|=)(?= ?[=:] | ?=\w| means | - )"""
    r"|(?<= a )([^\w\s])(?!\w)"
)
_NAMED = re.compile(r"= ?(black|bull|white|cow)s?\b")
_NEEDLESS = re.compile(
    r"(?<=\w\w)-(?=\w)|(?<=\w)\.(?= |$)|^(?:legend|key):|\b(?:each|every|some|when|but)\b"
)


def take_legend(lines: Iterable[Line], colours: Colours) -> tuple[Legend, list[Line]]:
    """What the legends among `lines` say, even in a comment, and the other lines."""
    legend: dict[str, str] = {}
    others = []
    for line in lines:
        entries = _entries(line.text, colours) if _MAY_EXPLAIN.search(line.text.lower()) else []
        if not entries or header_in(line.text):
            others.append(line)
            continue
        for mark, side in entries:
            if legend.setdefault(mark, side) != side:
                raise InputError(f"line {line.number}: {quote(mark)} is given two meanings")
    # Words that keep their usual meaning need no entry.
    return {m: side for m, side in legend.items() if len(m) == 1 or usual_side(m) != side}, others


def _entries(line: str, colours: Colours) -> list[tuple[str, str]]:
    """Each mark in `line` with its side, or none unless they are all that it says."""
    text = fold(uncommented(line).strip() or line.strip("#/ "))
    if len(text) > LONGEST_SENTENCE or re.search(r"\d", text):
        return []
    text = _NEEDLESS.sub(" ", text)
    text = _NAMED.sub(lambda m: "= well placed" if m[1][0] == "b" else "= misplaced", text)
    keys = {word.removesuffix("s") for word in re.findall(r"\w+", text) if usual_side(word)}
    for variant in (re.sub(r"^[-*•] (?!=|means)", "", text), text):  # A bullet, or else a mark.
        apart = {"".join(groups) for groups in _SET_APART.findall(variant)}
        marks = {each for each in apart if len(each) == 1 or kinds(each) == {"WORD"}}
        if any(len(colours.whole(mark)) > 1 for mark in marks):
            return []  # It is a guess.
        signs = tuple(sorted(marks | {key for key in keys if key[1:]}))
        if entries := _paired(gloss(variant, signs)):
            return entries
    return []


def _paired(said: str) -> list[tuple[str, str]]:
    """The marks and meanings in a gloss. One unknown word may be the verb, if no other is."""
    if not re.search("MEANS|= ", said):
        said = pattern("{word}").sub("", said, count=1)
    if re.match(r"<\w{3,}>|.*MEANS", said):  # "Pico: one digit is misplaced" gives no count.
        said = said.replace(" 1 ", " ")
    found = by_turns(r"<(\S+)> ", without(said, {*IDLE, "MEANS"}))
    entries = [(mark, _SIDES.get(side_of(words) or "", "")) for mark, words in found]
    return entries if all(side for _, side in entries) and "BUT" not in said else []
