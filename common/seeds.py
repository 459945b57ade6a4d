"""Seeds that follow from what a thing is, never from when it was made."""

import hashlib
import secrets

import numpy as np

from common.errors import require_count
from common.limits import MAX_SEED


def seed_or_draw(seed: int | None) -> int:
    """The given seed, checked, or a new one that is short enough to retype."""
    if seed is None:
        return secrets.randbelow(10**9)
    require_count("the seed", seed, MAX_SEED, least=0)
    return int(seed)


def derive_seed(*identity: int | str) -> int:
    """A seed for the thing that `identity` names. It fits 53 bits, so any JSON reader keeps it."""
    digest = hashlib.blake2b(repr(identity).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 11


def restart(rng: np.random.Generator, *identity: int | str, children: bool = False) -> None:
    """Make the draws of `rng` follow from `identity`, for all who hold that generator.

    With `children`, so do the generators that it spawns from now on.
    """
    fresh = type(rng.bit_generator)(derive_seed(*identity))
    rng.bit_generator.state = fresh.state
    if children:
        rng.bit_generator.__setstate__(fresh.__getstate__())  # type: ignore[attr-defined]
