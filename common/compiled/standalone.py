"""A kernel that runs without Numba, whose import takes longer than a tree of 5x8.

Numba compiles it once, to an object file. LLVM loads that, and ctypes calls it. Such a kernel
allocates nothing, takes integers, arrays and tuples of those, and returns an integer.
"""

import ctypes
import hashlib
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from llvmlite import binding as llvm

from common.compiled.notices import COMPILING, COMPILING_UNKEPT, announce
from common.imports import load
from common.writing import replacing


class Standalone:
    """The `@inner` function at the import `path`, whose module is loaded only to compile it.

    All the code and constants that it uses must be in its own `folder` or in this one.
    """

    def __init__(self, path: str, folder: Path) -> None:
        self._path, self._folder = path, folder
        self.versions: dict[tuple[object, ...], Callable[..., int]] = {}

    def __call__(self, *arguments: Any) -> int:
        found: list[object] = []
        words: list[Any] = []
        _flatten(arguments, found, words)
        if (kinds := tuple(found)) not in self.versions:
            self.versions[kinds] = _linked(self._code(kinds, arguments), words)
        result, error = ctypes.c_int64(), ctypes.c_void_p()
        if self.versions[kinds](ctypes.byref(result), ctypes.byref(error), *words):
            raise RuntimeError(f"{self._path} raised an error")
        return result.value

    def _code(self, kinds: tuple[object, ...], arguments: tuple[Any, ...]) -> bytes:
        """From the cache if it is there. Otherwise it is compiled, and kept where it can be."""
        name = f"{self._path}.{self._digest(kinds)}.code"
        files = [folder / name for folder in self._caches()]
        for file in files:
            with suppress(OSError, zlib.error):  # zlib's checksum catches a damaged file.
                return zlib.decompress(file.read_bytes())
        from common.compiled.kernel import object_code

        kept = next((file for file in files if _is_writable(file.parent)), None)
        announce(COMPILING if kept else COMPILING_UNKEPT)
        code = object_code(load(self._path), arguments)
        if kept:
            with suppress(OSError), replacing(kept, "wb") as draft:  # A full disk costs the cache.
                draft.write(zlib.compress(code))
        return code

    def _digest(self, kinds: tuple[object, ...]) -> str:
        """Of the source, the settings and the processor, so that a stale file is never found."""
        files = sorted([*self._folder.glob("*.py"), *Path(__file__).parent.glob("*.py")])
        unused = "NUMBA_CACHE_DIR", "NUMBA_NUM_THREADS"
        settings = [s for s in os.environ.items() if s[0][:6] == "NUMBA_" and s[0] not in unused]
        host = llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features()
        facts = kinds, sorted(settings), host, llvm.llvm_version_info
        content = [repr(facts).encode(), *map(Path.read_bytes, files)]
        return hashlib.sha256(b"\0".join(content)).hexdigest()[:24]

    def _caches(self) -> list[Path]:
        """Like Numba's: the one that the user names, or beside the source, or else the user's."""
        if named := os.environ.get("NUMBA_CACHE_DIR"):
            return [Path(named)]
        own = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111
        return [self._folder / "__pycache__", Path(own, "numba")]


def _flatten(values: tuple[Any, ...], kinds: list[object], words: list[Any]) -> None:
    """Add each value's type, and the C arguments that Numba's calling convention makes of it."""
    for value in values:
        if isinstance(value, np.ndarray):
            kinds += value.dtype, value.ndim, value.flags.c_contiguous or -value.flags.f_contiguous
            words += 0, 0  # Its owners, which only a kernel that allocates would look at.
            words += value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
        elif isinstance(value, tuple):
            kinds += type(value), len(value)
            _flatten(value, kinds, words)
        else:
            kinds.append(type(value))
            words.append(value)


def _linked(code: bytes, words: list[Any]) -> Callable[..., int]:
    """The function in `code`, which is its name on a line and then an object file.

    It takes places for its result and its error, and then `words`. It returns whether it raised.
    """
    name, _, content = code.partition(b"\n")
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(content))
    engine.finalize_object()
    address = engine.get_function_address(name.decode())
    engine.detach()  # It holds the code, so it must never be freed.
    types = [ctypes.c_bool if isinstance(w, bool | np.bool_) else ctypes.c_int64 for w in words]
    return ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, *types)(address)


def _is_writable(folder: Path) -> bool:
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)
