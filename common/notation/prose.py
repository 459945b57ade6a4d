"""The text that is no row. Each sentence is understood, or can carry no evidence, or is refused.

Only what is known to be harmless passes, so a sentence in any other words, in any language, is
refused without being recognised.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from common.errors import InputError, quote
from common.notation.body import OFFER_ROW, Body
from common.notation.codes import parse_code
from common.notation.rules import has_rule_form, parse_rule
from common.notation.scores import Reply, Score, find_reply, find_score
from common.notation.text import Line, at_line, fold
from common.notation.words import (
    HARMLESS,
    LONGEST_SENTENCE,
    PHRASES,
    gloss,
    kinds,
    pattern,
    stumbling_block,
    unknown_words,
    without,
)
from common.rules.board import Board
from common.rules.history import History
from common.rules.rule import Rule
from common.rules.scorer import Code

_SENTENCE_END = re.compile(r"(?<=[^\W\d][.!?])\s+|(?<=..\d[.!?])\s+(?=[^\W\d])")
_HEADING = re.compile(r"\W*([^\W\d]+)[ #]{0,2}(\d+)\W*")
_PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}


@dataclass
class Findings:
    """What prose says about the secret, and the lines of it that say nothing."""

    rules: list[Rule] = field(default_factory=list)
    secret: Code | None = None
    skipped: list[Line] = field(default_factory=list)


def read_prose(body: Body, history: History, *, rows_only: bool) -> Findings:
    """Account for all that `body` holds beside the rows of `history`."""
    first, last = (body.rows[0].line, body.rows[-1].line) if body.rows else (0, 0)
    titles = [line for line in body.prose if line.number <= first and _is_title(line.text)]
    passed = set(body.prose if rows_only else titles + _turn_headings(body.prose, len(history)))
    found, remarks = Findings(skipped=[*body.skipped, *passed]), set(body.remarks)
    for line in sorted(remarks | set(body.prose) - passed):
        with at_line(line.number):
            if first < line.number < last and pattern("{second_game}").search(fold(line.text)):
                raise InputError("a second game; give one game at a time")
            sentences = _SENTENCE_END.split(_unsigned(line.text.strip(), body.speakers))
            said = [_take(each, found, history, in_row=line in remarks) for each in sentences]
        if not any(said) and line not in remarks:
            found.skipped.append(line)
    for number, label in () if rows_only else body.labels.values():
        if label:  # The patterns of facts are slow to compile.
            with at_line(number):
                _check_facts(fold(label), history.board)
    found.skipped = [Line(number, text.strip()) for number, text in sorted(found.skipped)]
    return found


def check_order(lines: Iterable[Line]) -> None:
    """Refuse a title or a comment that names white before black, where counts are bare."""
    for number, text in lines:
        if pattern("{white_first}").match(fold(text)):
            raise InputError(
                f"line {number}: this names white before black: give --feedback wb if the counts "
                "are in that order, and else --feedback bw"
            )


def _is_title(line: str) -> bool:
    """Whether `line` names a game or an occasion in English, as `Rainy day puzzle` does.

    It may have two unknown words, as it has no verb, no colon and no word for the secret.
    """
    if not re.fullmatch(r"[-=* ]*+[A-Za-z' ]{1,60}[-=*!,;\s]*", line):
        return False
    said = gloss(fold(line).strip("-=* ").replace("'s", ""))
    others = without(said, {"TITLE", "ARTICLE", "AND", "FILLER", "CHAT", "PUNCTUATION", "WORD"})
    return "TITLE" in said and not others and len(unknown_words(said)) <= 2


def _turn_headings(lines: Iterable[Line], rows: int) -> list[Line]:
    """The lines `Runda 1`, `Runda 2` and so on, in any language, if each row has one."""
    found = {line: match for line in lines if (match := _HEADING.fullmatch(fold(line.text)))}
    word = next((match[1] for match in found.values() if match[2] == "2"), None)
    numbers = {line: match[2] for line, match in found.items() if match[1] == word}
    counts_up = [*numbers.values()] == [str(turn + 1) for turn in range(len(numbers))]
    is_heading = counts_up and len(numbers) >= rows and kinds(word or "") == {"WORD"}
    return [*numbers] if is_heading else []


def _unsigned(text: str, speakers: set[str]) -> str:
    """A message without its time and the name of a player who is known from the rows."""
    signed = re.match(r"(?i)(?:[\W\d]|[ap]m\b)*+(\w+)[:>] ", text)
    return text[signed.end() :] if signed and fold(signed[1]) in speakers else text


def _take(sentence: str, found: Findings, history: History, *, in_row: bool) -> bool:
    """Add what `sentence` says to `found`. False if it says nothing."""
    board, text = history.board, " ".join(fold(sentence).split())
    if len(text) > LONGEST_SENTENCE:
        raise _not_understood(sentence, text, in_row=in_row)
    opening = pattern("{introduction}").match(text)
    said = text[opening.end() :] if opening else text
    if rule := _rule_in(said.rstrip(".!"), board):
        found.rules.append(parse_rule(rule, board))
    elif _is_harmless(sentence):
        _check_facts(said, board)
        return False
    elif (opening and opening["label"] and has_rule_form(said)) or re.match(r"rule\b", text):
        found.rules.append(parse_rule(said, board))
    elif secret := _secret_in(said, board):
        if found.secret not in (None, secret):
            raise InputError("a second secret; give one game at a time")
        found.secret = board.as_code(secret)
    elif find_reply(said) == Reply(Score("won")):
        if not history.won:
            raise InputError("this tells of a win, but no row wins: mend that, or put # first")
        return False
    else:
        raise _not_understood(sentence, text, in_row=in_row)
    return True


def _rule_in(text: str, board: Board) -> str | None:
    """The rule that a puzzle states in its own words, such as `it never begins with zero`."""
    for rule, sentences in PHRASES["rules"].items():
        for match in filter(None, (pattern(each).fullmatch(text) for each in sentences)):
            peg = _PLACES.get(match.groupdict().get("peg", ""), board.pegs)
            return str(rule).format(value=match["value"].replace("zero", "0"), peg=peg)
    return None


def _secret_in(text: str, board: Board) -> Code | None:
    if not (stated := pattern("{secret}").fullmatch(text)):
        return None
    try:
        return parse_code(stated["code"], board)
    except InputError:
        if stated["code"].isdecimal():
            raise
        return None  # It describes the secret in words.


@lru_cache(maxsize=1024)
def _is_harmless(sentence: str) -> bool:
    """Whether `sentence` is a title, a greeting or a prompt, with at most facts about the board."""
    if kinds(fold(sentence)).isdisjoint({"PEG", "QUALIFIER", "NOT", "NONE"}):
        sentence = pattern("{names}").sub(" ", sentence)
    text = pattern("{no_fact}").sub(" ", " ".join(fold(sentence).split()))
    text, facts = pattern("{fact}").subn(" ", text)
    text = pattern("{about_solving}").sub("", pattern("{idle}").sub(" ", text))
    text = pattern("{beside_a_fact}").sub(" ", text) if facts else text
    said = without(gloss(text.replace("it's", "it is")), {"PUNCTUATION"})
    # Harmless words can still make a claim, as in "The code is in the clues". So the secret, or a
    # guess, may be named but is not said to be or do anything.
    claim = re.search(r"(?:PEG|TURN(?= IS \w))(.*)", said)
    allowed = {"AND", "ARTICLE", "FILLER", "PEG", "TITLE", "TOPIC", *(["IS"] if facts else [])}
    return not without(said, HARMLESS) and not (claim and without(claim[1], allowed))


def _check_facts(text: str, board: Board) -> None:
    """Refuse folded `text` if it describes another board.

    Prose does not set the board, since "4 colours" or "no repeats" may be said of other things.
    """
    names = [*map(fold, board.palette or ())] or ["1", str(board.colours)]
    for fact in pattern("{fact}").finditer(pattern("{no_fact}").sub(" ", text)):
        pegs, colours = fact["pegs"] or fact["length"], fact["colours"] or fact["count"]
        if fact["size"]:
            pegs, colours = re.findall(r"\d+", fact["size"])
        ends = (fact["low"], fact["high"])
        if fact["distinct"] and board.repeats:
            raise InputError("this rules out repeats: give --no-repeats")
        if fact["repeats"] and not board.repeats:
            raise InputError("this allows repeats, but the board has none")
        if pegs and int(gloss(pegs)) != board.pegs:
            raise InputError(f"this speaks of {pegs} pegs, but the board has {board.pegs}")
        if colours and int(gloss(colours)) != board.colours:
            raise InputError(
                f"this speaks of {colours} colours, but the board has {board.colours}: "
                "give --board, or --palette with their names"
            )
        whole = [(names[0] * pegs, names[-1] * pegs) for pegs in (1, board.pegs)]
        if fact["low"] and ends not in whole:
            mend = f"give --palette {'-'.join(ends)} if those are the colours"
            if len(ends[0]) > 2:
                mend = "say it with --rule, as in 'peg 1 is not 0', and give --rows-only"
            raise InputError(f"this range is not the board's, {names[0]} to {names[-1]}: {mend}")


def _not_understood(sentence: str, text: str, *, in_row: bool) -> InputError:
    problem = f"cannot read {quote(sentence.strip(' ,;'))}{stumbling_block(text)}"
    if in_row:
        return InputError(f"{problem}, in this row: put # before a remark; {OFFER_ROW}")
    if find_score(text):
        return InputError(f"{quote(sentence)} is feedback without a guess; {OFFER_ROW}")
    return InputError(
        f"{problem}. Say what it means with a flag, such as --rule, --no-repeats, --palette, "
        "--marks or --feedback. Then, or if it says nothing, put # first or give --rows-only. "
        f"If it is a row, {OFFER_ROW}"
    )
