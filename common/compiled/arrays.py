"""`zeros` and `empty` for kernels.

Numba compiles NumPy's own anew for each type and rank, which takes about as long as compiling a
small kernel. These emit the allocation in place.
"""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.np.arrayobj import populate_array
from numpy.typing import NDArray

from common.compiled.inner import intrinsic

_ALIGNMENT = 32


def _empty(typing: Any, shape: Any, dtype: Any) -> Any:
    return _allocation(shape, dtype, cleared=False)


def _zeros(typing: Any, shape: Any, dtype: Any) -> Any:
    return _allocation(shape, dtype, cleared=True)


empty: Callable[[Any, Any], NDArray[Any]] = intrinsic(_empty)
zeros: Callable[[Any, Any], NDArray[Any]] = intrinsic(_zeros)


def _allocation(shape: Any, dtype: Any, cleared: bool) -> Any:
    """The signature and the code of a new C-contiguous array."""
    is_tuple = isinstance(shape, types.BaseTuple)
    rank = len(shape) if is_tuple else 1
    array_type = types.Array(dtype.dtype, rank, "C")

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lengths = cgutils.unpack_tuple(builder, values[0]) if is_tuple else values[:1]
        element = context.get_data_type(array_type.dtype)
        strides = [context.get_constant(types.intp, context.get_abi_sizeof(element))]
        for length in reversed(lengths):
            strides.insert(0, builder.mul(strides[0], length))
        size = strides.pop(0)
        memory = context.nrt.meminfo_alloc_aligned(builder, size, _ALIGNMENT)
        data = context.nrt.meminfo_data(builder, memory)
        if cleared:
            cgutils.memset(builder, data, size, 0)
        array = context.make_array(array_type)(context, builder)
        data = builder.bitcast(data, element.as_pointer())
        populate_array(array, data, lengths, strides, strides[-1], memory)
        return array._getvalue()

    return array_type(types.UniTuple(types.intp, rank) if is_tuple else types.intp, dtype), emit
