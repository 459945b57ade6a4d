"""Legends: lines that say what the marks of the rows stand for, and nothing else."""

import re
from collections.abc import Iterable
from itertools import groupby

from common.errors import InputError, quote
from common.notation.pegs import Colours
from common.notation.scores import side_of
from common.notation.styles import Legend, usual_side
from common.notation.tables import header_in
from common.notation.text import Line, fold, uncommented
from common.notation.words import IDLE, MOST_TOKENS, SIDE_KINDS, Token, kinds, tokens

_SIDES = {"placed": "black", "misplaced": "white", "absent": "empty"}
_MAY_EXPLAIN = re.compile(r"(?i)plac|position|spot|slot|locat|elsewhere|correct|=")
# A letter, a word or punctuation is a mark only where it is set apart or defined.
_SET_APART = re.compile(
    r"""[("'`\[]([^\s()]{1,2})[)"'`\]]|(?<!\S)([^\s=:]{1,12}|=)(?= ?[=:] | ?=\w| means | - )"""
    r"|(?<= a )([^\w\s])(?!\w)"
)
_NAMED = re.compile(r"= ?(black|bull|white|cow)s?\b")
_MARK_KINDS = ("MARK", "BLACK", "WHITE")


def take_legend(lines: Iterable[Line], colours: Colours) -> tuple[Legend, list[Line]]:
    """What the legends among `lines` say, even in a comment, and the other lines."""
    legend: dict[str, str] = {}
    others = []
    for line in lines:
        text = uncommented(line.text).strip() or line.text.strip("#/ ")
        entries = _entries(fold(text), colours) if _MAY_EXPLAIN.search(text) else []
        entries = [] if entries and header_in(line.text) else entries
        if not entries:
            others.append(line)
        for mark, side in entries:
            if legend.setdefault(mark, side) != side:
                raise InputError(f"line {line.number}: {quote(mark)} is given two meanings")
    # Words that keep their usual meaning need no entry.
    return {m: side for m, side in legend.items() if len(m) == 1 or usual_side(m) != side}, others


def _entries(text: str, colours: Colours) -> list[tuple[str, str]]:
    """Each mark in `text` with its side, or none unless they are all that it says."""
    if len(text) > 5 * MOST_TOKENS or re.search(r"\d", text):
        return []
    text = re.sub(r"(?<=\w\w)-(?=\w)|(?<=\w)\.(?= |$)|^(?:legend|key):", " ", text)
    text = _NAMED.sub(lambda m: "= well placed" if m[1][0] == "b" else "= misplaced", text)
    for variant in (re.sub(r"^[-*•] (?!=|means)", "", text), text):  # A bullet, or else a mark.
        apart = {"".join(groups) for groups in _SET_APART.findall(variant)}
        marks = [m for m in apart if len(m) == 1 or kinds(m) in ({"WORD"}, {"MARKS"})]
        if any(len(colours.whole(mark)) > 1 for mark in marks):
            return []  # It is a guess.
        if entries := _paired(tokens(variant, tuple(sorted(marks)))):
            return entries
    return []


def _paired(found: tuple[Token, ...]) -> list[tuple[str, str]]:
    """Marks and meanings by turns. One unknown word may be the verb, if no other is."""
    said = [token.kind for token in found]
    has_verb = "MEANS" in said or any(token.text == "=" for token in found)
    if said.count("WORD") > (0 if has_verb else 1):
        return []
    # In a definition, "one" is no count: "Pico: one digit is misplaced".
    defines = "MEANS" in said or said[:1] in (["BLACK"], ["WHITE"])
    gloss = {"each", "every", "some", "when", "but", *(["one"] if defines else [])}
    words = [t for t in found if t.kind not in IDLE | {"MEANS", "WORD"} and t.text not in gloss]
    if any(token.kind not in {*SIDE_KINDS, *_MARK_KINDS, "NOT"} for token in words):
        return []
    groups = [[*group] for _, group in groupby(words, lambda token: token.kind in _MARK_KINDS)]
    marks = [group for group in groups if group[0].kind in _MARK_KINDS]
    sides = [_SIDES.get(side_of(group) or "") for group in groups if group not in marks]
    if len(marks) != len(sides) or None in sides or any(group[1:] for group in marks):
        return []
    names = [mark.text if mark.kind == "MARK" else mark.text.removesuffix("s") for (mark,) in marks]
    return [(name, side) for name, side in zip(names, sides, strict=True) if side]
