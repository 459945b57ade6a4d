"""The tables of a study of games."""

from collections.abc import Iterator

from runs.analysis.inference import format_p
from runs.kinds.games.cells import Cell, by_size
from runs.kinds.games.convergence import Convergence
from runs.kinds.games.references import References
from runs.report.tables import Column, Remark, Table, count, decimal, seconds, signed, within
from runs.report.text import counted

BOARD = Column("board", "Board", of="setting")
SOLVER = Column("solver", "Solver", tone=lambda cell: "error" if cell.errors else "label")
WON = Column(
    None,
    "Won",
    str,
    lambda cell: f"{cell.solved}/{cell.games}",
    lambda cell: "loss" if cell.lost else "plain",
)
MEAN = Column(None, "Mean", str, lambda cell: _starred(cell))

# These stand in the terminal, a notebook, `summary()` and every format of the report's `guesses`.
GUESSES = [
    SOLVER,
    WON,
    MEAN,
    *(Column(key) for key in ("games", "solved", "errors", "mean", "exact", "penalised_mean")),
    *within("margin", "ci", "exact"),
    Column("worst", "Worst", count),
]
COSTS = [
    Column("seconds", "s/game", seconds, "seconds_per_game"),
    Column("evaluations", "Evals", lambda n: count(n) if n else "", "evaluations_per_game"),
]

_GAMES = Column("games", "Games", count)
_PENALTY = "A game that was not won counts as one more than the guesses allowed."
_MORE = "More games would most likely settle a true difference of that size."


def _starred(cell: Cell) -> str | None:
    return None if cell.mean is None else f"{cell.mean:.3f}{'*' if cell.lost else ''}"


def summary(cells: list[Cell]) -> Table:
    paths = {
        "difference": "difference.mean",
        "p_holm": "difference.p_holm",
        "rank_p_holm": "difference.rank.p_holm",
        "adjusted": "adjusted.mean",
        "adjusted_difference": "difference.adjusted.mean",
        "adjusted_p_holm": "difference.adjusted.p_holm",
        "more_games": "closest_difference.more_games",
    }
    columns = [BOARD, *GUESSES, *(Column(key, of=path) for key, path in paths.items())]
    return Table(
        "summary", "", [*columns, *within("adjusted_margin", "adjusted.ci"), *COSTS], cells
    )


def of_cells(cells: list[Cell]) -> Iterator[Table]:
    played = [cell for cell in cells if cell.games]
    yield Table(
        "errors",
        "Errors",
        [BOARD, SOLVER, _GAMES, Column("errors", "Errors", count), Column("error", "First error")],
        [cell for cell in cells if cell.errors],
        "A game that a fault ended counts as lost, and its cell is compared with no other.",
    )
    note = "± is a 95% interval. Exact means that a deterministic solver played every secret."
    if any(cell.lost for cell in cells):
        note += f" * {_PENALTY}"
    columns = [BOARD, *GUESSES, Column("median", "Median", "{:g}".format)]
    yield Table("guesses", "Guesses per game", columns, played, note)
    yield _adjusted(played)
    yield _losses(cells)
    yield _differences(played)
    yield _cost(played)
    yield _histogram(played)


def _tested(path: str) -> list[Column]:
    """The difference at `path`, with its test."""
    return [
        Column("difference", "Difference", signed, f"{path}.mean"),
        *within("margin" if path == "difference" else "difference_margin", f"{path}.ci"),
        Column("p", of=f"{path}.p"),
        Column("p_holm", "Holm p", format_p, f"{path}.p_holm"),
        Column("more_games", "More games", count, f"{path}.more_games"),
    ]


def _adjusted(cells: list[Cell]) -> Table:
    columns = [BOARD, SOLVER, Column("games"), Column("mean", "Plain", decimal)]
    columns += [Column("adjusted", "Adjusted", decimal, "adjusted.mean")]
    columns += [*within("margin", "adjusted.ci", "exact"), *_tested("difference.adjusted")]
    columns += [Column("baseline", of="difference.baseline"), Column("unadjusted", "Why none")]
    note = (
        "The same games, with the luck of the feedback taken out. Both means estimate the mean over"
        " all secrets; the adjusted one takes them to have been drawn uniformly. The difference is"
        f" from the baseline's adjusted games. ± is a 95% interval. {_MORE}"
    )
    rows = [cell for cell in cells if cell.adjusted or cell.unadjusted]
    return Table("adjusted", "Means without the luck", columns, rows, note)


def _differences(cells: list[Cell]) -> Table:
    columns = [BOARD, SOLVER, Column("baseline", "Baseline", of="difference.baseline")]
    columns += [Column("pairs", of="difference.pairs"), *_tested("difference"), *RANKS]
    columns += [Column("rank_p_holm", "Sign p", format_p, "difference.rank.p_holm")]
    note = (
        f"Guesses less the baseline's on the same secrets: below 0 is better. {_PENALTY} ± is a 95%"
        f" interval, and an exact difference needs no test. {_MORE} By rank, a lost game is simply"
        " worst. Solvers are paired only if they had the same seed, secrets and limit on guesses."
    )
    rows = [cell for cell in cells if cell.difference]
    return Table("differences", "Paired differences", columns, rows, note)


RANKS = [
    Column(key, key.title(), count, f"difference.rank.{key}") for key in ("better", "tied", "worse")
]


def _losses(cells: list[Cell]) -> Table:
    rows = []
    for cell in cells:
        lost = [(status, n, cell.reasons.get(status)) for status, n in cell.losses.items()]
        unplayed = ("skipped" if cell.skipped else "not played yet", None, cell.skipped)
        for status, games, reason in lost if cell.games else [unplayed]:
            rows.append(_names(cell) | {"status": status, "games": games, "reason": reason})
    columns = [BOARD, SOLVER, Column("status", "Outcome"), _GAMES, Column("reason", "Reason")]
    return Table("losses", "Lost and skipped", columns, rows, "The reason is the first one met.")


def _cost(cells: list[Cell]) -> Table:
    columns = [BOARD, SOLVER, Column("seconds_per_game", "CPU seconds", seconds)]
    columns += [Column("cold_seconds_per_game", "From cold", seconds)]
    columns += [Column("evaluations_per_game", "Evaluations", count)]
    columns += [Column("scorings_per_game", "Scorings", count)]
    note = (
        "A solver that lost games has no cost: what winning them would have taken is unknown. A"
        " deterministic solver reuses its decisions between games; from cold is the time without"
        " that."
    )
    return Table("cost", "Cost per game", columns, cells, note)


def _histogram(cells: list[Cell]) -> Table:
    rows = [
        _names(cell) | {"guesses": guesses, "games": games}
        for cell in cells
        for guesses, games in [*cell.histogram.items(), ("lost", cell.games - cell.solved)]
        if games
    ]
    columns = [BOARD, SOLVER, Column("guesses", "Guesses", str), _GAMES]
    return Table("histogram", "Games by length", columns, rows, "The winning guess counts.")


def _names(cell: Cell) -> dict[str, object]:
    return {"setting": cell.setting, "solver": cell.solver}


def operators(traced: Convergence) -> Table:
    rows = [
        {"setting": setting, "solver": solver, "operator": name, "codes": codes / curves.searches}
        for (setting, solver), curves in traced.items()
        for name, codes in curves.operators.items()
    ]
    columns = [BOARD, SOLVER, Column("operator", "Operator"), Column("codes", "Codes", decimal)]
    note = "Eligible codes per search that each operator helped to make. Several can share one."
    return Table("operators", "Credit by operator", columns, rows, note)


def published(cells: list[Cell], references: References) -> Table:
    figures = [figure for board in by_size(cells) for figure in references.beside(board)]
    columns = [Column("board", "Board"), Column("method", "Method")]
    columns += [Column("mean", "Mean", "{:g}".format), _GAMES]
    columns += [Column("evaluations", "Evaluations", count), Column("source", "Source")]
    return Table("published", "Published means", columns, figures, "Measured by others.")


def fault_alert(cells: list[Cell]) -> Iterator[Remark]:
    if errors := sum(cell.errors for cell in cells):
        solvers = ", ".join(dict.fromkeys(cell.solver for cell in cells if cell.errors))
        ended = f"ERROR: a fault ended {counted(errors, 'game')} of {solvers}."
        yield Remark(f"{ended} Mend it, and run the study again.", "error", "errors")
