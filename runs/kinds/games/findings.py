"""What stored games show."""

import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from runs.kinds.games import laws, tables
from runs.kinds.games.adjusting import adjusted
from runs.kinds.games.cells import Cell, game_cell
from runs.kinds.games.convergence import Convergence, convergence
from runs.kinds.games.overview import overview
from runs.kinds.games.paired import with_differences
from runs.kinds.games.references import References
from runs.kinds.games.samples import Sample, samples_of
from runs.kinds.games.scaling import Scaling, scaling_of
from runs.kinds.games.traces import tidy
from runs.records import BOARD_NAMES, Record, board_of, is_accident, size_fields
from runs.report.findings import Findings
from runs.report.tables import Remark, Table
from runs.report.text import counted

if TYPE_CHECKING:
    from runs.report.charts import Chart
    from runs.report.style import Looks

_NAMES = (*BOARD_NAMES, "codemaker", "solver")


class GameFindings(Findings):
    @cached_property
    def cells(self) -> list[Cell]:
        cells = list(map(game_cell, self._samples))
        return with_differences(cells, self._samples, self.results.baseline)

    @cached_property
    def scaling(self) -> Scaling:
        return scaling_of(self.cells)

    def table(self) -> Table:
        return tables.summary(self.cells)

    def overview(self) -> Iterable[Table | Remark]:
        return overview(self.cells)

    def tables(self) -> Iterator[Table]:
        references = References(self.results.solvers)
        yield from tables.of_cells(self.cells)
        yield from laws.of_scaling(self.scaling)
        yield laws.beside_paper(self.cells, references)
        yield tables.operators(self._convergence)
        yield tables.published(self.cells, references)

    def charts(self, looks: "Looks", published: bool) -> Iterator["Chart"]:
        from runs.kinds.games.figures import (
            best,
            codemakers,
            forests,
            grids,
            guesses,
            scaling,
            searches,
            sweeps,
        )

        if not (cells := [cell for cell in self.cells if cell.games > cell.errors]):
            return
        limits = {each.folder.manifest.get("time_limit") for each in self.entries}
        references = References(self.results.solvers, published)
        yield from grids.grids(cells, self.scaling, looks, references)
        yield from scaling.by_size(
            cells, self.scaling, set(filter(None, limits)), looks, references
        )
        yield from best.best_map(cells, looks)
        yield from codemakers.codemakers(cells, looks)
        yield from forests.means(cells, looks, references)
        yield from forests.differences(cells, looks)
        yield from guesses.ecdf(cells, looks)
        yield from guesses.guesses_against_time(cells, looks)
        yield from sweeps.sweeps(cells, self.results.solvers, looks)
        yield from searches.convergence_curves(cells, self._convergence, looks)

    def alerts(self) -> Iterator[Remark]:
        yield from tables.fault_alert(self.cells)
        if lost := sum(sum(cell.losses.values()) for cell in self.cells):
            yield Remark(f"{counted(lost, 'game')} lost.", "warning", "losses")
        if skipped := sum(bool(cell.skipped) for cell in self.cells):
            yield Remark(f"{counted(skipped, 'cell')} skipped.", "warning", "losses")
        if any(sample.hand_picked for sample in self._samples):
            yield Remark("The secrets come from a list, and need not be uniform.", "warning")

    def rows(self, records: Iterator[Record]) -> Iterator[Record]:
        samples = {tuple(map(sample.cell.get, _NAMES)): sample for sample in self._samples}
        for game in records:
            sample = samples[tuple(map(game.get, _NAMES))]
            lengths = () if sample.adjusted is None else sample.adjusted
            yield game | {
                "error": is_accident(game),
                "guesses": len(game["rows"]) if game["status"] == "solved" else sample.penalty,
                "adjusted": lengths[game["game"]] if game["game"] < len(lengths) else math.nan,
            }

    def traces(self) -> Any:
        return tidy(
            ({n: game[n] for n in (*_NAMES, "game")} | size_fields(board_of(game)), game["details"])
            for game in self.results.records("games")
            if game.get("details")
        )

    @cached_property
    def _convergence(self) -> Convergence:
        return convergence(self.results.records("games"))

    @cached_property
    def _samples(self) -> list[Sample]:
        samples, results = samples_of(self.entries), self.results
        if results.adjust is False:
            return samples
        found: list[Sample] = []
        for folder in dict.fromkeys(entry.folder for entry in self.entries):
            both = zip(self.entries, samples, strict=True)
            own = {entry.key: sample for entry, sample in both if entry.folder is folder}
            found += adjusted(folder, own, bool(results.adjust), results.cores).values()
        return found
