"""Studies in a terminal: their results, the work that is left, a report and a tuning."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from runs.analysis.inference import LEVEL
from runs.cli.output import say
from runs.cli.views.tables import show
from runs.records import BOARD_NAMES, Record, board_of
from runs.report.results import Results
from runs.report.tables import Column, Remark, Table, count, decimal
from runs.report.text import counted
from runs.study.kind import kind_named

if TYPE_CHECKING:
    from runs import Report, Tuned

_BEST_TRIALS = 5


def show_results(results: Results) -> None:
    seeds = ", ".join(map(str, results.seeds))
    seeded = Remark(f"Seeds {seeds}" if len(results.seeds) > 1 else f"Seed {seeds}")
    show([*results.overview(), seeded, *_errors(results)])


def show_report(written: "Report", png: bool, ioh: Path | None) -> None:
    for kind, paths in (
        ("Figures (SVG, PDF, PNG)" if png else "Figures (SVG, PDF)", written.figures),
        ("Tables (CSV, Markdown, LaTeX)", written.tables),
    ):
        say(f"{kind}: {', '.join(path.stem for path in paths) or 'none'}")
    if ioh:
        say(f"For IOHanalyzer: {ioh}")
    say(f"Open {written.page}", style="bold")
    show(_errors(written.results))


def _errors(results: Results) -> list[Remark]:
    return [alert for alert in results.alerts() if alert.tone == "error"]


def show_work(kind_name: str, cells: list[Record]) -> None:
    kind = kind_named(kind_name)
    columns = [Column("board", "Board", of=board_of)]
    columns += [Column(name, name.title()) for name in kind.names if name not in BOARD_NAMES]
    columns += [Column("tasks", f"{kind.number.title()}s", count), Column("done", "Done", count)]
    skipped = [
        Remark(f"{kind.key(cell)[-1]} skipped on {board_of(cell)}: {cell['skipped']}", "warning")
        for cell in cells
        if cell["skipped"]
    ]
    show([Table("work", "", columns, cells), *skipped])
    left = sum(cell["tasks"] - cell["done"] for cell in cells)
    say(f"{counted(left, kind.number)} to go, in {counted(len(cells), 'cell')}.")


def show_tuned(tuned: "Tuned") -> None:
    from runs.kinds.games.overview import one_board
    from runs.kinds.games.tables import fault_alert

    means, plain, lost = tuned.trials, tuned.plain_trials, tuned.lost
    columns = [
        Column(None, "Best trials", of=str),
        Column(None, "Training mean", decimal, plain.get),
        Column(None, "Adjusted", decimal, lambda t: means[t] if means[t] != plain[t] else None),
        Column(None, "Lost", count, lambda t: sum(lost[t].values()) if t in lost else None),
    ]
    parts: list[Table | Remark] = [Table("trials", "", columns, list(means)[:_BEST_TRIALS])]
    if losses := sum(map(Counter, lost.values()), Counter[str]()):
        how = ", ".join(f"{status}: {games:,}" for status, games in losses.items())
        trials = f"{len(lost)} of {counted(len(means), 'trial')}"
        parts += [Remark(f"{trials} lost training games ({how}). Fewer losses rank first.", "loss")]
    cells = [tuned.default, replace(tuned.winner, solver="winner")]
    parts += one_board(f"{tuned.winner.setting}, on secrets not used in training", cells)
    verdict = list(fault_alert(cells)) or [Remark(_verdict(tuned), "plain")]
    show([*parts, Remark(""), *verdict, Remark(f"Seed {tuned.seed}")])
    say(f"--solver {tuned.solver}", style="bold")


def _verdict(tuned: "Tuned") -> str:
    winner, default, gap = tuned.winner, tuned.default, tuned.winner.closest_difference
    if "timeout" in winner.lost | default.lost:
        return "Games ran out of time, so this test does not show which needs fewer guesses."
    if winner.solved < default.solved:
        return f"The winner lost more games than {default.solver}."
    if gap and gap.p_holm is not None and gap.p_holm < LEVEL:
        return f"The winner is {'better' if gap.mean < 0 else 'worse'} than {default.solver}."
    return f"These games do not tell the winner from {default.solver}."
