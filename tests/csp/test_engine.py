"""How a run of CP-SAT ends when it has no answer."""

import threading

import numpy as np
import pytest

from common import Board, Deadline, History
from csp import check, generate
from csp.model.cpsat import CpSatModel
from csp.model.formulation import whole_model
from csp.solve.engine import Engine

ENGINE = Engine(Deadline(), np.random.default_rng(0))
RUNS = [ENGINE.solve, lambda *given: list(ENGINE.solutions(*given))]


@pytest.mark.parametrize("encoding", ["staged", "unary"])
def test_no_search_outlives_a_check_that_ran_out_of_time(encoding):
    history, before = generate("planted", Board(100, 100), 50, seed=1), set(threading.enumerate())
    assert check(history, encoding=encoding, time_limit=0.4, jobs=2).verdict == "unknown"
    for thread in set(threading.enumerate()) - before:
        thread.join(0.1)
        assert not thread.is_alive()


@pytest.mark.parametrize("run", RUNS)
def test_an_invalid_model_is_a_fault_that_names_its_cause(run):
    model = CpSatModel(whole_model(History(Board(2, 2))), Deadline())
    model.require_any([99])
    with pytest.raises(RuntimeError, match=r"refused the model: .*99"):
        run(model, {})


@pytest.mark.parametrize("run", RUNS)
def test_a_search_that_gives_up_by_itself_is_no_timeout(run):
    model = CpSatModel(whole_model(generate("planted", Board(8, 8), 8, seed=1)), Deadline())
    with pytest.raises(MemoryError):
        run(model, {"stop_after_presolve": True})
