"""Small random histories, and brute force with the plain scorer."""

import itertools

from hypothesis import strategies as st

from common import Board, History, Row

SIZES = [(3, 4), (4, 3), (4, 4), (5, 2), (1, 1), (1, 3), (3, 1)]


def secrets_of(board):
    codes = itertools.product(range(1, board.colours + 1), repeat=board.pegs)
    return [code for code in codes if board.repeats or len(set(code)) == board.pegs]


def fitting(history):
    return list(filter(history.fits, secrets_of(history.board)))


@st.composite
def histories(draw, secrets):
    """Rows scored against that many secrets in turn, some counts hidden, on any rules."""
    pegs, colours = draw(st.sampled_from(SIZES))
    board = Board(pegs, colours, pegs > colours or draw(st.booleans()), draw(st.integers(0, 3)) < 3)
    random = draw(st.randoms(use_true_random=True))
    held = random.choices(secrets_of(board), k=secrets)
    rows = []
    for turn in range(random.randrange(3 * secrets + 1)):
        guess = tuple(random.choices(range(1, colours + 1), k=pegs))
        counts = board.score(held[turn % secrets], guess)
        rows.append(Row(guess, *(None if random.random() < 0.15 else n for n in counts)))
    return History(board, tuple(rows))


def a_rule(board, random):
    """A rule as text, and as a plain test of a code."""
    peg, n = random.randint(1, board.pegs), random.randint(0, board.pegs)
    a, b = random.choices(range(1, board.colours + 1), k=2)
    total = sum(random.choices(range(1, board.colours + 1), k=board.pegs))
    return random.choice(
        [
            (f"peg {peg} is not {a}", lambda code: code[peg - 1] != a),
            (f"peg {peg} is {a} or {b}", lambda code: code[peg - 1] in (a, b)),
            (f"no {a}", lambda code: a not in code),
            (f"at least {n} of {a}", lambda code: code.count(a) >= n),
            (f"at most {n} of {a}", lambda code: code.count(a) <= n),
            (f"exactly {n} of {a}", lambda code: code.count(a) == n),
            (f"sum is {total}", lambda code: sum(code) == total),
        ]
    )


@st.composite
def ruled(draw, secrets=1):
    """A history with rules, and the codes that keep those by the plain tests."""
    history, random = draw(histories(secrets)), draw(st.randoms(use_true_random=True))
    rules = dict(a_rule(history.board, random) for _ in range(random.randint(1, 3)))
    kept = [code for code in secrets_of(history.board) if all(t(code) for t in rules.values())]
    return history.with_rules(*rules), kept
