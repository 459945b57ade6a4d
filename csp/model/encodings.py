"""The lab's encodings, in the shape of a user's: each fills an empty model and gives the pegs."""

from ortools.sat.python.cp_model import CpModel, LinearExpr

from common import Deadline, History, InputError
from csp.model.cpsat import CpSatModel
from csp.model.formulation import Model, whole_model


def unary(model: CpModel, history: History, deadline: Deadline) -> list[LinearExpr]:
    """Two linear equations for each row, over colour counts in unary."""
    return _filled(model, whole_model(history), deadline)


def textbook(model: CpModel, history: History, deadline: Deadline) -> list[LinearExpr]:
    """A `min` for each row and colour."""
    return _filled(model, whole_model(history, textbook=True), deadline)


def _filled(model: CpModel, formulation: Model, deadline: Deadline) -> list[LinearExpr]:
    if len(model.proto.variables):
        raise InputError("the lab's encodings need an empty model, so add to it afterwards")
    CpSatModel(formulation, deadline, model)
    variables, pegs = formulation.variables, []
    for peg in range(1, len(variables.cells) + 1):
        deadline.check()
        cells = list(map(model.get_bool_var_from_proto_index, variables.on_peg(peg)))
        pegs.append(LinearExpr.weighted_sum(cells, range(1, len(cells) + 1)))
    return pegs
