"""Methods held against each other on the same instances, as in the SAT competitions."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

import numpy as np

from runs.analysis.inference import Interval, Z, estimate, holm
from runs.records import Key

VIRTUAL_BEST = "virtual best"
QUICKEST = 1e-6

# A few pairs may happen to have one ratio. No clock is trusted to better than a tenth.
_UNSEEN = (Z * math.log(1.1)) ** 2


class Trial(NamedTuple):
    """One check. `limit` is infinite where no record says it, and `build` is part of `seconds`."""

    verdict: str
    seconds: float
    limit: float
    build: float | None
    error: bool
    wrong: bool

    @property
    def decided(self) -> bool:
        return self.verdict != "unknown"

    def cost(self, limit: float) -> float:
        """Its PAR-2 seconds under a `limit` that may be lower than its own."""
        too_slow = limit < self.limit and limit < self.seconds
        return max(self.seconds, QUICKEST) if self.decided and not too_slow else 2 * limit


Trials = Mapping[Key, Trial]
"""One method's checks, by their instance."""


@dataclass(frozen=True)
class CheckDifference:
    """A method against the `baseline`, on the instances that both checked.

    `mean` is its PAR-2 less the baseline's, and `ratio` the geometric mean of its time over the
    baseline's. `p` tests that ratio against 1. In a `censored` pair, either was undecided.
    """

    baseline: str
    pairs: int
    censored: int
    mean: float
    ratio: float
    ratio_ci: Interval | None
    p: float | None
    p_holm: float | None = None


@dataclass(frozen=True, kw_only=True)
class Standing:
    """A method over all the instances that the ranked methods share, or their virtual best.

    One with `wrong` answers or `errors` is not ranked, and has no times. `fastest` counts the
    instances that it gives the virtual best.
    """

    method: str
    instances: int
    decided: int
    wrong: int = 0
    errors: int = 0
    fastest: int | None = None
    par2: float | None = None
    build_seconds: float | None = None
    solve_seconds: float | None = None
    difference: CheckDifference | None = None


def par2(trials: Collection[Trial], limit: float | None = None) -> float | None:
    """Mean seconds, an undecided check counting as twice the limit. None if any was wrong."""
    if not trials or any(trial.wrong for trial in trials):
        return None
    limit = limit or lowest_limit(trials)
    mean = fmean(trial.cost(limit) for trial in trials)
    return mean if mean < math.inf else None


def lowest_limit(trials: Iterable[Trial]) -> float:
    return min(trial.limit for trial in trials)


def time_spent(trials: Collection[Trial]) -> tuple[float | None, float | None]:
    """Mean seconds to build and to solve, undecided checks included, where a model was built."""
    timed = [(trial.build, trial.seconds) for trial in trials if trial.build is not None]
    spoilt = any(t.wrong or t.error or (t.decided and t.build is None) for t in trials)
    if spoilt or not any(b for b, _ in timed):
        return None, None
    return fmean(build for build, _ in timed), fmean(max(0, whole - b) for b, whole in timed)


def shared(methods: Sequence[Trials]) -> list[Key]:
    return [instance for instance in methods[0] if all(instance in each for each in methods)]


def virtual_best(methods: Sequence[Trials]) -> float | None:
    """The PAR-2 of taking the fastest of several `methods` on each instance."""
    if len(methods) < 2 or not (instances := shared(methods)):
        return None
    limit = lowest_limit(each[instance] for each in methods for instance in instances)
    return par2([_fastest(methods, instance, limit) for instance in instances], limit)


def _fastest(methods: Iterable[Trials], instance: Key, limit: float) -> Trial:
    return min((each[instance] for each in methods), key=lambda trial: trial.cost(limit))


def difference(own: Trials, baseline: Trials, label: str) -> CheckDifference | None:
    """None where a fault ended any of the checks, since that measures nothing."""
    pairs = [(own[instance], baseline[instance]) for instance in shared([own, baseline])]
    both = [trial for pair in pairs for trial in pair]
    if not pairs or any(trial.error for trial in both):
        return None
    limit = lowest_limit(both)
    ours, theirs = np.array([trial.cost(limit) for trial in both]).reshape(-1, 2).T
    if not np.isfinite(ours + theirs).all():
        return None
    logs = estimate(np.log(ours / theirs), unseen=_UNSEEN)
    return CheckDifference(
        baseline=label,
        pairs=len(pairs),
        censored=int((np.maximum(ours, theirs) >= 2 * limit).sum()),
        mean=float((ours - theirs).mean()),
        ratio=math.exp(logs.mean),
        ratio_ci=(math.exp(ci[0]), math.exp(ci[1])) if (ci := logs.paired_ci) else None,
        p=logs.p,
    )


def corrected(gaps: Sequence[CheckDifference | None]) -> list[CheckDifference | None]:
    """With Holm's correction over all of them."""
    p_holm = holm({n: gap.p for n, gap in enumerate(gaps) if gap})
    return [gap and replace(gap, p_holm=p_holm.get(n)) for n, gap in enumerate(gaps)]


def standings(methods: Mapping[str, Trials], baseline: str | None) -> list[Standing]:
    """The virtual best, the ranked methods by PAR-2, and then the others."""
    ranked = {
        label: trials
        for label, trials in methods.items()
        if not any(trial.wrong or trial.error for trial in trials.values())
    }
    instances = shared(list(ranked.values())) if ranked else []
    same = {label: {each: trials[each] for each in instances} for label, trials in ranked.items()}
    unranked = [_counted(label, methods[label].values()) for label in methods if label not in same]
    return [*(_ranked(same, baseline) if instances else ()), *unranked]


def _ranked(methods: Mapping[str, Trials], baseline: str | None) -> list[Standing]:
    limit = lowest_limit(trial for trials in methods.values() for trial in trials.values())
    best = {each: _fastest(methods.values(), each, limit) for each in next(iter(methods.values()))}
    gaps = [
        difference(trials, methods[baseline], baseline)
        if baseline and baseline in methods and label != baseline
        else None
        for label, trials in methods.items()
    ]
    rows = []
    for (label, trials), gap in zip(methods.items(), corrected(gaps), strict=True):
        build, solve = time_spent(trials.values())
        row = replace(
            _counted(label, trials.values()),
            fastest=sum(trial.decided and trial is best[each] for each, trial in trials.items()),
            par2=par2(trials.values(), limit),
            build_seconds=build,
            solve_seconds=solve,
            difference=gap,
        )
        rows.append(row)
    if len(methods) > 1:
        virtual = _counted(VIRTUAL_BEST, best.values())
        rows.insert(0, replace(virtual, par2=par2(best.values(), limit)))
    return sorted(rows, key=lambda row: row.par2 or math.inf)


def _counted(label: str, trials: Collection[Trial]) -> Standing:
    return Standing(
        method=label,
        instances=len(trials),
        decided=sum(trial.decided and not trial.wrong for trial in trials),
        wrong=sum(trial.wrong for trial in trials),
        errors=sum(trial.error for trial in trials),
    )
