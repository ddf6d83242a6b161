"""What the readers and writers of every format have in common."""

import errno
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

import numpy as np

from tdsl.cli.wording import choices, listing
from tdsl.errors import ArgumentError, TdslError
from tdsl.ir.dtype import DType
from tdsl.lang.rules.promotion import complex_of
from tdsl.support.decoding import decoded
from tdsl.support.records import record

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Results: TypeAlias = Mapping[str, Array]

_CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


@record
class Options:
    """What the user says of all the files of one command."""

    header: bool | None = None  # whether tables have one; None leaves it to each file
    missing: tuple[str, ...] = ()  # more spellings of NaN
    default_float: DType | None = None


NO_OPTIONS = Options()


@record
class Request:
    """One `FILE[:PART][:DTYPE]`."""

    label: str  # the file, as messages name it
    content: Path | bytes  # bytes, for a pipe
    part: str | None  # a key, or a table's columns
    dtype: DType | None
    options: Options = NO_OPTIONS
    data_needed: bool = True  # if not, a large array needs only its shape, dtype and layout
    axes: int | None = None  # how many the program reads, if its text says

    @property
    def source(self) -> str:
        return f"{self.label}:{self.part}" if self.part else self.label

    def open(self) -> BinaryIO:
        return self.content.open("rb") if isinstance(self.content, Path) else BytesIO(self.content)

    def size(self) -> int:
        return self.content.stat().st_size if isinstance(self.content, Path) else len(self.content)

    def text(self) -> str:
        """The content, with every line ending in a plain newline."""
        with self.open() as file:
            text = decoded(file.read())
        if text is None:
            raise ArgumentError(
                f"{self.label} is not text: it holds NUL bytes, or is in an encoding that tdsl does not read",
                hint="save it as UTF-8, or give it its format's extension",
            )
        if "\r" in text:  # on Windows, Python's csv module easily doubles it
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
        return _CODE_FENCE.sub("", text) if "```" in text else text

    def for_digits(self, array: Array) -> "Request":
        """This request, for numbers that were read from text. Their floats have no width, so they take the default."""
        default = self.options.default_float
        if self.dtype is not None or default is None or array.dtype.kind not in "fc":
            return self
        return replace(self, dtype=default if array.dtype.kind == "f" else complex_of(default))

    def among(self, names: Collection[str]) -> "Request":
        """This request, for a file that may have a key or a column called, say, `bool`: its own names win."""
        if self.dtype is None:
            return self
        name = f"{self.part}:{self.dtype}" if self.part else self.dtype.name
        return replace(self, part=name, dtype=None) if name in names else self

    def choose(self, keys: Collection[str]) -> tuple[str, "Request"]:
        """The key that was asked for, or the only one, and the request for just that."""
        request = self.among(keys)
        key = request._key(keys)
        return key, replace(request, part=key)

    def _key(self, keys: Collection[str]) -> str:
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

    def refuse_part(self, also: str | None = None) -> None:
        if self.part is not None:
            raise ArgumentError(
                f"{self.label} holds one array and no keys, and {self.part} is not a dtype",
                hint=choices(self.part, [*filter(None, [also]), *DType.__members__], "it takes"),
            )

    @contextmanager
    def parsing(self, kind: str) -> Iterator[None]:
        """Name the file in whatever a library raises for damaged bytes, which can be anything."""
        try:
            yield
        except (TdslError, MemoryError):
            raise
        except Exception as error:
            if getattr(error, "errno", None) == errno.ENOMEM:
                raise MemoryError(f"there is not enough memory to map {self.source}") from None
            raise ArgumentError(
                f"{self.label} cannot be read as {kind}: {str(error) or type(error).__name__}",
                hint="it may be cut short or damaged, or be of another format than its name says",
            ) from None


@record
class Table:
    """Rows of numbers. Unlike an array's, their number of axes depends on what the program wants."""

    cells: Array  # always of two axes
    doubt: str | None = None  # the second valid reading, if the file has one
    numeric_header: bool = False  # a first row of numbers is its header only because of --header


def widened(array: Array) -> Array:
    """`array` in a type that NumPy itself knows, with the same values."""
    return array.astype(np.float32) if array.dtype.name == "bfloat16" else array
