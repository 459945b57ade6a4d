"""What the comparisons with brute force cannot see: rounding, stopping and other processors."""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import numba
import numpy as np
import pytest

from common import Board, Deadline, Entropy, History, Knuth, OutOfTime, tree
from common.compiled.vectors import load, store
from common.rules.codes import all_codes, consistent_codes, to_code
from common.scoring.batch import feedback_table, part_sizes
from common.strategies.lookahead.costs import estimate
from common.strategies.lookahead.criterion import criterion_for
from common.strategies.lookahead.scratch import MOST_SCREENED
from common.strategies.lookahead.workers import search
from tests.common.strategies.plain import LOOKAHEADS, player
from tests.processes import ROOT, start


def test_screening_never_prices_a_part_too_high():
    @numba.njit
    def estimate_all(criterion, sizes, prices):
        for row in range(len(sizes)):
            store(prices, row, 0, estimate(criterion, load(sizes, row, 0)))

    sizes, prices = np.arange(256, dtype=np.uint8).reshape(4, 64), np.empty((4, 64), np.float32)
    for measure in ("expected-size", "most-parts", "entropy"):
        criterion = criterion_for(Board(), measure, 255)
        estimate_all(criterion, sizes, prices)
        slack = criterion.prices[:256] - prices.ravel()
        rounded = (criterion.prices[:256] % 1 > 0).nonzero()
        assert not np.delete(slack, rounded).any()
        # A screened sum is below 2**13, where float32 rounds by at most 2**-12 twice over.
        assert (slack[rounded] > 2**-11).all() and (slack <= 0.003 * sizes.ravel()).all()


@pytest.mark.parametrize(
    "board",
    [Board(5, 7), Board(7, 4), Board(9, 3), Board(5, 9, False), Board(6, 4, True, False)],
    ids=str,
)
def test_no_best_guess_is_refuted_on_a_large_set(board):
    rng, codes, tried = np.random.default_rng(6), all_codes(board), 0
    while tried < 3:
        secret, guess = map(to_code, rng.choice(codes, 2))
        history = History(board).add(guess, *board.score(secret, guess))
        if len(secrets := consistent_codes(history)) <= MOST_SCREENED:
            continue
        tried += 1
        tables = (
            feedback_table(guesses, secrets, board.colours, board.whites)
            for guesses in np.array_split(codes, 16)
        )
        largest = np.concatenate([part_sizes(table, 100).max(axis=1) for table in tables])
        best = codes[largest == largest.min()]
        best = insiders if len(insiders := consistent_codes(history, best)) else best
        assert player(Knuth(), board)(history) == to_code(best[0])
        assert list(player(Knuth(ties="random"), board)(history)) in best.tolist()


@pytest.mark.parametrize("kind", LOOKAHEADS)
def test_threads_give_the_same_tree(kind):
    alone, shared = (tree(kind(), Board(5, 6), jobs=jobs) for jobs in (1, 2))
    assert list(alone.turns()) == list(shared.turns())


def test_the_deadline_stops_a_running_kernel():
    # A row that says nothing ends the symmetry, and leaves minutes of work in one call.
    board, solver = Board(7, 7, whites=False), Knuth(ties="random")
    history = History(board, (((1, 2, 3, 4, 5, 6, 7), None, None),))
    solver.warm_up()
    player(solver, board)(History(board))  # Lists the codes, outside the deadline.
    move, started = solver.start(board, np.random.default_rng(0)), time.process_time()
    with pytest.raises(OutOfTime):
        move(history, Deadline(0.5))
    assert time.process_time() - started < 10  # CPU time, which no load on the machine adds to.


def test_warming_up_compiles_the_only_kernel_that_any_board_needs():
    Knuth().warm_up()
    for board in (Board(1, 1), Board(1, 300), Board(3, 1), Board(3, 3, False, False), Board(2, 2)):
        tree(Knuth(), board, jobs=1)
        player(Knuth(), board)(History(board, (((1,) * board.pegs, None, None),)))
    assert len(search.versions) == 1


def test_a_tree_needs_no_numba_once_its_kernel_is_compiled():
    Knuth().warm_up()
    program = "import sys, common as c; print(c.tree(c.Knuth(), c.Board()).total, *sys.modules)"
    total, *modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert total == "5801" and "numba" not in modules


def test_the_kernel_uses_only_code_from_the_folders_that_its_cache_watches():
    folder = ROOT / "common/strategies/lookahead"
    compiled = [text for text in map(Path.read_text, folder.glob("*.py")) if "\n@inner" in text]
    imports = {line for text in compiled for line in re.findall(r"(?m)^.*import .*", text)}
    watched = "from common.compiled.", "from common.strategies.lookahead."
    outside = {line for line in imports if "common" in line and not line.startswith(watched)}
    assert outside == {"from common.rules.codes import Codes"}  # An annotation.


@pytest.mark.slow
def test_a_processor_without_wide_vectors_gets_the_same_totals():
    environment = os.environ | {"NUMBA_CPU_NAME": "generic"}
    for solver, kind in (("knuth", Knuth), ("entropy", Entropy)):
        arguments = "tree", "--board", "5x8", "--solver", f"{solver}:opening=11223", "--json"
        out, _ = start(*arguments, "--jobs", 1, env=environment).communicate()
        assert json.loads(out)["total"] == tree(kind(opening="11223"), Board(5, 8), jobs=1).total
