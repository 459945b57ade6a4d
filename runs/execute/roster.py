"""Who is in a Dask cluster, and whether each of them would play as this process does."""

import logging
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


class Roster:
    def __init__(self, client: Any, address: str) -> None:
        self.threads = 0
        self._client, self._address = client, address
        self._here = environment()
        self._known: set[str] = set()
        self._told: set[str] = set()
        self._present: bool | None = None
        self._basics = partial(eval, f"'Python %s, Dask %s/%s' % ({_PYTHON}, *{_VERSIONS})", {})
        self._require_basics("the scheduler", self._ask(client.run_on_scheduler, self._basics))

    def call(self) -> None:
        """Check each newcomer, and say so when nobody is left."""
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
            ask = partial(self._ask, self._client.run, workers=new, on_error="return")
            for worker, basics in ask(self._basics).items():
                self._require_basics(f"the worker {worker}", basics)
            for worker, found in ask(remote_call("surroundings")).items():
                self._require_lab(worker, found)

    def unfit(self, fault: str) -> InputError:
        return InputError(
            f"{fault}. Give the cluster the same Python, Dask, lab and solvers as this machine, "
            "restart it, and run again to resume"
        )

    def _ask(self, run: Callable[..., Any], question: Callable[[], Any], **whom: Any) -> Any:
        try:
            return run(question, callback_timeout=_SECONDS_TO_ANSWER, **whom)
        except TimeoutError:
            silent = " or ".join(whom.get("workers", ["the scheduler"])[:3])
            raise self.unfit(f"{silent} did not answer in {_SECONDS_TO_ANSWER} s") from None

    def _require_basics(self, who: str, answer: str | Exception) -> None:
        if not isinstance(answer, OSError) and answer != (ours := self._basics()):
            raise self.unfit(f"{who} has {answer}, and this machine {ours}")

    def _require_lab(self, worker: str, found: Record | Exception) -> None:
        if isinstance(found, OSError):  # It has left.
            return
        if isinstance(found, Exception):
            raise self.unfit(f"the worker {worker} lacks this version of the lab ({found})")
        if found["lab"] != self._here["lab"]:
            raise self.unfit(f"the worker {worker} has another copy of the lab")
        if (other := other_versions(self._here, found)) and other not in self._told:
            self._told.add(other)
            _log.warning(f"The worker {worker} has {other}, and may play other games.")
        self._known.add(worker)
