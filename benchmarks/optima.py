"""Prove the optima of boards, verify their trees, and give the CPU time without start-up."""

import argparse
import tempfile
import time
from pathlib import Path

from common import Board, export_tree, read_tree, verify_tree
from runs import load_results, parse_solver, prove


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="+", metavar="PxC")
    parser.add_argument("--solver", default="optimal")
    parser.add_argument("--no-repeats", action="store_true")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--time-limit", type=float)
    arguments = parser.parse_args()
    solver = parse_solver(arguments.solver)
    how = {name: getattr(arguments, name) for name in ("seed", "jobs", "time_limit")}
    prove("2x3", seed=1, jobs=1)  # Loads the kernels.

    print("| Board | Total | Worst | Lower bound | CPU s |")
    print("|---|--:|--:|--:|--:|")
    for name in arguments.boards:
        board = Board.parse(name, repeats=not arguments.no_repeats)
        with tempfile.TemporaryDirectory() as folder:
            started = time.process_time()
            proof = prove(board, solver, out=folder, **how)
            seconds = time.process_time() - started
            seconds += sum(task["seconds"] for task in load_results(folder).records())
            export_tree(proof.tree, file := Path(folder, "tree.json"))
            found = verify_tree(read_tree(file))
        assert found.verified, found.reason
        cells = board, found.total, found.worst, proof.lower_bound, f"{seconds:.1f}"
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
