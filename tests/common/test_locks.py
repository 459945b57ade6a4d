"""Locks on a file system that has no `flock`."""

import errno
import os
import signal
import subprocess
import sys

import pytest

from common.locks import holding

WITHOUT_FLOCK = """
import fcntl, pathlib, sys
def refuse(*_): raise OSError({}, "no flock here")
fcntl.flock = refuse
from common import locks
locks._LEASE_SECONDS = 1
try:
    with locks.holding(pathlib.Path(sys.argv[1])) as still_held:
        print("held", flush=True)
        while sys.stdin.readline():
            while still_held(): pass
            print("lost", flush=True)
except TimeoutError:
    print("taken", flush=True)
"""


@pytest.fixture
def contender(tmp_path):
    started = []

    def start(code=errno.ENOSYS):
        command = [sys.executable, "-c", WITHOUT_FLOCK.format(code), tmp_path / "lock"]
        pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
        started.append(subprocess.Popen(command, text=True, **pipes))
        return started[-1], started[-1].stdout.readline().strip()

    yield start
    for process in started:
        process.kill()
        process.communicate()


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
def test_a_live_holder_excludes_and_a_killed_one_does_not(contender, code):
    holder, answer = contender(code)
    assert (answer, contender(code)[1]) == ("held", "taken")
    holder.kill()
    holder.wait()
    assert contender(code)[1] == "held"


def test_a_holder_that_falls_silent_loses_the_lock_and_learns_so(contender):
    holder, _ = contender()
    os.kill(holder.pid, signal.SIGSTOP)
    assert contender()[1] == "held"
    os.kill(holder.pid, signal.SIGCONT)
    assert holder.communicate("?\n", timeout=60)[0] == "lost\n"


def test_with_flock_a_second_holder_is_refused(tmp_path):
    with holding(tmp_path / "lock"), pytest.raises(TimeoutError), holding(tmp_path / "lock"):
        pass
