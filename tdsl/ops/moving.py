"""What the ops that only pick elements have in common: they take strings, and refuse indices that are out of range."""

from collections.abc import Callable

import numpy as np

from tdsl.errors import BoundsError
from tdsl.tensors.opaque import values_of
from tdsl.tensors.tensor import Tensor, wrap


def moved(move: Callable[..., Tensor], *sources: Tensor) -> Tensor:
    """`move`, which only picks elements of its operands. Kernels take no strings, so for those it picks positions."""
    if sources[0].dtype.kind != "T":
        return move(*sources)
    strings = np.concatenate([values_of(source).reshape(-1) for source in sources])
    parts = np.split(np.arange(strings.size), np.cumsum([source.size for source in sources[:-1]], dtype=np.intp))
    picked = move(*[wrap(part.reshape(source.shape)) for part, source in zip(parts, sources)])
    return wrap(strings[values_of(picked).reshape(-1)].reshape(picked.shape))


def with_index_errors(run: Callable[[], Tensor], check: Callable[[], None]) -> Tensor:
    """`run()`, a kernel that checks the indices that it uses. `check` searches them, to say which one is wrong.

    So a correct call never reads its indices in Python, unless its result is empty and the kernel used none.
    """
    try:
        result = run()
    except BoundsError:
        check()
        raise
    if not result.size:
        check()
    return result
