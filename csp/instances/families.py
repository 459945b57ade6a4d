"""Random satisfiability instances. Families that share a board and a seed share their secret."""

from collections.abc import Callable

import numpy as np

from common import Board, Code, History, InputError, OutOfTime, Row, Solver, play
from common.deadline import require_time_limit
from common.errors import require_count, unknown
from common.limits import DEFAULT_TIME_LIMIT, MAX_INSTANCE_PEGS, MAX_ROWS, MAX_SEED
from common.rules.board import as_board
from common.rules.codes import random_codes, to_code
from common.seeds import derive_seed

FAMILIES = {
    "planted": "random guesses, truly scored against a random secret",
    "misscored": "planted, but one row has a key peg too few or too many",
    "swapped": "planted, but one row has a white key peg given as black",
    "consistent": "a game in which every guess fits the rows before it",
    "random": "random guesses, each scored against a random secret of its own",
}
"""The random families that `generate` makes, each with what its rows are."""
PLANTED = ("planted", "consistent")
"""The families that the planted secret always fits."""

_LISTED_CODES = 2**20  # Up to here a consistent guess is drawn uniformly, from a list.


def generate(
    family: str, board: Board | str, rows: int, seed: int, *, time_limit: float = DEFAULT_TIME_LIMIT
) -> History:
    """An instance of one of the `FAMILIES`.

    `planted` and `consistent` are satisfiable. `misscored` and `swapped` rule out the planted
    secret, but another code may fit, and `random` plants none. `consistent` stops short of `rows`
    where the next guess would be the secret; it alone needs a search, which raises `OutOfTime`
    after `time_limit` seconds.
    """
    board = as_board(board)
    require_instance(family, board, rows)
    require_time_limit(time_limit)
    secret = planted_secret(board, seed)
    if family == "consistent":
        return _consistent(board, secret, rows, seed, time_limit)
    guesses = map(to_code, random_codes(board, rows, _stream("guesses", seed)))
    secrets = [secret] * rows
    if family == "random":
        secrets = list(map(to_code, random_codes(board, rows, _stream("secrets", seed))))
    scored = [Row(g, *board.score(s, g)) for g, s in zip(guesses, secrets, strict=True)]
    if slip := _SLIPS.get(family):
        order = _stream("slip", seed).permutation(rows).tolist()
        # A swap needs a white peg, so it goes to a row that has one if any does.
        wrong = next((at for at in order if family != "swapped" or scored[at].white), order[0])
        scored[wrong] = slip(scored[wrong])
    return History(board, tuple(scored))


def planted_secret(board: Board, seed: int) -> Code:
    """The secret against which `generate` scores its rows."""
    require_count("the seed", seed, MAX_SEED, least=0)
    return to_code(random_codes(board, 1, _stream("secret", seed))[0])


def require_instance(family: str, board: Board, rows: int) -> None:
    """Refuse a request that `generate` would refuse, without doing the work."""
    if family not in FAMILIES:
        raise unknown("family", family, FAMILIES)
    require_count(f"the rows of a {family} instance", rows, MAX_ROWS, least=int(family in _SLIPS))
    require_instance_size(board.pegs, rows)


def require_instance_size(pegs: int, rows: int) -> None:
    if pegs * rows > MAX_INSTANCE_PEGS:
        raise InputError(
            f"the instance would have {rows:,} rows of {pegs:,} pegs, "
            f"past the limit of {MAX_INSTANCE_PEGS:,} pegs in all"
        )


def _stream(purpose: str, seed: int) -> np.random.Generator:
    # Not `default_rng(seed)`: a search given the same seed would start at the secret.
    return np.random.default_rng(derive_seed("instance", purpose, int(seed)))


def _miscount(row: Row) -> Row:
    """One white too few, or too many if there is none. Where neither can be, one black."""
    guess, black, white = row
    assert black is not None
    if white is None or black == len(guess):
        return Row(guess, abs(black - 1), white)
    return Row(guess, black, abs(white - 1))


def _swap(row: Row) -> Row:
    """A white given as black, else a black as white. With no white to see, a black too many."""
    guess, black, white = row
    assert black is not None
    if white:
        return Row(guess, black + 1, white - 1)
    if black and white is not None:
        return Row(guess, black - 1, 1)
    return Row(guess, black + 1 if black < len(guess) else black - 1, white)


_SLIPS: dict[str, Callable[[Row], Row]] = {"misscored": _miscount, "swapped": _swap}


def _consistent(board: Board, secret: Code, rows: int, seed: int, time_limit: float) -> History:
    if rows == 0:
        return History(board)
    seed = derive_seed("instance", "game", int(seed))
    game = play(_guesser(board), board, secret, seed=seed, time_limit=time_limit, max_guesses=rows)
    if game.status == "timeout":
        raise OutOfTime(f"only {game.guesses} of {rows} consistent guesses were found")
    if game.status == "error":
        raise RuntimeError(game.reason)
    # The winning row would give the answer away.
    return History(board, game.history.rows[:-1]) if game.history.won else game.history


def _guesser(board: Board) -> Solver:
    if board.size <= _LISTED_CODES:
        from common import Random

        return Random()
    from csp import CpSat

    # Pacing would make the instance an easy one, and the guesses of a split game do not fit.
    return CpSat(pacing=False, split="never")
