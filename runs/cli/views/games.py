"""One game, one hint, and the list of solvers."""

from textwrap import fill, indent

from rich.text import Text

from common import Contradiction, History
from runs.cli.output import out, pegs, rows_table, say, table
from runs.registry import Listing, spell
from runs.report.text import counted
from runs.solving import Hint, Solution


def show_solution(solution: Solution) -> None:
    game = solution.game
    board = game.history.board
    against = "" if solution.codemaker == "honest" else f" against {solution.codemaker}"
    say(f"{solution.solver} on {board}{against}, seed {solution.seed}")
    say("Secret: ", pegs(game.secret, board))
    out.print(rows_table(game.history))
    before = game.secret
    for number, (row, held) in enumerate(zip(game.history.rows, game.secrets, strict=True), 1):
        if held != before:
            say(f"Before row {number} the secret moved to ", pegs(held, board), ".")
        if not row.fits(held):
            black, white = board.score(held, row.guess)
            truth = f"{black} black, {white} white" if board.whites else f"{black} black"
            say(f"Row {number} was false: the true score is {truth}.")
        before = held
    guesses = counted(game.guesses, "guess")
    cost = f"{game.seconds:.3f} s"
    if game.evaluations:
        cost += f", {counted(game.evaluations, 'evaluation')}"
    if game.status == "solved":
        say(f"Solved in {guesses} ({cost}).", style="green")
    else:
        say(f"Lost after {guesses} ({cost}), {game.status}: {game.reason}.", style="red")


def show_hint(history: History, hint: Hint) -> None:
    board = history.board
    _show_rows(history)
    if assumes := hint.details.get("assumes"):
        say(f"Assuming this codemaker: {assumes}")
    if likeliest := hint.details.get("likeliest"):
        secrets = table("Likeliest secrets", ">Probability")
        for each in likeliest:
            secrets.add_row(pegs(tuple(each["code"]), board), f"{each['probability']:.1%}")
        out.print(secrets)
    if wrong := hint.details.get("wrong"):
        chances = (f"row {number} {chance:.1%}" for number, chance in enumerate(wrong, 1))
        say("Chance of being wrong: " + ", ".join(chances))
    if (mean := hint.details.get("mean")) is not None:
        say(f"With best play, {mean:.3f} more guesses are needed on average.")
    if history.won and hint.guess == history.rows[-1].guess:
        say("The code is already broken: ", pegs(hint.guess, board))
    else:
        say("Next guess: ", pegs(hint.guess, board), f" ({hint.solver}, seed {hint.seed})")


def show_no_hint(history: History, error: Exception) -> None:
    _show_rows(history)
    if not isinstance(error, Contradiction):
        say(f"No code that fits was found in time: {error}.", style="yellow")
    elif str(error) == str(Contradiction()):
        say("No code fits these rows.", style="red")
        say("`codebreaker check` names the rows to recheck; `--solver bayes` plays on regardless.")
    else:
        say(f"Impossible: {error}.", style="red")


def show_solvers(entries: list[Listing]) -> None:
    for entry in entries:
        say(_heading(entry))
        defaults = (f"{key}={spell(each['default'])}" for key, each in entry.options.items())
        lines = fill(", ".join(defaults), min(out.width, 100) - 4, break_on_hyphens=False)
        say(indent(lines, "    "))
    say("\nChoose one as in `--solver ga:population=300,mutation=0.1`.")
    say("`codebreaker solvers NAME` explains its options.")


def show_options(entry: Listing) -> None:
    say(_heading(entry))
    options = table("Option", "Default", "Meaning")
    for key, each in entry.options.items():
        meaning = Text.assemble(each["help"], (f" ({each['accepts']})", "dim"))
        options.add_row(key, spell(each["default"]), meaning)
    out.print(options)


def _heading(entry: Listing) -> Text:
    return Text.assemble((entry.name, "bold cyan"), f": {entry.summary}")


def _show_rows(history: History) -> None:
    say(f"Board {history.board}")
    if history.rows:
        out.print(rows_table(history))
    for rule in history.rules:
        say(f"Rule: {rule}.")
