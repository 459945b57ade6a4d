"""The program that forks workers on Linux. It runs no code of the user's, and starts no thread.

The fork server of `multiprocessing` would import the user's script again.
"""

import gc
import importlib
import json
import os
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import numpy as np

from common.deadline import die_with_parent
from runs.execute import worker

_LONGEST_REQUEST = 1 << 18


def serve() -> None:
    """Fork a worker for each request on standard input, until that closes."""
    requests = socket.socket(fileno=os.dup(0))
    while True:
        request, pipes, _, _ = socket.recv_fds(requests, _LONGEST_REQUEST, 3)
        if not request:
            os._exit(0)
        folder, sys.path[:], modules = json.loads(request)
        os.chdir(folder)
        importlib.invalidate_caches()
        with suppress(Exception):  # The worker that needs a module will say what is wrong.
            for name in modules:
                importlib.import_module(name)
        gc.freeze()  # A collection in a worker would copy every page, on some game's clock.
        _fork(lambda: _supervise(requests, *pipes))  # noqa: B023
        for pipe in pipes:
            os.close(pipe)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


def _supervise(requests: socket.socket, batches: int, replies: int, news: int) -> None:
    """Only its parent can learn how a worker ended, so each has one that waits for it."""

    def work() -> None:
        os.setsid()
        os.write(news, b"%d\n" % os.getpid())
        os.dup2(batches, 0)
        os.dup2(replies, 1)
        for pipe in (batches, replies, news):
            os.close(pipe)
        np.random.seed()  # Or every worker would draw the same unseeded numbers.
        worker.serve()

    requests.close()
    pid = _fork(work)
    os.close(batches)
    os.close(replies)
    code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    with suppress(BrokenPipeError):
        os.write(news, b"%d\n" % code)


def _fork(program: Callable[[], None]) -> int:
    return os.fork() or _run_as_child(program)


def _run_as_child(program: Callable[[], None]) -> NoReturn:
    try:
        die_with_parent()
        program()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)
