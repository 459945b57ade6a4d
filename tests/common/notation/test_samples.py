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
SETTLED = {
    "tilde.txt": {"marks": "+~"},
    "star-plus.txt": {"marks": "*+"},
    "unknown-marks.txt": {"marks": "🙂🤔"},
    "cow-legend.txt": {"feedback": "swapped"},
}


@pytest.mark.parametrize(
    "case", json.loads((PASTED / "index.json").read_bytes()), ids=lambda case: case["file"]
)
def test_each_pasted_file_gives_its_answer_or_names_the_cause(case):
    path, flags = PASTED / case["file"], flags_of(case["flags"])
    settled = SETTLED.get(case["file"], {})
    for flag in settled:
        with pytest.raises(InputError, match=rf"^line \d: .*--{flag}"):
            Reading.read(path, flags)
    if case["file"] == "total-only.txt":
        with pytest.raises(InputError, match=r"^line 1: .*only a total"):
            Reading.read(path, flags, feedback="total")
        return
    if case["file"] == "all-different.txt":
        with pytest.raises(InputError, match=r"^line 3: .*--no-repeats"):
            Reading.read(path, flags)
        flags = replace(flags, no_repeats=True)
    reading = Reading.read(path, flags, **settled)
    assert len(consistent_codes(reading.history)) == case["count"]
