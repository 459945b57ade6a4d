"""Who is in a Dask cluster, and whether each of them would play as this process does."""

import logging
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

from common import InputError
from runs.provenance.environment import environment, other_versions
from runs.records import Record

_SECONDS_TO_ANSWER = 30
_VERSIONS = "[__import__(name).__version__ for name in ('dask', 'distributed')]"
_PYTHON = "'%d.%d' % __import__('sys').version_info[:2]"

_log = logging.getLogger("codebreaker")


def remote_call(function: str, *arguments: str | bytes) -> Callable[[], Any]:
    """A call of a function in `remote.py`, which any Python can unpickle.

    A worker that cannot unpickle a task dies, and no error reaches the client.
    """
    source = f"__import__('importlib').import_module('runs.execute.remote').{function}(*arguments)"
    return partial(eval, source, {"arguments": arguments})


def _basics() -> Callable[[], str]:
    """A new one each time: `eval` adds the builtins to its globals, which may then not pickle."""
    return partial(eval, f"'Python %s, Dask %s/%s' % ({_PYTHON}, *{_VERSIONS})", {})


class Roster:
    """The cluster's workers, which have `threads` in all at the last roll `call`."""

    def __init__(self, client: Any, address: str) -> None:
        self.threads = 0
        self._client, self._address = client, address
        self._here = environment()
        self._known: set[str] = set()
        self._fit: set[str] = set()
        self._joined: set[str] = set()
        self._died: deque[str] = deque()
        self._told: set[str] = set()
        self._present: bool | None = None
        try:
            basics = client.run_on_scheduler(_basics(), callback_timeout=_SECONDS_TO_ANSWER)
        except (KeyError, TimeoutError, TypeError, ValueError) as error:
            raise self.unfit(
                f"the scheduler does not answer as this Dask does ({error!r})"
            ) from None
        self._require_basics("the scheduler", basics)
        client.subscribe_topic("all", self._hear)

    @property
    def has_newcomers(self) -> bool:
        return not self.threads or bool(self._joined - self._known)

    def call(self) -> None:
        """Check each newcomer, and say so when nobody is left."""
        while self._died:
            if (worker := self._died.popleft()) not in self._fit:
                fault = f"the worker {worker} died as it joined, as one with another Dask does"
                if not self._fit:
                    raise self.unfit(fault)
                _log.warning(f"Going on, although {fault}.")
        threads = self._client.nthreads()
        if not threads and self._present:
            _log.warning(
                f"Lost the last worker of {self._address}, and waiting for others. "
                "Finished work is stored: you may stop, and run again to resume."
            )
        elif not threads and self._present is None:
            _log.info(f"Waiting for workers to join {self._address}.")
        self.threads, self._present = sum(threads.values()), bool(threads)
        if new := sorted(threads.keys() - self._known):
            self._known.update(new)
            try:
                self._examine(new)
            except TimeoutError:  # Each batch checks the lab too, so no wrong game comes of it.
                _log.warning(f"A new worker does not answer, among {', '.join(new)}.")

    def unfit(self, fault: str) -> InputError:
        return InputError(
            f"{fault}. Give the cluster the same Python, Dask, lab and solvers as this machine, "
            "restart it, and run again to resume"
        )

    def _hear(self, event: tuple[float, Any]) -> None:
        """A worker that cannot read the scheduler's messages is gone before any roll call."""
        match event[1]:
            case {"action": "add-worker", "worker": worker}:
                self._joined.add(worker)
            case {"action": "remove-worker", "worker": worker} if worker in self._joined:
                if event[1].get("processing-tasks") or not event[1].get("expected"):
                    self._died.append(worker)

    def _examine(self, workers: list[str]) -> None:
        whom = {"workers": workers, "on_error": "return", "callback_timeout": _SECONDS_TO_ANSWER}
        for worker, basics in self._client.run(_basics(), **whom).items():
            self._require_basics(f"the worker {worker}", basics)
        for worker, found in self._client.run(remote_call("surroundings"), **whom).items():
            self._require_lab(worker, found)

    def _require_basics(self, who: str, answer: str | Exception) -> None:
        if not isinstance(answer, OSError) and answer != (ours := _basics()()):
            raise self.unfit(f"{who} has {answer}, and this machine {ours}")

    def _require_lab(self, worker: str, found: Record | Exception) -> None:
        if isinstance(found, OSError):  # It has left.
            return
        if isinstance(found, Exception):
            raise self.unfit(f"the worker {worker} lacks this version of the lab ({found})")
        if found["lab"] != self._here["lab"]:
            raise self.unfit(f"the worker {worker} has another copy of the lab")
        self._fit.add(worker)
        if (other := other_versions(self._here, found)) and other not in self._told:
            self._told.add(other)
            _log.warning(f"The worker {worker} has {other}, and may play other games.")
