"""What JAX's types say about devices. Each runs a kernel on whole operands, or in `shard_map` on its own blocks."""

from collections.abc import Sequence
from typing import Any

import jax
from jax.sharding import PartitionSpec


def alike(operands: Sequence[Any]) -> list[Any]:
    """The operands, unsharded, and all varying along the same axes of a `shard_map`.

    JAX transposes these conversions, which is how the gradient of a shared weight is summed over the devices.
    """
    avals = list(map(jax.typeof, operands))
    if all(aval.sharding.mesh.empty for aval in avals):
        return list(operands)
    varying = frozenset[Any]().union(*map(_varying, avals))
    found = []
    for operand, aval in zip(operands, avals, strict=True):
        if any(axis is not None for axis in aval.sharding.spec):
            operand = jax.sharding.reshard(operand, jax.NamedSharding(aval.sharding.mesh, PartitionSpec()))
        if missing := varying - _varying(aval):
            operand = jax.lax.pcast(operand, tuple(sorted(missing, key=str)), to="varying")
        found.append(operand)
    return found


def result_aval(avals: Sequence[Any], shape: tuple[int, ...], dtype: Any) -> Any:
    """For operands that are `alike`."""
    model = next((aval for aval in avals if not aval.sharding.mesh.empty), avals[0])
    sharding = jax.NamedSharding(model.sharding.mesh, PartitionSpec(*[None] * len(shape)))
    return model.update(shape=shape, dtype=dtype, weak_type=False, sharding=sharding)


def _varying(aval: Any) -> frozenset[Any]:
    return frozenset(aval.mat.varying if hasattr(aval, "mat") else aval.vma)  # renamed in JAX 0.10
