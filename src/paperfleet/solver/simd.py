"""The tape's inner loop in vector instructions.

Its runs are short, and Numba's own loops spend longer checking for overlap than adding.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable

from paperfleet.solver import tape

_VECTOR = ir.VectorType(ir.DoubleType(), tape.LANES)


def _write_loops(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    target, at, one, i, other, j, size, scale = arguments
    data = context.make_array(signature.args[0])
    scales = ir.Constant(_VECTOR, None)
    for lane in range(tape.LANES):
        scales = builder.insert_element(scales, scale, ir.IntType(32)(lane))

    def address(array: Any, start: Any, index: Any) -> Any:
        entry = builder.gep(data(context, builder, array).data, [builder.add(start, index)])
        return builder.bitcast(entry, _VECTOR.as_pointer())

    def loop(*factors: tuple[Any, Any]) -> None:
        with cgutils.for_range_slice(builder, size.type(0), size, size.type(tape.LANES)) as (n, _):
            product = scales
            for array, start in factors:
                product = builder.fmul(product, builder.load(address(array, start, n), align=8))
            total = address(target, at, n)
            builder.store(builder.fadd(builder.load(total, align=8), product), total, align=8)

    with builder.if_else(builder.icmp_signed("==", j, j.type(tape.NO_FACTOR))) as (single, double):
        with single:
            loop((one, i))
        with double:
            loop((one, i), (other, j))


def _typed(_: Any, target, at, one, i, other, j, size, scale):  # type: ignore[no-untyped-def]
    run = (target, types.intp)
    return types.void(*run, *run, *run, types.intp, types.float64), _write_loops


_add_products = intrinsic(_typed)


def _overloaded(target, at, one, i, other, j, size, scale):  # type: ignore[no-untyped-def]
    return lambda target, at, one, i, other, j, size, scale: _add_products(
        target, at, one, i, other, j, size, scale
    )


overload(tape.add_products, inline="always")(_overloaded)
for helper in tape.trim, tape.join_clusters, tape.forwards, tape.backwards:
    register_jitable(helper)
