"""What the readers and writers of every format have in common."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import numpy as np

from tdsl.cli.wording import choices, listing
from tdsl.decoding import decoded
from tdsl.errors import ArgumentError, TdslError
from tdsl.lang.dtype import DType
from tdsl.records import record

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Results: TypeAlias = Mapping[str, Array]


@record
class Request:
    """One `FILE[:PART][:DTYPE]`."""

    label: str  # the file, as messages name it
    content: Path | bytes  # bytes, for a pipe
    part: str | None = None  # a key, or a table's columns
    dtype: DType | None = None

    def open(self) -> BinaryIO:
        return self.content.open("rb") if isinstance(self.content, Path) else BytesIO(self.content)

    def text(self) -> str:
        """The content, with every line ending in a plain newline."""
        with self.open() as file:
            text = decoded(file.read())
        if text is None:
            raise ArgumentError(f"{self.label} is not text", hint="save it as UTF-8, or give it its format's extension")
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    def key(self, keys: Collection[str]) -> str:
        """The key that was asked for, or the only one."""
        if self.part is None:
            if len(keys) == 1:
                return next(iter(keys))
            if not keys:
                raise ArgumentError(f"{self.label} holds no arrays")
            raise ArgumentError(
                f"{self.label} holds {len(keys)} arrays: {listing(keys)}",
                hint=f"pick one by adding its key, as in :{next(iter(keys))}",
            )
        if self.part not in keys:
            raise ArgumentError(f"{self.label} has no key {self.part}", hint=choices(self.part, keys, "its keys"))
        return self.part

    def refuse_part(self) -> None:
        if self.part is not None:
            raise ArgumentError(
                f"{self.label} holds one array and no keys, and {self.part} is not a dtype",
                hint=choices(self.part, DType.__members__, "the dtypes"),
            )

    @contextmanager
    def parsing(self, kind: str) -> Iterator[None]:
        """Name the file in whatever a library raises for damaged bytes, which can be anything."""
        try:
            yield
        except (TdslError, MemoryError):
            raise
        except Exception as error:
            raise ArgumentError(
                f"{self.label} cannot be read as {kind}: {str(error) or type(error).__name__}",
                hint="it may be cut short or damaged, or be of another format than its name says",
            ) from None


@record
class Table:
    """Rows of numbers. Unlike an array's, their number of axes depends on what the program wants."""

    cells: Array  # always of two axes
    doubt: str | None = None  # the second valid reading, if the file has one


def widened(array: Array) -> Array:
    """`array` in a type that NumPy itself knows, with the same values."""
    return array.astype(np.float32) if array.dtype.name == "bfloat16" else array
