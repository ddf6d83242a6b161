"""The bias and the activation that a product or a convolution applies before it stores its result."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from tdsl.errors import ArgumentError, ShapeError
from tdsl.shapes import can_broadcast_to
from tdsl.shapes.parsing import Shape, choice
from tdsl.tensors.converting import number
from tdsl.tensors.pointwise import promoted
from tdsl.tensors.tensor import Tensor, TensorLike, wrap
from tdsl.tensors.views import reshaped

# Each activation's `fn` in the kernels, and whether it makes floats of integers.
_ACTIVATIONS = {
    "linear": ("linear", False),
    "relu": ("rectified", False),
    "relu6": ("rectified6", False),
    "elu": ("exponential", True),
    "prelu": ("prelu", True),
    "leakyrelu": ("prelu", True),
    "sigmoid": ("logistic", True),
}


class Epilogue(NamedTuple):
    function: str
    bias: Tensor
    slope: Tensor

    def along_axis(self, axis: int) -> "Epilogue":
        """With a bias or a slope of rank 1 running along this axis, counted from the end."""
        bias, slope = (reshaped(x, x.shape + (1,) * (-1 - axis)) if x.ndim == 1 else x for x in (self.bias, self.slope))
        return Epilogue(self.function, bias, slope)

    def operands(self, result_shape: Shape, arrange: Callable[[Tensor], Tensor] = lambda x: x) -> list[Tensor]:
        """The bias and the slope, once each is known to fit the result."""
        for name, x in (("the bias", self.bias), ("prelu_weights", self.slope)):
            if x.ndim and not can_broadcast_to(x.shape, result_shape):
                raise ShapeError(f"{name} of shape {x.shape} cannot be broadcast to the result's {result_shape}")
        return [arrange(x) if x.ndim else x for x in (self.bias, self.slope)]


def with_epilogue(
    a: TensorLike,
    b: TensorLike,
    bias: TensorLike | None = None,
    activation: str = "linear",
    prelu_weights: TensorLike | None = None,
    leakyrelu_alpha: float = 0.2,
) -> tuple[Tensor, Tensor, Epilogue]:
    """The two factors and the epilogue, all promoted to one dtype."""
    function, floating = _ACTIVATIONS[choice(activation, "activation", _ACTIVATIONS)]
    slope: TensorLike | None = None
    if activation == "prelu":
        if prelu_weights is None:
            raise ArgumentError("activation='prelu' needs prelu_weights")
        slope = prelu_weights
    elif activation == "leakyrelu":
        slope = number(leakyrelu_alpha, "leakyrelu_alpha")
    first, second, *given = promoted(a, b, *[x for x in (bias, slope) if x is not None], floating=floating)
    zero = wrap(np.zeros((), first.dtype))
    return first, second, Epilogue(function, zero if bias is None else given[0], zero if slope is None else given[-1])
