"""Support for the functions that only kernels call."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.imputils import impl_ret_borrowed
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_getattr_generic, models, register_model

F = TypeVar("F")

intrinsic: Callable[[Callable[..., Any]], Callable[..., Any]] = numba.extending.intrinsic

int64 = cast(Callable[[Any], int], np.int64)
"""Numba compiles a function again for each literal or narrower integer that it is passed."""


class _Linked(JITCodeLibrary):  # type: ignore[misc]
    """Code that is optimised and assembled only once, as part of the kernel that links it."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class _Compiler(Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Any) -> Any:
        context, self.state.flags.no_compile = self.state.targetctx, True
        self.state.library = _Linked(context.codegen(), function.__name__)
        # There is no machine code to enter, but Numba finds a callee by its entry point.
        result = super().compile_extra(function)._replace(entry_point=object().__sizeof__)
        context.insert_user_function(result.entry_point, result.fndesc, [result.library])
        return result


def inner(function: F) -> F:
    """Compile with no entry from Python, and no reference counts: `function` must not allocate."""
    return _linked(function, _nrt=False)


def allocating(function: F) -> F:
    """As `inner`, for a function that allocates. Only kernels and others like it can call it."""
    return _linked(function, _nrt=True)


def _linked(function: F, **settings: bool) -> F:
    settings |= {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(F, numba.njit(error_model="numpy", pipeline_class=_Compiler, **settings)(function))


class Reference(types.Type):  # type: ignore[misc]
    """A pointer to a named tuple, with the same fields."""

    def __init__(self, record: Any) -> None:
        self.record = record
        super().__init__(f"Reference({record.instance_class.__name__})")

    @property
    def key(self) -> Any:
        return self.record

    @property
    def mangling_args(self) -> Any:
        return "Reference", (self._code,)


register_model(Reference)(models.OpaqueModel)


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, reference: Reference, name: str) -> Any:
        return reference.record[reference.record.fields.index(name)]


@lower_getattr_generic(Reference)  # type: ignore[untyped-decorator]
def _field(context: Any, builder: Any, reference: Reference, pointer: Any, name: str) -> Any:
    record = builder.bitcast(pointer, context.get_value_type(reference.record).as_pointer())
    index = reference.record.fields.index(name)
    value = builder.load(cgutils.gep_inbounds(builder, record, 0, index))
    return impl_ret_borrowed(context, builder, reference.record[index], value)


@intrinsic
def by_reference(typing: Any, record: Any) -> Any:
    """A named tuple for the caller to pass on. Numba would copy every array in it at each call."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(cgutils.alloca_once_value(builder, values[0]), cgutils.voidptr_t)

    return Reference(record)(record), emit


@intrinsic
def is_set(typing: Any, flag: Any) -> Any:
    """Whether `flag[0]` is set, read afresh each time because another thread sets it."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(flag)(context, builder, values[0]).data
        value = builder.load_atomic(data, "monotonic", 1, typ=ir.IntType(8))
        return builder.icmp_unsigned("!=", value, value.type(0))

    return types.boolean(flag), emit
