"""Whole files as people paste them from chats, programs, puzzles and spreadsheets."""

from pathlib import Path

import pytest

from common import Board, History, InputError, Row
from common.notation import BoardFlags, Reading, format_code, parse_history

GAME = (Row((1, 1, 2, 2), 1, 0), Row((1, 3, 4, 4), 0, 1), Row((3, 5, 2, 6), 1, 2))


def written(template, header=""):
    rows = [
        template.format(n=n, g="".join(map(str, g)), t=g, b=b, w=w, s=b + w, k="B" * b + "W" * w)
        for n, (g, b, w) in enumerate(GAME, 1)
    ]
    return "\n".join([header, *rows] if header else rows)


MESSAGES = [
    "[25/12/2024, 14:0{n}:11] Anna: {g} {b} {w}",
    "12/25/24, 2:0{n} PM - Anna: {g} {b}B{w}W",
    "14:0{n} {g} {b} {w}",
    "{g} {b} {w} try again",
    "Anna: {g}\nBen: {b} black, {w} white",
    "A: {g}\nB: {k}",
    "Barb: {g}\nBob: {b} {w}",
    "Runda {n}\n{g} {b} {w}",
    "<anna> {t}\n<ben> {b} {w}",
    "{g}\n{b} {w}",
    "Guess {n}: {g}\nFeedback: {k}\n",
    "Enter your guess: {g}\n{b} bull(s), {w} cow(s)",
    "- guess: {g}\n  white: {w}\n  black: {b}",
    "Anna — Today at 14:0{n}\n{g}\nBen — Today at 14:0{n}\n{k}",
    "Round {n}\n>{g}\nWell placed pieces: {b}\nMisplaced pieces: {w}\n---",
    "Attempt {n} of 10: {g} -> {b} {w}",
    "Round {n}: guess={t} black={b} white={w}",
    "I guessed {g} and got {b} exact matches, {w} near misses",
    "Essai {n} : {g} → {b} bien placé, {w} mal placés",
    "Ход {n}: {g} — {b}б {w}к",
    "第{n}次：{g} {b}A{w}B。",
    "{n}回目 {g} {b}ヒット{w}ブロー",
]


@pytest.mark.parametrize("template", MESSAGES)
def test_messages(template):
    for around in ("{}", "Our game on Tuesday\n{}\nSecret: 3 6 3 2\nThanks!"):
        assert parse_history(around.format(written(template))) == History(Board(), GAME)


@pytest.mark.parametrize("template", MESSAGES)
def test_no_slip_in_a_message_loses_its_row(template):
    text = written(template)
    for old, new in (("1122", "11z2"), ("3526", "35,6"), ("3526", "3z2z"), ("3, 5", "3z 5")):
        slips = [text.replace(old, new)] * (old in text)
        for slip in slips + [each.replace("black", "blak") for each in slips]:
            with pytest.raises(InputError, match=r"^line \d+: "):
                parse_history(slip)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Example: 1234 1 2\n1122 1 0\n1344 0 1", 1),
        ("Example: 1234 1 2\nAnna: 1122 1 0\nAnna: 1344 0 1", 1),
        ("Anna: 1122\nBen: 1 black\nAnna: 1344\nBen: 1 whtie", 3),
        ("Anna: 1122 1 0, then: 1344 0 1", 1),
        ("Anna: 1122\nWhite, black: 0 1", 2),
        ("Guess: 1122\nBlack: 1\nWhtie: 2", 3),
        ("Anna: 1122\nBen: 1 black\nBen: 2 whtie", 3),
        ("1122 XX00", 1),
        ("Guess: 1 1 2 2 -> 1 0\nGuess: 2 1 3 4 4 -> 0 1", 2),
        ("Anna: 1122\nWB: 0 1", 1),
        ("Ei 1\n1122 1 0\n1344 0 1", 1),
        ("peg 1,peg 3,peg 4,black,white\n1,2,2,1,0", 1),
        ('guess,black,white,note\n1122,1,0,"so\n1344,0,1,\n3526,1,2,5" x', 4),
        ("note,guess,black,white\nfirst,1122,1,0\nsee #3,3526,o,2", 3),
    ],
)
def test_what_might_be_misread_is_refused(text, line):
    with pytest.raises(InputError, match=f"^line {line}: "):
        parse_history(text)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Essai;Proposition;Mal placés;Bien placés", "{n};{g};{w};{b}"),
        ("Tura;Próba;Białe;Czarne", "{n};{g};{w};{b}"),
        ("Guess;Colour only;Exact", "{g};{w};{b}"),
        ("Guess;Cows (wrong place);Bulls (right place)", "{g};{w};{b}"),
        ("Guess,Total,Black", "{g},{s},{b}"),
        ("Guess;Black;White", "{g},00;{b},00;{w},00"),
        ("Guess;Black;White", "{t[0]}.{t[1]}{t[2]}{t[3]};{b};{w}"),
        ("Guess,,Black,White", "{g},,{b},{w}"),
        ("Guess,,,,Score,\n1,2,3,4,White,Black", "{t[0]},{t[1]},{t[2]},{t[3]},{w},{b}"),
        ("Turn,Guess,Black,White", "{n},{g},{b},{w}\n9,,,"),
        ("Note,Guess,Black,White", "try #{n},{g},{b},{w}"),
        ("Guess,Key 1,Key 2", "{g},,{k}"),
        ("Board 4x6, colours 1-6.\nRow  Guess  Black  White\n──────", "  {n}  {g}   {b}   {w}"),
        ("", "  {n}  {g}  {k:.<4}  {b} black, {w} white"),
        ("", "{g} ⚫x{b} ⚪x{w}"),
        ("~~1111 0 0~~\nB = black, W = white", "{g} {k}"),
        ("# Colours: red green blue yellow white black", "{g} {b} {w}"),
    ],
)
def test_spreadsheets_and_printouts(header, row):
    assert parse_history(written(row, header)) == History(Board(), GAME)


@pytest.mark.parametrize(
    "text",
    [
        "1122 a black\n1344 a white\n3526 a black and two whites",
        "1122 🟩⬛⬛⬛\n1344 🟨⬛⬛⬛\n3526 🟩🟨🟨⬜",
        "[((1, 1, 2, 2), (1, 0)), ((1, 3, 4, 4), (0, 1)), ((3, 5, 2, 6), (1, 2))]",
        "rows = [('1122', 1, 0), ('1344', 0, 1), ('3526', 1, 2),]",
        '{"1122": [1, 0], "1344": [0, 1], "3526": [1, 2]}',
        '{"guesses": ["1122", "1344", "3526"], "white": [0, 1, 2], "black": [1, 0, 1]}',
        '{"guesses": [[1,1,2,2], [1,3,4,4], [3,5,2,6]], "scores": [[1,0], [0,1], [1,2]]}',
    ],
)
def test_other_files(text):
    assert parse_history(text) == History(Board(), GAME)


def test_a_command_that_is_also_a_colour_needs_the_board():
    text = "mm> g R R G G\n1 0\nmm> g R B Y Y\n0 1"
    with pytest.raises(InputError, match=r"^line 1: .*5 pegs or 4: give --board"):
        parse_history(text, BoardFlags(palette="RGBYWK"))
    assert parse_history(text, BoardFlags("4x6", "RGBYWK")).rows == GAME[:2]


def test_the_words_of_feedback_are_no_guesses_in_a_word_game():
    text = "lamp\n0 bulls, 2 cows\ntide\n1 bulls, 0 cows"
    rows = parse_history(text, BoardFlags(palette="a-z")).rows
    assert rows == (Row((12, 1, 13, 16), 0, 2), Row((20, 9, 4, 5), 1, 0))


def test_a_style_settles_unknown_names_of_columns():
    text = written("{g};{w};{b}", "Arvaus;valkoiset;mustat")
    with pytest.raises(InputError, match=r"^line 1: .*--feedback"):
        parse_history(text)
    assert parse_history(text, feedback="wb").rows == GAME


def test_accents_may_be_left_out():
    flags = BoardFlags(palette="κόκκινο,grün")
    assert parse_history("ΚΟΚΚΙΝΟ grun Grün 1 0", flags).guesses == ((1, 2, 2),)


@pytest.mark.parametrize(
    ("text", "line", "meanings"),
    [
        ("1234 3 correct, 1 in the right place", 1, {"total": (1, 2), "bw": (1, 3)}),
        ("1234 1 right position, 2 right colours", 1, {"total": (1, 1), "bw": (1, 2)}),
        ("Guess,Correct digits,Correct positions\n1234,2,1", 2, {"total": (1, 1), "bw": (1, 2)}),
        ("# scores are (white, black)\n1234 2 1", 1, {"wb": (1, 2), "bw": (2, 1)}),
    ],
)
def test_both_meanings_are_named_and_can_be_chosen(text, line, meanings):
    for style, counts in meanings.items():
        with pytest.raises(InputError, match=f"^line {line}: .*--feedback {style}"):
            parse_history(text)
        assert parse_history(text, feedback=style).rows[0][1:] == counts


@pytest.mark.parametrize(
    "case", Path(__file__).with_name("files.txt").read_text("utf-8").splitlines()[1:]
)
def test_files_of_every_kind(case):
    palette, rows, text = case.split(" | ", 2)
    text = text.encode("ascii", "backslashreplace").decode("unicode_escape")
    history = Reading.parse(text, BoardFlags(palette=palette.strip("-") or None)).history
    assert rows == ", ".join(f"{format_code(g, history.board)} {b} {w}" for g, b, w in history.rows)
