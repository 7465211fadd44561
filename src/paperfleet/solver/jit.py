"""Compiling with Numba, and putting that off while plain Python would finish sooner."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, ParamSpec, TypeVar, cast

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])

# About a second of plain Python, which is what loading Numba and its cache costs.
_PATIENCE = 60_000
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """`numba.njit`, cached beside the code or else in the user's cache folder, if one can be."""
    import numba

    try:
        return cast(Function, numba.njit(function, cache=True, **_OPTIONS))
    except RuntimeError:  # no folder can be written to
        return cast(Function, numba.njit(function, **_OPTIONS))


def helper(function: Function) -> Function:
    """Let compiled code call this function. It is compiled and cached as part of its caller."""
    from numba.extending import register_jitable

    jitable: Function = register_jitable(**_OPTIONS)(function)
    return jitable


class _Workload:
    """How much this process has asked of the kernels, and so whether to compile them."""

    def __init__(self) -> None:
        self.steps = 0.0

    def expect(self, steps: float) -> None:
        self.steps += steps

    @property
    def compiling(self) -> bool:
        return self.steps > _PATIENCE


workload = _Workload()


class Kernel(Generic[Arguments, Result]):
    """A function that runs as plain Python until the process has work enough to compile it.

    Both ways give identical results, to the last bit.
    """

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self.plain = function

    @cached_property
    def fast(self) -> Callable[Arguments, Result]:
        from paperfleet.solver import simd  # noqa: F401  (teaches Numba the kernels' helpers)

        return compiled(self.plain)

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return (self.fast if workload.compiling else self.plain)(*args, **kwargs)
