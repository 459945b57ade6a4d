"""One suite for every back end and encoding, against brute force with the plain scorer."""

import subprocess
import sys

import pytest
from hypothesis import given, settings

from common import Board, History, InputError, OutOfTime, Row
from csp import check, fitting_codes, generate, planted_secret
from tests.csp.brute import histories, secrets_of

WAYS = [
    {"backend": "enumerate"},
    {"backend": "constraint"},
    {"backend": "cpsat", "encoding": "staged"},
    {"backend": "cpsat", "encoding": "unary"},
    {"backend": "cpsat", "encoding": "textbook"},
]
every_way = pytest.mark.parametrize("way", WAYS, ids=lambda way: "-".join(way.values()))
every_backend = pytest.mark.parametrize("backend", ["auto", "enumerate", "constraint", "cpsat"])


@every_way
@settings(max_examples=25)
@given(history=histories(secrets=1))
def test_what_fits_is_what_brute_force_finds(way, history):
    board, streamed = history.board, []
    codes = list(filter(history.fits, secrets_of(board)))
    answer = check(history, unique=True, **way)
    assert (answer.verdict, answer.unique) == ("satisfiable", len(codes) == 1)
    assert answer.code in codes

    check(history, each=streamed.append, **way)
    assert sorted(streamed) == codes

    answer = check(history, count=True, certain=True, **way)
    assert (answer.count, answer.count_exact) == (len(codes), True)
    assert answer.certain.pegs == [sorted(set(peg)) for peg in zip(*codes, strict=True)]
    counts = [[code.count(colour + 1) for code in codes] for colour in range(board.colours)]
    assert answer.certain.colours == [(min(each), max(each)) for each in counts]


@pytest.mark.parametrize(  # The baseline encodings explain as any function does.
    "way", [*WAYS[:3], {"backend": "tests.csp.methods.decide"}], ids=str
)
@settings(max_examples=40)
@given(history=histories(secrets=3))
def test_explanations_are_what_brute_force_finds(way, history):
    secrets = secrets_of(history.board)
    wrong = [history.wrong_rows(secret) for secret in secrets]
    slips = min(map(len, wrong))
    answer = check(history, explain=True, **way)
    assert answer.verdict == ("unsatisfiable" if slips else "satisfiable")
    if not slips:
        assert answer.conflict is answer.repair is answer.suspects is None
        return
    assert answer.explanation_complete
    assert answer.suspects == sorted({row for rows in wrong if len(rows) == slips for row in rows})

    assert len(answer.repair) == slips
    rows = list(history.rows)
    for number, black, white in answer.repair:
        rows[number - 1] = Row(rows[number - 1].guess, black, white)
    assert History(history.board, tuple(rows)).fits(answer.repaired_code)

    assert not any(map(history.only(answer.conflict).fits, secrets))
    for dropped in answer.conflict:
        assert any(map(history.only(set(answer.conflict) - {dropped}).fits, secrets))


@every_way
@pytest.mark.parametrize(
    ("board", "row"),
    [
        (Board(4, 6), Row((1, 2, 3, 4), 3, 1)),
        (Board(1, 1), Row((1,), 0, 0)),
        (Board(1, 3), Row((1,), None, 1)),
        (Board(3, 4, repeats=False), Row((1, 1, 1), 2, 0)),
        (Board(3, 3, repeats=False, whites=False), Row((1, 2, 3), 2)),
    ],
)
def test_a_row_can_be_impossible_alone(way, board, row):
    history = History(board, (Row(row.guess, None), row))
    answer = check(history, explain=True, count=True, **way)
    assert (answer.verdict, answer.count, answer.count_exact) == ("unsatisfiable", 0, True)
    assert answer.conflict == answer.suspects == [2]
    assert answer.repair == [(2, *board.score(answer.repaired_code, row.guess))]


def test_the_repair_moves_few_key_pegs():
    answer = check(History(Board(), (Row((1, 2, 3, 4), 3, 1),)), explain=True)
    assert answer.repair in ([(1, 3, 0)], [(1, 2, 1)])


def test_a_secret_names_the_wrong_rows_or_is_the_witness():
    history = History(Board(), (Row((1, 1, 2, 2), 1, 0), Row((1, 3, 4, 4), 0, 1)))
    assert check(history, secret=(1, 5, 5, 5)).wrong_rows == [2]
    answer = check(history, secret=(3, 6, 3, 2))
    assert (answer.wrong_rows, answer.code) == ([], (3, 6, 3, 2))


@pytest.mark.parametrize(
    ("board", "rows", "count"),
    [
        (Board(40, 30), (), 30**40),
        (Board(20, 9), (Row((1,) * 20, 2, 0),), 190 * 8**18),
        (Board(9, 10, repeats=False), (), 3628800),
    ],
)
def test_counts_go_far_beyond_what_can_be_listed(board, rows, count):
    answer = check(History(board, rows), count=True)
    assert (answer.count, answer.count_exact, answer.unique) == (count, True, False)


@pytest.mark.parametrize("rows", [5, 8])
def test_auto_lists_few_codes_or_many_on_a_large_board(rows):
    history = generate("planted", Board(8, 9), rows, seed=1)
    expected = list(fitting_codes(history, backend="enumerate"))
    assert sorted(fitting_codes(history)) == expected
    assert check(history, count=True).count == len(expected)


@pytest.mark.parametrize("slipped", [[0], [39], [3, 4], [7, 30]])
def test_slips_are_found_among_many_rows(slipped):
    board = Board(6, 6)
    rows = list(generate("planted", board, 40, seed=2).rows)
    for index in slipped:
        guess, black, white = rows[index]
        rows[index] = Row(guess, black, abs(white - 1))
    answer = check(History(board, tuple(rows)), explain=True, backend="cpsat")
    assert answer.suspects == [row for row, *_ in answer.repair] == [at + 1 for at in slipped]
    assert answer.repaired_code == planted_secret(board, 2)
    assert answer.repair_complete and answer.explanation_complete


def test_a_witness_that_does_not_fit_is_never_reported(monkeypatch):
    monkeypatch.setattr("csp.backends.base.Backend.find", lambda *_: (1, 1, 1, 1))
    with pytest.raises(RuntimeError, match="does not fit"):
        check(History(Board(), (Row((1, 2, 3, 4), 0, 0),)))


@every_backend
def test_out_of_time_is_unknown(backend):
    history = generate("planted", Board(100, 100), 50, seed=1)
    answer = check(history, backend=backend, count=True, explain=True, time_limit=0.1)
    assert (answer.verdict, answer.code, answer.conflict) == ("unknown", None, None)
    assert (answer.count, answer.count_exact, answer.explanation_complete) == (0, False, False)


@every_backend
def test_a_list_cut_short_says_so(backend):
    with pytest.raises(OutOfTime):
        list(fitting_codes(History(Board(12, 12)), backend=backend, time_limit=0.1))


def test_a_count_cut_short_is_a_lower_bound():
    history = History(Board(12, 12))
    answer = check(history, backend="constraint", count=True, secret=(1,) * 12, time_limit=0.1)
    assert (answer.verdict, answer.count_exact) == ("satisfiable", False)
    assert 1 <= answer.count < 12**12


def test_an_overview_cut_short_keeps_the_verdict(monkeypatch):
    monkeypatch.setattr("csp.checking.OVERVIEW_SECONDS", 1e-9)
    answer = check(History(Board(), (Row((1, 2, 3, 4), 3, 1),)), overview=True)
    assert (answer.verdict, answer.conflict) == ("unsatisfiable", [1])
    assert (answer.repair, answer.explanation_complete) == (None, False)


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        (Board(), {"backend": "cpsatt"}, "did you mean cpsat"),
        (Board(), {"encoding": "binary"}, "unknown encoding"),
        (Board(), {"backend": "enumerate", "encoding": "unary"}, "for the cpsat back end"),
        (Board(), {"time_limit": float("nan")}, "time limit"),
        (Board(), {"jobs": 0}, "jobs"),
        (Board(), {"seed": -1}, "seed"),
        (Board(), {"secret": (1, 2, 3)}, "3 pegs"),
        (Board(10_000, 10_000), {}, "too large to model"),
        (Board(1000, 1000), {"backend": "enumerate"}, "too large to enumerate"),
    ],
)
def test_bad_requests_are_refused(board, options, cause):
    with pytest.raises(InputError, match=cause):
        check(History(board), **options)


def test_a_small_board_loads_no_heavy_library():
    script = """
import sys, common, csp
for white in (0, 1):
    csp.check(common.History(common.Board(), (((1, 2, 3, 4), 3, white),)), overview=True)
assert not {"ortools", "numba", "constraint"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_list_cut_short_still_knows_that_the_code_is_not_unique():
    listed = []

    def take(code):
        listed.append(code)
        if len(listed) == 3:
            raise OutOfTime

    answer = check(History(Board()), each=take)
    assert (answer.count, answer.count_exact, answer.unique) == (3, False, False)
