"""A bench's runs as an archive for IOHanalyzer, written by IOHexperimenter's own logger."""

import json
import re
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path
from typing import cast

from common import Board, InputError
from common.writing import replacing, write_text
from runs.kinds.bench.findings import BenchFindings
from runs.records import Record, board_of, is_accident
from runs.report.results import Folders, Results, load_results

Function = tuple[Board, int, int]
"""What IOHanalyzer calls a function: the positions of one board, target and turn."""

Steps = list[tuple[int, int]]
"""Evaluations, each with the value that had been reached by then."""


def export_ioh(source: Results | Folders, out: str | Path) -> Path:
    """Write the zip file `out`. Searches that make no evaluations are left out.

    A run minimises its least distance plus the codes that it lacks beyond the first, so it is 0
    at the goal.
    """
    results = source if isinstance(source, Results) else load_results(source)
    searches: dict[str, dict[Function, dict[int, Steps]]] = defaultdict(lambda: defaultdict(dict))
    benched = cast(BenchFindings, results.findings("bench")).runs
    counted = {(c.solver, board_of(vars(c))) for c, r in benched if r.counts_evaluations}
    for run in results.records("bench"):
        if (run["solver"], board_of(run)) in counted and not is_accident(run):
            function = board_of(run), run["target"], run["turn"]
            searches[run["solver"]][function][run["run"]] = _steps(run)
    if not searches:
        raise InputError("IOHanalyzer needs a bench of searches that make evaluations")
    functions = {function for own in searches.values() for function in own}
    ordered = sorted(functions, key=lambda each: (each[0].size, str(each[0]), *each[1:]))
    with tempfile.TemporaryDirectory() as scratch:
        for number, (label, own) in enumerate(searches.items(), 1):
            _log(Path(scratch, f"search-{number}"), label, own, ordered)
        with (
            replacing(Path(out), "wb") as file,
            zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive,
        ):
            for path in sorted(Path(scratch).rglob("*.*")):
                archive.write(path, path.relative_to(scratch))
    return Path(out)


def _steps(run: Record) -> Steps:
    """Readers know a run by its row at evaluation 1, long before a walk shows a distance."""
    goal, farthest = run["goal"], board_of(run).pegs * (2 * len(run["rows"]) + 1)
    steps = [(at, gap + goal - 1) for at, gap in [(1, farthest), *run["descent"]] if gap]
    steps += [(at, goal - count) for count, at in enumerate(run["found_at"], 1)]
    if run["status"] != "reached":
        spent = run["budget"] if run["evaluations"] is None else run["evaluations"]
        steps.append((spent, steps[-1][1]))
    return list({max(at, 1): value for at, value in steps}.items())


def _log(
    folder: Path, label: str, runs: dict[Function, dict[int, Steps]], functions: list[Function]
) -> None:
    try:
        import ioh
    except ImportError:
        raise InputError("this needs ioh: install the ioh extra, or run pip install ioh") from None

    logger = ioh.logger.Analyzer(
        [ioh.logger.trigger.ALWAYS], root=folder.parent, folder_name=folder.name
    )
    optimum, spent = ioh.RealSolution([], 0.0), {}
    for number, (board, target, turn) in enumerate(functions, 1):
        name = re.sub(r"\W+", "_", f"{board} target {target} turn {turn}")
        for run, steps in sorted(runs.get((board, target, turn), {}).items()):
            about = ioh.MetaData(number, run + 1, name, board.pegs, ioh.OptimizationType.MIN)
            logger.attach_problem(about)
            for n, (at, value) in enumerate(steps):
                gained = n == 0 or value < steps[n - 1][1]
                logger.call(ioh.LogInfo(at, *[float(value)] * 6, [], [], [], optimum, gained))
            logger.reset()
            spent[number, run + 1] = steps[-1][0]
    logger.close()
    # The logger escapes no names, and counts evaluations only for problems that it watches live.
    for path in folder.glob("*.json"):
        index = json.loads(path.read_bytes())
        index["algorithm"] = {"name": label, "info": "codebreaker bench"}
        for entry in index["scenarios"][0]["runs"]:
            entry["evals"] = spent[index["function_id"], entry["instance"]]
        write_text(path, json.dumps(index, indent=1))
