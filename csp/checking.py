"""Whether any secret gives a history's scores, and what follows if one does or none does."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module

import numpy as np

from common import Code, Deadline, History, OutOfTime, notation
from common.limits import DEFAULT_TIME_LIMIT
from csp.answer import Answer
from csp.backends import choose_backend, searches
from csp.backends.naming import Method
from csp.explain.steps import require_derivable
from csp.questions import Questions

OVERVIEW_SECONDS = 2.0
_SHARE_OF_A_PART = 0.8  # A question that is too hard leaves some time for the next.
_OVERVIEW_COUNTS_UP_TO = 10**10  # Codes on the board. Beyond, a quick count rarely ends.


def check(
    history: History | str,
    *,
    unique: bool = False,
    count: bool = False,
    certain: bool = False,
    explain: bool = False,
    steps: bool = False,
    overview: bool = False,
    each: Callable[[Code], object] | None = None,
    secret: Code | str | None = None,
    backend: Method = "auto",
    encoding: Method = "staged",
    time_limit: float | Deadline = DEFAULT_TIME_LIMIT,
    jobs: int | None = None,
    seed: int = 0,
) -> Answer:
    """Decide `history`, which may be text. Running out of time is an answer, and is not raised.

    `unique`, `count`, `certain`, `explain` and `steps` each fill in their part of the `Answer`.
    `overview` tries the first four unasked, for `OVERVIEW_SECONDS` in all. `each` is called with
    every code that fits, as it is found, and implies `count`. `time_limit` covers everything.
    Up to `jobs` searches race on a hard history; by default there is one for each core.

    With `secret`, the answer names the rows and rules that this code does not keep. `backend` is
    `auto`, `cpsat`, `enumerate`, `constraint`, `sat` or a function `decide(history, deadline)`.
    CP-SAT's `encoding` is `staged`, `unary`, `textbook` or a function `encode(model, history)`.
    An import path names a function too. `seed` picks the witness where several codes fit.
    """
    started = time.perf_counter()
    deadline = time_limit if isinstance(time_limit, Deadline) else Deadline(time_limit)
    if isinstance(history, str):
        reading = notation.Reading.parse(history)
        history, secret = reading.history, secret or reading.secret
    if isinstance(secret, str):
        secret = notation.parse_code(secret, history.board)
    secret = None if secret is None else history.board.as_code(secret)
    if steps:
        require_derivable(history.board)
    count = count or each is not None
    chosen = choose_backend(history, backend, encoding, jobs, seed, counting=count)
    answer = Answer(history.board, chosen.name, jobs=searches(jobs))
    if secret:
        answer.wrong_rows = history.wrong_rows(secret)
        answer.broken_rules = history.broken_rules(secret)
    questions = Questions(history, chosen, answer, each, np.random.default_rng([seed, 1]))

    for_verdict = deadline.share(_SHARE_OF_A_PART) if steps else deadline
    with suppress(OutOfTime):
        questions.decide(for_verdict, known=secret if secret and history.fits(secret) else None)
    if answer.verdict == "unsatisfiable":
        parts = [(questions.explain, explain)]
    elif answer.verdict == "satisfiable":
        parts = [(questions.unique, unique), (questions.certain, certain)]
        counter = questions.count_or_estimate if count else questions.count
        if count or history.board.size <= _OVERVIEW_COUNTS_UP_TO:
            parts.insert(2 if certain else 1, (counter, count))
    else:
        parts = []
    if count:
        answer.count = int(answer.code is not None and each is None)
        answer.count_exact = answer.verdict == "unsatisfiable"
    if explain and answer.verdict != "satisfiable":
        answer.explanation_complete = answer.repair_complete = False

    wanted = [part for part, asked in parts if asked]
    if steps:
        wanted.append(questions.steps)
    for part in wanted:
        with suppress(OutOfTime):
            part(deadline if part == wanted[-1] else deadline.share(_SHARE_OF_A_PART))
    with suppress(OutOfTime):
        if overview and (left := deadline.remaining):
            brief = Deadline(min(OVERVIEW_SECONDS, left))
            for part in (part for part, asked in parts if not asked):
                part(brief)
    if answer.verdict == "unsatisfiable" or answer.unique or answer.count_exact or answer.certain:
        answer.claimed_by = chosen.claimant
    answer.backend, answer.seconds = chosen.name, time.perf_counter() - started
    return answer


def fitting_codes(
    history: History,
    *,
    backend: Method = "auto",
    time_limit: float = DEFAULT_TIME_LIMIT,
    seed: int = 0,
) -> Iterator[Code]:
    """Every code that fits, as it is found. Raises `OutOfTime` if the list is cut short."""
    chosen = choose_backend(history, backend, "staged", 1, seed)
    return chosen.codes(history, Deadline(time_limit))


def warm_up() -> None:
    """Load OR-Tools and compile the tabu search, so that no timed check pays for them."""
    import_module("csp.backends.cpsat")
    import_module("csp.solve.tabu.counts").warm_up()
