"""A program written against version 0.2. Later versions must run it unchanged."""

from dataclasses import replace
from pathlib import Path

import numpy as np

import common
import common.notation
import csp
import evo
import runs
from common import Board, History, Problem, Sampling
from common.notation import Reading, history_html, parse_rule

HERE = Path(__file__).parent
NEW_NAMES = {
    common: """
        Halving Interrupted Problem Rule SampledKnuth Sampling StoredTree TreeFile Verification
        Walk read_tree verify_tree
    """,
    common.notation: """
        Reading SkippedLinesWarning history_html parse_rule
    """,
    csp: """
        ConsistentOneInThree Estimate
    """,
    evo: """
        State anneal build_toolbox evolve one_plus_one random_search umda vectorised
    """,
    runs: """
        Adjusted AdjustedDifference BenchCell BenchStudy Growth Law Ranked Scaling bench
        draw_figure draw_figures export_ioh fit_growth fitting_styles merge trace_frame
    """,
}
for package, names in NEW_NAMES.items():
    assert all(getattr(package, name) for name in names.split())


def wander(problem, rng):
    walk = common.Walk(problem, steps=50)
    while not problem.done:
        walk(codes := problem.random_codes(4))
        problem(codes)


def squared(black_errors, white_errors):
    return (black_errors**2 + white_errors**2).sum(axis=1)


def last(codes, history, rng):
    return codes[-1]


def cooling(state):
    return 0.3 / (1 + state.generation + state.stalled * state.diversity)


@evo.vectorised
def uniform(mothers, fathers, rng):
    swapped = rng.random(mothers.shape) < 0.5
    return np.where(swapped, fathers, mothers), np.where(swapped, mothers, fathers)


history = History.parse("1122 1 0\n1344 0 1", "4x6")
for search in (wander, evo.anneal, evo.one_plus_one, evo.random_search, evo.umda):
    codes = Problem(history, np.random.default_rng(1), eligible=2).solve(search)
    assert len(codes) >= 2 and all(history.fits(common.to_code(code)) for code in codes)

solvers = {
    "ga": evo.Genetic(population=20, generations=5, crossover=uniform, mutation=cooling),
    "mine": Sampling(search=wander, fitness=squared, choose=last, eligible=5),
}
for shard in "12":
    runs.compare("3x4", solvers, games=12, seed=1, jobs=1, shard=f"{shard}/2", out=shard)
assert [cell.solved for cell in runs.merge(["1", "2"], "both").cells] == [12, 12]
results = runs.load_results("both", adjust=True, jobs=1)
assert results.cells[0].adjusted.mean > 1 and results.cells[1].difference.rank.p <= 1
assert runs.draw_figure(results, "means", width="column").axes
benched = runs.bench("4x6", ["ga"], positions=5, seed=1, jobs=1)
assert [cell.solver for cell in benched.bench_cells] == ["ga"]
assert round(runs.fit_growth([2, 4, 8, 16, 32], [4, 16, 64, 256, 1024]).laws["power"].exponent) == 2

assert runs.solve("30x30", common.Halving(), seed=1).game.status == "solved"
assert runs.solve("4x6", common.SampledKnuth(), seed=1).game.status == "solved"
traced = runs.solve("4x6", "ga", seed=1, trace=True).record(details=True)
assert len(runs.trace_frame(traced["details"]))
assert replace(Board(4, 6, repeats=False), guess_repeats=True).guess_repeats

reading = Reading.parse((HERE / "history.txt").read_text())
assert reading.history.rules == (parse_rule("sum is 16", reading.history.board),)
answer = csp.check(reading.history, count=True, jobs=2)
assert (answer.code, answer.count, answer.count_estimate) == ((4, 10, 5), 1, None)
assert csp.check(reading.history.with_rules("no 9"), explain=True).conflict_rules
assert "<table" in history_html(reading.history, "A lock")
formula = csp.ConsistentOneInThree(3, [(1, 2, 3)])
assert sum(literal > 0 for literal in formula.decode(csp.check(formula.history).code)) == 1

improved = common.tree(common.Random(), Board(3, 4), seed=1, improve=600, jobs=1)
assert improved.seed == 1 and improved.total_before > improved.total == 206
common.export_tree(improved, "tree.json")
found = common.verify_tree(common.read_tree("tree.json"))
assert (found.verified, found.total, found.secret) == (True, 206, None)
assert common.play(common.StoredTree(file="tree.json"), Board(3, 4), (4, 2, 3)).status == "solved"
