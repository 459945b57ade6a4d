"""What the staged search tries in each round, in order, and with what share of the round's budget.

No one method suits every history, so they take turns, and each round doubles the budget. Budgets
are in CP-SAT's deterministic seconds, which count work, so the codes found follow from the seed.
"""

from typing import Any, Literal, NamedTuple

Parameters = dict[str, Any]
"""Settings of CP-SAT."""

DEFAULTS: Parameters = {}
# These models are already tight, so presolving costs more than it saves. It would also fix the
# pegs that the rows leave free, and always in the same way.
LEAN: Parameters = {"cp_model_presolve": False, "cp_model_probing_level": 0, "symmetry_level": 0}
# For dense equations over few Booleans, where the linear relaxation prunes and clauses do not.
WITH_LP = LEAN | {"linearization_level": 2, "add_lp_constraints_lazily": False, "cut_level": 0}
# For sparse equations over many Booleans, where it is the other way round.
WITHOUT_LP = LEAN | {"linearization_level": 0}

FIRST_BUDGET = 0.03

When = Literal["always", "first round", "later rounds", "counts forced", "counts open"]
"""The counts are forced once it is proved that no others suit the rows."""


class Step(NamedTuple):
    method: Literal["tabu", "cpsat"]
    share: float
    when: When = "always"
    parameters: Parameters = DEFAULTS


class Schedule(NamedTuple):
    """A round takes colour counts, tries to `order` them, and then tries the `whole` problem.

    Counts are sought by tabu search, with half the budget, and then by CP-SAT. Those that
    are proved to have no order are replaced, `tries` times a round at most.
    """

    tries: int
    order: tuple[Step, ...]
    whole: tuple[Step, ...]


# fmt: off
STAGED = Schedule(
    tries=4,
    order=(
        Step("tabu",  1,     "later rounds"),
        Step("cpsat", 1 / 2, "always",        WITHOUT_LP),
        Step("cpsat", 1 / 3, "counts forced", DEFAULTS),
    ),
    whole=(
        Step("cpsat", 1 / 3, "counts open",   DEFAULTS),
    ),
)

# For a history that says nothing of the counts by themselves, such as a black-only one.
UNSTAGED = Schedule(
    tries=0,
    order=(),
    whole=(
        Step("tabu",  1 / 4, "later rounds"),
        Step("cpsat", 1,     "first round",   WITHOUT_LP),
        Step("cpsat", 1,     "later rounds",  WITH_LP),
    ),
)

# For the window of a split game: many holes and few colours, of which the last is the commonest.
WINDOW = Schedule(
    tries=0,
    order=(),
    whole=(
        Step("cpsat", 4,     "always",        WITH_LP),
    ),
)

# For known counts that are expected to have no order.
REFUTING = Schedule(
    tries=1,
    order=(
        Step("cpsat", 8,     "always",        WITHOUT_LP),
        Step("tabu",  1,     "later rounds"),
        Step("cpsat", 2,     "later rounds",  DEFAULTS),
    ),
    whole=(),
)
# fmt: on
