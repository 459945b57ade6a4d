"""Which cells can have the luck taken out, and their games' lengths without it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from common import Board
from common.limits import MAX_LUCK_MULTISETS, MAX_LUCK_PEGS
from common.rules.board import about
from common.search.listing.multisets import count_multisets
from runs.analysis.inference import estimate
from runs.analysis.luck.weights import USUAL, cross_fitted
from runs.kinds.games.luck import CellLuck, read_luck
from runs.kinds.games.records import setting_of
from runs.kinds.games.samples import Sample
from runs.records import Key, board_of
from runs.store.folders import Folder

# Seconds, as `_seconds` reckons them.
_NEVER_NOTICED, _WORTH_KEEPING, _CHEAP_GAME = 10.0, 1.0, 0.005
_IMPLAUSIBLE = 1e-6
# Dealing makes a secret depend on the others, and so on weights fitted to them, by about one part
# in the size of the board. Smaller boards than this keep the usual weights.
_FITTED_FROM = 1000


def adjusted(
    folder: Folder, samples: Mapping[Key, Sample], insist: bool, jobs: int
) -> dict[Key, Sample]:
    """A folder's samples, each with its `adjusted` guesses, or else the reason for none.

    Without `insist`, boards are left alone where the work would be out of proportion.
    """
    reasons = {key: _why_invalid(sample) for key, sample in samples.items() if sample.games}
    wanted = {key: samples[key] for key in reasons if not (reasons[key] or samples[key].exact)}
    for key in () if insist else _too_costly(wanted):
        reasons[key] = "it would take long beside the games; ask for it with --adjust"
        del wanted[key]
    keep = sum(map(_seconds, wanted.values())) > _WORTH_KEEPING
    readings = read_luck(folder, wanted, jobs, keep) if wanted else {}

    def one(key: Key, sample: Sample) -> Sample:
        if sample.exact:  # Every secret was played, so the mean itself is known.
            return replace(
                sample, adjusted=np.full(len(sample.guesses), sample.guesses.mean(dtype=float))
            )
        if key in readings:
            return _without_luck(sample, readings.pop(key))
        return replace(sample, unadjusted=reasons.get(key))

    return {key: one(key, sample) for key, sample in samples.items()}


def can_sample(board: Board) -> bool:
    return board.pegs <= MAX_LUCK_PEGS and count_multisets(board) <= MAX_LUCK_MULTISETS


def _why_invalid(sample: Sample) -> str | None:
    board = board_of(sample.cell)
    if not sample.honest:
        return "the codemaker may lie, drift or adapt"
    if sample.hand_picked:
        return "the secrets come from a list, and need not be uniform"
    if sample.games > sample.tally.statuses["solved"]:
        return "not every game was won"  # The luck of the won ones alone does not average to 0.
    if not can_sample(board):
        return f"{about(board.size)} codes are too many to sample exactly"
    if sample.observations().max() == 0:
        return "there is only one observation"
    return None


def _seconds(sample: Sample) -> float:
    """Roughly the work on one core. It is reckoned, since a timing would not repeat."""
    return float(sample.guesses.sum() * (5e-5 + 6e-6 * board_of(sample.cell).size ** (1 / 3)))


def _too_costly(samples: Mapping[Key, Sample]) -> list[Key]:
    """The cells of boards whose games were cheap, or far quicker than this, unless they are few."""
    boards: dict[str, list[Key]] = defaultdict(list)
    for key, sample in samples.items():
        boards[setting_of(sample.cell)].append(key)
    costly = []
    for keys in boards.values():
        own = [samples[key] for key in keys]
        played = sum(sample.tally.sums["seconds"] for sample in own)
        if played < max(_CHEAP_GAME * sum(s.games for s in own), sum(map(_seconds, own)) / 3):
            costly += keys
    return costly if sum(_seconds(samples[key]) for key in costly) > _NEVER_NOTICED else []


def _without_luck(sample: Sample, reading: CellLuck) -> Sample:
    if reading.fault:
        return replace(sample, unadjusted=reading.fault)
    games, observations = np.flatnonzero(sample.guesses), sample.observations()
    guesses, terms = sample.guesses[games], reading.terms[games]
    luck = terms @ USUAL
    if not sample.vouched and _look_picked(reading.secrets[games], observations, reading.board):
        return replace(sample, unadjusted="the secrets do not look uniform")
    if (estimate(luck, observations).p or 0) < _IMPLAUSIBLE:
        chance = "its luck is beyond chance: the secrets are not uniform, or the solver sees them"
        return replace(sample, unadjusted=chance)
    if reading.board.size >= _FITTED_FROM:
        luck = cross_fitted(guesses, terms, observations)
    lengths = np.full(len(sample.guesses), np.nan)
    lengths[games] = guesses - luck
    return replace(sample, adjusted=lengths)


def _look_picked(secrets: NDArray[np.int16], observations: NDArray[np.intp], board: Board) -> bool:
    """Whether some secret, or some colour at some peg, is far too common for chance."""
    from scipy.special import bdtrc

    distinct = secrets[np.unique(observations, return_index=True)[1]]
    colours = [np.bincount(peg - 1, minlength=board.colours) for peg in distinct.T]
    return any(
        len(counts) * bdtrc(counts.max() - 1, counts.sum(), 1 / len(counts)) < _IMPLAUSIBLE
        for counts in (np.bincount(observations), *colours)
    )
