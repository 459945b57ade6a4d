"""The luck of a folder's stored games, worked out on all cores as the records stream past."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from common import Board, History, Row
from common.seeds import derive_seed
from runs.analysis.luck.cache import Cache
from runs.analysis.luck.weights import TERMS
from runs.kinds.games.samples import Sample
from runs.records import Key, Record, board_of
from runs.store.folders import Folder

_BATCH = 1024


@dataclass
class CellLuck:
    """By game number, a cell's `guesses`, luck in each term and `secrets`; or its `fault`."""

    board: Board
    guesses: NDArray[np.float32]
    terms: NDArray[np.float32]
    secrets: NDArray[np.int16]
    fault: str | None = None


def read_luck(
    folder: Folder, samples: Mapping[Key, Sample], threads: int, keep: bool
) -> dict[Key, CellLuck]:
    """Of these `samples`, all of whose games were won. With `keep`, fill the cache."""
    readings, cache = {}, Cache(folder.path)
    owners: dict[str, int] = {}  # Only for records that come without a study.
    for key, sample in samples.items():
        board, guesses = board_of(sample.cell), np.array(sample.guesses)
        secrets = np.zeros((games := len(guesses), board.pegs), np.int16)
        readings[key] = CellLuck(board, guesses, np.zeros((games, TERMS), np.float32), secrets)

    def unknown() -> Iterator[tuple[NDArray[np.float32], int, History, int]]:
        """The games that the cache lacks: where each one's luck goes, its digest, rows and seed."""
        for record in folder.records():
            reading, number = readings.get(folder.kind.key(record)), record["game"]
            if reading is None or reading.fault:
                continue
            if list(reading.guesses[number : number + 1]) != [len(record["rows"])]:
                continue  # It was stored after the folder was tallied.
            if (history := _won_game(record, reading.board)) is None:
                reading.fault = f"the rows of game {number} are incomplete or wrongly scored"
                continue
            reading.secrets[number] = history.rows[-1].guess
            seed = _seed_of(record, {} if folder.manifest["cells"] else owners)
            digest = derive_seed(seed, str(reading.board), str(list(map(tuple, history.rows))))
            if (known := cache.get(digest)) is None:
                yield reading.terms[number], digest, history, seed
            else:
                reading.terms[number] = known

    with closing(cache), ThreadPoolExecutor(threads) as pool:
        games_left = unknown()
        while batch := list(islice(games_left, _BATCH)):
            from runs.analysis.luck.game import game_luck  # Loads Numba.

            places, digests, histories, seeds = zip(*batch, strict=True)
            found = (pool.map if threads > 1 else map)(game_luck, histories, seeds)
            for place, digest, terms in zip(places, digests, found, strict=True):
                place[:] = terms
                if keep:
                    cache.add(digest, terms)
    for reading in readings.values():
        if not reading.fault and not reading.secrets[reading.guesses > 0].all():
            reading.fault = "the stored games have changed since they were read"
    return readings


def _seed_of(record: Record, owners: dict[str, int]) -> int:
    """A seed for this game's samples alone. `owners` has the first game to give each `seed`.

    Another program may write its run's seed in every record. Games that drew the same samples
    would share their error, and no interval would allow for it.
    """
    number = record["game"]
    seed = str(record.get("seed", number))
    shared = owners.setdefault(seed, number) != number
    return derive_seed("luck", seed, number) if shared else derive_seed("luck", seed)


def _won_game(record: Record, board: Board) -> History | None:
    """The rows of a game, if they are true of its last guess and only that one wins."""
    try:
        guesses = [board.as_guess(row["guess"]) for row in record["rows"]]
        secret = board.as_code(guesses[-1])
        given = [(row["black"], row["white"] if board.whites else None) for row in record["rows"]]
    except (KeyError, TypeError, ValueError):
        return None
    true = [board.score(secret, guess) for guess in guesses]
    if given != true or secret in guesses[:-1]:
        return None
    return History(board, tuple(Row(g, *score) for g, score in zip(guesses, true, strict=True)))
