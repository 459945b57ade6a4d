"""Telling the user why a first run is slow. This module does not load Numba."""

import logging
from functools import cache

COMPILING = "Compiling kernels; later runs will reuse them."
COMPILING_UNKEPT = "Compiling kernels; to keep them, set NUMBA_CACHE_DIR to a writable folder."


@cache
def announce(message: str) -> None:
    """Log `message` once, whether it comes from this process or from its workers."""
    logging.getLogger("codebreaker").info(message)
