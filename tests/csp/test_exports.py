import re
import sys

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Solver

from common import Board, History, InputError, Row
from common.rules.codes import consistent_codes, to_code
from csp import export, generate, parse_witness, planted_secret
from csp.model import cnf
from csp.model.constraints import Linear
from tests.csp.brute import ruled


@st.composite
def histories(draw):
    pegs, colours = draw(st.integers(1, 4)), draw(st.integers(1, 3))
    board = Board(pegs, colours, pegs > colours or draw(st.booleans()), draw(st.booleans()))
    rows = []
    for guess in draw(st.lists(st.tuples(*[st.integers(1, colours)] * pegs), max_size=3)):
        black = draw(st.none() | st.integers(0, pegs))
        white = draw(st.none() | st.integers(0, pegs - (black or 0))) if board.whites else None
        rows.append(Row(guess, black, white))
    return History(board, tuple(rows))


def expected(history):
    return sorted(map(to_code, consistent_codes(history)))


def sat_codes(text, board):
    formula = CNF(from_string=text)
    assert f"\np cnf {formula.nv} {len(formula.clauses)}\n" in text
    with Solver("cadical153", formula.clauses) as solver:
        while solver.solve():
            model = solver.get_model()
            yield parse_witness("s SATISFIABLE\nv " + " ".join(map(str, model)), board)
            solver.add_clause([-literal for literal in model[: board.pegs * board.colours]])


def cpsat_codes(model, cells, board):
    codes, solver = [], cp_model.CpSolver()
    solver.parameters.catch_sigint_signal = False  # It would leave later tests with no handler.

    class Collect(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            true = [at for at, cell in enumerate(cells) if self.value(cell)]
            codes.append(tuple(at % board.colours + 1 for at in true))

    solver.parameters.num_workers, solver.parameters.enumerate_all_solutions = 1, True
    solver.solve(model, Collect())
    return sorted(codes)


@given(histories())
@example(History(Board(1, 1), (Row((1,), 0, 1),)))
@example(History(Board(1, 1), (Row((1,), 1, 0),)))
def test_cnf_has_exactly_the_codes_that_fit(history):
    assert sorted(sat_codes(export(history, "cnf"), history.board)) == expected(history)


def test_cnf_of_a_board_that_needs_totalizers():
    board = Board(36, 3)
    history = generate("planted", board, 4, 1)
    formula, secret = CNF(from_string=export(history, "cnf")), planted_secret(board, 1)
    changes = [
        (*secret[:peg], colour, *secret[peg + 1 :]) for peg in (0, 9) for colour in (1, 2, 3)
    ]
    with Solver("cadical153", formula.clauses) as solver:
        for code in changes:
            pegs = [3 * peg + colour for peg, colour in enumerate(code)]
            assert solver.solve(pegs) == history.fits(code)


@pytest.mark.parametrize("encoding", ["seqcounter", "kmtotalizer"])
@given(st.lists(st.integers(-3, 3).filter(bool), min_size=2, max_size=5), st.data())
def test_weighted_sums(encoding, weights, data):
    lowest, highest = sum(min(w, 0) for w in weights), sum(max(w, 0) for w in weights)
    value = data.draw(st.integers(lowest + 1, highest - 1))

    class System:
        variables, sums = len(weights), (Linear("", dict(enumerate(weights, 1)), value, value),)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cnf.AtMost, "cheapest", lambda _: (0, encoding))
        clauses = CNF(from_string=cnf.write(System, [])).clauses
    with Solver("cadical153", clauses) as solver:
        for bits in range(2 ** len(weights)):
            true = [bits >> at & 1 for at in range(len(weights))]
            total = sum(weight * bit for weight, bit in zip(weights, true, strict=True))
            literals = [at if bit else -at for at, bit in enumerate(true, 1)]
            assert solver.solve(literals) == (total == value)


def opb_codes(history):
    header, *lines = export(history, "opb").splitlines()
    variables, count = re.fullmatch(r"\* #variable= (\d+) #constraint= (\d+)", header).groups()
    constraints = [line for line in lines if not line.startswith("*")]
    assert len(constraints) == int(count)
    model, board = cp_model.CpModel(), history.board
    bits = [model.new_bool_var("") for _ in range(int(variables))]
    for line in constraints:
        terms, relation, bound = re.fullmatch(r"((?:[+-]\d+ x\d+ )+)(>?=) (-?\d+) ;", line).groups()
        total = sum(int(w) * bits[int(x) - 1] for w, x in re.findall(r"(\S+) x(\d+)", terms))
        model.add(total == int(bound) if relation == "=" else total >= int(bound))
    return cpsat_codes(model, bits[: board.pegs * board.colours], board)


@given(histories())
@example(History(Board(1, 1), (Row((1,), 0, 1),)))
def test_opb_is_strict_and_has_one_solution_for_each_code(history):
    assert opb_codes(history) == expected(history)


@pytest.mark.parametrize("encoding", ["unary", "textbook"])
def test_the_cpsat_model_loads_again(encoding):
    history, model = generate("planted", Board(4, 5), 2, 1), cp_model.CpModel()
    assert model.proto.parse_text_format(export(history, "cpsat", encoding=encoding))
    index = {variable.name: at for at, variable in enumerate(model.proto.variables)}
    names = [f"peg{peg}_colour{colour}" for peg in range(1, 5) for colour in range(1, 6)]
    cells = [model.get_bool_var_from_proto_index(index[name]) for name in names]
    assert cpsat_codes(model, cells, history.board) == expected(history)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pysat", None)
    with pytest.raises(InputError, match="sat extra"):
        export(History(Board()), "cnf")


@pytest.mark.parametrize(
    ("board", "format", "encoding", "message"),
    [
        (Board(), "cfn", "unary", "unknown format"),
        (Board(), "opb", "binary", "unknown encoding"),
        (Board(), "opb", "textbook", "only cpsat"),
        (Board(10_000, 10_000), "opb", "unary", "too large"),
    ],
)
def test_bad_requests(board, format, encoding, message):
    with pytest.raises(InputError, match=message):
        export(History(board), format, encoding=encoding)


def test_too_many_clauses_are_refused(monkeypatch):
    monkeypatch.setattr(cnf, "MAX_EXPORTED_CLAUSES", 100)
    with pytest.raises(InputError, match="clauses and the limit is 100"):
        export(History(Board()), "cnf")


@given(ruled())
def test_exports_keep_the_rules(case):
    history, kept = case
    codes = [code for code in kept if not history.wrong_rows(code)]
    assert sorted(sat_codes(export(history, "cnf"), history.board)) == codes
    assert opb_codes(history) == codes
    assert all(
        f"* Rule {n}: {r}." in export(history, "opb") for n, r in enumerate(history.rules, 1)
    )
