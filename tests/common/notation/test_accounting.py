"""Every mark and word of a row is read or refused."""

import warnings
from random import Random

import pytest

from common import Board, History, InputError, score
from common.notation import (
    BoardFlags,
    Reading,
    SkippedLinesWarning,
    parse_feedback,
    parse_history,
    read_history,
)

FORMS = [
    "{g} {b} {w}",
    "{n}. {g} -> ( {b} , {w} )",
    "{s} : {b} {w}",
    "{g} {b}A{w}B",
    "{g} {b} black , {w} white",
    "{g} black: {b} white: {w}",
    "{g} {b} in the right place and {w} in the wrong place",
    "{g} {b} digits are correct and well placed , {w} correct but misplaced",
    "{b} bulls and {w} cows : {g}",
    "{g} {k}",
    "{g} {x}",
    "Anna: {g} \n Ben: {b} bulls {w} cows",
    "Guess {n}: {g} \n {b} {w}",
    "Try {n} is {g} . Your score (bulls, cows)? {b} , {w}",
]
STRAYS = [*"~!*+=<>@%?", "~~", "●", "🙂", "0", "2", "7", "13", "not", "both", "all", "no", "or"]
STRAYS += ["wrong", "never", "except", "only", "none"]


def meant(before, stray, after):
    """Whether the stray token makes a sound row that says something else, as a person reads it."""
    keys = set("".join(before[-1:] + after[:1])) & set("BWXO")
    counts_keys = keys and stray in ("0", "2", "both", "all", "no", "none", "?")  # "2 B"
    adds_a_key = stray in "*+●" and keys  # "W ●", beside no other black mark
    negates = stray == "not" and after[:2] in (["in", "the"], ["the", "right"], ["right", "place"])
    return counts_keys or adds_a_key or negates or (stray, *after[:1]) == ("not", "well")


@pytest.mark.parametrize("form", FORMS)
def test_a_stray_token_never_changes_a_history_in_silence(form):
    rng, unchanged, noticed = Random(form), 0, 0
    for _ in range(40):
        secret, rows, lines = tuple(rng.choices(range(1, 7), k=4)), [], []
        for n in range(1, 4):
            guess = tuple(rng.choices(range(1, 7), k=4))
            b, w = score(secret, guess)
            g, keys, crosses = "".join(map(str, guess)), "B" * b + "W" * w, "X" * b + "O" * w
            fields = {"s": " ".join(g), "k": keys or "none", "x": crosses.ljust(4, "-")}
            rows.append((guess, b, w))
            lines.append(form.format(n=n, g=g, b=b, w=w, **fields).split(" "))
        words, stray = rng.choice(lines), rng.choice(STRAYS)
        at = rng.randint(0, len(words))
        if meant(words[:at], stray, words[at:]):
            continue
        words.insert(at, stray)
        text = "\n".join(map(" ".join, lines))
        try:
            reading = Reading.parse(text, rng.choice([None, Board()]))
        except InputError:
            noticed += 1
            continue
        assert reading.skipped or reading.history == History(Board(), tuple(rows)), text
        unchanged += 1
    assert noticed > unchanged > 0


@pytest.mark.parametrize(
    ("text", "marks", "counts"),
    [
        ("1234 +~~", "+~", (1, 2)),
        ("1122 +\n1234 **", "*+", (2, 0)),
        ("1234 *++", "*+", (1, 2)),
        ("1234 +!!", "+!", (1, 2)),
        ("1234 + = =", "+=", (1, 2)),
        ("1234 X//", "X/", (1, 2)),
        ("1234 +??", "+?", (1, 2)),
        ("1234 GYY", "gy", (1, 2)),
        ("1234 1G 2Y", "GY", (1, 2)),
        ("1234 🙂 🤔 🤔 😢", "🙂🤔😢", (1, 2)),
        ("1234\n⚫🔴🔴", "⚫🔴", (1, 2)),
    ],
)
def test_unknown_marks_are_refused_until_they_are_named(text, marks, counts):
    with pytest.raises(InputError, match=r"^line \d: .*--marks"):
        parse_history(text)
    assert parse_history(text, marks=marks).rows[-1][1:] == counts
    assert parse_history(f"marks {marks}\n{text}").rows[-1][1:] == counts


def test_named_marks_are_the_only_marks():
    assert parse_feedback("+--", Board(), marks="+-") == (1, 2)
    assert parse_feedback("1 hot, 2 warm", Board(), marks="hot,warm") == (1, 2)
    with pytest.raises(InputError, match="'\\*' is not among the marks"):
        parse_feedback("+~*", Board(), marks="+~")


@pytest.mark.parametrize("marks", ["", "+", "++", "+~*-", "12", "+#"])
def test_bad_marks(marks):
    with pytest.raises(InputError, match="marks are two different signs"):
        parse_history("1234 1 0", marks=marks)


def test_both_is_two_and_no_win():
    assert parse_history("1234 both black").rows[0][1:] == (2, 0)
    with pytest.raises(InputError, match="no white count"):
        parse_history("1234 both correct")


@pytest.mark.parametrize(
    ("text", "feedback"), [("bead 2\nchef 3", None), ("bead 2", "total"), ("bead ? 2", "total")]
)
def test_totals_alone_are_not_sent_to_another_game(text, feedback):
    with pytest.raises(InputError, match=r"^line 1: .*Jotto") as error:
        parse_history(text, BoardFlags(palette="a-z"), feedback=feedback)
    assert "--black-only" not in str(error.value)


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("Tuesday\n1122 1 0\n---\nHmm.\n1344 0 1 # sure", [(1, "Tuesday"), (4, "Hmm.")]),
        ("Round 1\n1122 1 0\nRound 2\n1344 0 1", [(1, "Round 1"), (3, "Round 2")]),
    ],
)
def test_what_is_not_read_is_listed(text, skipped):
    assert list(Reading.parse(text).skipped) == skipped


def test_each_function_that_gives_only_the_history_warns(tmp_path):
    text = "Good luck\n1122 1 0"
    (tmp_path / "game").write_text(text)
    for read, source in (
        (parse_history, text),
        (History.parse, text),
        (read_history, tmp_path / "game"),
    ):
        with pytest.warns(SkippedLinesWarning, match="line 1 'Good luck'"):
            assert read(source) == Reading.parse("1122 1 0").history
    with warnings.catch_warnings(action="error"):
        parse_history("board 4x6\n1122 1 0  # sure")


def test_the_alternatives_are_the_distinct_other_readings():
    others = dict(Reading.parse("1122 1 2").alternatives())
    assert {style: each.rows[0][1:] for style, each in others.items()} == {
        "wb": (2, 1),
        "total": (1, 1),
    }


def test_python_literals_are_not_rewritten():
    text = "[\n {'guess': (1, 1, 2, 2), 'black': 1, 'white': None, 'note': \"let's (play)\"},"
    text += "\n ('1347', 0, 1)]"
    with pytest.raises(InputError, match=r"^line 3: '7'"):
        parse_history(text)
    assert parse_history(text.replace("7", "4")).rows[0] == ((1, 1, 2, 2), 1, None)


@pytest.mark.parametrize(
    ("text", "palette", "rows"),
    [
        ("gdd => 0:0\ncff => 1:0", "a-h", [((7, 4, 4), 0, 0), ((3, 6, 6), 1, 0)]),
        ("(a,b,c,d,e,f) 1 cows and 0 bulls", "a-z", [((1, 2, 3, 4, 5, 6), 0, 1)]),
        ("I tried f,h,a,a,c and got 0 black, 1 white", "a-h", [((6, 8, 1, 1, 3), 0, 1)]),
        ("R G B Y W 0+0", "RGBYW", [((1, 2, 3, 4, 5), 0, 0)]),
        ("red red red red white, 0 black 1 white", "red,white", [((1, 1, 1, 1, 2), 0, 1)]),
        ("[d, e, f, g, i] -", "a-z", [((4, 5, 6, 7, 9), 0, 0)]),
    ],
)
def test_counts_turns_and_words_do_not_pass_for_pegs(text, palette, rows):
    assert list(Reading.parse(text, BoardFlags(palette=palette)).history.rows) == rows
