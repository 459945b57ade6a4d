import csv
from base64 import b64decode
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from common import InputError
from runs import load_results, write_report
from runs.kinds.games.laws import of_scaling

LABELS = ["<script>alert(1)</script>", r"$\frac{a$ & 5%", "=A1", "_μ"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.links, self.images = set(), [], [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name == "href" and tag == "a"]
        self.images += [value for name, value in attributes if name == "src"]

    def handle_data(self, data):
        self.texts.append(data.strip())


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_page_is_whole_and_labels_stay_text(stored_games):
    cells = [(label, "4x6", [4, 5, None]) for label in LABELS] + [("big", "4x6", "a <b>reason")]
    folder = stored_games(*cells, title="<i>Title</i>")
    report = write_report(folder)
    page = Page(report.page)
    assert not page.tags & {"script", "b", "i"}
    wanted = {*LABELS, "<i>Title</i>", "a <b>reason", "4 games lost.", "1 cell skipped."}
    assert wanted <= set(page.texts)
    source = report.page.read_text(encoding="utf-8")
    for link in page.links:
        assert f'id="{link[1:]}"' in source if link[0] == "#" else (folder / link).is_file()
    assert len(page.images) == len(report.figures) == 3
    for image, figure in zip(page.images, report.figures, strict=True):
        assert b64decode(image.removeprefix("data:image/svg+xml;base64,")) == figure.read_bytes()
        assert set(LABELS) <= set(ElementTree.parse(figure).getroot().itertext())
        pdf = figure.with_suffix(".pdf").read_bytes()
        assert pdf.startswith(b"%PDF") and b"/Type3" not in pdf
    first = rows(folder / "tables" / "guesses.csv")[0]
    assert float(first["mean"]) == float(first["penalised_mean"]) == (4 + 5 + 100) / 3
    assert rows(folder / "cells.csv")[2]["solver"] == "'=A1"


def test_a_real_comparison_reports_the_cells_that_it_printed(cli, tmp_path):
    flags = "--solver", "simple", "--board", "2x3", "--games", "all", "--jobs", 1, "--json"
    played = cli("compare", *flags, "--out", tmp_path).json
    records = (tmp_path / "games.jsonl").read_bytes()
    assert cli("report", tmp_path, "--json").json["cells"] == played["cells"]
    assert (tmp_path / "games.jsonl").read_bytes() == records
    [row] = rows(tmp_path / "tables" / "guesses.csv")
    assert (row["games"], float(row["margin"]), row["exact"]) == ("9", 0, "True")
    assert "| exact |" in (tmp_path / "tables" / "guesses.md").read_text(encoding="utf-8")


def test_several_folders_are_told_apart(stored_games, tmp_path):
    old = stored_games(("ga", "4x6", [5, 6]), name="old")
    new = stored_games(("ga", "4x6", [4, 4]), name="new")
    report = write_report([old, new], tmp_path / "out", baseline="ga [new]")
    [row] = rows(tmp_path / "out" / "tables" / "differences.csv")
    assert (row["solver"], row["baseline"], row["difference"]) == ("ga [old]", "ga [new]", "1.5")
    assert {"old", "new"} <= set(Page(report.page).texts)
    assert not (old / "report.html").exists()


def test_a_second_report_is_the_same_and_drops_only_its_own_leftovers(stored_checks, stored_games):
    folder = stored_checks(("cpsat", "planted", 4, [("satisfiable", 1)]))
    [cactus] = write_report(folder, png=True).figures
    drawn = [cactus.with_suffix(suffix).read_bytes() for suffix in (".svg", ".pdf")]
    assert cactus.with_suffix(".png").read_bytes().startswith(b"\x89PNG")
    write_report(load_results(folder), folder)
    assert [cactus.with_suffix(suffix).read_bytes() for suffix in (".svg", ".pdf")] == drawn
    (folder / "figures" / "mine.svg").touch()
    write_report(stored_games(("knuth", "9x9", "too large")), folder)
    assert [path.name for path in (folder / "figures").iterdir()] == ["mine.svg"]


@pytest.fixture
def undrawn(stored_games):
    """Results that are quick to report, since they have no figure."""
    return stored_games(("knuth", "9x9", "too large"))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("name", ["tables/losses.tex", "cells.csv", "report.html"])
@pytest.mark.parametrize("reported", [False, True])
def test_a_users_file_is_never_replaced(cli, undrawn, tmp_path, name, reported):
    (paper := tmp_path / "paper").joinpath("tables").mkdir(parents=True)
    if reported:
        write_report(undrawn, paper)
    (paper / name).write_text("mine")
    before, refused = contents(paper), cli("report", undrawn, "--out", paper)
    assert refused.code == 2 and name in refused.err and contents(paper) == before
    (paper / name).unlink()
    assert cli("report", undrawn, "--out", paper).code == 0


def test_leftovers_go_even_if_the_page_went(undrawn, stored_games):
    folder = stored_games(("ga", "9x9", [9]), name="drawn")
    write_report(folder).page.unlink()
    write_report(undrawn, folder)
    assert not [*(folder / "figures").iterdir(), *folder.glob("tables/cost.*")]


def test_with_no_list_of_files_a_report_replaces_nothing(undrawn):
    write_report(undrawn)
    (undrawn / ".report.sha256").unlink()
    before = contents(undrawn)
    with pytest.raises(InputError, match=r"holds cells\.csv, report\.html, .* another --out"):
        write_report(undrawn)
    assert contents(undrawn) == before


@pytest.mark.parametrize("described", [True, False])
def test_missing_games_are_told_of(stored_games, described):
    folder = stored_games(("a", "9x9", [4, 5, 6]), ("b", "9x9", [4, 5, 6]))
    (file := folder / "games.jsonl").write_bytes(file.read_bytes()[:-20])
    if not described:
        (folder / "study.json").unlink()
    [notice] = load_results(folder).notices
    assert notice.startswith("1 of the study's 6 games are missing")


def test_a_report_repeats_what_is_missing(cli, stored_games):
    folder = stored_games(("a", "9x9", [4, 5, 6]))
    (file := folder / "games.jsonl").write_bytes(file.read_bytes()[:-20])
    done = cli("report", folder, "--json")
    [notice] = done.json["notices"]
    assert notice in done.err and notice in Page(folder / "report.html").texts


def test_a_study_is_quick_until_it_is_run_in_full(cli, tmp_path):
    study, out = tmp_path / "study.toml", tmp_path / "out"
    study.write_text("boards = '2x3'\nsolvers = 'tests.toys.Any'\ngames = 3\n[quick]\ngames = 2")
    run = "run", study, "--out", out, "--jobs", 1, "--no-adjust"
    cli(*run, "--quick")
    assert "--quick" in cli("report", out, "--no-adjust").err
    assert "--quick" in (out / "report.html").read_text("utf-8")
    for flags in ((), ("--quick",)):
        assert cli(*run, *flags).code == 0 and load_results(out).notices == []


def test_no_law_or_exponent_is_printed_that_the_means_leave_open(stored_games):
    cells = [("a", f"4x{n}", [m, m + 1]) for n, m in ((4, 4), (5, 7), (6, 5))]
    cells += [("b", f"4x{n}", [n * n] * 30) for n in (4, 5, 6, 9, 12, 16)]
    tables = of_scaling(load_results(stored_games(*cells)).scaling)
    [laws] = (table for table in tables if table.name == "laws")
    a, b = (row for row in laws.rows if row["measure"] == "guesses")
    assert (a["formula"], a["power"], a["rate"]) == ("undecided", None, None)
    assert (b["formula"], b["power"], b["rate"]) == ("1 n^2", pytest.approx(2), None)


@pytest.mark.parametrize(
    ("flags", "message"),
    [(("--baseline", "gb"), "baseline"), (("--out", "{}/study.json"), "is a file")],
)
def test_bad_requests(cli, stored_games, flags, message):
    folder = stored_games(("ga", "4x6", [4]))
    refused = cli("report", folder, *(flag.format(folder) for flag in flags))
    assert refused.code == 2 and message in refused.err
    assert not (folder / "report.html").exists()
