"""A history as constraints, stated once for CP-SAT, OPB and CNF.

A row's blacks are the sum of "peg p has colour c" over its guess. The j-th peg of colour c in a
guess earns a key peg exactly when the secret has at least j of c, so black plus white is a sum of
the Booleans "at least j of c". Each row is thus two linear equations over Booleans that all share.

Which code CP-SAT finds for a seed depends on the order of the variables and of the constraints.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from common import Board, Code, History, Row
from csp.model.constraints import Constraint, ExactlyOne, Implies, Linear, Minimum, equation, total
from csp.model.domains import Cells, Counts, every_cell, required_blacks, tally
from csp.model.variables import Variable, Variables


class Model(NamedTuple):
    """The constraints are made as they are read, once, so that a large model is not held twice."""

    variables: Variables
    constraints: Iterable[Constraint]


def whole_model(history: History, cells: Cells | None = None, *, textbook: bool = False) -> Model:
    """The codes that fit `history`, using only `cells` if given."""
    v, legal = board_model(history, cells, textbook=textbook)
    rows = (row_scores(v, row, number) for number, row in enumerate(history.rows, 1))
    return Model(v, chain(legal, chain.from_iterable(rows)))


def board_model(history: History, cells: Cells | None = None, *, textbook: bool = False) -> Model:
    """Every code that keeps the rules, with the variables of the rows but not their constraints."""
    board = history.board
    v = Variables(every_cell(board) if cells is None else cells)
    if board.repeats and all(row.white is None for row in history.rows):
        return Model(v, chain(one_colour_a_peg(v), rules_hold(v, history)))
    _add_counts(v, history, unary=not textbook)
    counted = () if textbook else counts_in_unary(v, board)
    parts = one_colour_a_peg(v), counted, pegs_give_the_counts(v), rules_hold(v, history)
    return Model(v, chain(*parts))


def counts_model(history: History, cells: Cells) -> Model:
    """The colour counts alone. It is a relaxation: some that it allows may have no order."""
    v = Variables(np.zeros_like(cells))
    _add_counts(v, history, unary=True)
    parts = counts_in_unary(v, history.board), room_for_counts(v, cells), key_totals(v, history)
    return Model(v, chain(*parts, rules_on_counts(v, history, cells)))


def order_model(history: History, cells: Cells, counts: Counts) -> Model:
    """The codes that have `counts` and fit `history`, given that `counts_model` allows those."""
    v = Variables(cells & (counts > 0))
    blacks = (
        equation("blacks", total(v.has(guess)), black)
        for guess, black in required_blacks(history, counts)
    )
    return Model(
        v, chain(one_colour_a_peg(v), counts_are(v, counts), blacks, rules_hold(v, history))
    )


def one_colour_a_peg(v: Variables) -> Iterator[Constraint]:
    for peg in range(1, len(v.cells) + 1):
        yield ExactlyOne(f"peg{peg}_has_one_colour", v.on_peg(peg))


def counts_in_unary(v: Variables, board: Board) -> Iterator[Constraint]:
    for colour, count in v.count.items():
        steps = v.at_least[colour]
        for lower, higher in pairwise(steps):
            yield Implies(f"colour{colour}_steps_in_order", higher, lower)
        surplus = total([count], minus=steps)
        yield Linear(f"colour{colour}_reaches_its_steps", surplus, least=0)
        # The count may pass its steps only if the top one is true.
        headroom = {steps[-1]: -1 - (v.highest[count] - len(steps))}
        yield Linear(f"colour{colour}_stops_at_its_steps", surplus | headroom, most=0)
    yield equation("counts_fill_the_pegs", total(v.count.values()), board.pegs)


def pegs_give_the_counts(v: Variables) -> Iterator[Constraint]:
    for colour, count in v.count.items():
        yield equation(f"colour{colour}_is_counted", total([count], minus=v.of_colour(colour)), 0)


def row_scores(v: Variables, row: Row, number: int) -> Iterator[Constraint]:
    blacks, keys = v.has(row.guess), list[Variable]()
    if row.white is not None and v.at_least:
        keys = _keys(v, row.guess)
    elif row.white is not None:  # The textbook model has an integer for each row and colour.
        for colour, used in Counter(row.guess).items():
            keys.append(v.new(name := f"row{number}_keys_of_colour{colour}", used))
            yield Minimum(name, keys[-1], v.count[colour], used)
    if row.black is not None:
        yield equation(f"row{number}_blacks", total(blacks), row.black)
    if row.black is not None and row.white is not None:
        yield equation(f"row{number}_keys", total(keys), row.black + row.white)
    elif row.white is not None:
        yield equation(f"row{number}_whites", total(keys, minus=blacks), row.white)


def rules_hold(v: Variables, history: History) -> Iterator[Constraint]:
    for number, rule in enumerate(history.rules, 1):
        pegs = slice(None) if rule.peg is None else slice(rule.peg - 1, rule.peg)
        weighed = ((v.among((pegs, colour - 1)), weight) for colour, weight in rule.weights)
        terms = {cell: weight for cells, weight in weighed if weight for cell in cells}
        yield Linear(f"rule{number}", terms, rule.least, rule.most)


def rules_on_counts(v: Variables, history: History, cells: Cells) -> Iterator[Constraint]:
    """The rules about all the pegs, and what the others imply where they leave a peg one colour."""
    for number, rule in enumerate(history.rules, 1):
        if rule.peg is None:
            terms = {v.count[colour]: weight for colour, weight in rule.weights if weight}
            yield Linear(f"rule{number}", terms, rule.least, rule.most)
    if history.rules:
        for colour, known in enumerate(cells[cells.sum(axis=1) == 1].sum(axis=0).tolist(), 1):
            yield Linear(f"colour{colour}_fills_its_pegs", {v.count[colour]: 1}, least=known)


def room_for_counts(v: Variables, cells: Cells) -> Iterator[Constraint]:
    for (colour, count), room in zip(v.count.items(), cells.sum(axis=0).tolist(), strict=True):
        yield Linear(f"colour{colour}_has_room", {count: 1}, most=room)


def key_totals(v: Variables, history: History) -> Iterator[Constraint]:
    """Black plus white. Where either is not known, the other is still a lower bound."""
    for number, (guess, black, white) in enumerate(history.rows, 1):
        keys = (black or 0) + (white or 0)
        most = None if None in (black, white) else keys
        yield Linear(f"row{number}_keys", total(_keys(v, guess)), keys, most)


def counts_are(v: Variables, counts: Counts) -> Iterator[Constraint]:
    for colour, count in enumerate(counts.tolist(), 1):
        if count:
            yield equation(f"colour{colour}_is_counted", total(v.of_colour(colour)), count)


def _keys(v: Variables, guess: Code) -> list[Variable]:
    """The Booleans whose sum is black plus white."""
    return [step for colour, used in Counter(guess).items() for step in v.at_least[colour][:used]]


def _add_counts(v: Variables, history: History, *, unary: bool) -> None:
    """No row tells apart the counts above the most that one guess uses, so the steps end there."""
    board = history.board
    highest = board.pegs if board.repeats else 1
    steps = np.ones(board.colours, dtype=np.int64)
    for guess in history.guesses:
        steps = np.maximum(steps, tally(guess, board.colours))
    for colour, needed in enumerate(steps.tolist(), 1):
        v.add_count(colour, highest, min(highest, needed) if unary else 0)
