import json
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from common import InputError
from common.notation import BoardFlags, Reading, read_history
from common.rules.codes import consistent_codes

SAMPLES = Path(__file__).parent / "samples"


def flags_of(arguments):
    values = dict(pairwise(arguments))
    rules = ("--no-repeats" in arguments, "--black-only" in arguments)
    return BoardFlags(values.get("--board"), values.get("--palette"), *rules)


@pytest.mark.parametrize(
    "case", json.loads((SAMPLES / "index.json").read_bytes()), ids=lambda case: case["file"]
)
def test_each_sample_gives_its_answer(case):
    path, flags = SAMPLES / case["file"], flags_of(case["flags"])
    if "refused_at_line" in case:
        with pytest.raises(InputError, match=rf"^line {case['refused_at_line']}: "):
            read_history(path, flags)
        return
    codes = consistent_codes(read_history(path, flags)).tolist()
    assert len(codes) == case["count"]
    assert "code" not in case or codes == [case["code"]]


PASTED = SAMPLES.parent / "pasted"
# The files that are refused, the line and the cause, and what then reads them.
ROWS_ONLY, NO_REPEATS = {"rows_only": True}, {"rows_only": True, "no_repeats": True}
REFUSED = {
    "tilde.txt": ("1: .*--marks", {"marks": "+~"}),
    "star-plus.txt": ("1: .*--marks", {"marks": "*+"}),
    "unknown-marks.txt": ("2: .*--marks", {"marks": "🙂🤔"}),
    "all-different.txt": ("3: .*--no-repeats", {"no_repeats": True}),
    "total-only.txt": ("1: .*only a total", None),
    "json-flat-settings.json": ("1: .*'num_numbers'", NO_REPEATS),
    "wrapped-legend.txt": ("1: .*--marks", {"marks": "white,red", **ROWS_ONLY}),
    "range-in-prose.txt": ("1: .*--palette 1-8", {"palette": "1-8"}),
    "alphabet-line.txt": ("1: .*--palette", {"palette": "0-7", **ROWS_ONLY}),
    "no-repeats-russian.txt": ("1: .*--no-repeats", NO_REPEATS),
    "no-repeats-spanish.txt": ("1: .*--no-repeats", NO_REPEATS),
    "correct-incorrect.txt": ("1: .*--row", {"row": "{guess} {black} correct {white} incorrect"}),
    "position-match.txt": (
        "1: .*--row",
        {"row": "{guess}: {black} position match{} and {white} digit match{}"},
    ),
    "german-lock.txt": ("1: .*'eine'", None),
    "foreign-win-remark.txt": ("3: .*'число'", ROWS_ONLY),
    "secret-first.txt": ("1: .*'секрет'", ROWS_ONLY),
    "trailing-reasoning.txt": ("1: .*'thoughts'", ROWS_ONLY),
    "french-gloss.txt": ("1: .*--row", {"row": "{guess} -> [{black},{white}]{}"}),
    "unread-sentence.txt": ("3: .*--rule", {"rules": ["peg 4 is 2, 4 or 6"], **ROWS_ONLY}),
    "stray-score.txt": ("4: .*put # first", ROWS_ONLY),
}


@pytest.mark.parametrize(
    "case", json.loads((PASTED / "index.json").read_bytes()), ids=lambda case: case["file"]
)
def test_each_pasted_file_gives_its_count_or_names_the_cause(case):
    path, flags, mend = PASTED / case["file"], flags_of(case["flags"]), {}
    if case["file"] in REFUSED:
        assert case["may_refuse"]
        message, mend = REFUSED[case["file"]]
        with pytest.raises(InputError, match=f"^line {message}"):
            Reading.read(path, flags, feedback=dict(pairwise(case["flags"])).get("--feedback"))
    if mend is not None:
        board = {name: mend[name] for name in mend.keys() & {"palette", "no_repeats"}}
        options = {name: mend[name] for name in mend.keys() - board.keys()}
        history = Reading.read(path, replace(flags, **board), **options).history
        assert len(consistent_codes(history)) == case["count"]


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_the_records_of_each_release_open_whole(release):
    path = SAMPLES.parents[2] / "released" / release / "games" / "games.jsonl"
    for line in path.read_text().splitlines():
        reading = Reading.parse(line)
        rows = [(tuple(r["guess"]), r["black"], r["white"]) for r in json.loads(line)["rows"]]
        assert (list(reading.history.rows), reading.skipped) == (rows, ())
