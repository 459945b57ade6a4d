"""`@kernel`: Numba compilation with a cache that can be trusted.

Importing this module loads Numba, which takes most of a second. Kernels therefore live in modules
of their own, which solvers import when they first need them.
"""

import gc
import hashlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
from numba.core.caching import FunctionCache, NullCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys

from common.compiled.notices import COMPILING, COMPILING_UNKEPT, announce

F = TypeVar("F", bound=Callable[..., Any])

_SETTINGS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
_SECONDS_TO_WAIT = 60  # Several times what the largest kernel takes to compile.


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(**settings: Any) -> Callable[[F], F]: ...
def kernel(function: F | None = None, /, **settings: Any) -> F | Callable[[F], F]:
    """Compile a function on first use, releasing the GIL. `settings` go to `numba.njit`."""

    def compile_lazily(function: F) -> F:
        compiled = numba.njit(**_SETTINGS | settings)(function)
        compiled.compile = _without_collection()(compiled.compile)
        try:
            compiled._cache = _Cache(function)
            compiled.compile = compiled._cache.turn()(compiled.compile)
        except RuntimeError:  # No cache folder is writable.
            compiled._cache = _NoCache()
        return cast(F, compiled)

    return compile_lazily(function) if function else compile_lazily


def is_compiled(function: Any) -> bool:
    """Whether a kernel is loaded already, or can be loaded from the cache."""
    if function.signatures:
        return True
    return isinstance(function._cache, _Cache) and function._cache.has(function.targetctx.codegen())


def object_code(function: Any, arguments: tuple[Any, ...]) -> bytes:
    """For `standalone.py`: an inner function's symbol on a line, and then its object file."""
    compiled = numba.njit(**_SETTINGS, _nrt=False, no_cpython_wrapper=True)(function.py_func)
    with _without_collection():
        compiled.compile(tuple(map(numba.typeof, arguments)))
    (result,) = compiled.overloads.values()
    return b"%b\n%b" % (result.fndesc.mangled_name.encode(), result.library._get_compiled_object())


@contextmanager
def _without_collection() -> Iterator[None]:
    """The compiler makes millions of objects that live long, and collecting would free few."""
    collects = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collects:
            gc.enable()


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, keyed also on the files of callees, whose changes Numba would miss."""

    def _index_key(self, signature: object, codegen: object) -> tuple[object, ...]:
        digests = map(_digest, sorted(_kernel_files(self._py_func, set())))
        return (*super()._index_key(signature, codegen), *digests)

    def has(self, codegen: object) -> bool:
        """Whether it holds code for this source and processor, with any signature."""
        with suppress(Exception):  # As in `_stored`.
            keys = self._cache_file._load_index()
            return any(key == self._index_key(key[0], codegen) for key in keys)
        return False

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Around a compilation. It gives up the lock that a miss takes."""
        with global_compiler_lock, ExitStack() as self._held:
            yield

    def load_overload(self, signature: object, context: object) -> object:
        rtsys.initialize(context)  # Numba's own method sets up its whole compiler, which is slow.
        if loaded := self._stored(signature, context):
            return loaded
        from filelock import FileLock

        announce(COMPILING)
        # One process compiles while the others wait. Two writers could also mix up the index.
        lock = Path(self._cache_file._index_path).with_suffix(".lock")
        with suppress(OSError):  # A lock can outlive its holder, where the disk has no `flock`.
            self._held.enter_context(FileLock(lock, _SECONDS_TO_WAIT))
        return self._stored(signature, context)

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError):  # A full disk costs the cache, not the result.
            super().save_overload(signature, compiled)

    def _stored(self, signature: object, context: object) -> object:
        try:
            return self._load_overload(signature, context)
        except Exception:  # An index from older source may name types that are gone.
            with suppress(OSError):
                self.flush()
            return None


class _NoCache(NullCache):  # type: ignore[misc]
    """Each process compiles for itself, and says how to avoid that."""

    def load_overload(self, signature: object, context: object) -> None:
        announce(COMPILING_UNKEPT)


def _kernel_files(function: Any, found: set[str]) -> set[str]:
    """The file of `function`, and those of the kernels and intrinsics imported by name there."""
    found.add(function.__code__.co_filename)
    for value in list(function.__globals__.values()):
        if type(value).__module__.startswith("numba"):
            callee = getattr(value, "__wrapped__", None)
            if callee and hasattr(callee, "__code__") and callee.__code__.co_filename not in found:
                _kernel_files(callee, found)
    return found


@cache
def _digest(file: str) -> str:
    return hashlib.sha256(Path(file).read_bytes()).hexdigest()
