"""Tables of text, compressed with gzip."""

import gzip
from dataclasses import replace
from typing import BinaryIO, cast

from tdsl.cli import formats
from tdsl.cli.formats import table_writing
from tdsl.cli.formats.base import Array, Request, Results, Table
from tdsl.cli.formats.table_writing import check

__all__ = ["check", "read", "write"]

_LEVEL = 6  # the gzip program's default; Python's 9 takes much longer over digits, and gains little


def read(request: Request) -> Array | Table:
    with request.parsing("gzip"), request.open() as file, gzip.open(file) as unpacked:
        content = unpacked.read()
    return formats.read(replace(request, content=content), "csv")


def write(results: Results, file: BinaryIO, extension: str) -> None:
    # With no name and no time in its header, equal results give equal files.
    with gzip.GzipFile("", "wb", _LEVEL, file, mtime=0) as packed:
        table_writing.write(results, cast(BinaryIO, packed), extension.removesuffix(".gz"))
