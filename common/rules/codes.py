"""Arrays of codes in plain NumPy, for work too small to be worth loading Numba."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from common.errors import InputError, quote
from common.limits import MAX_LISTED_PEGS
from common.rules.board import Board, about
from common.rules.history import History, Row
from common.rules.rule import Rule
from common.rules.scorer import Code

Codes = NDArray[np.int16]
"""One code a row, C-contiguous."""

UNKNOWN = -1


def to_array(codes: Iterable[Code], board: Board) -> Codes:
    return np.array(list(codes), dtype=np.int16).reshape(-1, board.pegs)


def to_code(pegs: Codes) -> Code:
    """One row of an array of codes, as a tuple."""
    return tuple(pegs.tolist())


def as_array(given: Any) -> NDArray[Any]:
    """Whatever a user's function gave, as an array whose shape and type can then be checked."""
    try:
        return np.asarray(given)
    except ValueError:  # Its rows differ in length.
        return np.fromiter(given, object)


def as_codes(given: ArrayLike, board: Board) -> Codes:
    """`given` as an array of codes, refused unless each has the board's pegs and colours."""
    codes = as_array(given)
    if codes.ndim != 2 or codes.shape[1] != board.pegs:
        raise InputError(
            f"codes must be an array of shape (count, {board.pegs}), a code to a row, "
            f"not of shape {codes.shape}"
        )
    if codes.dtype.kind in "iu":
        pegs = codes.ravel()  # On so few, finding the place is quicker than `min` and `max`.
        if not len(pegs) or 1 <= pegs[pegs.argmin()] <= pegs[pegs.argmax()] <= board.colours:
            return np.ascontiguousarray(codes, dtype=np.int16)
    wrong = codes[~np.isin(codes, np.arange(1, board.colours + 1))].tolist()
    if wrong:
        raise InputError(f"{quote(wrong[0])} is not among the colours 1-{board.colours}")
    return np.ascontiguousarray(codes, dtype=np.int16)


def colour_counts(codes: Codes, board: Board) -> NDArray[np.int16]:
    """`counts[code, colour]`: how often the code has the colour. Column 0 is empty."""
    width = board.colours + 1
    places = codes + width * np.arange(len(codes))[:, None]
    counts = np.bincount(places.ravel(), minlength=width * len(codes))
    return counts.astype(np.int16).reshape(-1, width)


def keys(codes: Codes) -> list[bytes]:
    """Each code as a value that can be hashed."""
    found: list[bytes] = codes.view(f"V{2 * codes.shape[1]}").ravel().tolist()
    return found


def unplayed(codes: Codes, played: Codes) -> NDArray[np.bool_]:
    """Which of `codes` have not been played, or all of them if every one has.

    A guess whose counts are not known may still fit, or seem to split the codes that do.
    """
    new: NDArray[np.bool_] = np.ones(len(codes), dtype=np.bool_)
    if not (old := set(keys(played))).isdisjoint(found := keys(codes)):
        new[:] = [key not in old for key in found]
    return new if new.any() else ~new


def diversity(codes: Codes) -> float:
    """The chance that two different members of `codes` differ at a peg."""
    count, pegs = codes.shape
    _, alike = np.unique(codes.astype(np.int64) * pegs + np.arange(pegs), return_counts=True)
    return 1 - float(alike @ (alike - 1)) / (pegs * count * (count - 1)) if count > 1 else 0.0


def why_not_listable(board: Board) -> str | None:
    """Why the codes of `board` cannot all be held in memory, or None if they can."""
    if board.size * board.pegs <= MAX_LISTED_PEGS:
        return None
    return f"{board} has {about(board.size)} codes, too many to list"


def all_codes(board: Board) -> Codes:
    """Every possible secret, lowest first."""
    if reason := why_not_listable(board):
        raise InputError(reason)
    colours = np.arange(1, board.colours + 1, dtype=np.int16)
    codes = np.zeros((1, 0), dtype=np.int16)
    for _ in range(board.pegs):
        last = np.tile(colours, len(codes))[:, None]
        codes = np.hstack([np.repeat(codes, board.colours, axis=0), last])
        if not board.repeats:
            codes = codes[(codes[:, :-1] != last).all(axis=1)]
    return codes


def random_codes(board: Board, count: int, rng: np.random.Generator) -> Codes:
    """`count` secrets drawn uniformly, with replacement."""
    if board.repeats:
        return rng.integers(1, board.colours + 1, (count, board.pegs), dtype=np.int16)
    codes = np.empty((count, board.pegs), dtype=np.int16)
    for code in codes:
        code[:] = rng.choice(board.colours, board.pegs, replace=False) + 1
    return codes


def score_codes(codes: Codes, guess: Code) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """The black and the white counts of `guess` against each of `codes`."""
    pegs = np.ascontiguousarray(codes.T)  # NumPy sums fastest across whole rows.
    black = (pegs == np.array(guess, dtype=np.int16)[:, None]).sum(axis=0, dtype=np.int16)
    shared = np.zeros(len(codes), dtype=np.int16)
    for colour in set(guess):
        shared += np.minimum((pegs == colour).sum(axis=0, dtype=np.int16), guess.count(colour))
    return black, shared - black


def fits_row(codes: Codes, row: Row) -> NDArray[np.bool_]:
    """For each of `codes`, whether it would have given the feedback in `row`."""
    fits = np.ones(len(codes), dtype=np.bool_)
    for given, scored in zip((row.black, row.white), score_codes(codes, row.guess), strict=True):
        if given is not None:
            fits &= scored == given
    return fits


def rule_weights(rule: Rule, board: Board) -> NDArray[np.int64]:
    """`weights[colour - 1]`: what a peg of that colour adds to the sum that `rule` bounds."""
    weights = np.zeros(board.colours, dtype=np.int64)
    colours, values = np.array(rule.weights, dtype=np.int64).reshape(-1, 2).T
    weights[colours - 1] = values
    return weights


def rule_errors(codes: Codes, history: History) -> NDArray[np.int64]:
    """For each of `codes`, by how much it misses the bounds of the rules. At 0 it keeps them."""
    errors = np.zeros(len(codes), dtype=np.int64)
    for rule in history.rules:
        pegs = codes if rule.peg is None else codes[:, rule.peg - 1, None]
        totals = rule_weights(rule, history.board)[pegs - 1].sum(axis=1)
        errors += abs(totals - totals.clip(rule.least, rule.most)).clip(max=2**31)
    return errors


def consistent_codes(history: History, among: Codes | None = None) -> Codes:
    """The codes that fit the rows and rules, in order, from `among` or else from the board."""
    codes = all_codes(history.board) if among is None else among
    for row in history.rows:
        if len(codes):
            codes = codes[fits_row(codes, row)]
    return codes[rule_errors(codes, history) == 0] if history.rules else codes


def given_counts(history: History) -> NDArray[np.int32]:
    """Each row's black and white counts, with `UNKNOWN` for one that is not given."""
    counts = [UNKNOWN if count is None else count for row in history.rows for count in row[1:]]
    return np.array(counts, dtype=np.int32).reshape(-1, 2)
