"""The file formats: which there are, and how a file's is told."""

import re
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import BinaryIO, Protocol, cast

from tdsl.cli.formats.base import Array, Request, Results, Table
from tdsl.errors import ArgumentError
from tdsl.support.records import record
from tdsl.tensors import safetensors_header


class Codec(Protocol):
    """A module that reads and writes a family of formats."""

    def read(self, request: Request) -> Array | Table:
        """The numbers, in the dtype that was asked for."""

    def check(self, shapes: Mapping[str, tuple[int, ...]]) -> None:
        """Refuse results that the format cannot hold, before they are computed."""

    def write(self, results: Results, file: BinaryIO, extension: str) -> None: ...


@record
class Format:
    module: str
    extensions: tuple[str, ...]
    start: bytes  # a pattern for the first bytes, which tell a pipe's format
    binary: bool = True

    @property
    def codec(self) -> Codec:
        return cast(Codec, import_module(f"{__name__}.{self.module}"))


_IMAGE_START = rb"\x89PNG|\xff\xd8\xff|BM....\0\0|GIF8[79]a.*\0|II[*+]\0|MM\0[*+]|RIFF....WEBP"
_IMAGES = ("png", "jpg", "jpeg", "bmp", "gif", "tif", "tiff", "webp")
_FORMATS = (
    Format("npy", ("npy",), rb"\x93NUMPY"),
    Format("npz", ("npz",), rb"PK(\x03\x04|\x05\x06)"),
    Format("image", _IMAGES, _IMAGE_START),
    Format("parquet", ("parquet",), rb"PAR1.*[\0-\x08\x0e-\x19]"),  # a table of text may start with PAR1, too
    Format("gzipped", ("csv.gz", "tsv.gz", "txt.gz"), rb"\x1f\x8b\x08"),
    Format("safetensors", ("safetensors",), safetensors_header.START),
    Format("json", ("json",), rb"(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*[\[{]", binary=False),
    Format("table", ("csv", "tsv", "txt"), rb"", binary=False),
)
FORMATS = {extension: known for known in _FORMATS for extension in known.extensions}


def extension_of(path: str | Path) -> str:
    """In lower case, and whole: that of `a.csv.gz` is `csv.gz`."""
    last, inner = (each.suffix.lower().removeprefix(".") for each in (Path(path), Path(Path(path).stem)))
    return f"{inner}.{last}" if last == "gz" and inner in FORMATS else last


def read(request: Request, extension: str) -> Array | Table:
    """The content of a file in the format of `extension`, or without one of its first bytes."""
    with request.open() as file:
        start = file.read(256)
    if not start:
        raise ArgumentError(f"{request.label} is empty")
    apparent = next(known for known in _FORMATS if re.match(known.start, start, re.DOTALL))
    named = FORMATS.get(extension, apparent)
    if start.startswith(b"version https://git-lfs"):
        raise ArgumentError(f"{request.label} is a Git LFS pointer", hint="fetch the file itself with git lfs pull")
    if apparent is not named and (apparent.binary or named.binary):
        kind = "an image" if apparent.module == "image" else f"a .{apparent.extensions[0]} file"
        raise ArgumentError(
            f"{request.label} is not a .{extension} file, whatever its name says",
            hint=f"it starts as {kind} does" if apparent.binary else "it may be cut short, or of another format",
        )
    return named.codec.read(request)
