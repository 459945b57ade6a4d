"""Random histories on small boards."""

from hypothesis import strategies as st

from common import Board, History


@st.composite
def boards(draw):
    pegs, colours = draw(st.integers(1, 4)), draw(st.integers(1, 6))
    return Board(
        pegs, colours, repeats=pegs > colours or draw(st.booleans()), whites=draw(st.booleans())
    )


def codes(board):
    return st.lists(
        st.integers(1, board.colours),
        min_size=board.pegs,
        max_size=board.pegs,
        unique=not board.repeats,
    ).map(tuple)


@st.composite
def histories(draw, most_rows=4):
    """Honest rows, with the odd count unknown. Guesses may repeat colours on any board."""
    board = draw(boards())
    secret, history = draw(codes(board)), History(board)
    for guess in draw(
        st.lists(codes(Board(board.pegs, board.colours)), min_size=1, max_size=most_rows)
    ):
        counts = [
            count if draw(st.integers(0, 5)) < 5 else None for count in board.score(secret, guess)
        ]
        history = history.add(guess, *counts)
    return history
