"""A proof through the harness: the same optimum however it is cut up, stopped or resumed."""

import json
import math
import random
import signal

import pytest

from common import Board, Contradiction, Optimal, read_tree, tree, verify_tree
from runs import load_results, prove
from runs.kinds.proofs.ledger import Ledger, Part, claims_of
from runs.kinds.proofs.rounds import round_for
from tests.common.strategies.plain import verified_total
from tests.exhaustive import Exhaustive
from tests.processes import lines_in, start, wait_until

CLASSIC = "tree", "--solver", "optimal", "--jobs", 1, "--json"


@pytest.mark.parametrize(
    ("board", "options"),
    [
        (Board(3, 3, whites=False), {"guesses": "consistent"}),
        (Board(3, 4, repeats=False), {"max_guesses": "least"}),
        (Board(3, 3), {"opening": "111", "max_guesses": 4}),
    ],
    ids=str,
)
def test_it_agrees_with_an_exhaustive_search(board, options, tmp_path):
    proof = prove(board, Optimal(**options), seed=3, jobs=1)
    exhaustive = Exhaustive(board, options.get("guesses") == "consistent")
    depth = proof.tree.max_guesses or math.inf
    if "opening" in options:
        least = exhaustive.cost_after((1, 1, 1), exhaustive.codes, depth)
    else:
        least = exhaustive.cost(exhaustive.codes, depth)
    assert proof.proved and proof.lower_bound == verified_total(proof.tree, tmp_path) == least


def test_a_proof_says_what_it_was_held_to(cli, tmp_path):
    (weights := tmp_path / "weights.txt").write_text("11 9\n* 1\n")
    ends = {"opening=11": " with this opening.", f"weights={weights}": " for these weights."}
    for option, end in ends.items():
        done = cli("tree", "--board", "2x3", "--solver", f"optimal:{option}")
        assert f"proved to be optimal{end}" in done.out


def test_a_claim_in_many_shares_counts_only_when_one_order_has_them_all():
    ledger, part = Ledger(Board(1, 3)), Part((1,), 0, 0)
    ledger.raise_floor(part, 3)
    cell = {"claims": [{"part": part, "floor": 3, "known": 9, "target": 9, "shares": 2}]}
    first = {"status": "done", "part": part, "share": 0, "order": 0, "bound": 9, "strategy": None}
    second = first | {"share": 1, "bound": 8}
    for other in (first, second | {"order": 1}, second | {"status": "timeout"}):
        ledger.enter(cell, [first, other])
        assert ledger.floors[part] == 3
    ledger.enter(cell, [first, second])
    assert ledger.floors[part] == 8


def test_an_impossible_bound_is_a_contradiction():
    with pytest.raises(Contradiction, match="within 4 guesses"):
        prove("4x6", Optimal(max_guesses=4), seed=1, jobs=1)


def test_shards_merge_into_the_proof(cli, tmp_path):
    for share in (1, 2):
        done = cli(*CLASSIC, "--shard", f"{share}/2", "--out", tmp_path / str(share))
        assert (done.code, done.json["proved"]) == (0, False)
        assert done.json["lower_bound"] < 5625 <= done.json["total"]
    merged = cli("merge", tmp_path / "1", tmp_path / "2", "--out", tmp_path / "all", "--json")
    last = merged.json["cells"][-1]
    assert (last["lower_bound"], last["total"], last["proved"]) == (5625, 5625, True)
    assert cli("report", tmp_path / "all").code == 0

    stored = lines_in(tmp_path / "all/proofs.jsonl")
    done = cli(*CLASSIC, "--out", tmp_path / "all", "--export", tmp_path / "tree.json")
    assert (done.json["total"], done.json["lower_bound"], done.json["proved"]) == (5625, 5625, True)
    assert lines_in(tmp_path / "all/proofs.jsonl") == stored
    assert cli("verify", tmp_path / "tree.json", "--json").json["total"] == 5625


def test_ctrl_c_gives_the_best_tree_and_a_lower_bound(tmp_path):
    endless = "--solver", "optimal:force=true", "--black-only"
    with start(*CLASSIC, *endless, "--out", tmp_path) as process:
        wait_until(lambda: lines_in(tmp_path / "proofs.jsonl"))
        process.send_signal(signal.SIGINT)
        answer = json.loads(process.communicate()[0])
    assert (process.returncode, answer["proved"]) == (130, False)
    assert answer["lower_bound"] < answer["total"]
    assert '"error"' not in (tmp_path / "proofs.jsonl").read_text()


def test_it_resumes_after_a_kill(tmp_path):
    file = tmp_path / "proofs.jsonl"
    with start(*CLASSIC, "--board", "4x7", "--out", tmp_path) as process:
        wait_until(lambda: lines_in(file) > 5)
        process.kill()
    kept = file.read_text().rpartition("\n")[0]
    proof = prove("4x7", out=tmp_path, jobs=2)
    assert (proof.proved, proof.tree.total) == (True, 11228) and file.read_text().startswith(kept)
    assert all(cell.done == cell.tasks for cell in load_results(tmp_path).findings("proofs").cells)


def test_a_time_limit_gives_an_interval_on_a_board_out_of_reach(cli, tmp_path):
    board = "--board", "4x6", "--black-only", "--export", tmp_path / "tree.json"
    done = cli(*CLASSIC, *board, "--time-limit", 3)
    assert (done.code, done.json["proved"]) == (3, False)
    found = verify_tree(read_tree(tmp_path / "tree.json"))
    assert done.json["lower_bound"] < done.json["total"] == found.total


def test_a_quick_board_is_proved_without_processes():
    proof = prove("3x4")
    assert (proof.lower_bound, proof.proved) == (tree(Optimal(), Board(3, 4)).total, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--solver knuth --out DIR", "are for a proof"),
        ("--solver optimal --shard 1/2", "needs --out"),
        ("--solver optimal --shard 3/2 --out DIR", "a shard is I/N"),
        ("--solver optimal --board 5x8 --out DIR", "add force=true"),
    ],
)
def test_what_cannot_be_done_is_refused(cli, tmp_path, arguments, cause):
    done = cli("tree", *arguments.replace("DIR", str(tmp_path / "out")).split())
    assert done.code == 2 and cause in done.err and not (tmp_path / "out").exists()


@pytest.mark.parametrize("seed", range(20))
def test_rounds_close_on_the_least_total_and_never_pass_it(seed):
    """Made-up parts, whose first strategies are poor enough to need further rounds."""
    rng, ledger, true = random.Random(seed), Ledger(Board(1, 3)), {}
    for part in (Part((opening,), black, 0) for opening in (1, 2, 3) for black in range(4)):
        true[part] = rng.randint(50, 60)
        ledger.raise_floor(part, rng.randint(30, 50))
        ledger.offer(part, [(1, 0, true[part] + rng.randint(0, 20), (1,))])
    least = min(ledger.total(opening, true) for opening in ledger.openings)
    for _ in range(len(true) + 1):
        cell, records = round_for(ledger, ledger.upper_bound, 500), []
        for claim in claims_of(cell):
            for share in range(claim.shares):
                cost = true[claim.part] + (share + seed) % claim.shares
                strategy = [(1, 0, cost, (1,))] if cost < claim.target else None
                found = {"bound": min(cost, claim.target), "strategy": strategy}
                records.append({"status": "done", "part": claim.part, "share": share} | found)
        ledger.enter(cell, [each | {"order": rng.randrange(2)} for each in records])
        assert ledger.lower_bound <= least <= ledger.upper_bound
        ledger.enter(cell, [each | {"order": 0} for each in records])
    assert ledger.lower_bound == least == ledger.upper_bound
