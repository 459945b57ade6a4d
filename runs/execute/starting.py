"""Starting worker processes.

A new Python spends a second or two on its imports, and each solver of a study gets processes of its
own. So on Linux a server does the imports once, and forks the workers: see `forking.py`.
"""

import json
import os
import selectors
import signal
import socket
import subprocess
import sys
import threading
import weakref
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from common import InputError

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
_SERVE = "import sys; sys.path[:] = sys.argv[1:]; import runs.execute.{} as m; m.serve()"

_lock = threading.Lock()


class Spawned:
    """A worker that is a new Python."""

    def __init__(self, environment: dict[str, str]) -> None:
        self._process = _python("worker", environment, subprocess.PIPE, subprocess.PIPE)
        assert self._process.stdin and self._process.stdout
        self.stdin, self.stdout = self._process.stdin, self._process.stdout

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def kill(self) -> None:
        if sys.platform != "win32":
            _kill_group(self._process.pid)
        self._process.kill()

    def wait(self) -> int:
        return self._process.wait()

    def share(self, modules: Iterable[str]) -> None:
        """It has no server to load them."""


class Forked:
    """A worker that the `server` forks. On `_news` come its pid and, later, its exit code."""

    def __init__(self, server: "_Server") -> None:
        self._server = server
        (batches, stdin), (stdout, replies), (news, tell) = os.pipe(), os.pipe(), os.pipe()
        self.stdin, self.stdout = os.fdopen(stdin, "wb"), os.fdopen(stdout, "rb")
        self._news = os.fdopen(news, "rb", buffering=0)
        request = json.dumps([str(Path.cwd()), list(map(str, sys.path)), list(server.modules)])
        with suppress(ConnectionError):
            socket.send_fds(server.requests, [request.encode()], [batches, replies, tell])
        for theirs in (batches, replies, tell):
            os.close(theirs)
        if not (pid := self._news.readline()):
            code = server.process.wait()
            raise InputError(f"a worker process ended, with code {code}, before it could start")
        self._pid = int(pid)

    def has_ended(self) -> bool:
        with selectors.PollSelector() as selector:
            selector.register(self._news, selectors.EVENT_READ)
            return bool(selector.select(0))

    def kill(self) -> None:
        _kill_group(self._pid)

    def wait(self) -> int:
        """Without an exit code, the server was ended from outside and took the worker along."""
        return int(self._news.readline() or -signal.SIGTERM)

    def share(self, modules: Iterable[str]) -> None:
        """Let later workers start with these modules loaded."""
        self._server.modules |= dict.fromkeys(modules)


Child = Spawned | Forked


def start_worker(lab: str) -> Child:
    """A new process with this one's variables, folder and path. `lab` is the lab's digest."""
    environment = os.environ | _ONE_THREAD
    environment.pop("PYTHONSAFEPATH", None)  # -P does as much, and spares a solver's own scripts.
    if sys.platform != "linux":  # macOS's own libraries do not survive a fork.
        return Spawned(environment)
    with _lock:
        if _server(lab, *environment.items()).process.poll() is not None:
            _server.cache_clear()
        server = _server(lab, *environment.items())
    return Forked(server)


def start_afresh() -> None:
    """Later workers load everything anew."""
    _server.cache_clear()


class _Server:
    """It ends with this object, or with this process."""

    def __init__(self, environment: dict[str, str]) -> None:
        self.modules: dict[str, None] = {}
        self.requests, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.process = _python("forking", environment, theirs.fileno(), subprocess.DEVNULL)
        weakref.finalize(self, self._end, self.process, self.requests)

    @staticmethod
    def _end(process: subprocess.Popen[bytes], requests: socket.socket) -> None:
        requests.close()
        process.kill()
        process.wait()


@lru_cache(maxsize=2)
def _server(lab: str, *variables: tuple[str, str]) -> _Server:
    """Modules read variables as they load, so other variables need another server."""
    return _Server(dict(variables))


def _python(
    module: str, environment: dict[str, str], stdin: int, stdout: int
) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-c", _SERVE.format(module), *map(str, sys.path)]
    return subprocess.Popen(
        command, stdin=stdin, stdout=stdout, env=environment, start_new_session=True
    )


def _kill_group(leader: int) -> None:
    """With any processes that a solver forked, since they would hold the pipe open."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)
