"""Whether a search can finish, judged from the board and the number of codes that fit.

The estimates are curves fitted to measured searches. They give the order of magnitude near the
limit, and err on the low side far beyond it.
"""

import math

from common.limits import MAX_OPTIMAL_CODES, MAX_OPTIMAL_SECONDS, MAX_OPTIMAL_TABLE
from common.rules.board import Board, about
from common.rules.codes import consistent_codes
from common.rules.history import History
from common.search.listing.multisets import count_multisets
from common.strategies.lookahead.solver import Entropy
from common.strategies.lookahead.workload import SHRINKAGE

_LIMIT = math.log10(MAX_OPTIMAL_SECONDS)
_UNITS = {"years": 365 * 86400, "days": 86400, "hours": 3600, "minutes": 60}
_NO_REPEATS = (
    "the search tries no guess that repeats a colour, so it cannot find the optimum with "
    "guess-repeats; drop that rule, or keep to consistent guesses"
)


def why_too_hard(history: History, consistent: bool, symmetric: bool, force: bool) -> str | None:
    """Why not to seek the optimum among the codes that fit `history`."""
    board = history.board
    if board.guess_repeats and not consistent:
        return _NO_REPEATS
    digits = _log_seconds(board, consistent)
    if not symmetric and not history.rows:
        digits += math.log10(board.size) - 1  # Every opening is tried, not one of each pattern.
    work = _work("the optimum", board, digits)
    tables = 0 if history.rows else family_count(board) ** 2
    if board.size > MAX_OPTIMAL_CODES or tables > MAX_OPTIMAL_TABLE:
        return f"{work}, and does not fit in memory; use {_instead(board)}"
    if force or digits <= _LIMIT:
        return None
    if history.rows:
        secrets = len(consistent_codes(history))
        if (digits := _late(digits, board, secrets)) <= _LIMIT:
            return None
        work = (
            f"{about(secrets)} codes fit, and the optimum among them "
            f"would take about {_duration(digits)}"
        )
    return f"{work}; use {_instead(board)}, or add force=true"


def why_no_value(board: Board, consistent: bool, force: bool) -> str | None:
    """Why not to seek the value, which takes some tens of weighted searches."""
    if board.guess_repeats and not consistent:
        return _NO_REPEATS
    digits = _log_seconds(board, consistent) + 1.5
    work = _work("the value", board, digits)
    instead = f"compare can measure {_instead(board)} there"
    if board.size > MAX_OPTIMAL_CODES or family_count(board) ** 2 > MAX_OPTIMAL_TABLE:
        return f"{work}, and does not fit in memory; {instead}"
    if digits > _LIMIT and not force:
        return f"{work}; {instead}, or add --force"
    return None


def seconds_for(board: Board, consistent: bool) -> float:
    """The time of the optimum of a whole board, up to a ceiling of centuries."""
    return float(10 ** min(10, _log_seconds(board, consistent)))


def family_count(board: Board) -> int:
    """The multisets of colours that white pegs can tell apart."""
    return count_multisets(board) if board.whites else 1


def _log_seconds(board: Board, consistent: bool) -> float:
    """The time of one search, as a power of ten."""
    size = math.log10(board.size)
    # With two colours, or with every colour used once, the white pegs add little or nothing.
    if board.pegs == 1 or board.size == 1:
        digits = 3 * (size - 3)
    elif not board.whites or (board.pegs == board.colours and not board.repeats):
        choices_a_peg = 10 ** (size / board.pegs)
        digits = 0.7 * (board.pegs * (choices_a_peg + 0.5) - 20)
    elif board.colours == 2:
        digits = 4.3 * (size - math.log10(650))
    else:
        # Past 5x7, the parts of a second guess outgrow what three guesses can tell apart.
        digits = 4.3 * (size - math.log10(4300)) + 4 * max(0, size - math.log10(17_000))
    return digits - consistent


def _late(digits: float, board: Board, secrets: int) -> float:
    """The time for `secrets` codes, as a power of ten, if the whole board takes `digits`.

    It is a power law from ten codes, in 0.01 s, to the largest part that an opening leaves.
    """
    share = math.log(max(secrets, 10) / 10) / math.log(board.size / SHRINKAGE / 10)
    return -2 + (digits + 2) * min(share, 1)


def _work(goal: str, board: Board, digits: float) -> str:
    secrets = about(board.size)
    return f"{goal} of {board}, with {secrets} secrets, would take about {_duration(digits)}"


def _duration(digits: float) -> str:
    if (in_years := digits - math.log10(_UNITS["years"])) > 3:
        return f"1e{in_years:.0f} years"
    unit = next((unit for unit in _UNITS if 10**digits >= 2 * _UNITS[unit]), "minutes")
    return f"{float(f'{10**digits / _UNITS[unit]:.1g}'):.0f} {unit}"


def _instead(board: Board) -> str:
    return "ga-tuned" if Entropy().why_not(board) else "entropy"
