"""SIMD vectors as values in kernels.

The hot loops are too short for automatic vectorisation to pay, so they name their vectors. These
are LLVM's generic ones, which it maps to the registers of any processor. An operator takes a
vector on the left and converts the right side, vector or scalar, to match.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from common.compiled.inner import intrinsic
from common.compiled.memory import VECTOR_BYTES


class Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, count: int) -> None:
        self.dtype, self.count = dtype, count
        self.real = isinstance(dtype, types.Float)
        bits = getattr(dtype, "bitwidth", 1)
        element = {32: ir.FloatType(), 64: ir.DoubleType()}[bits] if self.real else ir.IntType(bits)
        self.llvm = ir.VectorType(element, count)
        super().__init__(f"Lanes({dtype}, {count})")


register_model(Lanes)(lambda manager, lanes: models.PrimitiveModel(manager, lanes, lanes.llvm))


def _convert(context: Any, builder: Any, value: Any, source: Any, target: Lanes) -> Any:
    """A scalar copied to every lane, or a vector widened."""
    if source == target:
        return value
    if not isinstance(source, Lanes):
        scalar = context.cast(builder, value, source, target.dtype)
        first = builder.insert_element(target.llvm(ir.Undefined), scalar, cgutils.int32_t(0))
        return builder.shuffle_vector(first, first, Lanes(types.int32, target.count).llvm(None))
    if target.real and not source.real:
        return builder.uitofp(value, target.llvm)
    return (builder.fpext if target.real else builder.zext)(value, target.llvm)


def _define(function: Any, whole: str, real: str) -> None:
    """Give vectors an operator, by its LLVM instruction or its comparison sign."""
    compares = not whole[0].isalpha()

    def result(left: Any, right: Any) -> Lanes | None:
        if isinstance(left, Lanes):
            return Lanes(types.boolean, left.count) if compares else left
        return None

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        left, right = signature.args
        pair = values[0], _convert(context, builder, values[1], right, left)
        if compares:
            return (builder.fcmp_ordered if left.real else builder.icmp_unsigned)(whole, *pair)
        return getattr(builder, real if left.real else whole)(*pair)

    type_callable(function)(lambda context: result)
    lower_builtin(function, Lanes, types.Any)(emit)


for _name in ("add", "sub", "mul", "and_", "or_", "xor"):
    _define(getattr(operator, _name), _name, f"f{_name}")
    _define(getattr(operator, f"i{_name.rstrip('_')}"), _name, f"f{_name}")
for _name, _sign in (("eq", "=="), ("lt", "<"), ("gt", ">")):
    _define(getattr(operator, _name), _sign, _sign)


def _lanes_of(dtype: Any) -> Lanes:
    """One vector of bitset words or of 16-bit scores, or else a value for each of 64 guesses."""
    fills_one = dtype in (types.uint64, types.int16)
    return Lanes(dtype, VECTOR_BYTES * 8 // dtype.bitwidth if fills_one else VECTOR_BYTES)


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array, *index_types = signature.args[:3]
    indices = [context.cast(builder, values[1 + i], index_types[i], types.intp) for i in (0, 1)]
    made = context.make_array(array)(context, builder, values[0])
    pointer = cgutils.get_item_pointer(context, builder, array, made, indices)
    return builder.bitcast(pointer, _lanes_of(array.dtype).llvm.as_pointer())


@intrinsic
def load(typing: Any, array: Any, row: Any, column: Any) -> Any:
    """The vector that starts at `array[row, column]`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature, values)
        return builder.load(address, align=1, typ=signature.return_type.llvm)

    return _lanes_of(array.dtype)(array, row, column), emit


@intrinsic
def store(typing: Any, array: Any, row: Any, column: Any, lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[3], _address(context, builder, signature, values), align=1)

    return types.none(array, row, column, lanes), emit


@intrinsic
def spread(typing: Any, value: Any, dtype: Any) -> Any:
    """A scalar, or a narrower vector, as a vector of `dtype`."""
    target = _lanes_of(dtype.dtype)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _convert(context, builder, values[0], value, target)

    return target(value, dtype), emit


@intrinsic
def tile(typing: Any, word: Any, like: Any) -> Any:
    """A vector of the type of `like`, filled with copies of a 32-bit word."""
    words = Lanes(types.uint32, like.count * like.dtype.bitwidth // 32)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(_convert(context, builder, values[0], word, words), like.llvm)

    return like(word, like), emit


@intrinsic
def float_bits(typing: Any, lanes: Any) -> Any:
    """The bit patterns of float32 lanes."""
    whole = Lanes(types.uint32, lanes.count)
    return whole(lanes), lambda context, builder, _, values: builder.bitcast(values[0], whole.llvm)


@intrinsic
def bitmask(typing: Any, truths: Any) -> Any:
    """The 64 results of a comparison, as the bits of one word."""
    word = ir.IntType(64)
    return types.uint64(truths), lambda c, builder, _, values: builder.bitcast(values[0], word)


@intrinsic
def truths_of(typing: Any, word: Any) -> Any:
    """The bits of a word, as the 64 results of a comparison."""
    truths = Lanes(types.boolean, 64)
    return truths(types.uint64), lambda c, builder, _, values: builder.bitcast(*values, truths.llvm)


def _call(builder: Any, name: str, returns: Any, *values: Any) -> Any:
    kind = ir.FunctionType(returns, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


@intrinsic
def larger(typing: Any, one: Any, other: Any) -> Any:
    """The larger of two vectors of bytes, lane by lane."""
    name = "llvm.umax.v64i8"
    return one(one, other), lambda c, builder, _, values: _call(builder, name, one.llvm, *values)


@intrinsic
def largest(typing: Any, lanes: Any) -> Any:
    """The largest of 64 bytes."""
    name, byte = "llvm.vector.reduce.umax.v64i8", ir.IntType(8)
    return types.uint8(lanes), lambda c, builder, _, values: _call(builder, name, byte, *values)


@intrinsic
def popcount(typing: Any, words: Any) -> Any:
    """The number of set bits in a word, or in each of eight."""
    name = "llvm.ctpop.v8i64" if isinstance(words, Lanes) else "llvm.ctpop.i64"
    result = words if isinstance(words, Lanes) else types.int64
    return result(words), lambda c, builder, _, values: _call(
        builder, name, values[0].type, *values
    )


@intrinsic
def total(typing: Any, words: Any) -> Any:
    """The sum of eight words."""
    name, word = "llvm.vector.reduce.add.v8i64", ir.IntType(64)
    return types.int64(words), lambda c, builder, _, values: _call(builder, name, word, *values)


@intrinsic
def lowest_bit(typing: Any, word: Any) -> Any:
    """The place of the lowest set bit of a word that has one."""
    return types.int64(word), lambda c, builder, _, values: builder.cttz(*values, cgutils.true_bit)


@intrinsic
def shift(
    typing: Any, sums: Any, target: Any, source: Any, table: Any, gained: Any, lost: Any
) -> Any:
    """`sums[target] = sums[source] + table[gained] - table[lost]`; returns the result's L1 norm.

    Both arrays are C-contiguous, of 16 bits, and read as a row of vectors, whatever their shape.
    `gained` and `lost` are tuples of places in that row.
    """
    lanes = _lanes_of(types.int16)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        def address(argument: int, place: Any) -> Any:
            array = context.make_array(signature.args[argument])(context, builder, values[argument])
            return builder.gep(builder.bitcast(array.data, lanes.llvm.as_pointer()), [place])

        result = builder.load(address(0, values[2]), align=2)
        for combine, places in ((builder.add, values[4]), (builder.sub, values[5])):
            for place in cgutils.unpack_tuple(builder, places):
                result = combine(result, builder.load(address(3, place), align=2))
        builder.store(result, address(0, values[1]), align=2)
        negative = builder.icmp_signed("<", result, lanes.llvm(None))
        sizes = builder.select(negative, builder.neg(result), result)
        norm = _call(builder, f"llvm.vector.reduce.add.v{lanes.count}i16", ir.IntType(16), sizes)
        return builder.zext(norm, ir.IntType(64))

    return types.int64(sums, types.int64, types.int64, table, gained, lost), emit
