import json
from itertools import cycle, product
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from common import Board, History, InputError, Row
from common.limits import MAX_ROWS
from common.notation import BoardFlags, Reading, format_history, parse_history
from common.notation.palettes import parse_palette

GAME = (Row((1, 1, 2, 2), 1, 0), Row((1, 3, 4, 4), 0, 1), Row((3, 5, 2, 6), 1, 2))
LETTERS = BoardFlags(palette="RGBYWK")
NAMES = BoardFlags(palette="red,green,blue,yellow,white,black")
DIGITS = BoardFlags(palette="0-9")


def written(template, names="123456", gap=""):
    """GAME with each row in `template`: turn n, guess g, counts b and w, key pegs B, W and E."""
    lines = []
    for n, (guess, b, w) in enumerate(GAME, 1):
        g = gap.join(names[colour - 1] for colour in guess)
        keys = {key: key[0] * b + key[1] * w + key[2:] * (4 - b - w) for key in KEYS}
        lines.append(template.format(n=n, g=g, b=b, w=w, k=keys))
    return "\n".join(lines)


KEYS = ["BW", "XO-", "xo.", "●○", "⚫⚪", "*o", "+o-", "RW", "BW_", "AB"]
TURNS = ["", "{n}. ", "{n}) ", "{n}: ", "{n} ", "({n}) ", "#{n} ", "Guess {n}: ", "Turn #{n} - "]
TURNS += ["{n}\t", "- ", "* ", "Guess: ", "Row {n} ", "> ", "0{n}. ", "| {n} | ", "{n},"]
GUESSES = [("{g}", ""), ("{g}", " "), ("{g}", ","), ("{g}", "-"), ("[{g}]", ", "), ("({g})", ",")]
GUESSES += [("'{g}'", ""), ("['{g}']", "', '"), ("{g}", "\t"), ("**{g}**", ""), ("`{g}`", " ")]
DIVIDERS = [" ", ": ", " : ", " -> ", " → ", " => ", " | ", "\t", ", ", ";", " = ", " - ", "   "]
FEEDBACKS = ["{b} {w}", "{b},{w}", "({b}, {w})", "{b}/{w}", "{b}-{w}", "{b}:{w}", "[{b},{w}]"]
FEEDBACKS += [
    "{b}B{w}W",
    "{w}w {b}b",
    "B{b} W{w}",
    "B:{b} W:{w}",
    "{b}A{w}B",
    "{b}B{w}C",
    "{b}+{w}",
]
FEEDBACKS += [
    "{b} black, {w} white",
    "white={w}, black={b}",
    "{w} cows and {b} bulls.",
    "+{b} -{w}",
]
FEEDBACKS += ["{b} correct, {w} misplaced", "{b} black pegs & {w} white pegs", "{b}● {w}○"]
FEEDBACKS += ["{b} in the right place, {w} in the wrong place", "Feedback: {b} {w}", "{b}S {w}B"]
FEEDBACKS += ["{b} exact {w} partial", "{b} schwarz {w} weiß", "{b} red {w} white", "{b} | {w} |"]
FEEDBACKS += [f"{{k[{key}]}}" for key in KEYS]


@pytest.mark.parametrize("feedback", FEEDBACKS)
def test_any_guess_goes_with_any_divider_and_feedback(feedback):
    for (guess, gap), divider in Random(feedback).sample(list(product(GUESSES, DIVIDERS)), 8):
        if gap.strip() == divider.strip() != "" and feedback.startswith(("{b} {w}", "{b} |")):
            continue  # In 1,1,2,2,1 0 the commas mark five pegs.
        text = written(guess + divider + feedback, gap=gap)
        for board in (None, Board()):
            assert parse_history(text, board) == History(Board(), GAME), text


@pytest.mark.parametrize("turn", TURNS)
def test_turn_numbers_and_bullets(turn):
    for (guess, gap), feedback in zip(GUESSES, cycle([" {b} {w}", " -> {k[BW]}", ",{b},{w}"])):
        text = written(turn + guess + feedback, gap=gap)
        assert parse_history(text, Board()).rows == GAME, text
        if not turn.replace(" - ", "-").endswith(
            "{n}" + gap
        ):  # Else the turn could be a fifth peg.
            assert parse_history(text).rows == GAME, text


@pytest.mark.parametrize(
    "palette",
    [
        "RGBYWK",
        "a-f",
        "0-5",
        "red,green,blue,yellow,white,black",
        "красный,зелёный,синий,жёлтый,белый,чёрный",
        "红绿蓝黄白黑",
        "लाल,हरा,नीला,पीला,सफ़ेद,काला",
        "kırmızı,yeşil,mavi,sarı,beyaz,siyah",
        "light blue,dark blue,blue,blue-green,sky,blank",
        "🔴🟢🔵🟡⚪⚫",
        "❤️💚👍🏽👍🇫🇷👨‍👩‍👧",
        "RGBY_-",
        "1-5,blank",
    ],
)
def test_colour_names_in_any_script_and_case(palette):
    names = parse_palette(palette)
    gaps = [" ", ", ", ";"] + [""] * ("," not in palette)
    cases = cycle([str, str.upper, str.title])
    for gap in gaps:
        for feedback in (" {b} {w}", ": {b} black, {w} white", " | {k[BW]}", " {b}B{w}W"):
            text = written("{g}" + feedback, list(map(next(cases), names)), gap)
            assert parse_history(text, BoardFlags(palette=palette)).rows == GAME, text
            assert parse_history(f"palette {palette}\n{text}").rows == GAME, text


@pytest.mark.parametrize(
    ("header", "row", "gap"),
    [
        ("guess,black,white", "{g},{b},{w}", ""),
        ("guess,black,white", "{g},{b},{w}", ","),
        ("guess,black,white", "{g}.0,{b}.0,{w}.0", ""),
        ('"Guess","White pegs","Black pegs"', '"{g}","{w}","{b}"', ","),
        ("White;Black;Guess", "{w};{b};{g}", " "),
        ("Cows\tGuess\tBulls\tNotes", "{w}\t{g}\t{b}\tgood luck", ""),
        ("#,Guess,W,B", "{n},{g},{w},{b}", ""),
        (",guess,num_white,num_black", "{n},{g},{w},{b}", ""),
        ("Guess #,Code,White,Black", "{n},{g},{w},{b}", ""),
        ("Attempt,Guess,B,A", "{n},{g},{w},{b}", ""),
        ("Attempt,White,Black", "{g},{w},{b}", ""),
        ("Turn,P1,P2,P3,P4,Misplaced,Correct", "{n},{g},{w},{b}", ","),
        ("Turn,1,2,3,4,Black,White", "{n},{g},{b},{w}", ","),
        ("white,black,p4,p3,p2,p1", "{w},{b},{g[3]},{g[2]},{g[1]},{g[0]}", ""),
        ("Turn,Guess,White,Black", "#DIV/0!,{g},{w},{b}", ""),
        ("\x1b[1mGuess Black White\x1b[0m", "\x1b[31m{g}\x1b[0m {b} {w}", ""),
        ("Kör;Tipp;Weiß;Schwarz", "{n};{g};{w};{b}", ""),
        ("Farbe 1;Farbe 2;Farbe 3;Farbe 4;schwarz;weiß", "{g};{b};{w}", ";"),
        ("Zug,a,b,c,d,black,white", "{n},{g},{b},{w}", ","),
        ("Zug;Tipp;Weiß;Schwarz", "{n};{g};{w};{b}", ""),
        ("Player,Date,Guess,Result,Note", "Ann,2024-03-05,{g},{k[BW]},good one", ""),
        ("Guess,Right place,Wrong place,,", "{g},{b},{w},,", ""),
        ("sep=;\nMy game;;\n;;\nGuess;Black;White", "{g};{b};{w}\n;;", ""),
        ("| # | Guess | White | Black |\n|--:|:-:|---|---|", "| {n} | `{g}` | {w} | {b} |", " "),
        ("| **Guess** | **Score** |\n| --- | --- |", "| {g} | {b}B {w}W |", ""),
        ("Guess | ⚪ | ⚫\n--- | --- | ---", "{g} | {w} | {b}", ""),
        ("+---+\n| Guess | White | Black |\n+===+", "| {g} | {w} | {b} |\n+---+", ""),
        ("Row Guess Black White\n─────────", "  {n} {g}     {b}     {w}", " "),
        ("Guess  White  Black", "{g}   {w}   {b}", " "),
        ("White Black Guess", "{w} {b} {g}", " "),
        ("Guess   Black   White   Left", "{g}   {b}   {w}   256", " "),
        ("Guess Feedback", "{n}. {g} -> ({b},{w})", ""),
        ("# guess white black", "{g} {w} {b}", ""),
        ("guess -> (white, black)", "{g} -> ({w}, {b})", ""),
        ("feedback wb", "{g} {w} {b}", ""),
        ("history = [", '    ("{g}", {b}, {w}),', ""),
        ("```text", "[[{g}], [{b}, {w}]]", ", "),
    ],
)
def test_headers_in_any_column_order(header, row, gap):
    assert parse_history(f"{header}\n{written(row, gap=gap)}\n") == History(Board(), GAME)


def test_turn_numbers_may_grow_as_long_as_a_guess():
    text = "".join(f"{turn} 112 1 0\n" for turn in range(1, 120))
    assert parse_history(text).rows == (Row((1, 1, 2), 1, 0),) * 119


TITLES = ["Mastermind", "Game 1", "Game 12:", "=== Round 2 ===", "Bulls and Cows", "2024-03-05"]
TITLES += ["12 March 2024", "Game of 5/3/2024, 14:30", "Puzzle 1234", "Mastermind 4x6", "猜数字"]
TITLES += ["4 pegs, 6 colours", "Board game night", "Secret: 3 6 3 2"]
TITLES += ["What is the code?", "Black and white", "Anna vs Ben", "Game 3 of 10", "// a remark"]
TITLES += ["Guesses:", "My 2nd game", "Игра во вторник", "Round 1", "Model: gpt-4o", "Hi Maria!"]
TITLES += [
    "Thanks in advance!",
    "Press any key to continue . . .",
    "Good job! You needed 3 guesses.",
]
TITLES += ["Guess the code", "--- Secret: 3632 ---", "The solution: 3632.", "Game 3, 12 March 2024"]


@pytest.mark.parametrize("title", TITLES)
def test_titles_and_closing_remarks_are_skipped(title):
    for flags in (BoardFlags(), LETTERS, NAMES, BoardFlags(palette="a-f")):
        names = parse_palette(flags.palette or "1-6")
        rows = written("{g} {b} {w}", names, " " * (flags is NAMES))
        assert parse_history(f"{title}\n{rows}\n{title}", flags).rows == GAME


@pytest.mark.parametrize("title", ["Rainy day puzzle", "Riverside report,,", "== Pub quiz =="])
def test_a_title_may_have_unknown_words_above_the_rows_only(title):
    rows = written("{g} {b} {w}")
    assert Reading.parse(f"{title}\n{rows}").skipped == ((1, title),)
    with pytest.raises(InputError, match=r"^line 4: "):
        parse_history(f"{rows}\n{title}")


TYPOS = ["11z2 1 0", "l122 1 0", "abcd 1 0", "1122 1 o", "11z2 1 blak", "1122", "112 1 0", "1 0"]
TYPOS += ["11223 1 0", "1 1 z 2 1 0", "1 1 2 2 3 : 1 0", "1 1 2 : 1 0", "1122 1 0 0", "1122 -1 0"]
TYPOS += [
    "1122 1 -1",
    "1122 1.5 0",
    "1122 BZ",
    "Guess 1: 11z2",
    "Gess 1122 1 0",
    "11221 0",
    "1122 1",
]
TYPOS += ["I tried 1122 and it was close enough", "1122 1 black 2 black", "RGBY 1B 1W", "1127-1-1"]
TYPOS += ["11z2,B,W", "red red blue blue 1 0", "1122 1 0 (unsure)", "1122 BBWWW", "35"]
TYPOS += ["1,,2,2,1,0", "llzz XO--", "1122 one balck", "10 11 12 1 : 1 1", "1 1 2 2 : 1"]
TYPOS += ["then 2 whites and 1 black I think", "Answer: 1344 0 1", "Solution 1 3 4 4 4 0"]
NAME_TYPOS = ["rde red green green 1 0", "red red gren green: 1 black", "red red green 1 0"]
NAME_TYPOS += ["yelow,green,black,white,1,0", "yelow,green,black,white,BW", "red red blue blue"]
NAME_TYPOS += ["Red Gren Blue Yellow", "Red Green Bleu Yellow: 1 blak"]
LETTER_TYPOS = ["rrgq 1 0", "Rrgq BW", "qqgg none", "RRGG nothng", "RRGQ 1", "RRG 1 0", "R R G Q -"]


@pytest.mark.parametrize(
    ("typo", "flags"),
    [(typo, BoardFlags()) for typo in TYPOS]
    + [(typo, NAMES) for typo in NAME_TYPOS]
    + [(typo, LETTERS) for typo in LETTER_TYPOS],
)
def test_a_mistyped_row_is_refused_wherever_it_stands(typo, flags):
    rows = written("{g} {b} {w}", parse_palette(flags.palette or "1-6"), " " * (flags is NAMES))
    rows = rows.split("\n")
    for place in (0, 1, 3):
        with pytest.raises(InputError, match=f"^line {place + 1}: "):
            parse_history("\n".join([*rows[:place], typo, *rows[place:]]), flags)


@pytest.mark.parametrize(
    ("text", "message", "settled", "row"),
    [
        ("1234 1B", "1: .*--feedback ab", {"feedback": "ab"}, (0, 1)),
        ("1234 1B", "1: .*--feedback bw", {"feedback": "bw"}, (1, 0)),
        ("1122 +\n1234 +--", "1: .*--feedback plus-minus", {"feedback": "plus-minus"}, (1, 2)),
        ("1122 +\n1234 +---", "1: .*--feedback bw", {"feedback": "bw"}, (1, 0)),
        ("Whites, then blacks\n1234 2 1", "1: .*--feedback wb", {"feedback": "wb"}, (1, 2)),
        ("1234 2", "1: .*--black-only", {"board": BoardFlags(black_only=True)}, (2, None)),
        ("1234 ;2 correct", "1: .*--black-only", {"board": Board(whites=False)}, (2, None)),
        ("guess,black\n1234,2", "2: .*--black-only", {"board": Board(whites=False)}, (2, None)),
        ("0123 1 0", "1: .*--palette 0-9", {"board": DIGITS}, (1, 0)),
        ("RRGG 1 0", "1: .*--palette", {"board": LETTERS}, (1, 0)),
        ("1278 1 0", "1: .*--board", {"board": Board(4, 8)}, (1, 0)),
        ("10 11 12 1 : 1 0", "1: .*--board", {"board": Board(4, 12)}, (1, 0)),
        ("With 8 colours\n1234 1 0", "1: .*--board", {"board": Board(4, 8)}, (1, 0)),
        ("1 2 3 1 black\n1 2 4 2 white", "1: .*--board", {"board": Board(3, 6)}, (0, 2)),
        ("Turn 1 6 4 4: 1 0\nTurn 2 6 2 2: 0 1", "1: .*--board", {"board": Board(3, 6)}, (0, 1)),
        ("k,l,m,n,black,white\n1,5,5,6,0,1", "2: .*--board", {"board": Board(3, 6)}, (0, 1)),
        ("1 1 2 2 3 B\n1 3 4 4 1 W", "1: .*--board", {"board": Board(5, 6)}, (0, 1)),
        ("1 1 1 2 2 1 0\n2 1 3 4 4 0 1", "1: .*--board", {"board": Board(4, 6)}, (0, 1)),
        ("1 1 1 2 2 1 0\n2 1 3 4 4 0 1", "1: .*--board", {"board": Board(5, 6)}, (0, 1)),
    ],
)
def test_a_doubt_names_its_line_and_the_flag_that_settles_it(text, message, settled, row):
    with pytest.raises(InputError, match=f"^line {message}"):
        parse_history(text)
    assert parse_history(text, **settled).rows[-1][1:] == row


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("1122 1B1W\n1234 2B", (2, 0)),
        ("1122 1A1B\n1234 2B", (0, 2)),
        ("1122 1 white\n1234 0", (0, 0)),
        ("1122 1 misplaced\n1234 2 correct", (2, 0)),
        ("1122 1 0\n1234 ? 2", (None, 2)),
        ("1122 1 0\n1234 ?", (None, None)),
        ("1122 1 0\n1234 correct!", (4, 0)),
        ("1122 1 0\n#1234 2 2", (1, 0)),
        ("1122 1 0\n#1 2 3 4 2 2", (1, 0)),
        ("１１２２　１，２", (1, 2)),
        ("١١٢٢ ١ ٢", (1, 2)),
        ("1️⃣1️⃣2️⃣2️⃣⚫️⚪️", (1, 1)),
        ("1122 B\r1234 []\r", (0, 0)),
    ],
)
def test_the_last_row(text, counts):
    assert parse_history(text).rows[-1][1:] == counts


@pytest.mark.parametrize(
    ("text", "flags", "board"),
    [
        ("11223 1 0", None, Board(5, 6)),
        ("12 1 0\n34 0 1", None, Board(2, 6)),
        ("1 1 2 2 3 1 0", None, Board(5, 6)),
        ("1 2 3 4 1 0\n2 3 4 5 1 0", None, Board(4, 6)),
        ("682 one correct and well placed", DIGITS, Board(3, 10, palette=tuple("0123456789"))),
        ("Board: 5 x 8\nno-repeats", None, Board(5, 8, repeats=False)),
        ("board,4x8,,\n1122,1,0,", None, Board(4, 8)),
        ("pegs: 3\ncolours: 9\nblack-only", None, Board(3, 9, whites=False)),
        ("board 5x8 no-repeats", BoardFlags("4x6"), Board(4, 6, repeats=False)),
        ("board 5x8\npalette a-h", BoardFlags(palette="xy"), Board(5, 2, palette=("x", "y"))),
        ("Colors: red, blue\nred red blue 1 0", None, Board(3, 2, palette=("red", "blue"))),
        ("palette ab\n1122 1 0", None, Board(4, 2, palette=("a", "b"))),
        ("board 4x12\n1122 1 0\n01 02 10 12 1 0", None, Board(4, 12)),
    ],
)
def test_the_board_comes_from_the_flags_then_the_file_then_the_rows(text, flags, board):
    assert parse_history(text, flags).board == board


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("board 4x6\n\nboard 5x6", "line 3: line 1 says otherwise"),
        ("\nboard 0x6", "line 2: the number of pegs"),
        ("board 4x6 no-repeat", "line 1: .*did you mean no-repeats"),
        ("board 4x6\npalette abc", "line 2: the palette names 3"),
        ("board 3x2 no-repeats", "line 1: without repeats"),
        ("board 4x6 black-only\n1122 1 0", "line 2: a white count"),
        ("1122 1 0 0", "line 1: cannot read '1 0 0'"),
        ("1122 1 0\nGame 2\n1344 0 1", "line 2: a second game"),
        (" \n# nothing", "line 1: there is no row"),
        ("Good luck!", "line 1: there is no row"),
        ("guess,black,white\n1122,,1", "line 2: no black count"),
        ("guess,black,white\n1122,1,", "line 2: no white count"),
        ("guess,black,white\n1122,B,1\n1344,0,", "line 2: 'B' is not a count"),
        ("guess,black,white\n1122,1 black,0\n", "line 2: '1 black' is not a count"),
        ("guess,black,white\n1122,0,1\n1344,0,", "line 3: no white count"),
        ("black,white,guess\n1,0", "line 2: the row has 2 cells"),
        ("game,guess,black,white\n1,1122,1,0\n2,1344,0,1", "line 3: .*one game"),
        ('{"rows": [\n{"guess": [1, 1, 2, 2], "black": 1}]}', "line 2: no white count"),
        ('{"rows": [\n["1122", 1, 0],\n["1127", 1, 0]]}', "line 3: '7'"),
        ('{"rows": [\n["1122", 1, 0],\n]}', "line [23]: not valid JSON"),
        ('[{"guess": "1122", "black": true, "white": 0}]', "line 1: expected a number"),
        ('[{"guess": "1122", "black": -1, "white": 0}]', "line 1: '-1' is not a count"),
        ('[{"guess": [1, -1, 2, 2], "black": 1, "white": 0}]', "line 1: "),
        ('[{"guess": [1122], "black": 1, "white": 0}, 7]', "line 1: a row is written"),
        ('{"rows": []}\n{"rows": []}', "line 2: a second game"),
        ('{"name": "Ann"}', 'line 1: .*"rows"'),
        pytest.param('{"a":' * 100_000, "line 1: JSON nested", id="deep object"),
        pytest.param("[" * 100_000, "line 1: ", id="deep list"),
        pytest.param(
            "guess,black\n" + "1,1\n" * (MAX_ROWS + 1),
            "line 100002: over the limit",
            id="many rows",
        ),
        pytest.param("1" * 10_001 + " 1 0", "line 1: the number of pegs", id="many pegs"),
    ],
)
def test_faults(text, message):
    with pytest.raises(InputError, match=f"^{message}"):
        parse_history(text)


@pytest.mark.parametrize(
    "row",
    [
        lambda guess, b, w: {"white": w, "Guess": guess, "black": b, "time": 1.5},
        lambda guess, b, w: {"code": "".join(map(str, guess)), "bulls": str(b), "cows": float(w)},
        lambda guess, b, w: {"turn": 1, "guess": guess, "feedback": {"white": w, "black": b}},
        lambda guess, b, w: {"guess": guess, "blackPegs": b, "whitePegs": w},
        lambda guess, b, w: {"guess": guess, "score": [b, w]},
        lambda guess, b, w: {"guess": guess, "result": ["black"] * b + ["white"] * w},
        lambda guess, b, w: [guess, b, w],
        lambda guess, b, w: [guess, [b, w]],
        lambda guess, b, w: [*guess, b, w],
        lambda guess, b, w: f"{guess} {b}B{w}W",
    ],
)
def test_json_rows(row):
    rows = [row(*each) for each in GAME]
    texts = [json.dumps(rows), json.dumps({"pegs": 4, "colors": 6, "history": rows}, indent=1)]
    for text in [
        *texts,
        f"// Saved today\n```json\n{texts[1]}\n```",
        "\n".join(map(json.dumps, rows)),
    ]:
        assert parse_history(text) == History(Board(), GAME), text


def test_json_lists_hold_colour_numbers_whatever_the_palette():
    record = {"format": 1, "board": "3x10", "repeats": False, "whites": False, "secret": [1, 2, 3]}
    record |= {"palette": list("0123456789"), "guesses": 1}
    record["rows"] = [{"guess": [1, 2, 10], "black": 2, "white": None, "true": {"black": 1}}]
    board = Board(3, 10, False, False, tuple("0123456789"))
    assert parse_history(json.dumps(record)) == History(board, (Row((1, 2, 10), 2),))


PALETTES = [
    "a-z",
    "0-9",
    "1-12",
    "00-11",
    "board,palette,guess,b,w,x",
    "RGB_-.*+",
    "ßİǅ½ﬁ",
    "none,",
]
PALETTES += ["❤️💚👍🏽👍🇫🇷", "🇫,🇷,🏽", "light blue,light,blue x,1", "1,2,12,21", "=~!<>'/\\`"]


@st.composite
def histories(draw):
    palette = draw(st.none() | st.sampled_from(PALETTES).map(parse_palette))
    colours = len(palette) if palette else draw(st.sampled_from([1, 2, 6, 9, 10, 12, 150, 10_000]))
    pegs = draw(st.integers(1, 8))
    board = Board(
        pegs, colours, draw(st.booleans()) or pegs > colours, draw(st.booleans()), palette
    )
    rows = []
    for guess in draw(st.lists(st.tuples(*[st.integers(1, colours)] * pegs), max_size=4)):
        black = draw(st.none() | st.integers(0, pegs))
        white = draw(st.none() | st.integers(0, pegs - (black or 0))) if board.whites else None
        rows.append(Row(guess, black, white))
    return History(board, tuple(rows))


def spelling(word):
    board = Board(len(word), 26, palette=parse_palette("a-z"))
    return History(board, (Row(tuple(ord(letter) - 96 for letter in word), 1, 0),) * 2)


@given(histories())
@example(History(Board(1, 1), (Row((1,), 1, 0),)))
@example(History(Board(4, 10_000), (Row((4495, 6516, 7888, 1), 0, 0),)))
@example(History(Board(2, 12, whites=False), (Row((12, 1), 0),)))
@example(spelling("board"))
@example(spelling("palette"))
@example(spelling("guess"))
@example(spelling("secret"))
def test_every_history_survives_writing_and_reading(history):
    assert parse_history(format_history(history)) == history


PIECES = [*'0126 \t\n,;:|#?-[]{}"bw●', "1122", "board 4x6", "palette ", "guess", "black", "white"]


@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        history = parse_history(text)
    except InputError as error:
        assert str(error).startswith("line ")
    else:
        assert parse_history(format_history(history)) == history
