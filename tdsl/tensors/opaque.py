"""The one way for an op to see its operands' elements."""

import numpy as np

from tdsl.backends.protocol import Array
from tdsl.tensors.tensor import Tensor


def values_of(x: Tensor) -> Array:
    """The elements as a NumPy array, on the same memory and with no gradient.

    An op's call that comes here is opaque: it computes in NumPy, as `sort` does, or its next step depends on the data,
    as when `norm` checks for overflow. Any other call is a sequence of dispatches, views and writes that follows from
    the shapes, the dtypes and the options alone. In a fused function, an opaque call runs between the kernels.
    """
    return np.asarray(x._array)
