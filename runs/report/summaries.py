"""The tables of a report."""

from collections.abc import Iterator, Mapping
from typing import Any

from runs.analysis.games import Cell
from runs.analysis.inference import format_p, margin
from runs.analysis.results import Results
from runs.records import Record
from runs.registry import spell
from runs.report.bench_tables import bench_tables
from runs.report.charts.basics import by_setting
from runs.report.convergence import Convergence
from runs.report.findings import findings
from runs.report.references import References
from runs.report.style import Looks
from runs.report.tables import Column, Table, as_csv

_count, _mean, _signed = "{:,.0f}".format, "{:.3f}".format, "{:+z.3f}".format
_BOARD, _SOLVER = Column("board", "Board"), Column("solver", "Solver")
_GAMES, _EVALUATIONS = (
    Column("games", "Games", _count),
    Column("evaluations", "Evaluations", _count),
)
_BASELINE = Column("baseline", "Baseline")
_IN_TABLES = ("histogram", "turns", "budgets")  # Too long for columns of cells.csv.
_OPTIONAL = ("difference", "rank", "adjusted", "evenness")
_MORE = " More is the further games that would most likely settle a true difference of that size."


def all_tables(results: Results, looks: Looks, traced: Convergence) -> list[Table]:
    """Every table that has rows."""
    cells = results.cells
    tables = [_errors(cells), _guesses(cells), _adjusted(cells), _gaps(results)]
    tables += [_differences(cells), _adjusted_differences(cells), _ranks(cells), _cost(cells)]
    tables += [*findings(results), _checks(results), _histogram(cells), _operators(traced)]
    tables += [*bench_tables(results.bench_cells), _published(results), _solvers(results, looks)]
    return [table for table in tables if table.rows]


def cells_csv(results: Results) -> str:
    """Every field of every cell, with nested ones spread over columns."""
    rows = [dict(_flat(cell)) for cell in results.as_json()["cells"]]
    return as_csv(list(dict.fromkeys(key for row in rows for key in row)), rows)


def _flat(fields: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in fields.items():
        if key == "ci" or key.endswith("_ci"):
            value = dict(zip(("low", "high"), value or (None, None), strict=True))
        if key in _IN_TABLES or (key in _OPTIONAL and value is None):
            continue
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}_")
        else:
            yield prefix + key, value


def _row(cell: Cell, **more: object) -> Record:
    return vars(cell) | {"board": cell.setting} | more


def _seconds(seconds: float) -> str:
    decimals = next((places for places in range(6) if seconds >= 10 ** (2 - places)), 6)
    return f"{seconds:,.{decimals}f}"


def _p_columns() -> list[Column]:
    return [Column("p", "p", format_p), Column("p_holm", "Holm p", format_p)]


def _errors(cells: list[Cell]) -> Table:
    columns = [_BOARD, _SOLVER, _GAMES, Column("errors", "Errors", _count)]
    columns += [Column("error", "First error")]
    note = (
        "A game that a fault ended counts as lost, and its cell is compared with no other. Mend the"
        " fault, and run the study again."
    )
    return Table("errors", "Errors", note, columns, [_row(c) for c in cells if c.errors])


def _guesses(cells: list[Cell]) -> Table:
    columns = [_BOARD, _SOLVER, _GAMES, Column("solved", "Won", _count)]
    columns += [Column("mean", "Mean", _mean), Column("shown", "± 95%", _shown_margin)]
    columns += [Column("median", "Median", "{:g}".format), Column("worst", "Worst", _count)]
    note = "Exact means that a deterministic solver played every secret."
    if any(cell.errors for cell in cells):
        columns.insert(4, Column("errors", "Errors", _count))
    if any(cell.lost for cell in cells):
        note += " A game that was not won counts as one more than the guesses allowed."
    rows = [
        _row(cell, margin=margin(cell.ci), shown="exact" if cell.exact else margin(cell.ci))
        for cell in cells
        if cell.games
    ]
    keys = ["board", "solver", "games", "solved", "mean", "margin", "exact", "median", "worst"]
    keys += ["penalised_mean", "errors"]
    return Table("guesses", "Guesses per game", note, columns, rows, keys)


def _shown_margin(shown: float | str) -> str:
    return shown if isinstance(shown, str) else _mean(shown)


def _adjusted(cells: list[Cell]) -> Table:
    rows = []
    for cell in cells:
        if found := cell.adjusted:
            spread = margin(found.ci)
            figures = {"adjusted": found.mean, "margin": spread}
            rows.append(_row(cell, **figures, shown="exact" if cell.exact else spread))
        elif cell.unadjusted:
            rows.append(_row(cell, shown=None))
    columns = [_BOARD, _SOLVER, _GAMES, Column("mean", "Plain", _mean)]
    columns += [Column("adjusted", "Adjusted", _mean), Column("shown", "± 95%", _shown_margin)]
    columns += [Column("unadjusted", "Why none")] * any(cell.unadjusted for cell in cells)
    keys = ["board", "solver", "games", "mean", "adjusted", "margin", "unadjusted"]
    note = (
        "The same games, with the luck of the feedback taken out. Both means estimate the mean over"
        " all secrets. The adjusted one takes the secrets to have been drawn uniformly."
    )
    return Table("adjusted", "Means without the luck", note, columns, rows, keys)


def _gaps(results: Results) -> Table:
    rows = []
    for cell in results.cells:
        for status, games in cell.losses.items():
            rows.append(_row(cell, status=status, games=games, reason=cell.reasons.get(status)))
        if not cell.games:
            status = "skipped" if cell.skipped else "not played yet"
            rows.append(_row(cell, status=status, games=None, reason=cell.skipped))
    columns = [_BOARD, _SOLVER, Column("status", "Outcome"), _GAMES, Column("reason", "Reason")]
    return Table("losses", "Lost and skipped", "The reason is the first one met.", columns, rows)


def _differences(cells: list[Cell]) -> Table:
    rows = [
        _row(cell, **vars(gap), difference=gap.mean, margin=margin(gap.ci))
        for cell in cells
        if (gap := cell.difference)
    ]
    note = (
        "Guesses less the baseline's on the same secrets: below 0 is better. A lost game counts as"
        " one more than the guesses allowed. An exact difference needs no test. Solvers are paired"
        " only if they had the same seed, secrets and limit on guesses."
    )
    return Table("differences", "Paired differences", note + _MORE, _difference_columns(), rows)


def _adjusted_differences(cells: list[Cell]) -> Table:
    rows = [
        _row(cell, **vars(gap) | vars(closer), difference=closer.mean, margin=margin(closer.ci))
        for cell in cells
        if (gap := cell.difference) and (closer := gap.adjusted)
    ]
    note = "The paired differences, with the luck of the feedback taken out of each game." + _MORE
    title = "Differences without the luck"
    return Table("adjusted-differences", title, note, _difference_columns(), rows)


def _difference_columns() -> list[Column]:
    columns = [_BOARD, _SOLVER, _BASELINE, Column("pairs", "Pairs", _count)]
    columns += [Column("difference", "Difference", _signed), Column("margin", "± 95%", _mean)]
    return [*columns, *_p_columns(), Column("more_games", "More", _count)]


def _ranks(cells: list[Cell]) -> Table:
    rows = [
        _row(cell, **vars(gap.rank), baseline=gap.baseline)
        for cell in cells
        if (gap := cell.difference) and gap.rank
    ]
    counts = [Column(key, key.title(), _count) for key in ("better", "tied", "worse")]
    columns = [_BOARD, _SOLVER, _BASELINE, *counts, *_p_columns()]
    note = (
        "The pairs in which the solver took fewer, as many and more guesses than the baseline. A"
        " lost game is simply worst, and two lost games tie. p is from the sign test."
    )
    return Table("ranks", "Paired ranks", note, columns, rows)


def _cost(cells: list[Cell]) -> Table:
    columns = [_BOARD, _SOLVER, Column("seconds_per_game", "Seconds", _seconds)]
    columns += [Column("cold_seconds_per_game", "From cold", _seconds)]
    columns += [Column("evaluations_per_game", "Evaluations", _count)]
    columns += [Column("scorings_per_game", "Scorings", _count)]
    note = (
        "A solver that lost games has no cost: what winning them would have taken is unknown. A"
        " deterministic solver reuses its decisions between games; from cold is the time without"
        " that."
    )
    return Table("cost", "Cost per game", note, columns, [_row(c) for c in cells if c.games])


def _histogram(cells: list[Cell]) -> Table:
    rows = [
        _row(cell, guesses=guesses, games=games)
        for cell in cells
        for guesses, games in [*cell.histogram.items(), ("lost", cell.games - cell.solved)]
        if games
    ]
    columns = [_BOARD, _SOLVER, Column("guesses", "Guesses", str), _GAMES]
    return Table("histogram", "Games by length", "The winning guess counts.", columns, rows)


def _checks(results: Results) -> Table:
    columns = [Column("source", "Source"), _BOARD, Column("rows", "Rows", _count)]
    columns += [Column("method", "Method"), Column("satisfiable", "Sat", _count)]
    columns += [Column("unsatisfiable", "Unsat", _count), Column("unknown", "Unknown", _count)]
    columns += [Column("median_seconds", "Median s", _seconds)]
    rows = [vars(cell) | {"board": cell.setting} for cell in results.check_cells]
    note = "An unknown counts as slower than any verdict, so there is no median where half are."
    if any(row["reason"] for row in rows):
        columns += [Column("reason", "Why unknown")]
    if any(row["errors"] for row in rows):
        columns += [Column("errors", "Errors", _count)]
        note += " A check that a fault ended counts likewise."
    if any(row["wrong"] for row in rows):
        columns += [Column("wrong", "Wrong", _count)]
        note += " Nor is there one beside a wrong verdict, which a witness or the family refutes."
    return Table("checks", "Satisfiability checks", note, columns, rows)


def _operators(traced: Convergence) -> Table:
    rows = [
        {"board": setting, "solver": solver, "operator": name, "codes": codes / curves.searches}
        for (setting, solver), curves in traced.items()
        for name, codes in curves.operators.items()
    ]
    columns = [_BOARD, _SOLVER, Column("operator", "Operator"), Column("codes", "Codes", _mean)]
    note = "Eligible codes per search that each operator helped to make. Several can share one."
    return Table("operators", "Credit by operator", note, columns, rows)


def _published(results: Results) -> Table:
    boards, _ = by_setting(results.cells, len(results.cells))
    figures = [each for cells in boards for each in References(results.solvers).beside(cells)]
    columns = [_BOARD, Column("method", "Method"), Column("mean", "Mean", "{:g}".format)]
    columns += [_GAMES, _EVALUATIONS, Column("source", "Source")]
    note = "Measured by others."
    return Table("published", "Published means", note, columns, [f._asdict() for f in figures])


def _solvers(results: Results, looks: Looks) -> Table:
    rows = []
    for label, look in looks.items():
        described = results.solvers.get(label, {})
        options = ", ".join(f"{k}={spell(v)}" for k, v in described.get("options", {}).items())
        row = {"number": look.number, "solver": label, "class": described.get("class")}
        rows.append(row | {"options": options})
    columns = [Column("number", "No.", str), _SOLVER, Column("class", "Class")]
    note = "A figure adds the number to a label that it shortens or cannot draw."
    return Table("solvers", "Solvers", note, [*columns, Column("options", "Options")], rows)
