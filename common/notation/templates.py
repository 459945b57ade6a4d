"""Rows as the user describes them: `{guess}: {black} hit{} and {white} near`."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator, Sequence
from itertools import accumulate, pairwise

from common.errors import InputError, quote
from common.notation.body import Body, Given, RawRow
from common.notation.pegs import Colours, pegs_in, spellings
from common.notation.scores import Score, find_reply, pair
from common.notation.styles import unreadable_feedback
from common.notation.text import Line, at_line, fold, is_drawing, without_bold
from common.notation.words import PHRASES, gloss

_FIELD = re.compile(r"\{(\w+)\}")
_FIELDS = (["black", "guess", "white"], ["feedback", "guess"], ["black", "guess"])
_COUNT = rf"(?<!\d)\d{{1,9}}(?!\d)|\?|\b(?:no|none|{PHRASES['number_word']})\b"
_OUTSIDE = re.compile(b"\0+")
_LONGEST_FEEDBACK = 200
_NOT_INSIDE_A_RUN = r"(?:(?<!\d[ ,])(?<!\d, )|(?=\d{3}))"
# Spaced pegs and bare counts look alike, so they do not run on into the next line.
_SAME_LINE = r"(?:(?<=\S{3})|(?! *\n))"


def read_template(
    template: str, lines: Sequence[Line], given: Given, by_model: Container[Line]
) -> Body:
    """The rows that `template` matches in `lines`. All other text is prose.

    Where a language model guesses and is answered, its own reasoning is no feedback.
    """
    plain = fold(without_bold(template)).replace(r"\n", " ").strip()
    if sorted(_FIELD.findall(plain)) not in _FIELDS:
        raise InputError(
            "--row needs {guess} with {black} and {white}, or with {feedback}, each once; "
            f"{{}} is any other text: not {quote(template)}"
        )
    texts = [fold(line.text) for line in lines]
    text, starts = "\n".join(texts), [0, *accumulate(len(each) + 1 for each in texts)]

    def line_at(offset: int) -> Line:
        return lines[bisect_right(starts, offset) - 1]

    def rows_in(replies: str) -> list[list[re.Match[str]]]:
        found = ([*_matches(plain, text, replies, each)] for each in spellings(given.board))
        return next(filter(None, found), [])

    others = (
        " " * len(each) if line in by_model else each
        for line, each in zip(lines, texts, strict=True)
    )
    matches = rows_in("\n".join(others)) if by_model else []
    if not any(line_at(row[0].start()) in by_model for row in matches):
        matches = rows_in(text)
    if not matches:
        raise InputError(f"no text matches the row {quote(template, 200)}")
    body, is_row = Body(), bytearray(len(text))
    for parts in matches:
        fields = {name: part for part in parts for name in part.re.groupindex if name != "gap"}
        said = {name: part[name] for name, part in fields.items()}
        line = line_at(fields.pop("guess").start("guess")).number
        below = line_at(max(part.start(name) for name, part in fields.items())).number
        with at_line(below):
            score, tail = _score(said, given)
        with at_line(line):
            body.rows.append(RawRow(pegs_in(said["guess"], given.board), score, line, below))
        start, end = parts[0].start(), parts[-1].end()
        if plain.startswith("{}"):  # At either end, {} takes the rest of the line.
            start = starts[bisect_right(starts, start) - 1]
        if plain.endswith("{}"):
            end = starts[bisect_right(starts, end - 1)] - 1
        body.add_tail(Line(below, tail), score, given)
        is_row[start:end] = b"\1" * (end - start)
    for (number, written), (start, end) in zip(lines, pairwise(starts), strict=True):
        spans = [each.span() for each in _OUTSIDE.finditer(is_row, start, end - 1)]
        pieces = [written] if spans == [(start, end - 1)] else [text[a:b] for a, b in spans]
        body.prose += [Line(number, piece) for piece in pieces if not is_drawing(piece)]
    return body


def _matches(
    template: str, text: str, replies: str, colours: Colours
) -> Iterator[list[re.Match[str]]]:
    """For each row, where the parts between the `{}` match. Feedback is looked for in `replies`.

    No `{}` runs over another guess. So a guess without feedback does not take that of the next, and
    each stretch of text is searched only a few times.
    """
    parts = [part.strip() for part in template.split("{}") if part.strip()]
    patterns = [_pattern(part, colours) for part in parts]
    middle = next(at for at, part in enumerate(parts) if "{guess}" in part)
    guesses = [*patterns[middle].finditer(text)]
    if parts[middle] == "{guess}":  # With no words to mark it, a count could pass for a guess.
        guesses = [each for each in guesses if len(colours.whole(each["guess"])) > 2]
    source = replies if _FIELD.findall(parts[middle]) == ["guess"] else text
    floor, waiting = 0, None
    ceilings = [*(each.start() for each in guesses[1:]), len(text)]
    for guess, ceiling in zip(guesses, ceilings, strict=False):
        row = [guess]
        for pattern in reversed(patterns[:middle]):
            row[:0] = [*pattern.finditer(text, floor, row[0].start())][-1:]
        for pattern in patterns[middle + 1 :]:
            row += filter(None, [pattern.search(source, row[-1].end(), ceiling)])
        if len(row) < len(patterns):
            floor, waiting = row[0].start(), guess
            continue
        if parts[0] == "{guess}" and waiting and waiting["guess"] != guess["guess"]:
            raise InputError(
                f"the feedback may belong to {quote(waiting['guess'])} or {quote(guess['guess'])}: "
                "put the words that mark a guess into --row"
            )
        floor, waiting = row[-1].end(), None
        yield row


def _pattern(part: str, colours: Colours) -> re.Pattern[str]:
    """`part` of a template as a pattern that lets any spacing pass."""
    pieces = re.findall(r"\{\w+\}|\S", part)
    count = r"\d" if "{black}{white}" in part or "{white}{black}" in part else _COUNT
    patterns = []
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if piece == "{guess}":
            start = "" if before else _NOT_INSIDE_A_RUN
            pattern = rf"[\[(\"'`]{{0,2}}{start}(?P<guess>{colours.pattern})[\])\"'`]{{0,2}}"
        elif piece == "{feedback}":
            start, end = "" if before else "^", "" if after else "$"
            pattern = rf"{start}(?P<feedback>.{{1,{_LONGEST_FEEDBACK}}}?){end}"
        else:
            pattern = f"(?P<{piece[1:-1]}>{count})" if piece[1:] else re.escape(piece)
        patterns.append(pattern + _SAME_LINE if piece[1:] and after[1:] else pattern)
    return re.compile(r"\s*+".join(patterns), re.MULTILINE)


def _score(fields: dict[str, str], given: Given) -> tuple[Score, str]:
    """The feedback in the fields of a row, and any text after it."""
    if "feedback" in fields:
        if not (reply := find_reply(fields["feedback"], given.signs)) or reply.lead:
            raise unreadable_feedback(fields["feedback"], given.board)
        return reply.score, reply.tail
    written = [fields[side] for side in ("black", "white") if side in fields]
    counts = pair(*(None if n == "?" else int(gloss(n).replace("NONE", "0")) for n in written))
    return counts.named(("placed", "misplaced")), ""
