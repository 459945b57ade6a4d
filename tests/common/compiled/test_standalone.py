import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from common.compiled.inner import inner
from common.compiled.standalone import Standalone

KERNEL = """
from common.compiled.inner import inner
from constant import STEP

@inner
def step(value):
    return value + STEP
"""
PROGRAM = """
import logging, pathlib, sys
from common.compiled.standalone import Standalone
logging.basicConfig(level="INFO", stream=sys.stdout, format="%(message)s")
print(Standalone("own.step", pathlib.Path())(1), "numba" in sys.modules)
"""
KEPT = "Compiling kernels; later runs will reuse them.\n"


def test_stored_code_runs_without_numba_until_it_is_stale_or_damaged(tmp_path):
    (tmp_path / "own.py").write_text(KERNEL)
    (tmp_path / "constant.py").write_text("STEP = 1")

    def run(**variables):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "kept")} | variables
        command = [sys.executable, "-B", "-c", PROGRAM]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True).strip()

    assert [run(), run()] == [KEPT + "2 True", "2 False"]
    (file,) = tmp_path.glob("kept/*.code")
    file.write_bytes(file.read_bytes()[:-9] + bytes(9))
    assert run() == run(NUMBA_CPU_NAME="generic") == KEPT + "2 True"
    (tmp_path / "constant.py").write_text("STEP = 5")
    assert run() == KEPT + "6 True"
    unkept = run(NUMBA_CACHE_DIR=str(file / "no folder"))
    assert "set NUMBA_CACHE_DIR" in unkept and unkept.endswith("6 True")


class Sum(NamedTuple):
    table: np.ndarray
    negative: bool
    extra: int


@inner
def row_sums(task, sums):
    if len(sums) != len(task.table):
        raise ValueError("one sum a row")
    for row in range(len(sums)):
        for value in task.table[row]:
            sums[row] += -value if task.negative else value
    return task.extra + task.table.size


def test_arguments_of_each_type_and_layout_arrive_as_they_were_given(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    kernel = Standalone(f"{__name__}.row_sums", Path(__file__).parent)
    whole = np.arange(12, dtype=np.int16).reshape(3, 4)
    for table in (whole, whole.T, whole[::-1, ::2], whole.astype(np.int64), whole[:2]):
        for sign in (1, -1):
            sums = np.zeros(len(table))
            assert kernel(Sum(table, sign < 0, sign * 2**62), sums) == sign * 2**62 + table.size
            assert sums.tolist() == (sign * table.sum(axis=1)).tolist()
    assert len(kernel.versions) == 4
    with pytest.raises(RuntimeError, match="raised an error"):
        kernel(Sum(whole, False, 0), np.zeros(1))
