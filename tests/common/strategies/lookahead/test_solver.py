from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy.stats import chisquare

from common import Board, Contradiction, Entropy, History, InputError, Knuth, MostParts, play
from runs import solving
from tests.common.strategies.plain import LOOKAHEADS, any_history, plain, player, small_boards


def test_knuths_own_example():
    game = play(Knuth(), Board(4, 6), (3, 6, 3, 2))
    guesses = ["".join(map(str, guess)) for guess in game.history.guesses]
    assert guesses == ["1122", "1344", "3526", "1462", "3632"]
    assert game.scorings > 0 and game.evaluations == 0


def test_hints_match_brute_force_on_any_history():
    rng, met = np.random.default_rng(1), Counter()
    for board in small_boards(400):
        truth = plain(board)
        for kind in LOOKAHEADS:
            ties = "lowest" if rng.integers(3) else "random"
            solver = kind(guesses="any" if rng.integers(4) else "consistent", ties=ties)
            hint = player(solver, board)  # One player, whose histories do not follow each other.
            for rows in (1, 2, rng.integers(5), 1):
                history = any_history(board, rng, rows, lies=0.2)
                secrets = truth.left_by(history)
                if not len(secrets):
                    met["contradiction"] += 1
                    with pytest.raises(Contradiction):
                        hint(history)
                    continue
                best = truth.ties(solver, secrets)
                met["outsider" if best[0] not in secrets else "insider"] += 1
                allowed = best[:1] if ties == "lowest" else best
                assert hint(history) in [truth.codes[code] for code in allowed], (solver, history)
    assert min(met[case] for case in ("contradiction", "insider", "outsider")) > 50


@pytest.mark.parametrize(
    ("board", "most"),
    [
        (Board(6, 4), 1500),  # Sets past each size at which the search changes its method.
        (Board(5, 5, whites=False), 1500),
        (Board(6, 7, repeats=False), 1200),  # Multisets of many blocks of guesses.
        (Board(4, 9), 600),  # Many blocks of multisets.
        (Board(11, 2), 1200),
    ],
    ids=str,
)
def test_hints_match_brute_force_on_larger_boards(board, most):
    rng, truth, compared = np.random.default_rng(2), plain(board), 0
    while compared < 8:
        history = any_history(board, rng, rng.integers(1, 4))
        secrets = truth.left_by(history)
        if 2 < len(secrets) <= most:
            solver = LOOKAHEADS[compared % 4]()
            expected = truth.codes[truth.ties(solver, secrets)[0]]
            assert player(solver, board)(history) == expected, (solver, history)
            compared += 1


@pytest.mark.parametrize("kind", LOOKAHEADS)
def test_colours_that_a_byte_cannot_hold(kind):
    board = Board(2, 259)
    absent = [((colour, colour), 0, 0) for colour in range(2, 257)]
    history = History(board, (*absent, ((1, 1), 1, 0), ((1, 2), 1, 0)))
    # The secret is 1 and then 257, 258 or 259, which only a code that cannot be it tells apart.
    truth = plain(board)
    expected = truth.codes[truth.ties(kind(), truth.left_by(history))[0]]
    assert player(kind(), board)(history) == expected == (257, 258)


@pytest.mark.parametrize(
    ("solver", "board", "rows"),
    [
        (MostParts(ties="random"), Board(4, 6), []),  # The patterns 1123 and 1234 tie.
        (Knuth(ties="random"), Board(3, 4, whites=False), []),
        (Knuth(ties="random"), Board(3, 5), [((1, 1, 2), 0, 1)]),
        (Knuth(ties="random"), Board(3, 6), [((1, 1, 2), 2, 0)]),
    ],
)
def test_random_ties_are_uniform(solver, board, rows):
    truth, history = plain(board), History(board, tuple(rows))
    best = [truth.codes[code] for code in truth.ties(solver, truth.left_by(history))]
    hint = player(solver, board)
    drawn = Counter(hint(history) for _ in range(max(600, 15 * len(best))))
    assert len(best) > 2 and set(drawn) == set(best)
    assert chisquare(list(drawn.values())).pvalue > 0.001


def test_random_ties_follow_the_seed():
    def game(seed):
        return play(Knuth(ties="random"), Board(4, 6), (3, 6, 3, 2), seed=seed).history

    assert game(1) == game(1)
    assert len({game(seed) for seed in range(5)}) == 5


@pytest.mark.slow
def test_random_ties_give_the_published_mean():
    board = Board(4, 6)
    solver, truth = Knuth(opening="1123", guesses="consistent", ties="random"), plain(board)

    def total_after(guess, secrets):
        return len(secrets) + sum(expected(tuple(part)) for part in truth.parts(guess, secrets))

    @cache
    def expected(secrets):
        """The total of guesses, averaged over every way to break the ties."""
        if len(secrets) <= 2:
            return 2 * len(secrets) - 1
        secrets = np.array(secrets)
        return np.mean([total_after(guess, secrets) for guess in truth.ties(solver, secrets)])

    exact = total_after(truth.codes.index((1, 1, 2, 3)), np.arange(1296)) / 1296
    assert exact == pytest.approx(4.479, abs=0.002)

    games = [play(solver, board, code, seed=n).guesses for n, code in enumerate(truth.codes)]
    assert np.mean(games) == pytest.approx(exact, abs=3 * np.std(games) / 36)


def test_work_that_cannot_finish_is_refused_with_a_way_out():
    assert Entropy().why_not(Board(6, 9)) is None
    reason = Entropy().why_not(Board(7, 10))
    assert "5.9e12" in reason and "ga-tuned" in reason and "force=true" in reason
    assert Entropy(force=True).why_not(Board(7, 10)) is None
    assert Entropy().why_not(Board(7, 9)) and not Entropy(guesses="consistent").why_not(Board(7, 9))


def test_knuth_reaches_further_where_it_can_refute_guesses():
    assert Knuth().why_not(Board(7, 10)) is None
    for board in (Board(8, 8), Board(10, 10, repeats=False), Board(7, 10, whites=False)):
        assert "force=true" in Knuth().why_not(board)
        assert Knuth(force=True).why_not(board) is None


@pytest.mark.parametrize("board", [Board(8, 12), Board(2, 10_000), Board(10_000, 10_000)], ids=str)
def test_force_does_not_lift_the_limit_on_memory(board):
    reason = Knuth(force=True).why_not(board)
    assert "memory" in reason and "ga-tuned" in reason and "force" not in reason


def test_a_hint_is_judged_by_the_codes_that_fit(monkeypatch):
    monkeypatch.setattr("common.strategies.lookahead.workload.MAX_MOVE_SCORINGS", 10**4)
    early = History.parse("1122 1 0")
    with pytest.raises(InputError, match="force=true"):
        solving.hint(early, "knuth")
    assert solving.hint(early.add((1, 3, 4, 4), 0, 1), "knuth").guess == (3, 5, 2, 6)
