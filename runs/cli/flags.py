"""Flags that several commands share, declared once."""

from typing import Annotated

from typer import Argument, Option

from runs.cli import completions

BoardSize = Annotated[
    str | None, Option("--board", metavar="PxC", help="Pegs by colours. [default: 4x6]")
]
Palette = Annotated[
    str | None, Option("--palette", help="Colour names in order: 0-9, a-h, RGBYWK or red,green.")
]
NoRepeats = Annotated[bool, Option("--no-repeats", help="The secret has no colour twice.")]
GuessRepeats = Annotated[
    bool, Option("--guess-repeats", help="With --no-repeats: a guess may repeat a colour.")
]
BlackOnly = Annotated[bool, Option("--black-only", help="White pegs are not given.")]

HistoryFile = Annotated[str, Argument(metavar="FILE", help="A history, or - for standard input.")]
FeedbackStyle = Annotated[
    str | None,
    Option(
        "--feedback",
        metavar="STYLE",
        help="For feedback that could mean two things: bw (black first; B is black), "
        "wb (white first), ab (B is white), ox (O is black), plus-minus (- is white), "
        "swapped (white marks mean the right place) or total (black, then black plus white).",
    ),
]
Rules = Annotated[
    list[str] | None,
    Option("--rule", metavar="TEXT", help="What else is known, such as 'no 7'. Repeatable."),
]
Marks = Annotated[
    str | None,
    Option("--marks", metavar="BW", help="The marks for a black and a white key peg, as in '+~'."),
]
RowTemplate = Annotated[
    str | None,
    Option(
        "--row",
        metavar="TEMPLATE",
        help="What a row is, as in '{guess}: {black} hit{} {white} near'. {feedback} stands for "
        "both counts, and {} for any text.",
    ),
]
RowsOnly = Annotated[
    bool, Option("--rows-only", help="Lines that are no rows say nothing about the secret.")
]

SolverName = Annotated[
    str | None,
    Option(
        "--solver",
        metavar="NAME[:key=value,...]",
        help="See the solvers command. [default: knuth, ga-tuned or halving, by the board]",
        autocompletion=completions.solvers,
    ),
]
CodemakerName = Annotated[
    str,
    Option(
        "--codemaker",
        help="honest, noisy:rate=0.1, drifting:rate=0.1 or adversary.",
        autocompletion=completions.codemakers,
    ),
]

Adjust = Annotated[
    bool | None,
    Option(
        "--adjust/--no-adjust",
        help="Take the luck of the feedback out of the means. [default: where valid and cheap]",
        show_default=False,
    ),
]

Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Seed = Annotated[int | None, Option("--seed", help="Fixes every random choice. [default: drawn]")]
Jobs = Annotated[int | None, Option("--jobs", help="The most cores to use. [default: all]")]
TimeLimit = Annotated[
    float, Option("--time-limit", help="Seconds for a hint or check; CPU seconds a game.")
]
MaxGuesses = Annotated[
    int | None, Option("--max-guesses", help="Rows after which a game is lost. [default: ample]")
]
