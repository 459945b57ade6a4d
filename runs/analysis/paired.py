"""Paired differences between solvers that met the same secrets."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from runs.analysis.games import Cell, Difference, Sample, by_secret, interval
from runs.store.tallies import LOST, MISSING


def with_differences(cells: list[Cell], samples: list[Sample], baseline: str | None) -> list[Cell]:
    """Hold each cell against `baseline` on its board, or else Knuth, or else the first solver."""
    groups: dict[object, list[int]] = defaultdict(list)
    for index, (cell, sample) in enumerate(zip(cells, samples, strict=True)):
        if cell.games:
            groups[cell.setting, _secrets(sample), cell.penalty].append(index)
    found: dict[int, Difference] = {}
    for group in groups.values():
        named = (
            index
            for name in (baseline, "knuth")
            for index in group
            if name in (cells[index].solver, samples[index].own_label)
        )
        base = next(named, group[0])
        for index in group:
            exact = cells[index].exact and cells[base].exact
            if index != base and (gap := _difference(samples[index], samples[base], exact)):
                found[index] = gap
    tested = {index: gap.p for index, gap in found.items() if gap.p is not None}
    for index, p in zip(tested, holm(list(tested.values())), strict=True):
        found[index] = replace(found[index], p_holm=p)
    return [replace(cell, difference=found.get(index)) for index, cell in enumerate(cells)]


def holm(p_values: list[float]) -> list[float]:
    """Holm's step-down correction, in the order given. SciPy has only the false discovery rate."""
    order = np.argsort(p_values)
    scaled = np.take(p_values, order) * np.arange(len(order), 0, -1)
    return [float(p) for p in np.minimum(1, np.maximum.accumulate(scaled))[np.argsort(order)]]


def _secrets(sample: Sample) -> object:
    """Equal for samples in which the same game number means the same secret."""
    study = sample.study
    digests = study.get("secrets") or {}  # Of a list of secrets, at each length that it has had.
    whole_list = digests.get(max(digests, key=int, default=None))
    return study.get("seed", id(study)), sample.runs, whole_list


def _difference(sample: Sample, base: Sample, exact: bool) -> Difference | None:
    games = min(len(sample.guesses), len(base.guesses))
    ours, theirs = (
        np.where(each.guesses == LOST, each.penalty, each.guesses)[:games]
        for each in (sample, base)
    )
    gaps, both = ours - theirs, (ours != MISSING) & (theirs != MISSING)
    if sample.tally.secrets:
        both &= np.equal(sample.tally.secrets[:games], base.tally.secrets[:games])
    observed = by_secret(gaps, both, sample.runs)
    if not len(observed):
        return None
    mean, pairs, name = float(observed.mean()), int(both.sum()), base.cell["solver"]
    if exact:  # Nothing was sampled, so there is nothing to test.
        return Difference(name, pairs, mean, (mean, mean), None)
    if len(observed) < 2:
        return Difference(name, pairs, mean, None, None)

    from scipy.stats import ttest_1samp

    if np.ptp(observed) > 1e-9:
        p = float(ttest_1samp(observed, 0).pvalue)
    else:  # Without spread there is no t statistic; this is the sign test.
        p = 2.0 ** (1 - len(observed)) if mean else 1.0
    return Difference(name, pairs, mean, interval(gaps, both, sample.runs), p)
