"""A cell's games as a statistical sample: which were measured, and which are independent."""

from array import array
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np
from numpy.typing import NDArray

from common.game.loop import default_max_guesses
from common.seeds import derive_seed
from runs.analysis.inference import Clusters, Values
from runs.kinds.games.records import setting_of
from runs.records import Record, board_of
from runs.report.findings import Entry
from runs.study.secrets import can_deal
from runs.study.tally import Tally, put

MISSING, LOST = 0, -1


class GameTally(Tally):
    """By number, `guesses` has each game's length, or MISSING, or LOST.

    `secrets` has a digest of each game's secret, or 0, unless the seed gives them all.
    `sums` and `squares` are of the games' costs.
    """

    def __init__(self, study: Record) -> None:
        super().__init__(study)
        self.guesses, self.secrets = array("f"), array("q")
        self.sums: Counter[str] = Counter()
        self.squares: Counter[str] = Counter()

    def add(self, number: int, record: Record) -> None:
        super().add(number, record)
        put(self.guesses, number, len(record["rows"]) if record["status"] == "solved" else LOST)
        drawn = "seed" in self.study and not self.study.get("secrets")
        if not (drawn and record["codemaker"] == "honest"):
            secret = record.get("secret")
            put(self.secrets, number, derive_seed(str(secret)) if secret else 0)
        for name in ("seconds", "cold_seconds", "evaluations", "scorings"):
            if (cost := record.get(name)) is not None:
                self.sums[name] += cost
                self.squares[name] += cost * cost


def samples_of(entries: list[Entry]) -> list["Sample"]:
    """A lost game counts as one more than the guesses allowed, as in the board game.

    Folders may differ in their limits, and another program's may be unknown. The highest on a
    board counts, so that no loss is cheaper than any win.
    """
    tallies = [cast(GameTally, entry.tally) for entry in entries]
    most: Counter[str] = Counter()
    for (cell, _, _, folder), tally in zip(entries, tallies, strict=True):
        allowed = folder.manifest.get("max_guesses") or default_max_guesses(board_of(cell))
        setting = setting_of(cell)
        most[setting] = max(most[setting], allowed, int(max(tally.guesses, default=0)))
    return [
        Sample(cell, key[-1], tally, folder.manifest, most[setting_of(cell)] + 1)
        for (cell, key, _, folder), tally in zip(entries, tallies, strict=True)
    ]


@dataclass(frozen=True)
class Sample:
    """A cell's games, with what study.json says of the cell and of the study.

    `own_label` is the solver's label in its folder, before folders were told apart. A game that
    was not won counts as `penalty` guesses. `adjusted` has each game's length without its luck, by
    game number, or `unadjusted` says why not.
    """

    cell: Record
    own_label: str
    tally: GameTally
    study: Record
    penalty: int
    adjusted: Values | None = None
    unadjusted: str | None = None

    @property
    def games(self) -> int:
        return self.tally.statuses.total()

    @property
    def guesses(self) -> NDArray[np.float32]:
        """By game number: the guesses taken, or MISSING, or LOST."""
        return np.frombuffer(self.tally.guesses, np.float32)

    @property
    def secrets(self) -> NDArray[np.int64]:
        """By game number: a digest of the secret, or 0. Empty where the seed gives the secrets."""
        return np.frombuffer(self.tally.secrets, np.int64)

    def lengths(self, games: NDArray[np.intp]) -> NDArray[np.float64]:
        """The guesses that each of `games` counts as."""
        guesses = self.guesses[games].astype(np.float64)
        return np.where(guesses == LOST, self.penalty, guesses)

    @property
    def runs(self) -> int:
        return int(self.study.get("runs", 1))

    @property
    def honest(self) -> bool:
        label = self.cell["codemaker"]
        described = self.study.get("codemakers", {}).get(label)
        return bool(described["class"] == "Honest" if described else label == "honest")

    @property
    def drawn(self) -> bool:
        """Whether study.json vouches that the secrets were drawn at random."""
        return self.vouched and not self.study.get("secrets")

    @property
    def hand_picked(self) -> bool:
        return bool(self.study.get("secrets")) and not self.study.get("uniform")

    @property
    def vouched(self) -> bool:
        """Whether there is a study.json to say where the secrets came from."""
        return "seed" in self.study or "seeds" in self.study

    @cached_property
    def one_game(self) -> bool:
        """Whether this is one game over and over, as a fixed strategy's against the adversary."""
        if self.honest or not (self.cell.get("deterministic") and len(self.secrets)):
            return False
        played = self.guesses != MISSING
        finished = self.guesses > 0 if (self.guesses > 0).any() else played
        return len(np.unique(self.secrets[finished])) == 1

    @cached_property
    def exact(self) -> bool:
        """Whether a deterministic solver won against every secret, each equally often."""
        guesses, board = self.guesses, board_of(self.cell)
        if not (self.cell.get("deterministic") and self.honest and self.drawn and len(guesses)):
            return False
        deals = [len(guesses), *(part["tasks"] for part in self.cell.get("parts", ()))]
        whole_deals = can_deal(board) and not any(n % (board.size * self.runs) for n in deals)
        return whole_deals and not np.isin(guesses, (MISSING, LOST)).any()

    def clusters(self, games: NDArray[np.intp]) -> Clusters | None:
        """A number for each of `games`, equal where they repeat a secret. None if none can.

        A secret that chance draws twice is two independent draws.
        """
        if self.one_game:
            return np.zeros_like(games)
        if not self.drawn:
            return np.where(self.secrets[games], self.secrets[games], -games)
        return games // self.runs if self.runs > 1 else None

    def observations(self) -> NDArray[np.intp]:
        """For each game that was played, the number of its cluster, in order of appearance."""
        games = np.flatnonzero(self.guesses)
        if (clusters := self.clusters(games)) is None:
            return np.arange(len(games))
        _, firsts, members = np.unique(clusters, return_index=True, return_inverse=True)
        return firsts.argsort().argsort()[members]
