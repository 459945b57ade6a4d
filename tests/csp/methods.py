"""Back ends and encodings as a user would write them, sound and otherwise."""

from itertools import product


def codes_of(board):
    return product(range(1, board.colours + 1), repeat=board.pegs)


def decide(history, deadline):
    return next(filter(history.fits, codes_of(history.board)), None)


def rows_only(history, deadline):
    return next((c for c in codes_of(history.board) if not history.wrong_rows(c)), None)


def encode(model, history):
    board, colours = history.board, range(1, history.board.colours + 1)
    pegs = [model.new_int_var(1, board.colours, "") for _ in range(board.pegs)]
    has = [{colour: model.new_bool_var("") for colour in colours} for _ in pegs]
    for peg, bits in zip(pegs, has, strict=True):
        model.add_map_domain(peg, list(bits.values()), 1)
    for guess, black, white in history.rows:
        blacks = sum(bits[colour] for bits, colour in zip(has, guess, strict=True))
        keys = {colour: model.new_int_var(0, board.pegs, "") for colour in set(guess)}
        for colour, shared in keys.items():
            model.add_min_equality(shared, [sum(bits[colour] for bits in has), guess.count(colour)])
        if black is not None:
            model.add(blacks == black)
        if white is not None:
            model.add(sum(keys.values()) - blacks == white)
    return pegs


def encode_loosely(model, history):
    """Each code is a million solutions, and there is an objective."""
    pegs = encode(model, history)
    model.maximize(pegs[0])
    for _ in range(20):
        model.new_bool_var("")
    return pegs


def forgets_whites(model, history):
    blacks = tuple(row._replace(white=None) for row in history.rows)
    return encode(model, type(history)(history.board, blacks))


def denies(history, deadline, above=-1):
    return None if len(history) > above else decide(history, deadline)


def guesses(history, deadline):
    return [1] * history.board.pegs


def raises(history, deadline):
    return history.rows[99]


def dawdles(history, deadline):
    while True:
        deadline.check()


def prints(history, deadline):
    print("thinking")
    return decide(history, deadline)
