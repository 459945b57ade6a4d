"""Rows, advice and scores for a person who is playing."""

from collections.abc import Mapping
from itertools import cycle, islice

from rich.style import Style
from rich.text import Text

from common import Board, Code, History, Row
from common.notation import format_code
from common.rules.board import about
from csp import Answer
from runs.cli.output import busy, out, pegs, say, table
from runs.cli.views.check_words import explanation
from runs.cli.views.reviews import show_game
from runs.interactive.advice import Adviser, Standing
from runs.interactive.match import Match
from runs.interactive.start import BLANK
from runs.report.text import counted
from runs.solving import Hint

Keys = tuple[str, str]
"""What the two kinds of key peg are called."""

PEGS: Keys = ("black", "white")
CATTLE: Keys = ("bull", "cow")

_MOST_DRAWN = 20
_TILE = Style(reverse=True)
# As text, white and black pegs take colours that show on any screen. A tile can be the real thing.
_TRUE_TILES = {"default": "bold black on bright_white", "grey50": "bold bright_white on black"}


def tell(sentence: str, style: str | None = None) -> None:
    """Print a sentence, which on a terminal wraps between words."""
    out.print(sentence, style=style, soft_wrap=not out.is_terminal)


def show_board(board: Board, adviser: Adviser) -> None:
    colours = [tiles((colour,), board) for colour in range(1, board.colours + 1)]
    if len(colours) > _MOST_DRAWN:
        colours[3:-1] = [Text("...")]
    rules = "may repeat" if board.repeats else "do not repeat"
    if board.guess_repeats:
        rules += ", except in guesses"
    say(f"Board {board}, solver {adviser.solver}, seed {adviser.seed}")
    say(f"{counted(board.pegs, 'peg')}; colours {rules}: ", Text(" ").join(colours))


def show_row(history: History, number: int, keys: Keys) -> None:
    row, board = history.rows[number - 1], history.board
    guess, drawn = tiles(row.guess, board), _key_pegs(row, board)
    say(f"{number:>3}  ", guess, "  ", drawn, _score(row.black, row.white, board, keys))


def show_rows(history: History, keys: Keys) -> None:
    for rule in history.rules:
        say(f"Rule: {rule}.")
    for number in range(1, len(history) + 1):
        show_row(history, number, keys)
    if not history.rows:
        say("No rows yet.")


def show_help(forms: Mapping[str, str]) -> None:
    made = table("Type", "For")
    for form, meaning in {**forms, "quit": "Leave; so do Ctrl-D and Ctrl-C"}.items():
        made.add_row(form, meaning)
    out.print(made)


def show_guess(guess: Code, history: History, remark: str = "") -> None:
    aside = f"  ({remark})" if remark else ""
    say(f"Guess {len(history) + 1}: ", tiles(guess, history.board), aside)


def show_proposal(hint: Hint, standing: Standing, history: History) -> None:
    remark = codes_left(standing) if standing.codes else ""
    if standing.conflict and (wrong := hint.details.get("wrong")):
        chance = "over 99%" if max(wrong) > 0.99 else f"{max(wrong):.0%}"
        remark = f"the chance that row {wrong.index(max(wrong)) + 1} is wrong is {chance}"
    show_guess(hint.guess, history, remark)


def show_conflict(answer: Answer, history: History, *, going_on: bool) -> None:
    if going_on:
        say("No code fits every row, so bayes allows for a wrong one.", style="yellow")
        return
    say("No code fits these rows.", style="bold red")
    for sentence in explanation(answer, history):
        tell(sentence)
    say("Recheck, then type fix ROW FEEDBACK or undo. Or type bayes to go on regardless.")


def show_broken(history: History, keys: Keys) -> None:
    board, code = history.board, history.rows[-1].guess
    tries = counted(len(history), "guess")
    say("The code is ", tiles(code, board), f", broken in {tries}.", style="bold")
    for number in history.wrong_rows(code):
        truth = _score(*board.score(code, history.rows[number - 1].guess), board, keys)
        say(f"Row {number} should have been {truth}.", style="yellow")
    for rule in history.broken_rules(code):
        say(f"The code breaks the rule '{rule}'.", style="yellow")


def show_review(history: History, adviser: Adviser, keys: Keys) -> None:
    if history.rows:
        with busy("Reviewing the game..."):
            game = adviser.review(history)
        show_game(game, ("Bulls", "Cows") if keys == CATTLE else ("Black", "White"))


def show_points(match: Match) -> None:
    maker, points = "You" if match.person_breaks else "I", match.points(match.finished[-1])
    totals = f"You have {match.person}, I have {match.computer}."
    say(f"{maker} earn {counted(points, 'point')}. {totals}")
    if match.over and match.person == match.computer:
        say("The match is a draw.", style="bold")
    elif match.over:
        say(f"{'You' if match.person > match.computer else 'I'} win the match.", style="bold")


def tiles(code: Code, board: Board) -> Text:
    """A code as blocks of colour, each with its name. Without colour the names are enough."""
    if out.no_color or not out.color_system or len(code) > _MOST_DRAWN:
        return pegs(code, board)
    return Text().join(_tile(pegs((colour,), board)) for colour in code)


def codes_left(standing: Standing) -> str:
    count = standing.codes or 0
    fit = "1 code fits" if count == 1 else f"{about(count)} codes fit"
    return fit if standing.exact else f"at least {fit}"


def example(board: Board) -> str:
    """A guess to show how one is typed."""
    code = tuple(islice(cycle(range(1, board.colours + 1)), min(board.pegs, 8)))
    return format_code(code, board) + (" ..." if board.pegs > len(code) else "")


def _tile(peg: Text) -> Text:
    if peg.plain == BLANK:
        return Text(f" {peg} ")
    style = peg.get_style_at_offset(out, 0)
    return Text(f" {peg} ", _TRUE_TILES.get(style.color.name if style.color else "", style + _TILE))


def _key_pegs(row: Row, board: Board) -> str:
    """X for black and O for white: unlike discs, they mean the same on a dark screen."""
    if board.pegs > _MOST_DRAWN or row.black is None or (board.whites and row.white is None):
        return ""
    return ("X" * row.black + "O" * (row.white or 0)).ljust(board.pegs, ".") + "  "


def _score(black: int | None, white: int | None, board: Board, keys: Keys) -> str:
    counts = zip((black, white)[: 1 + board.whites], keys, strict=False)
    return ", ".join(
        f"{'?' if count is None else count} {name}" + ("s" if keys == CATTLE and count != 1 else "")
        for count, name in counts
    )
