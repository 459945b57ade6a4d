import json
from itertools import pairwise
from pathlib import Path

import pytest

from common import InputError
from common.notation import BoardFlags, read_history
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
