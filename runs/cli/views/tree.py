"""A strategy's totals and histogram."""

from fractions import Fraction
from typing import TYPE_CHECKING

from rich.text import Text

from common import Board, Tree, lower_bound
from runs.cli.output import out, pegs, say, table

if TYPE_CHECKING:
    from common import Verification
    from runs import Proof

_BAR = 40


def show_tree(
    solver: str,
    tree: Tree,
    weighted_mean: Fraction | None,
    proof: "Proof | None",
    opening_given: bool,
) -> None:
    improved = ", improved" if tree.total < (tree.total_before or 0) else ""
    seed = "" if tree.seed is None else f", seed {tree.seed}"
    say(f"{solver} on {tree.board}{seed}{improved}, opening ", pegs(tree.opening, tree.board))
    say()
    histogram = tree.histogram
    tallest, block = max(histogram.values()), "#" if out.options.ascii_only else "█"
    rows = table(">Guesses", ">Secrets", "")
    for guesses, secrets in histogram.items():
        bar = Text(block * round(_BAR * secrets / tallest), style="cyan")
        rows.add_row(str(guesses), str(secrets), bar)
    out.print(rows)
    say()
    say(_totals(tree))
    if tree.guesses == "consistent":
        say("It is held to consistent guesses.")
    if tree.max_guesses:
        say(f"It is held to a worst case of {tree.max_guesses}.")
    if tree.total_before is not None:
        say(f"The solver's own tree has a total of {tree.total_before}.")
    among = " with this opening" if opening_given else ""
    if proof is None:
        say(f"No strategy has a mean below {lower_bound(tree.board):.4f}, a loose bound.")
    elif proof.proved:
        weighted = " for these weights" if proof.lower_bound is None else ""
        say(f"It is proved to be optimal{among}{weighted}.")
    else:
        say(f"Not yet proved: the optimum{among} is between {proof.lower_bound} and {tree.total}.")
    say(f"Took {tree.seconds:.2f} s in all.")
    if weighted_mean:
        say(f"Those count every secret once. The weighted mean is {float(weighted_mean):.4f}.")


def show_verification(found: "Verification", board: Board) -> None:
    if found.verified:
        say(f"Verified: the tree breaks every secret of {board}.", style="green")
    else:
        by = Text(" by the secret ") + pegs(found.secret, board) if found.secret else ""
        say("Refuted", by, f": {found.reason}.")
    if found.total is not None:
        say(_totals(found))


def _totals(of: "Tree | Verification") -> str:
    return f"Total {of.total} over {of.secrets} secrets: mean {of.mean:.4f}, worst {of.worst}."
