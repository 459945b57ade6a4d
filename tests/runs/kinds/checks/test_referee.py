"""A verdict that a witness or the family refutes is flagged, and has no rank."""

import json
import shutil

import pytest

from common import Board, History
from runs import CheckStudy, load_results, run_study

DENIAL = {"verdict": "unsatisfiable", "code": None}


def study(folder, seed, row):
    files = {"one.txt": History(Board(3, 3)).add((1, 1, 1), *row)}
    generated = {"boards": [Board(4, 4)], "rows": [3], "families": ["planted", "misscored"]}
    checks = CheckStudy(**generated, instances=12, files=files, backends=["enumerate"], seed=seed)
    run_study(checks, folder, jobs=1)
    return folder


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    return study(tmp_path_factory.mktemp("honest"), 1, (1, 0))


def liar(source, folder, claim, without=()):
    """The checks of `source`, by a method that answers `claim` to all of them at once."""
    shutil.copytree(source, folder)
    for path in (folder / "study.json", folder / "checks.jsonl"):
        path.write_text(path.read_text().replace("enumerate", "liar"))
    checks = [json.loads(line) | claim | {"seconds": 0} for line in path.read_text().splitlines()]
    kept = [{key: check[key] for key in check if key not in without} for check in checks]
    path.write_text("".join(json.dumps(check) + "\n" for check in kept))
    return folder


def wrong(*folders):
    return {(c.method, c.source): c.wrong for c in load_results(folders).check_cells if c.wrong}


def misscored(folder):
    [cell] = [cell for cell in load_results(folder).check_cells if cell.source == "misscored"]
    assert cell.satisfiable and cell.unsatisfiable
    return cell


@pytest.mark.parametrize("without", [(), ("seed",)])
def test_a_denial_is_refuted_by_the_family_or_by_a_witness(honest, tmp_path, without):
    denier = liar(honest, tmp_path / "liar", DENIAL, without)
    assert wrong(honest) == {} and wrong(denier) == {("liar", "planted"): 12}
    assert wrong(denier, honest) == {
        ("liar", "planted"): 12,
        ("liar", "misscored"): misscored(honest).satisfiable,
        ("liar", "one.txt"): 1,
    }


def test_other_instances_under_the_same_names_refute_nothing(honest, tmp_path):
    assert wrong(honest, study(tmp_path, 2, (0, 1))) == {}


def test_a_claim_without_a_true_witness_does_not_win_a_dispute(honest, tmp_path):
    denied = misscored(honest).unsatisfiable
    forger = liar(honest, tmp_path / "a", {"verdict": "satisfiable", "code": [1, 1, 1, 1]})
    assert wrong(honest, forger) == {("liar", "misscored"): denied}
    bare = liar(honest, tmp_path / "b", {"verdict": "satisfiable", "code": None})
    assert wrong(honest, bare) == {(name, "misscored"): denied for name in ("enumerate", "liar")}


def test_every_output_flags_them_and_gives_no_time(honest, tmp_path, cli):
    denier = liar(honest, tmp_path / "liar", DENIAL)
    results = load_results([honest, denier])
    for cell in results.check_cells:
        assert (cell.median_seconds is cell.seconds_per_check is None) == (cell.method == "liar")
    count = 13 + misscored(honest).satisfiable
    assert results.frame()["wrong"].sum() == results.summary()["wrong"].sum() == count
    assert "Wrong" in results._repr_html_()
    done = cli("report", honest, denier, "--out", tmp_path / "report")
    assert "ERROR: liar gave 12 wrong verdicts on planted" in done.out
    page = (tmp_path / "report" / "report.html").read_text()
    assert "12 wrong verdicts" in page and "Left out for wrong verdicts: liar." in page
    assert "liar" not in (tmp_path / "report" / "figures" / "cactus.svg").read_text()


@pytest.mark.parametrize("fault", [{}, {"status": "error"}])
def test_giving_up_on_the_hard_checks_makes_no_method_faster(honest, tmp_path, fault):
    path = shutil.copytree(honest, tmp_path / "quitter") / "checks.jsonl"
    checks = [json.loads(line) for line in path.read_text().splitlines()]
    for seconds, check in enumerate((c for c in checks if c["source"] == "planted"), 1):
        check["seconds"] = seconds
        if seconds > 8:
            check |= {"verdict": "unknown", "code": None, "reason": "no", "seconds": 0} | fault
    path.write_text("".join(json.dumps(check) + "\n" for check in checks))
    [cell] = [cell for cell in load_results(path.parent).check_cells if cell.source == "planted"]
    assert (cell.median_seconds, cell.seconds_per_check) == (6.5, None)
    assert (cell.errors, cell.unknown) == ((4, 0) if fault else (0, 4))
