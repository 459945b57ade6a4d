"""One strategy of a solver that makes random choices, worked out by several processes.

The draws of a turn follow from the seed and the rows before it, and the tasks from the sizes of
the sets. So neither the number of processes nor their order can change the tree.
"""

import os
import signal
import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import closing, suppress
from copy import deepcopy
from functools import partial
from pickle import PicklingError
from types import CellType, FunctionType
from typing import Any, NamedTuple

import numpy as np

from common.compiled.threads import POLL_SECONDS
from common.deadline import Deadline
from common.errors import InputError
from common.game.loop import default_max_guesses
from common.game.solver import Player, Solver, start_player, warm_up
from common.imports import Homes, admit, homes
from common.notation import format_code
from common.plugins import with_own_state
from common.rules.board import Board
from common.rules.codes import Codes, to_array, to_code
from common.rules.history import History
from common.rules.scorer import Code
from common.seeds import restart
from common.strategies.lookahead.catalogue import Ids, catalogue_of
from common.strategies.trees.flat import Turns, as_turns
from common.strategies.trees.splitting import parts

# A set is a task of its own if it holds this share of the board, and so many secrets.
_SHARE_OF_A_TASK, _FEWEST_IN_A_TASK = 1 / 128, 128


class Position(NamedTuple):
    """The secrets that fit a history. The player is shown the history alone."""

    history: History
    secrets: Ids
    codes: Codes


Explored = tuple[Turns, list[Position]]


def seeded_turns(
    solver: Solver,
    board: Board,
    seed: int,
    deadline: Deadline,
    jobs: int,
    progress: Callable[[int, int], None],
) -> Turns:
    """Every turn of the strategy that `seed` picks."""
    explore = partial(_explore, solver, seed, deadline)
    whole = Position(
        History(board), np.arange(board.size, dtype=np.int32), catalogue_of(board).codes
    )
    opening, waiting = explore(whole)
    found, left = [opening], sum(len(position.secrets) for position in waiting)
    shared = jobs > 1 and len(waiting) > 1
    tasks = _in_processes(explore, waiting, jobs, deadline) if shared else _here(explore, waiting)
    with closing(tasks):
        for turns, later in tasks:
            found.append(turns)
            left += sum(len(position.secrets) for position in later) - int(turns["size"][0])
            progress(board.size - left, board.size)
    return np.concatenate(found)


def never_found(code: Codes, board: Board) -> InputError:
    secret, guesses = format_code(code.tolist(), board), default_max_guesses(board)
    return InputError(f"the solver does not find {secret} in {guesses} guesses")


def _explore(solver: Solver, seed: int, deadline: Deadline, start: Position) -> Explored:
    """The turns from `start` down, and the large sets below it, which are left as further tasks."""
    board, rng = start.history.board, np.random.default_rng(seed)
    large = max(_FEWEST_IN_A_TASK, _SHARE_OF_A_TASK * board.size)
    # Nine turns in ten have one or two codes left. A solver that then plays one need not be asked.
    plays_last_codes = hasattr(solver, "plays_last_codes") and solver.plays_last_codes(board)
    warm_up(solver, board)

    def guess_at(history: History, player: Player) -> Code:
        deadline.check()
        restart(rng, seed, repr([tuple(row) for row in history.rows]), children=True)
        return player(history, deadline).guess

    player = start_player(with_own_state(solver), board, rng)
    for rows in range(len(start.history)):  # A player may carry something from turn to turn.
        guess_at(start.history.only(range(1, rows + 1)), player)

    stack, later, turns, guesses = [(start, player)], [], [], []
    while stack:
        (history, secrets, codes), before = stack.pop()
        if len(history) == default_max_guesses(board):
            raise never_found(codes[0], board)
        if plays_last_codes and len(secrets) <= 2 and history.rows:
            guess, after = to_code(codes[0]), before  # Either code gives the same total.
        else:
            after = _branch_off(before, rng)
            guess = guess_at(history, after)
        turns.append((len(history), secrets[0], len(secrets)))
        guesses.append(guess)
        for feedback, members in parts(codes, guess, board):
            below = Position(history.add(guess, *feedback), secrets[members], codes[members])
            if len(members) >= large:
                later.append(below)
            else:
                stack.append((below, after))
    depths, lowest, sizes = np.array(turns).T
    return as_turns(depths, lowest, sizes, to_array(guesses, board)), later


def _branch_off(player: Player, rng: np.random.Generator) -> Player:
    """A copy of a player from `start_player`, so that each branch sees only the turns above it."""
    assert isinstance(player, partial)
    memo: dict[int, Any] = {id(rng): rng}
    return partial(player.func, *(_copied(part, memo) for part in player.args))


def _copied(value: Any, memo: dict[int, Any]) -> Any:
    """As `deepcopy`, which would share the variables of a closure. What has no copy is shared."""
    if id(value) in memo:
        return memo[id(value)]
    if isinstance(value, CellType):
        cell = memo[id(value)] = CellType()
        with suppress(ValueError):  # The variable is not yet set.
            cell.cell_contents = _copied(value.cell_contents, memo)
        return cell
    if isinstance(value, FunctionType) and value.__closure__:
        cells = tuple(_copied(cell, memo) for cell in value.__closure__)
        twin = FunctionType(value.__code__, value.__globals__, None, value.__defaults__, cells)
        twin.__kwdefaults__ = value.__kwdefaults__
        return twin
    try:
        return deepcopy(value, memo)
    except TypeError:  # Such as a module or a lock.
        memo.pop(id(value), None)
        return value


def _here(explore: Callable[[Position], Explored], waiting: list[Position]) -> Generator[Explored]:
    while waiting:
        yield (explored := explore(waiting.pop()))
        waiting += explored[1]


def _in_processes(
    explore: Callable[[Position], Explored], waiting: list[Position], jobs: int, deadline: Deadline
) -> Generator[Explored]:
    # Unlike the standard pool it needs no `__main__` guard, and takes solvers from notebooks.
    from loky import ProcessPoolExecutor

    one_thread = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    pool = ProcessPoolExecutor(
        jobs, initializer=_serve, initargs=(os.getpid(), homes), env=one_thread
    )
    try:
        busy = {pool.submit(explore, position) for position in waiting}
        while busy:
            deadline.check()
            done, busy = wait(busy, POLL_SECONDS, FIRST_COMPLETED)
            for future in done:
                yield (explored := future.result())
                busy |= {pool.submit(explore, position) for position in explored[1]}
    except PicklingError as error:
        raise InputError("the solver cannot be pickled for other processes; use one job") from error
    finally:
        pool.shutdown(kill_workers=True)


def _serve(parent: int, modules: Homes) -> None:
    admit(modules)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    os.dup2(2, 1)  # What a solver prints must not mix with the answer.

    def end_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    if os.name == "posix":  # Elsewhere a launcher may stand between the two.
        threading.Thread(target=end_with_parent, daemon=True).start()
