"""Runs an op and its gradient, and compares them with a reference."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

import tdsl
from tests.ops.sweep.inputs import KINDS, limits, widened

# The error allowed, as a fraction of the scale that a reference gives. 16-bit floats are rounded a few times at most.
TOLERANCES = {"float16": 3e-3, "bfloat16": 2.4e-2, "float32": 2e-5, "float64": 1e-12}
FLOATS = tuple(TOLERANCES)


@dataclass(frozen=True)
class Case:
    """`operands(rng, kind, size, dtype)` gives arrays for `call`, with `size` "small", "large" or "long".

    `reference(dy, *arrays)` gives the result, and then the gradient of `sum(dy * result)` for the leading operands.
    Each is a value, or a pair of a value and the scale of its error: the sum of magnitudes, where terms may cancel.
    Where a scale is NaN, nothing is promised.
    """

    name: str
    call: Callable
    operands: Callable
    reference: Callable
    kinds: tuple = (*KINDS, "long")
    other_dtypes: tuple = ()
    tolerance: float = 0  # if the op states a looser bound
    has_gradient: bool = True

    @property
    def op(self):
        return self.name.split()[0]

    def run(self, kind, size, dtype):
        """The operands, the cotangent, the result and the operands' gradients."""
        rng = np.random.default_rng(zlib.crc32(f"{self.name} {kind} {size} {dtype}".encode()))
        with np.errstate(all="ignore"):
            arrays = self.operands(rng, kind, size, dtype)
        tensors = [tdsl.tensor(x, requires_grad=self.has_gradient and x.dtype.name in FLOATS) for x in arrays]
        result = self.call(*tensors)
        dy = (rng.uniform(1, 1.5, result.shape) * rng.choice([-1, 1, 1], result.shape)).astype(result.dtype)
        if not result.requires_grad:
            return arrays, dy, result.numpy(), []
        result.backward(dy)
        return arrays, dy, result.numpy(), [None if x.grad is None else x.grad.numpy() for x in tensors]

    def faults(self, kind, size, dtype):
        arrays, dy, result, gradients = self.run(kind, size, dtype)
        assert gradients or not (self.has_gradient and dtype in FLOATS), f"{self.name} has no gradient"
        assert result.dtype == dtype or dtype not in FLOATS or not self.has_gradient, f"{self.name} gave {result.dtype}"
        with np.errstate(all="ignore"):
            expected = self.reference(widened(dy), *map(widened, arrays))
            for position, (got, want) in enumerate(zip([result, *gradients], expected)):
                if got is not None and (fault := _difference(got, want, self.tolerance)):
                    what = f"gradient {position - 1}" if position else "result"
                    inputs = [x[fault[0]] for x in arrays if x.shape == got.shape]
                    yield f"{self.name}, {dtype}, {kind}, {size}, {what}: {fault[1]}, from {inputs}"


def _difference(got, expected, least_tolerance):
    want, scale = expected if isinstance(expected, tuple) else (expected, np.nan_to_num(abs(expected)))
    assert got.shape == np.shape(want), f"the shape is {got.shape}, not {np.shape(want)}"
    real = got.real.dtype if got.dtype.kind == "c" else got.dtype
    largest, smallest, _ = limits(real)
    allowed = max(TOLERANCES[real.name], least_tolerance) * (scale + smallest)
    got = widened(got)
    is_right = np.where(np.isfinite(want), abs(got - want) <= allowed, (got == want) | (np.isnan(got) & np.isnan(want)))
    if got.dtype.kind == "c":
        is_right |= ~np.isfinite(got) & ~(abs(want) + allowed <= largest)
    else:
        is_right |= np.isinf(got) & (np.sign(got) * want + allowed > largest) & np.isfinite(want)
    wrong = np.argwhere(~(is_right | np.isnan(scale)))
    if not len(wrong):
        return None
    at = tuple(wrong[0].tolist())
    return at, f"{len(wrong)} of {got.size} wrong, such as {got[at]!s} for {np.asarray(want)[at]!s} at {at}"
