"""The tables that interpret a study: its growth laws, and its means beside the paper's."""

import math
from collections.abc import Iterator

from runs.analysis.growth import Law
from runs.analysis.inference import margin
from runs.kinds.games.cells import Cell, by_size
from runs.kinds.games.references import ESTIMATED, References
from runs.kinds.games.scaling import MEASURES, Fit, GridFit, Scaling
from runs.records import Record
from runs.report.tables import Column, Table, count, decimal, share, signed

_SERIES, _SOLVER = Column("series", "Boards"), Column("solver", "Solver")
_MEASURE, _RULES = Column("measure", "Measure"), Column("rules", "Rules")
_ERRORS = (
    "Error is how far a form typically misses a board that is left out of its fit. Beyond is the"
    " same for the boards with the most pegs or colours, all left out together. The closest form is"
    " picked by these same errors, which flatters its own a little."
)


def of_scaling(scaling: Scaling) -> list[Table]:
    return [table(scaling) for table in (_grid_laws, _forms, _laws, _crossings, _limits)]


def _margin(key: str, decimals: int = 3) -> Column:
    return Column(key, "", lambda reach: f"±{reach:.{decimals}f}")


def _verdict(fit: Fit | GridFit) -> str:
    return fit.growth.best or ("undecided" if fit.growth.rivals else "none")


def _grid_laws(scaling: Scaling) -> Table:
    columns = [_RULES, _SOLVER, _MEASURE]
    columns += [Column("boards", "Boards", count, lambda fit: len(fit.boards))]
    columns += [Column("lost_on", "Loses on", of=lambda fit: ", ".join(fit.lost_on))]
    columns += [Column("best", of="growth.best"), Column(None, "Law", of=_verdict)]
    columns += [Column("closest", of="law.name"), Column("formula", "Closest", of="law.formula")]
    columns += [Column("error", "Error", share, "law.error")]
    columns += [Column("error_beyond", "Beyond", share, "law.error_beyond")]
    columns += [Column("noise", "Noise", share, "growth.noise")]
    note = (
        "n is the number of pegs, and k of colours. A law is given where the means tell it from the"
        f" other forms. {_ERRORS} Noise is the means' own typical error. Only boards on which every"
        " game was won count, and no law is known to hold beyond them."
    )
    return Table("grid-laws", "Laws in pegs and colours", columns, scaling.grids, note)


def _forms(scaling: Scaling) -> Table:
    rows = [
        vars(fit) | vars(law) | {"may_fit": name in (fit.growth.best, *fit.growth.rivals)}
        for fit in scaling.grids
        if fit.measure == "guesses"
        for name, law in fit.growth.laws.items()
    ]
    columns = [_RULES, _SOLVER, Column("name", "Form"), Column("formula", "Fitted")]
    columns += [Column("error", "Error", share), Column("error_beyond", "Beyond", share)]
    columns += [Column("may_fit", "May fit", lambda may: "yes" if may else "")]
    return Table("grid-forms", "Every form tried for the guesses", columns, rows, _ERRORS)


def _laws(scaling: Scaling) -> Table:
    columns = [Column("series"), Column("best"), _SOLVER, _MEASURE, Column("span", "Boards")]
    columns += [Column("lost_from", "Loses from"), Column("formula", "Law")]
    columns += [Column("misfit", "Off by", "{:.0%}".format), Column("rivals", "May fit")]
    columns += [Column("power", "Power", "{:.2f}".format), _margin("power_margin", 2)]
    columns += [Column("rate", "Rate", decimal), _margin("rate_margin")]
    note = (
        "n is the number of pegs, or of colours where only they vary. A law is given where the"
        " means tell it from the others. Off by is the typical gap from a mean to the closest law."
        " Power is the exponent b of a n^b, and rate that of a e^(b n) where that may fit; each is"
        " given if it is known to within half. Only boards on which every game was won count, and"
        " no law is known to hold beyond them."
    )
    # A grid has a ladder for each row and column. Its own law says more than all their doubts.
    covered = {(f.solver, f.measure, *f.rules.split()) for f in scaling.grids}
    rows = [
        _law(fit)
        for fit in scaling.fits
        if fit.growth.best or (fit.solver, fit.measure, *fit.series.split()[3:]) not in covered
    ]
    return Table("laws", "Growth laws", columns, rows, note)


def _law(fit: Fit) -> Record:
    growth = fit.growth
    closest = growth.laws[growth.closest]
    _, _, _, *rules = fit.series.split()
    row = vars(fit) | {
        "span": " ".join([f"{fit.boards[0]} to {fit.boards[-1]}", *rules]),
        "lost_from": next(iter(fit.lost_on), None),
        "best": growth.best,
        "formula": closest.formula if growth.best else _verdict(fit),
        "misfit": closest.misfit,
        "rivals": ", ".join(growth.rivals),
    }
    row["power"], row["power_margin"] = _exponent(growth.laws["power"])
    fitting = "exponential" in (growth.best, *growth.rivals)
    rate = _exponent(growth.laws["exponential"]) if fitting else (None, None)
    row["rate"], row["rate_margin"] = rate
    return row


def _exponent(law: Law) -> tuple[float | None, float | None]:
    """With its margin, if it is known to within half."""
    reach = margin(law.ci)
    if law.exponent and reach and reach <= abs(law.exponent) / 2:
        return law.exponent, reach
    return None, None


def _crossings(scaling: Scaling) -> Table:
    columns = [_SERIES, _MEASURE, _SOLVER, Column("rival", "Overtakes")]
    columns += [Column("behind_on", "Behind on"), Column("ahead_on", "Ahead on")]
    columns += [Column("size", "At about n", count)]
    note = (
        "A solver is behind or ahead where both won every game and their 95% intervals do not"
        " overlap. The size at which the means cross is interpolated."
    )
    return Table("crossings", "Where solvers overtake each other", columns, scaling.crossings, note)


def _limits(scaling: Scaling) -> Table:
    columns = [_SERIES, _SOLVER, Column("last", "Wins all up to")]
    columns += [Column("fails_on", "Gives out on"), Column("reason", "How")]
    note = "Under the study's limits on time and guesses."
    return Table("limits", "Where solvers give out", columns, scaling.limits, note)


def beside_paper(cells: list[Cell], references: References) -> Table:
    columns = [Column("board", "Board"), _SOLVER, Column(None, "Won", str, "won")]
    columns += [Column("solved"), Column("games"), Column("mean", "Ours", decimal)]
    columns += [_margin("margin"), Column("paper", "Paper", "{:g}".format), _margin("paper_margin")]
    columns += [Column("paper_games", "Games", count), Column("difference", "Difference", signed)]
    columns += [_margin("difference_margin")]
    note = (
        "Each variant of ga beside the mean in Berghman, Goossens and Leus (KBI 0806) for its board"
        f" and chooser. {ESTIMATED} Ours is adjusted where it can be. A variant that lost"
        " games has no mean to compare."
    )
    return Table("paper", "Beside the paper", columns, list(_with_paper(cells, references)), note)


def _with_paper(all_cells: list[Cell], references: References) -> Iterator[Record]:
    for cells in by_size(all_cells):
        for figure in references.beside(cells):
            for cell in references.reproducing(figure, cells):
                mean, ci = MEASURES["guesses"](cell) if cell.won_all else (None, None)
                ours, theirs = margin(ci), margin(figure.ci)
                row = vars(cell) | {"won": f"{cell.solved:,}/{cell.games:,}"}
                row |= {"mean": mean, "margin": ours, "difference": None, "difference_margin": None}
                if mean and ours and theirs:
                    row["difference"] = mean - figure.mean
                    row["difference_margin"] = math.hypot(ours, theirs)
                paper = {"paper": figure.mean, "paper_margin": theirs, "paper_games": figure.games}
                yield row | paper
