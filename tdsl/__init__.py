"""Write a tensor operation as it stands in a paper, and get a fused, compiled kernel."""

from tdsl.compiling import compile, compile_file, run
from tdsl.equations import einsum
from tdsl.errors import (
    ArgumentError,
    BoundsError,
    CompileError,
    DTypeError,
    ParseError,
    ProgramError,
    ShapeError,
    TdslError,
)
from tdsl.kernel import Kernel
from tdsl.settings import config
from tdsl.version import VERSION

__version__ = VERSION

__all__ = [
    "ArgumentError",
    "BoundsError",
    "CompileError",
    "DTypeError",
    "Kernel",
    "ParseError",
    "ProgramError",
    "ShapeError",
    "TdslError",
    "compile",
    "compile_file",
    "config",
    "einsum",
    "run",
]
