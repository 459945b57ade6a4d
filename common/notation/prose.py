"""The text that is no row. Each sentence is understood, or can carry no evidence, or is refused.

Only words that are known to be harmless pass, so a sentence in any other words, in any language,
is refused without being recognised.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from common.errors import InputError, quote
from common.notation.body import OFFER_ROW, Body
from common.notation.codes import parse_code
from common.notation.facts import FACT, check_facts, without_facts
from common.notation.rules import has_rule_form, parse_rule, rule_in_sentence
from common.notation.scores import Reply, Score, find_reply
from common.notation.text import Line, at_line, fold
from common.notation.words import (
    ASIDE,
    HARMLESS,
    MOST_TOKENS,
    STAMP,
    TURN,
    kinds,
    stranger,
    tokens,
)
from common.rules.board import Board
from common.rules.history import History
from common.rules.rule import Rule
from common.rules.scorer import Code

_SENTENCE_END = re.compile(r"(?<=[^\W\d][.!?])\s+|(?<=..\d[.!?])\s+(?=[^\W\d])")
_INTRODUCTION = re.compile(r"(?:[-*•]|\d\d?[.)]) |(?P<label>rule|hint|note|clue)s?(?: ?\d+)?[:.)] ")
_SECRET = re.compile(
    r"[\W_]*(?:so,? )?(?:(?:the|my|our) )?(?:(?:secret|hidden|correct|right|final|target) )?"
    r"(?:secret|solution|answer|target|code|combination|number)"
    r"(?:(?: is| was) ?[:=]?| ?[:=,;]) ?(?P<code>.+?)[ .!*=-]*"
)
_NAME = r"[A-Z][^\W\d_]+"
# Where an unknown word can only be a name.
_NAMES = re.compile(
    rf"{_NAME} (?:vs?\.?|versus|against) {_NAME}|\b\w+['’]s\b(?<![Ii]t's)"
    rf"|\b(?i:with|against|vs|by|from|at|hi|hello|hey|thanks|bye|goodbye|dear),? {_NAME}"
    rf"(?: and {_NAME})?|\b(?:at|in|on|from|against) (?:the|my|our) \w+$"
    rf"|^\W*{_NAME}(?=\W+(?:Today|Yesterday|\d\d?[:/]\d))"
    rf"|^\W*(?i:model|player|name|author|opponent|solver|agent|codemaker|codebreaker) ?[:=] ?"
    rf"(?:{_NAME}(?: {_NAME})?|[a-z][\w./:-]*)\W*$"
)
_GAME = r"(?:game|puzzle|riddle|session|challenge|problem|question|day|seed|version|v|mastermind)"
_MODEL = (
    r"\b(?:gpt|claude|gemini|llama|mistral|qwen|deepseek|grok)[\w.:/-]*"
    r"(?: (?:\d\.\d|\d \d+b|opus|sonnet|pro))*"
)
_NO_FACT = re.compile(f"{STAMP.pattern}|{ASIDE.pattern}|{_MODEL}")
# Other numbers, signs and phrases that say nothing of the secret.
_IDLE_FORMS = (
    rf"\b{_GAME}(?: id| no\.?)?[ :=#]{{0,3}}\d[\d.]*(?:(?: of |/)\d+)?",  # Game 3 of 10
    rf"\b{TURN}[ #]{{1,2}}\d\d?(?:(?: of |/)\d+)?\b",
    rf"\b(?:\d\d?|three|four|five|six|eight|ten|twelve) (?:more )?(?:{TURN}|seconds|minutes)\b",
    rf"\b(?:\d+(?:st|nd|rd|th)|first|second|third|last|final) (?=game|puzzle|{TURN}\W*$)",
    r"\b(?:bull|cow|black|white)s?(?: and | ?[&,/] ?|,? then )(?:bull|cow|black|white)s?\b",
    r"\b(?:find|guess|is) the (?:correct|right)(?=[\w\x01 -]{0,12} (?:code|combination|number))",
    r"^\W*date\b|^sep=.$|^\$ (?:python3? |java |node )?[\w./-]+$|^\w+ = \[$",
    r"(?:[\[(]y(?:es)?/no?[\])]|(?<=again\?)):?(?: (?:y|yes|n|no)$)?",
    r"[*_~=+#─-╿]{2,}|^(?:[*•]|\d\d?[.)]) (?=\w{2})",
)
_IDLE = re.compile("|".join(_IDLE_FORMS))
_ABOUT_SOLVING = re.compile(
    r"(?:using (?:the|these)(?: following)? *(?:hints|clues)?(?: below)?"
    r"|(?:is|has been) (?:hidden|ready|chosen|picked|generated)|(?:i'm|i am) thinking of)\W*$"
)
_BESIDE_A_FACT = {"each", "every", "all", "long", "must", "exactly", "can", "chosen", "hide"}
_WHITE, _BLACK = "white|cow|misplaced|wrong p", "black|bull|(?:right|correct|well)[ -]p"
_WHITE_FIRST = re.compile(
    rf"(?:(?!{_BLACK}).)*?(?:(?:{_WHITE}).{{,80}}(?:{_BLACK})|\bw ?[/,] ?b\b|whites? first)"
)
_SECOND_GAME = re.compile(
    r"(?:game|puzzle)\W*\d|(?:new|next|second|another) game|play again|rematch"
)


@dataclass
class Findings:
    """What prose says about the secret, and the lines of it that say nothing."""

    rules: list[Rule] = field(default_factory=list)
    secret: Code | None = None
    skipped: list[Line] = field(default_factory=list)


def read_prose(body: Body, history: History, *, rows_only: bool) -> Findings:
    """Account for all that `body` holds beside the rows of `history`."""
    found = Findings(skipped=body.skipped + body.prose if rows_only else [*body.skipped])
    first, last = (body.rows[0].line, body.rows[-1].line) if body.rows else (0, 0)
    remarks = set(body.remarks)
    for line in sorted(body.remarks if rows_only else body.prose + body.remarks):
        with at_line(line.number):
            if first < line.number < last and _SECOND_GAME.search(fold(line.text)):
                raise InputError("a second game; give one game at a time")
            sentences = _SENTENCE_END.split(_unsigned(line.text.strip(), body.speakers))
            said = [_take(each, found, history, in_row=line in remarks) for each in sentences]
        if not any(said) and line not in remarks:
            found.skipped.append(line)
    for number, label in () if rows_only else body.labels.values():
        with at_line(number):
            check_facts(_NO_FACT.sub(" ", fold(label)), history.board)
    found.skipped = [Line(number, text.strip()) for number, text in sorted(found.skipped)]
    return found


def check_order(lines: Iterable[Line]) -> None:
    """Refuse a title or a comment that names white before black, where counts are bare."""
    for number, text in lines:
        if _WHITE_FIRST.match(fold(text)) and not re.search(r"green|blue|yellow", fold(text)):
            raise InputError(
                f"line {number}: this names white before black: give --feedback wb if the counts "
                "are in that order, and else --feedback bw"
            )


def _unsigned(text: str, speakers: set[str]) -> str:
    """A message without its time and the name of a player who is known from the rows."""
    signed = re.match(r"(?i)(?:[\W\d]|[ap]m\b)*+(\w+)[:>] ", text)
    return text[signed.end() :] if signed and fold(signed[1]) in speakers else text


def _take(sentence: str, found: Findings, history: History, *, in_row: bool) -> bool:
    """Add what `sentence` says to `found`. False if it says nothing."""
    board, text = history.board, " ".join(fold(sentence).split())
    if len(text) > 5 * MOST_TOKENS:
        raise _not_understood(sentence, text, in_row=in_row)
    opening = _INTRODUCTION.match(text)
    said = text[opening.end() :] if opening else text
    if rule := rule_in_sentence(said, board):
        found.rules.append(rule)
    elif _is_harmless(sentence):
        check_facts(_NO_FACT.sub(" ", said), board)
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


def _secret_in(text: str, board: Board) -> Code | None:
    if not (stated := _SECRET.fullmatch(text)):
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
        sentence = _NAMES.sub(" ", sentence)
    text = _IDLE.sub(" ", without_facts(_NO_FACT.sub(" ", " ".join(fold(sentence).split()))))
    passing = {FACT, *_BESIDE_A_FACT} if FACT in text else ()
    found = [token for token in tokens(_ABOUT_SOLVING.sub("", text)) if token.text not in passing]
    if any(token.kind not in HARMLESS for token in found):
        return False
    # Harmless words can still make a claim, as in "The code is in the clues". So the secret, or a
    # guess, may be named but is not said to be or do anything.
    said = " ".join("PEG IS" if token.text == "it ' s" else token.kind for token in found)
    claim = re.search(r"(?:PEG|TURN(?= IS \w))(.*)", said.replace(" PUNCTUATION", ""))
    allowed = {"FILLER", "PEG", "TITLE", "IS"} if FACT in text else {"FILLER", "PEG", "TITLE"}
    return not claim or set(claim[1].split()) <= allowed


def _not_understood(sentence: str, text: str, *, in_row: bool) -> InputError:
    problem = f"cannot read {quote(sentence.strip(' ,;'))}"
    if (word := stranger(text)) and word != text:
        problem += f", at {quote(word)}"
    if in_row:
        return InputError(f"{problem}, in this row: put # before a remark; {OFFER_ROW}")
    if (reply := find_reply(text)) and not (reply.lead or reply.tail):
        return InputError(f"{quote(sentence)} is feedback without a guess; {OFFER_ROW}")
    return InputError(
        f"{problem}. Say what it means with a flag, such as --rule, --no-repeats, --palette or "
        "--marks. Then, or if it says nothing, put # first or give --rows-only. If it is a row, "
        f"{OFFER_ROW}"
    )
