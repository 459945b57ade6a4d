"""Lock puzzles in ordinary sentences, and the transcripts of programs."""

from pathlib import Path

import pytest

from common import InputError
from common.notation import BoardFlags, Reading

DIGITS = BoardFlags(palette="0-9")
WORDINGS = (Path(__file__).parent / "wordings.txt").read_text().splitlines()[1:]
CLUES = [
    ("682", "One digit is correct and well placed", (1, 0)),
    ("614", "One digit is correct but wrongly placed", (0, 1)),
    ("206", "Two digits are correct but wrongly placed", (0, 2)),
    ("738", "Nothing is correct", (0, 0)),
]


def rows_of(reading):
    names = reading.history.board.palette
    return [("".join(names[peg - 1] for peg in row.guess), row[1:]) for row in reading.history.rows]


@pytest.mark.parametrize("wording", WORDINGS)
def test_the_wordings_of_a_clue(wording):
    black, white, clue = wording.split(" ", 2)
    for form in ("{g} - {c}", "{c}: {g}"):
        rows = [form.format(g=guess, c=text) for guess, text in (CLUES[0][:2], ("591", clue))]
        reading = Reading.parse("\n".join(rows), DIGITS)
        assert rows_of(reading)[1] == ("591", (int(black), int(white)))
        assert not reading.skipped


@pytest.mark.parametrize(
    "form",
    [
        "{g} {c}",
        "{s} {c}",
        "{s} – {c}.",
        "{d}: {c}",
        "[{s}] {c}",
        "[{g[0]}][{g[1]}][{g[2]}] {c}",
        "| {g} | {c} |",
        "{g}\t{c}",
        '{g},"{c}"',
        "{g} ({c})",
        '"{g}" => {c}',
        "• {g} → {c}",
        "- **{g}**: {c}",
        "🔒 {g} 👉 {c}",
        "{n}. {g}: {c}",
        "{n}) {s} - {c}",
        "{n}. {d} {c}",
        "{a}) {g} {c}",
        "({a}) {s}: {c}",
        "{a}: {g} - {c}",
        "Hint {n}: {g} - {c}",
        "Hint #{n} - {s} - {c}",
        "Clue {n}: Code {s}: {c}.",
        "Clue {a}: {g}. {c}.",
        "Combination {n} is {g}: {c}",
        "In {g}, {c}",
        "In the number {g}, {c}.",
        "{c}: {s}",
        "{c} - {g}",
        "{c} ({g})",
        "{c} in {g}.",
        "{n}. {c}: {g}",
        "{a}. {c} - {s}",
        "Hint {n}: {c} -> {g}",
        "{g}\n{c}",
        "{s}\n\n{c}\n",
        "Clue {n}\n{s}\n{c}",
        "Hint {n}:\n{g}\n{c}.",
        "{c}\n{g}",
        "{c}:\n{s}\n",
        "Clue {n}: {c}\n{g}",
    ],
)
def test_the_layouts_of_a_puzzle(form):
    rows = "\n".join(
        form.format(n=n, a="ABCD"[n - 1], g=guess, s=" ".join(guess), d="-".join(guess), c=clue)
        for n, (guess, clue, _) in enumerate(CLUES, 1)
    )
    for text in (rows, f"Can you open the lock?\n{rows}\nWhat is the code?"):
        assert rows_of(Reading.parse(text, DIGITS)) == [(guess, keys) for guess, _, keys in CLUES]


@pytest.mark.parametrize(
    "prose",
    [
        "CRACK THE CODE!",
        "A numeric lock has a 3-digit key.",
        "Can you find the correct 3 digit code using these 4 hints?",
        "Use the clues below, and think carefully, to open the safe.",
        "Each digit is between 0 and 9.",
        "The lock has 1000 possible combinations, from 000 to 999.",
        "Hints:",
        "Code: ? ? ?",
        "Puzzle #103",
        "Good luck! 🔓",
    ],
)
def test_prose_around_a_puzzle_is_listed(prose):
    rows = "\n".join(f"{guess}: {clue}" for guess, clue, _ in CLUES)
    reading = Reading.parse(f"{prose}\n{rows}\n{prose}", DIGITS)
    assert len(reading.history) == len(CLUES)
    assert [line.number for line in reading.skipped] == [1, 6]


def test_a_guess_may_stand_inside_its_sentence():
    text = "One number out of 1 4 2 is correct and well placed\nNone of 738 are right"
    assert rows_of(Reading.parse(text, DIGITS)) == [("142", (1, 0)), ("738", (0, 0))]


@pytest.mark.parametrize(
    ("clue", "message"),
    [
        ("Two digits are correct", "only a total"),
        ("Two digits are wrong", "only a total"),
        ("At least one digit is correct", "at 'least'"),
        ("One or two digits are correct and well placed", "at 'or'"),
        ("Digit 2 is in the right place", "cannot read"),
        ("The number 1 is correct but wrongly placed", "cannot read"),
        ("One digit is corect and well placed", "at 'corect'"),
        ("One digit is correct and both are well placed", "a total of 1 cannot hold 2"),
        ("One digit is correct and well placed, the first is wrong", "the first is wrong"),
        ("Two digits are correct and one is wrongly placed", "--feedback total"),
        ("Two are correct, two well placed and one misplaced", "do not add up"),
    ],
)
def test_a_clue_that_settles_no_counts_is_refused_for_its_cause(clue, message):
    with pytest.raises(InputError, match=f"^line 2: .*{message}") as error:
        Reading.parse(f"682 {CLUES[0][1]}\n591 {clue}", DIGITS)
    assert "--black-only" not in str(error.value)


GAME = [("1234", (0, 2)), ("5169", (1, 2)), ("9152", (4, 0))]


@pytest.mark.parametrize(
    "turn",
    [
        "Enter your guess: {g}\nBulls: {b}, Cows: {w}",
        "Guess #{n}: {g}\nYou got {b} bull(s) and {w} cow(s).",
        "Enter guess #{n}: {g}\nResult: {b}A{w}B",
        "Attempt {n}/10> {g}\n{b} bulls, {w} cows. Try again!",
        "[{n}/10] Your guess? {g}\n  -> {b} bulls {w} cows",
        "Guess a 4-digit number: {g}\nYour guess has {w} cows and {b} bulls",
        "Enter a number (1000-9999): {g}\nCows: {w}\nBulls: {b}",
        "Enter 4 digits (e.g. 5678): {g}\n{b} correct, {w} misplaced\nAttempts left: {n}",
        "You have {n} guesses left.\nGuess: {g}\nSorry, {b} bulls and {w} cows",
        "Please type your guess and press Enter\n{g}\nblack: {b} white: {w}",
        "My guess is {g}.\nHow many bulls? {b}\nHow many cows? {w}",
        "My guess is [{g}]. How did I do?\nBlack: {b}\nWhite: {w}",
        "I think it is {g}\nIn the right place? {b}\nIn the wrong place? {w}",
        "Is it {g}?\nNumber of bulls: {b}\nNumber of cows: {w}",
        "Computer guesses: {g}\nEnter black and white pegs separated by a space: {b} {w}",
        "Computer's guess {n}: {g}\nEnter the score (cows, bulls): {w},{b}",
        "Try {n} is {g}. Your score (bulls, cows)? {b},{w}",
        "Guess {n} is {g} (from 5040 possibilities). Answer (Bulls, cows)? {b} {w}",
        "Guess {n}: {g} ({n}20 candidates left)\nFeedback (B/W): {b}/{w}",
        "Turn {n}: I guess {g} -> {b} bulls, {w} cows ({n}44 codes remain)",
        "Guess: {g}\nChecking...\nScore: {b} black, {w} white\n{n}296 possibilities remaining",
        "Input: {g}\n{g} => {b}B{w}C",
        "--- Round {n} ---\nGuess: {g}\nCorrect position: {b}\nWrong position: {w}",
        "Guess: {g}\n{b} digit(s) in the right place, {w} digit(s) in the wrong place",
        "Guess: {g}\nRight colour, right place: {b}\nRight colour, wrong place: {w}",
        "Guess: {g}\nExact matches: {b} | Partial matches: {w}",
        "Guess: {g}\nWrong! {b} bulls, {w} cows",
        "2024-03-05 14:0{n}:11,123 INFO solver: guess={g} black={b} white={w}",
        "숫자를 입력해주세요 : {g}\n{w}볼 {b}스트라이크",
        "请输入数字：{g}\n{b}A{w}B",
    ],
)
def test_transcripts(turn):
    turns = [turn.format(n=n, g=g, b=b, w=w) for n, (g, (b, w)) in enumerate(GAME, 1)]
    text = "\n".join(["$ python game.py", "Welcome to the game!", *turns, "You win!", "Bye."])
    assert rows_of(Reading.parse(text, DIGITS)) == GAME


@pytest.mark.parametrize(
    "win",
    [
        "Correct!",
        "You win!",
        "Guessed right!",
        "You guessed it!",
        "That's right!",
        "You got it in 3 guesses.",
        "Congratulations! You guessed the number in 3 attempts.",
        "Congratulations, you cracked the code!",
        "Congratulations Anna, you won 🎉",
        "Correct! The code was 9152.",
        "You guessed correctly!",
        "Good job! You needed 3 guesses.",
        "4 bulls, 0 cows. You win!",
        "Yes! You found the secret number after 3 tries",
    ],
)
def test_a_win_in_words(win):
    text = f"> 1234\n0 bulls, 2 cows\n> 5169\n1 bull, 2 cows\n> 9152\n{win}"
    assert rows_of(Reading.parse(text, DIGITS)) == GAME


@pytest.mark.parametrize(
    "reply",
    ["You did not win", "Almost right!", "Well done, try again", "2 bulls. You win!", "You lose"],
)
def test_what_is_no_win_is_refused(reply):
    with pytest.raises(InputError, match=r"^line [34]: "):
        Reading.parse(f"> 1234\n0 bulls, 2 cows\n> 9152\n{reply}", DIGITS)


@pytest.mark.parametrize(
    ("legend", "keys"),
    [
        ("+ = right place, ~ = wrong place", "+~"),
        ("* means correct position\n+ means correct digit but wrong position", "*+"),
        ("Key: ! = right place; ? = wrong place", "!?"),
        ("🙂 right place, 🤔 wrong place", "🙂🤔"),
        ("G = correct spot, Y = wrong spot", "GY"),
        ("right place = @, wrong place = %", "@%"),
        ("cow = right place, bull = wrong place", ["cow ", "bull "]),
        ("O = right place, X = wrong place", "OX"),
        ("Key: ● wrong place ○ right place", "○●"),
        ("Every digit in the right spot wins a (*)\nEvery misplaced digit wins a (?)", "*?"),
        ("A '+' is awarded for each digit in the correct position.\n"
         "A '-' is awarded for each correct digit in the wrong position.", "+-"),
        ("Hot: right place\nWarm: wrong place", ["hot ", "warm "]),
        ("# $ = right place, % = wrong place", "$%"),
        ("A bull is a digit in the right place. A cow is in the wrong place.", ["bull ", "cow "]),
        ("Fermi  One digit is correct and in the right position.\n"
         "Pico  One digit is correct but in the wrong position.", ["Fermi ", "Pico "]),
    ],
)  # fmt: skip
def test_a_legend_is_applied(legend, keys):
    rows = [f"{guess}: {keys[0] * black}{keys[1] * white}" for guess, (black, white) in GAME]
    assert rows_of(Reading.parse("\n".join([legend, *rows]), DIGITS)) == GAME


def test_half_a_legend_does_not_leave_two_words_for_black():
    text = "A cow means a digit in the correct position.\n1234: 1 cow, 2 bulls"
    with pytest.raises(InputError, match=r"^line 2: .*--marks"):
        Reading.parse(text, DIGITS)
    for flag in ({"feedback": "swapped"}, {"marks": "cow,bull"}):
        assert rows_of(Reading.parse(text, DIGITS, **flag)) == [("1234", (1, 2))]


@pytest.mark.parametrize(
    "rule",
    [
        "Its digits are all different.",
        "No digit is repeated.",
        "Digits cannot be repeated",
        "I am thinking of a number with 4 unique digits",
        "Duplicates are not allowed",
        "Each digit is used only once.",
        "No digit appears twice.",
    ],
)
def test_a_rule_against_repeats_is_refused_with_its_flag(rule):
    text = f"{rule}\n1234 1 0"
    with pytest.raises(InputError, match=r"^line 1: .*--no-repeats"):
        Reading.parse(text, DIGITS)
    assert Reading.parse(text, BoardFlags(palette="0-9", no_repeats=True)).history.rows
