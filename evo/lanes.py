"""Sums of table entries in vector instructions, which LLVM maps onto any processor.

Numba's own vectoriser gives up on loops this short, and widens 16 bits to 64.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function, unpack_tuple
from numba.extending import intrinsic

from common.scoring.changes import LANES


@intrinsic  # type: ignore[untyped-decorator]
def shift(
    typing: Any, sums: Any, target: Any, source: Any, table: Any, gained: Any, lost: Any
) -> Any:
    """`sums[target] = sums[source] + table[gained] - table[lost]`; returns the result's L1 norm.

    Both arrays are C-contiguous, of 16 bits, and read as rows of `LANES`, whatever their shape.
    `gained` and `lost` are tuples of row numbers.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lane = ir.IntType(16)
        vector = ir.VectorType(lane, LANES)

        def row(argument: int, number: Any) -> Any:
            array = context.make_array(signature.args[argument])(context, builder, values[argument])
            return builder.gep(builder.bitcast(array.data, vector.as_pointer()), [number])

        total = builder.load(row(0, values[2]), align=2)
        for combine, numbers in ((builder.add, values[4]), (builder.sub, values[5])):
            for number in unpack_tuple(builder, numbers):
                total = combine(total, builder.load(row(3, number), align=2))
        builder.store(total, row(0, values[1]), align=2)

        negative = builder.icmp_signed("<", total, ir.Constant(vector, None))
        sizes = builder.select(negative, builder.neg(total), total)
        add_up = get_or_insert_function(
            builder.module, ir.FunctionType(lane, [vector]), f"llvm.vector.reduce.add.v{LANES}i16"
        )
        return builder.zext(builder.call(add_up, [sizes]), ir.IntType(64))

    return types.int64(sums, types.int64, types.int64, table, gained, lost), generate
