"""The global generators of Python, NumPy and Numba, from which DEAP and many plug-ins draw."""

import random
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

import numpy as np

from common.compiled.kernel import kernel

_IN_USE = threading.RLock()


@contextmanager
def seeded(rng: np.random.Generator) -> Iterator[None]:
    """Seed them from `rng`. Python's and NumPy's are put back afterwards; Numba's cannot be."""
    with _IN_USE:
        python_state, numpy_state = random.getstate(), np.random.get_state()
        seed = int(rng.integers(2**32))
        random.seed(seed)
        np.random.seed(seed)
        seed_numba(seed)
        try:
            yield
        finally:
            random.setstate(python_state)
            np.random.set_state(numpy_state)


def seeded_beside(rng: np.random.Generator) -> AbstractContextManager[None]:
    """As `seeded`, but the draws of `rng` stay as they were. So an observer changes no move."""
    return seeded(rng.spawn(1)[0])


@kernel
def seed_numba(seed: int) -> None:
    """Compiled code has generators of its own, which only compiled code can seed."""
    random.seed(seed)
    np.random.seed(seed)
