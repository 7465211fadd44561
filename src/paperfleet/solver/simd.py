"""The tape's inner loops in vector instructions.

Their runs are short, and Numba's own loops spend longer checking for overlap than adding.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload

from paperfleet.solver import tape
from paperfleet.solver.arrays import rows_of
from paperfleet.solver.jit import helper


class _Loops:
    """Writes the code for `tape.apply_term`."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self.builder = builder
        array = context.make_array(signature.args[0])
        self.values, self.slopes = (array(context, builder, a).data for a in arguments[:2])
        self.node, self.a, self.b, self.size, scale, self.backwards = arguments[2:]
        self.vector = ir.VectorType(scale.type, tape.LANES)
        in_floats = signature.args[0].dtype == types.float64
        self.plus = builder.fadd if in_floats else builder.add
        self.multiply = builder.fmul if in_floats else builder.mul
        self.scale = ir.Constant(self.vector, None)
        for lane in range(tape.LANES):
            self.scale = builder.insert_element(self.scale, scale, ir.IntType(32)(lane))

    def write(self) -> None:
        builder = self.builder
        single = builder.icmp_signed("==", self.b, self.b.type(tape.NO_FACTOR))
        with builder.if_else(self.backwards) as directions:
            for direction, step in zip(directions, (self.backward, self.forward), strict=True):
                with direction, builder.if_else(single) as branches:
                    for branch, product in zip(branches, (False, True), strict=True):
                        with branch, self.loop():
                            step(product)

    def forward(self, product: bool) -> None:
        run = self.times(self.scale, self.values, self.a)
        self.add(self.values, self.node, self.times(run, self.values, self.b) if product else run)

    def backward(self, product: bool) -> None:
        run = self.times(self.scale, self.slopes, self.node)
        self.add(self.slopes, self.a, self.times(run, self.values, self.b) if product else run)
        if product:
            self.add(self.slopes, self.b, self.times(run, self.values, self.a))

    @contextmanager
    def loop(self) -> Iterator[None]:
        start, step = self.size.type(0), self.size.type(tape.LANES)
        with cgutils.for_range_slice(self.builder, start, self.size, step) as (self.index, _):
            yield

    def address(self, array: Any, start: Any) -> Any:
        entry = self.builder.gep(array, [self.builder.add(start, self.index)])
        return self.builder.bitcast(entry, self.vector.as_pointer())

    def times(self, vector: Any, array: Any, start: Any) -> Any:
        return self.multiply(vector, self.builder.load(self.address(array, start), align=4))

    def add(self, array: Any, start: Any, vector: Any) -> None:
        address = self.address(array, start)
        total = self.plus(self.builder.load(address, align=4), vector)
        self.builder.store(total, address, align=4)


def _typed(_, values, slopes, node, a, b, size, scale, backwards):  # type: ignore[no-untyped-def]
    signature = types.void(values, slopes, *[types.intp] * 4, values.dtype, types.boolean)
    return signature, lambda *parts: _Loops(*parts).write()


_apply_term: Any = intrinsic(_typed)


def _overloaded(values, slopes, node, a, b, size, scale, backwards):  # type: ignore[no-untyped-def]
    return lambda values, slopes, node, a, b, size, scale, backwards: _apply_term(
        values, slopes, node, a, b, size, scale, backwards
    )


overload(tape.apply_term, inline="always")(_overloaded)
for function in tape.trim, tape.join_clusters, tape.total_of, rows_of, tape.run_terms:
    helper(function)
