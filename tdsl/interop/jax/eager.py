"""JAX's arrays as NumPy's, and back."""

from collections.abc import Iterable
from typing import Any

import jax
import numpy as np

from tdsl.backends.protocol import Array

_OF_NUMBERS = frozenset({"int32", "int64", "float32", "float64", "complex64", "complex128"})


def stands_for_number(array: Any) -> bool:
    """Whether it is what JAX makes of a Python number."""
    return bool(array.weak_type and not array.ndim and array.dtype.name in _OF_NUMBERS)


def committed_among(values: Iterable[Any]) -> Any:
    """The first array that is tied to its devices, and so decides where results go. None if there is none."""
    arrays = (each for each in values if isinstance(each, jax.Array) and not isinstance(each, jax.core.Tracer))
    return next((each for each in arrays if each.committed), None)


def put_beside(result: Array, array: Any) -> Any:
    """On the devices of `array`, if that is not None. It is sharded alike if it has the same shape."""
    sharding = None if array is None else array.sharding
    if isinstance(sharding, jax.NamedSharding) and np.shape(result) != array.shape:
        sharding = jax.NamedSharding(sharding.mesh, jax.sharding.PartitionSpec())
    return jax.device_put(result, sharding, may_alias=True)
