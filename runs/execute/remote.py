"""What runs on a Dask worker. Only bytes and plain values pass, so the scheduler needs no lab."""

import pickle
import threading
from functools import cache

from common import InputError
from runs.provenance.environment import environment
from runs.records import Record

_thread = threading.local()


@cache
def surroundings() -> Record:
    """As they were when this worker first loaded the lab."""
    return environment(["distributed"])


def run_batch(lab: str, batch: bytes) -> tuple[Record, bytes | str]:
    """This worker's surroundings, and the pickled outcomes or else why there are none.

    Tasks run in a child process, so hangs and crashes end as at home.
    """
    if surroundings()["lab"] != lab:
        return surroundings(), "it has another copy of the lab"
    from runs.execute.process import WorkerProcess

    if not hasattr(_thread, "process"):
        _thread.process = WorkerProcess()
    try:
        return surroundings(), pickle.dumps(list(_thread.process.run(pickle.loads(batch))))
    except InputError as error:
        return surroundings(), str(error)
