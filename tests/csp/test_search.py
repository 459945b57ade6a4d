"""The staged search and its tabu search."""

import time
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.sparse import csr_array

from common import Board, Deadline, History, OutOfTime, Row
from csp import check, generate, planted_secret
from csp.model.domains import open_cells, tally
from csp.solve.engine import GAVE_UP, REFUTED, Engine
from csp.solve.schedule import FIRST_BUDGET
from csp.solve.staged import StagedSearch
from csp.solve.tabu.counts import search_counts
from csp.solve.tabu.order import search_order
from csp.solve.tabu.system import fit_odds
from tests.csp.brute import fitting, histories

WORK = 2 * 10**9


@settings(max_examples=40)
@given(history=histories(secrets=2))
def test_later_rounds_find_every_code_once(history):
    """So small a first budget leaves the work to the methods that hard histories need."""
    expected, found = fitting(history), []
    with patch("csp.solve.staged.FIRST_BUDGET", 1e-4):
        search = StagedSearch(history, Engine(Deadline(), np.random.default_rng(0)))
        while len(found) < 8 and (outcome := search.find(found)) is not REFUTED:
            found.append(outcome.value)
    assert len(set(found)) == min(8, len(expected))
    assert set(found) <= set(expected)


def test_giving_up_is_not_refuting():
    def outcome(history):
        return StagedSearch(history, Engine(Deadline(), np.random.default_rng(0))).find(
            patience=0.03
        )

    assert outcome(generate("planted", Board(100, 100), 50, seed=1)) is GAVE_UP
    assert outcome(History(Board(), (Row((1, 2, 3, 4), 3, 1),))) is REFUTED


@pytest.mark.parametrize("seed", range(6))
def test_counts_that_have_no_order_prove_nothing(seed):
    # Any two colours of the four suit the total. Only 3 and 4 can both be black.
    history = History(Board(4, 9), (Row((1, 2, 3, 4), 2, 0), Row((1, 2, 5, 5), 0, None)))
    assert check(history, backend="cpsat", seed=seed).code[2:] == (3, 4)


def test_the_only_counts_may_have_no_order():
    history = generate("swapped", Board(12, 12), 40, seed=1)
    with patch("csp.solve.staged.FIRST_BUDGET", 1e-4):
        assert check(history).verdict == "unsatisfiable"
    assert check(history, encoding="unary").verdict == "unsatisfiable"


@pytest.mark.parametrize(
    ("board", "rows"),
    [
        (Board(24, 24), 14),
        (Board(300, 10), 12),
        (Board(20, 30, repeats=False), 8),
        (Board(1, 1), 1),
    ],
)
def test_tabu_search_finds_counts(board, rows):
    history = generate("planted", board, rows, seed=3)
    counts = search_counts(history, WORK, np.random.default_rng(0), Deadline())
    code = tuple(np.repeat(np.arange(board.colours) + 1, counts).tolist())
    assert board.as_code(code)
    assert all(sum(board.score(code, guess)) == b + w for guess, b, w in history.rows)


@pytest.mark.parametrize(
    ("board", "rows"),
    [
        (Board(24, 24), 50),
        (Board(100, 6), 15),
        (Board(300, 50), 5),
        (Board(16, 10, whites=False), 22),
    ],
    ids=["one fits", "many fit", "in parts", "black only"],
)
def test_tabu_search_finds_an_order(board, rows):
    history = generate("planted", board, rows, seed=3)
    counts = tally(planted_secret(board, 3), board.colours) if board.whites else None
    rng = np.random.default_rng(0)
    assert history.fits(search_order(history, open_cells(history), counts, WORK, rng, Deadline()))


def test_tabu_search_gives_up_and_minds_the_deadline():
    history = History(Board(4, 6), (Row((1, 2, 3, 4), 1, 1), Row((1, 2, 3, 4), 1, 2)))
    rng = np.random.default_rng(0)
    assert search_counts(history, 10**5, rng, Deadline()) is None
    with pytest.raises(OutOfTime):
        search_counts(history, 10**18, rng, Deadline(0.05))


def test_the_odds_meet_the_equations_on_average():
    # Four coins, of which three show heads.
    effects, owners = csr_array(np.tile([[0.0], [1.0]], (4, 1))), np.repeat(np.arange(4), 2)
    odds = fit_odds(effects, owners, np.zeros(8), np.array([3]), Deadline())
    assert odds.chances == pytest.approx([0.25, 0.75] * 4, abs=0.01)
    assert odds.covariance.item() == pytest.approx(0.75, abs=0.02)


def test_the_witness_follows_from_the_seed_whatever_the_jobs():
    history = generate("planted", Board(60, 10), 16, seed=1)
    one, two, other = (check(history, seed=s, jobs=j).code for s, j in ((1, 1), (1, 2), (2, 1)))
    assert one == two != other


@pytest.mark.parametrize("jobs", [2, 5])
def test_a_race_is_won_by_the_earliest_round_and_not_by_the_clock(jobs, monkeypatch):
    history, attempt, codes = (
        generate("planted", Board(60, 10), 12, seed=1),
        StagedSearch.attempt,
        set(),
    )
    for late in (2, 4):

        def attempt_late(search, known, budget, late=late):
            if budget == late * FIRST_BUDGET:
                time.sleep(0.5)
            return GAVE_UP if budget == FIRST_BUDGET else attempt(search, known, budget)

        monkeypatch.setattr(StagedSearch, "attempt", attempt_late)
        codes.add(check(history, jobs=jobs, seed=3, time_limit=600).code)
    assert len(codes) == 1 and history.fits(*codes)


def test_a_fork_refutes_with_cpsat_before_it_spends_a_round_on_tabu_search():
    rows = Row((1, 2, 3, 4), 2, 2), Row((1, 2, 3, 4), 1, 3)
    engine = Engine(Deadline(60), np.random.default_rng(0))
    lead = StagedSearch(History(Board(4, 4), rows), engine)
    # Tabu search proves nothing, so it would use all of this budget.
    assert lead.fork(engine, seed=1).attempt([], budget=1000) is REFUTED


@settings(max_examples=5)
@given(history=histories(secrets=2))
def test_a_race_gives_the_verdict_of_brute_force(history):
    attempt = StagedSearch.attempt

    def race_at_once(search, known, budget):
        return GAVE_UP if budget == FIRST_BUDGET else attempt(search, known, budget)

    with patch.object(StagedSearch, "attempt", race_at_once):
        answer = check(history, backend="cpsat", jobs=3, unique=True)
    codes = fitting(history)
    assert answer.code in (codes or [None])
    assert answer.unique == (len(codes) == 1 if codes else None)


def test_tabu_search_keeps_to_rules_on_the_counts():
    history = generate("planted", Board(24, 24), 6, seed=3)
    history = history.with_rules("sum is 290", "no 3", "at least 2 of 5", "at most 1 of 9")
    counts = search_counts(history, WORK, np.random.default_rng(0), Deadline())
    assert not history.broken_rules(tuple(np.repeat(np.arange(24) + 1, counts).tolist()))
