"""A verdict rests on all that the writer said, and on nothing else."""

import json
import re
from random import Random

import pytest

from common import Board, History, InputError, Row, score
from common.notation import BoardFlags, Reading

LAYOUTS = [
    "{g} {b} {w}",
    "{n}. {s} -> ({b}, {w})",
    "{s} {b} {w}",
    "{g} {b}A{w}B",
    "Guess {n}: {g} {b} black, {w} white",
    "Gespielt [{s}]. Antwort: {b} schwarz, {w} weiß",
    "{b} in the right place and {w} in the wrong place: {g}",
    "{g} {x}",
    "mm> p {s}\nblack: {b} white: {w}",
    "[14:0{n}] Anna: {g}\n[14:0{n}] Ben: {b} bulls {w} cows",
    "Guess {g}\nBulls: {b}\nCows: {w}",
    "turn,guess,black,white|{n},{g},{b},{w}",
    'guess;white;black|"{s}";{w};{b}',
]
# Each says something about the secret that no rule can hold.
SENTENCES = [
    "It is even",
    "The code is a palindrome.",
    "Each digit runs from 1 to 8",
    "There are 7 colours.",
    "The code has five digits",
    "Mastermind, 8 colours",
    "All different",
    "No doubles!",
    "The first two are the same",
    "It starts with a small number",
    "The code is in the guesses",
    "It has a 3",
    "Digits go up",
    "Not 1234",
    "One of my answers is wrong",
    "Rule: mostly odd",
    "Hint: think of a year",
    "Ben: it goes up",
    "Game with Repeats Forbidden",
    "Rainbow game",
    "Puzzle without twins",
    "Gerade Zahl",
    "Mastermind ohne Wiederholungen",
    "Partida sin repetición",
    "Les chiffres sont tous différents.",
    "Цифры не повторяются",
    "数字は重複しません",
    "중복 없음",
    "🚫🔁",
]
STRAYS = [
    "Score: {g} 2:1",
    "Example: {g} 1 2",
    "code: {g}\ncombinations:\n  -",
    "Room {g}, 1-2",
    "Best so far {g} 3 0",
    "Carl: {g}",
    "Ben: right",
    "Correct!",
    "{g}",
    "Secret: {g}",
]


def games(layout, count):
    """Seeded games that are not won, as their rows and their lines."""
    rng, (*header, form) = Random(layout), layout.split("|")
    while count:
        secret, *guesses = (tuple(rng.choices(range(1, 7), k=4)) for _ in range(4))
        rows = tuple(Row(guess, *score(secret, guess)) for guess in guesses)
        if secret in guesses or [guess[0] for guess in guesses] == [1, 2, 3]:
            continue
        lines = list(header)
        for n, (guess, b, w) in enumerate(rows, 1):
            g, x = "".join(map(str, guess)), ("X" * b + "O" * w).ljust(4, "-")
            lines += form.format(n=n, g=g, s=" ".join(g), b=b, w=w, x=x).split("\n")
        assert read(lines) == History(Board(), rows), lines
        count -= 1
        yield rng, rows, lines


def read(lines):
    try:
        return Reading.parse("\n".join(lines)).history
    except InputError as error:
        assert re.match(r"line \d", str(error))
        return None


def inserted(lines, line, rng):
    at = rng.randint(0, len(lines))
    return [*lines[:at], line, *lines[at:]]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sentence_about_the_secret_is_never_passed_over(layout):
    for sentence, (rng, _, lines) in zip(SENTENCES, games(layout, len(SENTENCES)), strict=True):
        assert read(text := inserted(lines, sentence, rng)) is None, text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_stray_line_makes_no_row(layout):
    for rng, rows, lines in games(layout, 3):
        for stray in STRAYS:
            text = inserted(lines, stray.format(g="".join(rng.choices("123456", k=4))), rng)
            assert read(text) in (None, History(Board(), rows)), text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_damaged_row_is_neither_lost_nor_changed(layout):
    for rng, rows, lines in games(layout, 2):
        text = "\n".join(lines)
        for at in rng.choices([at for at, char in enumerate(text) if char.isalnum()], k=25):
            # Without a key peg, or with another digit, a row is sound and says something else.
            lost = [] if text[at] in "XO" else [""]
            damaged = text[:at] + rng.choice(["z", "§", *lost]) + text[at + 1 :]
            assert read([damaged]) in (None, History(Board(), rows)), damaged


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_file_that_ends_inside_a_guess_is_refused(layout):
    for _, rows, lines in games(layout, 2):
        text = "\n".join(lines)
        *_, guess = re.finditer(" ?".join(map(str, rows[-1].guess)), text)
        for end in range(guess.start() + 1, guess.end()):
            assert read([text[:end]]) is None, text[:end]


@pytest.mark.parametrize(
    "key", [{"num_symbols": 8}, {"config": {"unique": True}}, {"note": "it is even"}]
)
def test_a_key_that_is_not_understood_is_refused_or_listed(key):
    text = json.dumps({"rows": [["1122", 1, 0]]} | key)
    with pytest.raises(InputError, match=r"^line 1: .*--rows-only"):
        Reading.parse(text)
    assert len(Reading.parse(text, rows_only=True).skipped) == 1


@pytest.mark.parametrize(
    "text", ["Secret: 3632", "The answer is 3 6 3 2.", "solution = [3, 6, 3, 2]"]
)
def test_a_stated_secret_is_kept_beside_the_rows(text):
    reading = Reading.parse(f"1122 1 0\n{text}")
    assert (reading.history, reading.secret) == (History.parse("1122 1 0"), (3, 6, 3, 2))


def test_lists_follow_a_palette_of_numerals_except_in_the_labs_own_records():
    rows, flags = (
        {"rows": [{"guess": [1, 2, 3, 4], "black": 1, "white": 0}]},
        BoardFlags(palette="0-5"),
    )
    assert Reading.parse(json.dumps(rows), flags).history.guesses == ((2, 3, 4, 5),)
    own = rows | {"board": "4x6", "repeats": True, "whites": True}
    assert Reading.parse(json.dumps(own), flags).history.guesses == ((1, 2, 3, 4),)
