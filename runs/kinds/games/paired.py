"""Paired differences between solvers that met the same secrets."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from runs.analysis.inference import LEVEL, UNSEEN_WITHOUT_LUCK, Estimate, estimate, holm
from runs.kinds.games.cells import AdjustedDifference, Cell, Difference, Ranked
from runs.kinds.games.samples import MISSING, Sample
from runs.records import Record


class _Paired(NamedTuple):
    """A cell's pairs with its baseline. `ranks` are the signs of the differences by rank."""

    baseline: str
    exact: bool
    ranks: Counter[int]
    plain: Estimate
    ranked: Estimate
    adjusted: Estimate | None


def with_differences(cells: list[Cell], samples: list[Sample], baseline: str | None) -> list[Cell]:
    """Hold each cell against `baseline` on its board, or else Knuth, or else the first solver.

    A cell with errors is compared with no other: a fault says nothing of how well it plays.
    Nor is one that lost games to a lower time limit than the others had.
    """
    groups: dict[object, list[int]] = defaultdict(list)
    for index, (cell, sample) in enumerate(zip(cells, samples, strict=True)):
        if cell.games:
            groups[cell.setting, _secrets(sample), sample.study.get("max_guesses")].append(index)
    found: dict[int, _Paired] = {}
    for group in groups.values():
        sound = [i for i in group if not (cells[i].errors or samples[i].tally.short_limits)]
        named = [
            index
            for name, among in ((baseline, group), ("knuth", sound), ("knuth-sampled", sound))
            for index in among
            if name in (cells[index].solver, samples[index].own_label)
        ]
        if (base := [*named, *sound, *group][0]) not in sound:
            continue
        for index in sound:
            if index != base and (paired := _paired(samples[index], samples[base])):
                found[index] = paired
    differences = _differences(found)
    return [replace(cell, difference=differences.get(index)) for index, cell in enumerate(cells)]


def _differences(found: Mapping[int, _Paired]) -> dict[int, Difference]:
    """Each kind of test is corrected by itself. Where nothing was sampled, nothing is tested."""
    sampled = {index: paired for index, paired in found.items() if not paired.exact}
    plain = holm({index: paired.plain.p for index, paired in sampled.items()})
    ranked = holm({index: paired.ranked.sign_p for index, paired in sampled.items()})
    adjusted = holm({i: each.adjusted.p for i, each in sampled.items() if each.adjusted})

    def difference(index: int, paired: _Paired) -> Difference:
        pairs, ranks = paired.ranks.total(), paired.ranks

        def tested(gap: Estimate, family: Mapping[int, float]) -> Record:
            if paired.exact:
                return {"mean": gap.mean, "ci": (gap.mean, gap.mean), "p": None}
            p_holm = family.get(index)
            growth = gap.growth_to_settle(len(family)) if (p_holm or 0) >= LEVEL else None
            more = growth and _rounded(pairs * (growth - 1))
            figures = {"mean": gap.mean, "ci": gap.paired_ci, "p": gap.p}
            return figures | {"p_holm": p_holm, "more_games": more}

        sign_p = None if paired.exact else paired.ranked.sign_p
        closer = (
            AdjustedDifference(**tested(paired.adjusted, adjusted)) if paired.adjusted else None
        )
        return Difference(
            paired.baseline,
            pairs,
            **tested(paired.plain, plain),
            rank=Ranked(ranks[-1], ranks[0], ranks[1], sign_p, ranked.get(index)),
            adjusted=closer,
        )

    return {index: difference(index, paired) for index, paired in found.items()}


def _rounded(games: float) -> int:
    """To two figures, which is all that such a forecast is good for."""
    return math.ceil(float(f"{max(1, games):.2g}"))


def _secrets(sample: Sample) -> object:
    """Equal for samples in which the same game number means the same secret."""
    study = sample.study
    digests = study.get("secrets") or {}  # Of a list of secrets, at each length that it has had.
    whole_list = digests.get(max(digests, key=int, default=None))
    return study.get("seed", id(study)), sample.runs, whole_list


def _pairs(sample: Sample, base: Sample) -> NDArray[np.intp]:
    """The numbers of the games that both played, on the same secret."""
    games = min(len(sample.guesses), len(base.guesses))
    both = (sample.guesses[:games] != MISSING) & (base.guesses[:games] != MISSING)
    if sample.honest and not sample.drawn:
        both &= sample.secrets[:games] == base.secrets[:games]
    return np.flatnonzero(both)


def _paired(sample: Sample, base: Sample) -> _Paired | None:
    if not len(pairs := _pairs(sample, base)):
        return None
    gaps = sample.lengths(pairs) - base.lengths(pairs)
    signs = np.sign(gaps)
    ranks = Counter({sign: int((signs == sign).sum()) for sign in (-1, 0, 1)})
    clusters, adjusted = (base if sample.one_game else sample).clusters(pairs), None
    if sample.adjusted is not None and base.adjusted is not None:
        closer = sample.adjusted[pairs] - base.adjusted[pairs]
        adjusted = estimate(closer, clusters, UNSEEN_WITHOUT_LUCK)
    plain, ranked = estimate(gaps, clusters), estimate(signs, clusters)
    return _Paired(base.cell["solver"], sample.exact and base.exact, ranks, plain, ranked, adjusted)
