"""Paired differences between solvers that met the same secrets."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from runs.analysis.games import Cell, Difference, Ranked
from runs.analysis.inference import estimate, holm
from runs.analysis.samples import Sample
from runs.store.tallies import LOST, MISSING

Tested = TypeVar("Tested", Difference, Ranked)


def with_differences(cells: list[Cell], samples: list[Sample], baseline: str | None) -> list[Cell]:
    """Hold each cell against `baseline` on its board, or else Knuth, or else the first solver.

    A cell with errors is compared with no other: its games that ended may be the easy ones.
    """
    groups: dict[object, list[int]] = defaultdict(list)
    for index, (cell, sample) in enumerate(zip(cells, samples, strict=True)):
        if cell.games:
            groups[cell.setting, _secrets(sample), cell.penalty].append(index)
    found: dict[int, Difference] = {}
    for group in groups.values():
        sound = [index for index in group if not cells[index].errors]
        named = [
            index
            for name, among in ((baseline, group), ("knuth", sound))
            for index in among
            if name in (cells[index].solver, samples[index].own_label)
        ]
        if (base := [*named, *sound, *group][0]) not in sound:
            continue
        for index in sound:
            if index != base and (gap := _difference(samples[index], samples[base])):
                found[index] = gap
    ranks = _corrected({index: gap.rank for index, gap in found.items() if gap.rank})
    found = {index: replace(gap, rank=ranks[index]) for index, gap in _corrected(found).items()}
    return [replace(cell, difference=found.get(index)) for index, cell in enumerate(cells)]


def _corrected(family: Mapping[int, Tested]) -> dict[int, Tested]:
    """Tests of one kind, each with Holm's correction for them all."""
    tested = {index: test.p for index, test in family.items() if test.p is not None}
    corrected = dict(zip(tested, holm(list(tested.values())), strict=True))
    return {index: replace(test, p_holm=corrected.get(index)) for index, test in family.items()}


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


def _difference(sample: Sample, base: Sample) -> Difference | None:
    if not len(pairs := _pairs(sample, base)):
        return None
    ours, theirs = sample.guesses[pairs], base.guesses[pairs]
    gaps = _losing_as(sample.penalty, ours) - _losing_as(sample.penalty, theirs)
    last = max(ours.max(), theirs.max(), 0) + 1  # Another program's win may exceed the penalty.
    signs = np.sign(_losing_as(last, ours) - _losing_as(last, theirs))
    better, tied, worse = (int((signs == sign).sum()) for sign in (-1, 0, 1))
    clusters = (base if sample.one_game else sample).clusters(pairs)
    gap, name = estimate(gaps, clusters), base.cell["solver"]
    ci, p, sign_p = gap.paired_ci, gap.p, estimate(signs, clusters).sign_p
    if sample.exact and base.exact:  # Nothing was sampled, so there is nothing to test.
        ci, p, sign_p = (gap.mean, gap.mean), None, None
    return Difference(name, len(pairs), gap.mean, ci, p, rank=Ranked(better, tied, worse, sign_p))


def _losing_as(penalty: float, guesses: NDArray[np.float32]) -> NDArray[np.float32]:
    return np.where(guesses == LOST, penalty, guesses)
