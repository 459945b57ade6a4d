"""A round of a proof: a claim on every part, which together lift every opening to a goal."""

import math
from functools import cache
from importlib.resources import files

import msgspec

from common import Code
from common.limits import MAX_OPTIMAL_SECONDS
from common.seeds import derive_seed
from runs.kinds.proofs.ledger import Claim, Ledger, Part, as_stored
from runs.records import Record

_TASK_SECONDS = 5
_MOST_SHARES = 1000
_STEEPNESS = 6  # Proving half of a part's gap takes about a thousandth of the time of all of it.


def schedule(seconds: float) -> list[tuple[int, tuple[float, ...]]]:
    """Efforts for the first trees, each with the rounds that follow it.

    A round is given by how much it leaves of the gap between the counting bound and the best tree.
    A proof that may never end climbs in small steps, and begins before the trees are at their best.
    """
    if seconds > MAX_OPTIMAL_SECONDS:
        return [(0, (0.6, 0.45, 0.35, 0.29, 0.24, 0.2)), (3, (0.11, 0.07, 0.04, 0))]
    return [(max(1, round(math.log10(max(1, seconds)))), (0.5, 0))]


def round_for(ledger: Ledger, goal: float, seconds: float) -> Record:
    """What study.json holds of the round. `seconds` is the estimate for the whole proof."""
    is_last = goal == ledger.upper_bound
    claims = []
    for opening in ledger.openings:
        reach = _reach(ledger, opening, goal)
        for part in ledger.openings[opening]:
            floor, known = ledger.floors[part], ledger.known[part]
            target = floor + math.ceil(reach * (known - floor)) if reach else floor
            work = seconds * _share_of_work(ledger, part) * 10 ** (_STEEPNESS * (reach - 1))
            shares = min(_MOST_SHARES, 1 + int(work / _TASK_SECONDS))
            needed = target > floor or (is_last and opening == ledger.best_opening)
            costs = as_stored(floor), as_stored(known), as_stored(target)
            claims.append(Claim(part, *costs, shares if needed else 0))
    claims.sort(key=lambda claim: -(claim.known or 0))  # So that the cores end together.
    stored = msgspec.json.encode(claims)
    return {
        "round": f"{derive_seed(stored.decode(), _search_digest()):016x}",
        "goal": as_stored(goal),
        "tasks": sum(claim.shares for claim in claims),
        "claims": msgspec.json.decode(stored),
    }


@cache
def _search_digest() -> int:
    """Part of a round's name. Another search may share out the guesses otherwise, and shares of
    both together could then miss one.
    """
    sources = sorted(files("common.strategies.optimal").iterdir(), key=lambda each: each.name)
    return derive_seed(*(each.read_text("utf-8") for each in sources if each.name.endswith(".py")))


def _reach(ledger: Ledger, opening: Code, goal: float) -> float:
    """How far each part must get, from its floor to its known cost, for the opening to be there."""
    floor, known = ledger.total(opening, ledger.floors), ledger.total(opening, ledger.known)
    return 0 if floor >= goal else (goal - floor) / (known - floor)


def _share_of_work(ledger: Ledger, part: Part) -> float:
    """The work on a part grows with about the square of its size, and so of its cost."""
    squares = sum(ledger.floors[other] ** 2 for other in ledger.openings[part.opening])
    return ledger.floors[part] ** 2 / squares / 2 if squares < math.inf else 0
