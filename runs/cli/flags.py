"""Flags that several commands share, declared once."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from runs.cli.groups import Group

if TYPE_CHECKING:
    from common.notation import BoardFlags, ReadingOptions


def solver_names() -> list[str]:
    """What the shell offers. Typer keeps those that start as typed."""
    from runs.registry import SOLVERS

    return list(SOLVERS)


def codemaker_names() -> list[str]:
    from runs.registry import CODEMAKERS

    return list(CODEMAKERS)


def _rules(
    palette: Annotated[
        str | None, Option(help="Colour names in order: 0-9, a-h, RGBYWK or red,green.")
    ] = None,
    no_repeats: Annotated[
        bool, Option("--no-repeats", help="The secret has no colour twice.")
    ] = False,
    guess_repeats: Annotated[
        bool, Option("--guess-repeats", help="With --no-repeats: a guess may repeat a colour.")
    ] = False,
    black_only: Annotated[bool, Option("--black-only", help="White pegs are not given.")] = False,
) -> "BoardFlags":
    from common.notation import BoardFlags

    return BoardFlags(None, palette, no_repeats, black_only, guess_repeats)


def _board(
    board_size: Annotated[
        str | None, Option("--board", metavar="PxC", help="Pegs by colours. [default: 4x6]")
    ] = None,
    **rules: Any,
) -> "BoardFlags":
    return replace(_rules(**rules), size=board_size)


BoardRules = Annotated["BoardFlags", Group.of(_rules)]
"""Those of a board but for its size."""
_SIZE, _ = Group.of(_board).flags
TypedBoard = Annotated["BoardFlags", Group([_SIZE, *Group.of(_rules).flags], _board)]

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
Marks = Annotated[
    str | None,
    Option("--marks", metavar="BW", help="The marks for a black and a white key peg, as in '+~'."),
]
Rules = Annotated[
    list[str] | None,
    Option("--rule", metavar="TEXT", help="What else is known, such as 'no 7'. Repeatable."),
]


def _notation(
    feedback: FeedbackStyle = None,
    marks: Marks = None,
    row: Annotated[
        str | None,
        Option(
            metavar="TEMPLATE",
            help="What a row is, as in '{guess}: {black} hit{} {white} near'. {feedback} stands "
            "for both counts, and {} for any text.",
        ),
    ] = None,
    rows_only: Annotated[
        bool, Option("--rows-only", help="Lines that are no rows say nothing about the secret.")
    ] = False,
) -> "ReadingOptions":
    return {"feedback": feedback, "marks": marks, "row": row, "rows_only": rows_only}


Notation = Annotated["ReadingOptions", Group.of(_notation)]

SolverName = Annotated[
    str | None,
    Option(
        "--solver",
        metavar="NAME[:key=value,...]",
        help="See the solvers command. [default: knuth, ga-tuned or halving, by the board]",
        autocompletion=solver_names,
    ),
]
CodemakerName = Annotated[
    str,
    Option(
        "--codemaker",
        help="honest, noisy:rate=0.1, drifting:rate=0.1 or adversary.",
        autocompletion=codemaker_names,
    ),
]

Json = Annotated[bool, Option("--json", help="Print one JSON object.")]
Seed = Annotated[int | None, Option("--seed", help="Fixes every random choice. [default: drawn]")]
Jobs = Annotated[int | None, Option("--jobs", help="The most cores to use. [default: all]")]
Store = Annotated[
    Path | None, Option("--out", metavar="DIR", help="Store the results here, or resume.")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Work on this Dask scheduler's workers.")
]
TimeLimit = Annotated[
    float, Option("--time-limit", help="Seconds for a hint or check; CPU seconds a game.")
]
MaxGuesses = Annotated[
    int | None, Option("--max-guesses", help="Rows after which a game is lost. [default: ample]")
]
