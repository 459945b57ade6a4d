"""A study of games as a terminal or a notebook shows it: board by board, with what went wrong."""

from collections.abc import Callable, Iterator
from itertools import groupby

from runs.analysis.inference import LEVEL, format_p
from runs.kinds.games.cells import AdjustedDifference, Cell, Difference
from runs.kinds.games.tables import COSTS, GUESSES, MEAN, RANKS, SOLVER
from runs.report.tables import Column, Remark, Table, count, decimal, seconds, signed, within
from runs.report.text import shorten


def overview(cells: list[Cell]) -> Iterator[Table | Remark]:
    for setting, own in groupby(cells, lambda cell: cell.setting):
        yield from one_board(setting, list(own))
    gaps = [cell.difference for cell in cells if cell.difference]
    yield Remark("")
    if any(cell.ci for cell in cells):
        tested = "; p is from a paired test, Holm-corrected" if gaps else ""
        yield Remark(f"+/- is a 95% interval{tested}.")
    if gaps and 2.0 ** (1 - max(gap.pairs for gap in gaps)) * len(gaps) >= LEVEL:
        yield Remark("With so few games, even a large difference may not get a small p.")
    if any(cell.adjusted and not cell.exact for cell in cells):
        yield Remark("Adjusted: the same games, with the luck of the feedback taken out.")
    if any((gap.adjusted or gap).more_games for gap in gaps):
        yield Remark("More games: would most likely settle a true difference of that size.")


def one_board(title: str, cells: list[Cell]) -> Iterator[Table | Remark]:
    played = [cell for cell in cells if cell.games]
    baseline = next((cell.difference.baseline for cell in played if cell.difference), None)
    rivals = [cell for cell in played if baseline and cell.solved and not cell.errors]
    best = min((cell.estimate for cell in rivals), default=None)
    mean = MEAN._replace(tone=lambda cell: "best" if cell.estimate == best else "plain")
    columns = [mean if each is MEAN else each for each in GUESSES]
    columns += [*COSTS, *_versus(lambda cell: cell.difference, baseline)]
    yield Table("guesses", title, columns, played)
    for cell in cells:
        yield from _remarks(cell)
    if any(cell.lost for cell in played):
        penalty = f"* A lost game counts as {played[0].penalty} guesses"
        yield Remark(f"{penalty}, and leaves the cost of a game unknown.")
    if baseline and any(cell.lost and not cell.errors for cell in played):
        p = Column(None, "p", format_p, "difference.rank.p_holm")
        ranked = [cell for cell in played if cell.difference]
        note = "By rank, a lost game is simply worst."
        yield Table("ranks", "", [SOLVER._replace(heading="By rank"), *RANKS, p], ranked, note)
    if any(cell.adjusted and not cell.exact for cell in played):
        yield _adjusted([cell for cell in played if cell.adjusted], baseline)
    for reason in dict.fromkeys(cell.unadjusted for cell in played if cell.unadjusted):
        solvers = [cell.solver for cell in played if cell.unadjusted == reason]
        whose = f" for {', '.join(solvers)}" if len(solvers) < len(played) else ""
        yield Remark(f"No adjusted mean{whose}: {reason}.")


def _adjusted(cells: list[Cell], baseline: str | None) -> Table:
    def gap(cell: Cell) -> AdjustedDifference | None:
        return cell.difference.adjusted if cell.difference else None

    columns = [SOLVER._replace(heading="Adjusted"), Column(None, "Mean", decimal, "adjusted.mean")]
    columns += within("margin", "adjusted.ci", "exact")
    columns += _versus(gap, baseline if any(map(gap, cells)) else None)
    return Table("adjusted", "", columns, cells)


def _versus(
    gap_of: Callable[[Cell], Difference | AdjustedDifference | None], baseline: str | None
) -> list[Column]:
    def difference(cell: Cell) -> str | None:
        gap = gap_of(cell)
        return signed(gap.mean) if gap else "baseline" if cell.solver == baseline else None

    def more_games(cell: Cell) -> int | None:
        """Only for the closest estimate, which needs the fewest."""
        gap = gap_of(cell)
        return gap.more_games if gap and gap is cell.closest_difference else None

    return [
        Column(None, "Difference", str, difference),
        Column(None, "p", format_p, lambda cell: getattr(gap_of(cell), "p_holm", None)),
        Column(None, "More games", count, more_games),
    ]


def _remarks(cell: Cell) -> Iterator[Remark]:
    if cell.skipped:
        yield Remark(f"{cell.solver} skipped: {cell.skipped}", "warning")
    if cell.errors:
        fault = shorten(cell.error)
        yield Remark(f"{cell.solver} lost {cell.errors:,} (error): {fault}", "error")
    for status, games in cell.losses.items():
        reason = shorten(cell.reasons.get(status))
        yield Remark(f"{cell.solver} lost {games:,} ({status}): {reason}", "loss")
    if (cold := cell.cold_seconds_per_game or 0) > 1.05 * (cell.seconds_per_game or 0):
        yield Remark(f"{cell.solver} reuses decisions; a game from cold takes {seconds(cold)} s.")
