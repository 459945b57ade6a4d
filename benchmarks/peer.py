"""`tree` against built C++ programs, in turns: whole commands, one thread each, a warm cache."""

import argparse
import json
import re
import shutil
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from timing import timed, tree_command

from common import Board

MMSTRAT_NAMES = {
    "knuth": "minmax",
    "most-parts": "parts",
    "entropy": "entropy",
    "expected-size": "minavg",
    "optimal": "optimal",
}
WORK = ["knuth@5x8", "knuth@6x7", "most-parts@6x7", "entropy@6x7", "optimal@4x7"]


class PeerRun(NamedTuple):
    peer: str
    solver: str
    board: Board
    total: int
    cpu: float


def mmstrat(program: str, solver: str, board: Board) -> PeerRun:
    rules = f"p{board.pegs}c{board.colours}r"
    run = timed([program, "-r", rules, "-s", MMSTRAT_NAMES[solver], "-q", "-S"])
    return PeerRun("mmstrat", solver, board, int(run.output.split(":")[0]), run.cpu)


def mikemag(program: str) -> PeerRun:
    """Its board and strategy are fixed when it is built. It reads and writes files beside it."""
    path = Path(program).resolve()
    with chdir(path.parent):
        run = timed([str(path)])
        results = re.findall(r"Will write stats to: (.*)", run.output)[0]
        (game,) = (row["run"] for row in json.loads(Path(results).read_text()) if "run" in row)
    solver = game["Strategy"].lower().replace(" ", "-")
    board = Board(game["Pin Count"], game["Color Count"])
    return PeerRun("mikemag", solver, board, game["Total Turns"], run.cpu)


def compare(run_peer: Callable[[], PeerRun], rounds: int) -> list[str]:
    """A row of the table. Three of our runs follow each of the peer's."""
    ours, theirs = [], []
    for _ in range(rounds):
        theirs.append(peer := run_peer())
        timed(tree_command(peer.solver, "2x3"))  # Fills the compile cache.
        ours += [timed(tree_command(peer.solver, peer.board.name)) for _ in range(3)]
    our_cpu, peer_cpu = (median(run.cpu for run in runs) for runs in (ours, theirs))
    totals = f"{json.loads(ours[0].output)['total']:,}", f"{peer.total:,}"
    times = f"{our_cpu:.2f}", f"{peer_cpu:.1f}", f"{peer_cpu / our_cpu:.1f}"
    return [f"`{peer.solver}`, {peer.board}", peer.peer, *totals, *times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mmstrat", metavar="PATH", help="the program, which does each --work")
    parser.add_argument("--work", nargs="+", default=WORK, help=f"default: {' '.join(WORK)}")
    parser.add_argument(
        "--mikemag", metavar="PATH", nargs="+", default=[], help="builds that play one board each"
    )
    parser.add_argument("--rounds", type=int, default=1, help="runs of the peer for each row")
    flags = parser.parse_args()
    if not (programs := [*filter(None, [flags.mmstrat]), *flags.mikemag]):
        parser.error("give --mmstrat, --mikemag or both")
    for program in programs:
        if not shutil.which(program):
            parser.error(f"{program} is not a program")
    if flags.rounds < 1:
        parser.error("--rounds must be at least 1")
    work = [each.partition("@") for each in flags.work] if flags.mmstrat else []
    if any(solver not in MMSTRAT_NAMES or not size for solver, _, size in work):
        parser.error(f"work is written SOLVER@BOARD, with one of {', '.join(MMSTRAT_NAMES)}")

    peers = [partial(mikemag, program) for program in flags.mikemag]
    peers += [partial(mmstrat, flags.mmstrat, name, Board.parse(size)) for name, _, size in work]
    print("| Work | Peer | Our total | Peer's total | Our CPU s | Peer's CPU s | Times as fast |")
    print("|---|---|--:|--:|--:|--:|--:|")
    for peer in peers:
        print("|", " | ".join(compare(peer, flags.rounds)), "|", flush=True)


if __name__ == "__main__":
    main()
