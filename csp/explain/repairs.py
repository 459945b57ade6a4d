"""The smallest repairs of a history, by CP-SAT.

A model in which any row may be wrong propagates poorly. The history less some rows is an ordinary
one, and usually quick to refute. So for one wrong row, then two and so on, the history is decided
without each set of a covering design. Annealing meanwhile guesses the repair that this will prove.
"""

from collections.abc import Callable, Set
from functools import partial
from itertools import combinations

import numpy as np
from numpy.random import Generator

from common import Code, Deadline, History
from common.rules.codes import random_codes, to_code
from common.scoring.deltas import has_error_deltas
from csp.explain.closest import Closest
from csp.explain.covering import covering
from csp.model.constraints import Linear, equation, total
from csp.model.cpsat import CpSatModel
from csp.model.domains import Counts, open_cells, tally
from csp.model.formulation import board_model, row_scores
from csp.solve.clock import WALK_KERNEL, may_compile
from csp.solve.counts import CountsSearch
from csp.solve.engine import GAVE_UP, Engine, Found
from csp.solve.staged import StagedSearch

Find = Callable[[History, Code | None], Code | None]
"""A code that fits, other than the one given, or None if there is none."""

_MOST_SLIPS = 7  # Each further wrong row triples the searches, which by now are thousands.
_ROWS_A_SLIP = 6  # With fewer, too few rows remain to refute.
_FEW_COUNTS = 12  # With more candidate colour counts, ordering each costs more than it saves.
_COUNTS_BUDGET = 0.5  # In CP-SAT's deterministic seconds, for each of them.

_STEPS_A_CELL = 1000
_WALKS = 8
# Walks tend to meet the secret near 0.8. The lower temperatures let them settle on it.
_TEMPERATURES = (1.1, 1.0, 0.9, 0.85, 0.8, 0.75, 0.7, 0.6, 0.5, 0.3)


def find_repairs(history: History, closest: Closest, find: Find, engine: Engine) -> None:
    """Add codes to `closest` until no code could lower its slips or add a suspect."""
    most = min(_MOST_SLIPS, max(2, len(history) // _ROWS_A_SLIP))
    for slips in range(1, most + 1):
        _guess_repair(history, closest, slips, engine)
        # Settling the colour counts once saves doing so in every search, and shows some slips.
        if slips > 1 and (near := _near_counts(history, slips, engine)) is not None:
            for counts, wrong in near:
                locate_slips(history, slips, partial(_find_order, counts, engine), closest, wrong)
        else:
            locate_slips(history, slips, find, closest)
        if closest.code and closest.slips <= slips:
            return
        closest.at_least = slips + 1
    _guess_repair(history, closest, most + 1, engine)
    minimise_slips(history, closest, engine)


def repairs_by_deciding(history: History, closest: Closest, find: Find) -> None:
    """As `find_repairs`, for a method that can only decide a history."""
    numbers = range(1, len(history) + 1)
    for slips in numbers:
        if slips <= _MOST_SLIPS:
            locate_slips(history, slips, find, closest)
        else:  # A covering design would itself be too large.
            for kept in combinations(numbers, len(history) - slips):
                if code := find(history.only(kept), None):
                    closest.add(code)
        if closest.code and closest.slips <= slips:
            return
        closest.at_least = slips + 1


def locate_slips(
    history: History, slips: int, find: Find, closest: Closest, wrong: Set[int] = frozenset()
) -> None:
    """Add to `closest` a code for each set of `slips` rows without which `history` has one.

    Only sets that include the rows `wrong` are tried.
    """
    others = [number for number in range(1, len(history) + 1) if number not in wrong]
    spare = slips - len(wrong)
    # Smaller sets make each search easier, but there are more of them.
    cover = partial(covering, slips=spare, prime={1: 7, 2: 5}.get(spare, 3))
    cases, settled = cover(others), list[frozenset[int]]()
    while cases:
        dropped = cases.pop()
        suspected = closest.slips == slips and dropped | wrong <= closest.suspects
        if suspected or any(dropped <= rows for rows in settled):
            continue
        rest = history.only(number for number in others if number not in dropped)
        if code := find(rest, None):
            closest.add(code)
        # Ruling out a second code is cheaper than a covering of many sets.
        if code is None or len(dropped) <= spare or (spare > 2 and not find(rest, code)):
            settled.append(dropped)
        else:
            cases += cover(sorted(dropped))


def minimise_slips(history: History, closest: Closest, engine: Engine) -> None:
    """In one model, find the fewest wrong rows; then as few, with one that is not yet a suspect."""
    model = CpSatModel(board_model(history), engine.deadline)
    right = {
        number: model.switch(f"row{number}_is_right", row_scores(model.variables, row, number))
        for number, row in enumerate(history.rows, 1)
    }
    best, rows_right = model.copy(), total(right.values())
    best.add([Linear("no_more_wrong", rows_right, least=len(right) - closest.slips)])
    best.maximise(list(right.values()))
    for values in engine.solutions(best):
        closest.add(model.variables.code(values))
    closest.at_least = closest.slips
    model.add([equation("as_few_wrong", rows_right, len(right) - closest.slips)])
    while True:
        model.require_any(~right[number] for number in right.keys() - closest.suspects)
        if not (other := engine.solve(model)):
            return
        closest.add(model.variables.code(other))


def _near_counts(
    history: History, slips: int, engine: Engine
) -> list[tuple[Counts, set[int]]] | None:
    """All colour counts that get at most `slips` rows' black plus white wrong, with those rows.

    It is None if they are many, or slow to find.
    """
    numbers, found = range(1, len(history) + 1), list[Counts]()
    for dropped in covering(numbers, slips, prime=2):
        rest = history.only(number for number in numbers if number not in dropped)
        search = CountsSearch(rest, open_cells(rest), engine)
        for counts in found:
            search.exclude(counts)
        while isinstance(outcome := search.attempt(_COUNTS_BUDGET, but=None), Found):
            found.append(outcome.value)
            search.exclude(outcome.value)
            if len(found) > _FEW_COUNTS:
                return None
        if outcome is GAVE_UP:
            return None
    near = [(counts, _wrong_totals(history, counts)) for counts in found]
    return [(counts, wrong) for counts, wrong in near if len(wrong) <= slips]


def _wrong_totals(history: History, counts: Counts) -> set[int]:
    return {
        number
        for number, (guess, black, white) in enumerate(history.rows, 1)
        if black is not None and white is not None
        if np.minimum(tally(guess, len(counts)), counts).sum() != black + white
    }


def _find_order(counts: Counts, engine: Engine, history: History, but: Code | None) -> Code | None:
    outcome = StagedSearch(history, engine, counts=counts).find([but] if but else [])
    return outcome.value if isinstance(outcome, Found) else None


def _guess_repair(history: History, closest: Closest, slips: int, engine: Engine) -> None:
    """Anneal for longer with each further slip. A single one is found sooner than Numba loads."""
    wanted = 1 < slips < closest.slips and has_error_deltas(history)
    if wanted and may_compile(WALK_KERNEL, engine.deadline):
        cells = min(history.board.pegs * history.board.colours, 2000)
        anneal(history, closest, cells * _STEPS_A_CELL << slips, engine.rng, engine.deadline)


def anneal(
    history: History, closest: Closest, steps: int, rng: Generator, deadline: Deadline
) -> None:
    """Add to `closest` the codes that cooling walks of `steps` steps in all pass through.

    It proves nothing. Where most rows are right and they are many, the secret has far less error
    than any other code, and a walk finds it long before a complete search would.
    """
    from common.search.walker import Walker

    walker = Walker(history, rng, deadline)
    codes = random_codes(history.board, _WALKS, rng)
    cells = history.board.pegs * history.board.colours
    for temperature in _TEMPERATURES:
        walker.walk(codes, temperature, steps // (_WALKS * len(_TEMPERATURES)))
        settled = codes.copy()
        walker.walk(settled, _TEMPERATURES[-1], min(20 * cells, 20_000))
        for code in np.unique(settled, axis=0):
            closest.add(to_code(code))
