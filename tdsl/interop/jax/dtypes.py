"""The types of a call's results as JAX would give them: weak where the inputs are, and 32 bits wide without x64."""

from collections.abc import Collection, Sequence
from typing import Any

import jax
import numpy as np

from tdsl.backends.protocol import Array
from tdsl.call.arguments import element_type
from tdsl.call.derived import Type, bind_types
from tdsl.call.runner import Runner
from tdsl.errors import ArgumentError, DTypeError
from tdsl.ir.binding import ArrayType
from tdsl.ir.dtype import DType, Kind
from tdsl.lang.rules.promotion import LITERAL_TYPES
from tdsl.support.records import record

# Two dtypes that promote to a third. A result that has each in turn takes its dtype from the inputs that had them.
_PROBES = {Kind.INTEGER: (DType.int8, DType.uint8), Kind.FLOAT: (DType.float16, DType.bfloat16)}
_HALVED = {DType.int64: DType.int32, DType.uint64: DType.uint32}


@record
class ResultType:
    shape: tuple[int, ...]
    dtype: DType
    is_weak: bool = False


def array_type(array: Any, name: str) -> ArrayType:
    """Of anything with a dtype and a shape."""
    if jax.dtypes.issubdtype(array.dtype, jax.dtypes.prng_key):
        hint = "for a kernel's random numbers, pass an integer seed such as jax.random.bits(key)"
        raise DTypeError(f"{name} is a JAX random key", hint=hint)
    if any(map(jax.export.is_symbolic_dim, array.shape)):
        hint = "export the function for each shape that you need"
        raise ArgumentError(f"{name} has the symbolic shape {array.shape}, but a kernel needs its lengths", hint=hint)
    return ArrayType(element_type(array.dtype, name), tuple(array.shape))


def result_types(runner: Runner, types: Sequence[Type], weak: Collection[int]) -> list[ResultType]:
    """`weak` has the positions of the weakly typed arrays. They are computed with as they are, but widen no result."""
    bound = bind_types(runner, types)
    arrays = {place: each.dtype for place, each in enumerate(types) if isinstance(each, ArrayType)}
    dtypes = [result.dtype for result in bound.program.results]
    if len(weak) == len(arrays):
        typed = [(dtype, dtype in (*LITERAL_TYPES[1:], *arrays.values())) for dtype in dtypes]
    elif weak:
        typed = list(map(_narrowest, dtypes, *[_probed(runner, types, weak, turn) or dtypes for turn in (0, 1)]))
    else:
        typed = [(dtype, False) for dtype in dtypes]
    return [
        ResultType(bound.shape(result.tensor), canonical(dtype), is_weak)
        for result, (dtype, is_weak) in zip(bound.program.results, typed, strict=True)
    ]


def _probed(runner: Runner, types: Sequence[Type], weak: Collection[int], turn: int) -> list[DType] | None:
    """The results' dtypes if the weak arrays had the narrowest dtypes of their kinds."""
    narrow = list(types)
    for place, each in enumerate(types):
        if place in weak and isinstance(each, ArrayType) and each.dtype.kind in _PROBES:
            narrow[place] = ArrayType(_PROBES[each.dtype.kind][turn], each.shape)
    try:
        return [result.dtype for result in bind_types(runner, narrow).program.results]
    except DTypeError:
        return None  # a literal does not fit so narrow a type


def _narrowest(dtype: DType, first: DType, second: DType) -> tuple[DType, bool]:
    if (first, second) == _PROBES.get(dtype.kind):
        return dtype, True
    return min(dtype, first, second, key=lambda each: each.size), False


def canonical(dtype: DType) -> DType:
    return element_type(jax.dtypes.canonicalize_dtype(dtype.numpy), "a result")


def may_not_fit(computed: DType, dtype: DType) -> bool:
    """Whether converting could change an integer only because JAX lacks 64-bit types."""
    return _HALVED.get(computed) is dtype


def converted(array: Array, dtype: DType | None = None, what: str = "a result") -> Array:
    """By default, to the dtype that JAX has in place of its own."""
    wide = element_type(array.dtype, what)
    dtype = dtype or canonical(wide)
    if dtype is wide:
        return array
    narrow = array.astype(dtype.numpy)
    if may_not_fit(wide, dtype) and (lost := array[narrow != array]).size:
        raise too_wide(what, wide, lost[0])
    return np.asarray(narrow)


def too_wide(what: str, dtype: DType, value: int) -> DTypeError:
    return DTypeError(
        f"{what} holds the {dtype} {value}, but JAX is limited to {_HALVED[dtype]}",
        hint='call jax.config.update("jax_enable_x64", True), or cast it to a narrower type yourself',
    )


def weakened(array: Any) -> Any:
    return jax.lax.convert_element_type_p.bind(array, new_dtype=array.dtype, weak_type=True, sharding=None)
