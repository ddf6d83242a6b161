"""The language's fifteen element types."""

from enum import Enum, IntEnum
from typing import Any

import numpy as np

from tdsl.support.lazily import cached_property

# Adding this many float32 values in order is off by at most 6.1e-5 of the sum of their magnitudes.
MOST_IN_ORDER = 1024


class Kind(IntEnum):
    """Ordered as promotion orders them."""

    BOOL = 0
    INTEGER = 1
    FLOAT = 2
    COMPLEX = 3


class DType(Enum):
    """An element type. Its `name` is the language's and NumPy's; `code` is its suffix in C."""

    bool = ("b8", Kind.BOOL, 1)
    int8 = ("i8", Kind.INTEGER, 1)
    int16 = ("i16", Kind.INTEGER, 2)
    int32 = ("i32", Kind.INTEGER, 4)
    int64 = ("i64", Kind.INTEGER, 8)
    uint8 = ("u8", Kind.INTEGER, 1)
    uint16 = ("u16", Kind.INTEGER, 2)
    uint32 = ("u32", Kind.INTEGER, 4)
    uint64 = ("u64", Kind.INTEGER, 8)
    float16 = ("f16", Kind.FLOAT, 2)
    bfloat16 = ("bf16", Kind.FLOAT, 2)
    float32 = ("f32", Kind.FLOAT, 4)
    float64 = ("f64", Kind.FLOAT, 8)
    complex64 = ("c64", Kind.COMPLEX, 8)
    complex128 = ("c128", Kind.COMPLEX, 16)

    def __init__(self, code: str, kind: Kind, size: int) -> None:
        self.code = code
        self.kind = kind
        self.size = size
        self.unsigned = code.startswith("u")

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__

    @cached_property
    def computed(self) -> "DType":
        """The type that arithmetic runs in: narrow types are for storage."""
        if self.kind is Kind.INTEGER and self.size < 4:
            return DType.int32 if self.size == 1 else DType.int64
        return DType.float32 if self.kind is Kind.FLOAT and self.size == 2 else self

    @cached_property
    def limits(self) -> tuple[int, int]:
        """The lowest and highest value of a bool or an integer."""
        if self.kind is Kind.BOOL:
            return 0, 1
        count = 1 << 8 * self.size
        return (0, count - 1) if self.unsigned else (-count // 2, count // 2 - 1)

    @cached_property
    def numpy(self) -> np.dtype[Any]:
        if self is DType.bfloat16:
            import ml_dtypes  # on use: it is slow to import

            found: np.dtype[Any] = np.dtype(ml_dtypes.bfloat16)
            return found
        return np.dtype(self.name)


DOUBLE = {DType.float32: DType.float64, DType.complex64: DType.complex128}
