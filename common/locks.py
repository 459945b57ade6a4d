"""A lock between processes that never outlives its holder, on any file system."""

import errno
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, SoftFileLease

# What `flock` answers on Lustre, NFS and SMB mounts that lack it.
_NO_FLOCK = {errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP, errno.ENOTSUP}
_LEASE_SECONDS = 15


@contextmanager
def holding(path: Path, wait: float = 0) -> Iterator[Callable[[], bool]]:
    """Hold the lock at `path`, or raise `TimeoutError`. The result tells whether it is still held.

    Without `flock` it is a lease, which the holder keeps renewing. One that was killed on another
    machine, or is suspended, loses it after some seconds.
    """
    lease = None
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(path, timeout=wait, fallback_to_soft=False))
        except OSError as error:
            if error.errno not in _NO_FLOCK:
                raise
            lease = SoftFileLease(
                f"{path}.lease",
                lease_duration=_LEASE_SECONDS,
                timeout=wait + 1.2 * _LEASE_SECONDS,
                thread_local=False,
            )
            held.enter_context(lease)
        yield lambda: lease is None or lease.compromise is None
