"""Writes a handler of the interpreter for each function in the kernel headers, so that a new one needs no step.

setup.py runs this file before tdsl is installed, so it imports nothing from the package.
"""

import re
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

_FUNCTION = re.compile(r"static\s+(?:inline\s+)?(?:__attribute__\(\([\w, ]+\)\)\s+)?(\w+)\s+td_(\w+)\(([^)]*)\)")
_INTEGER = re.compile(r"int|ptrdiff_t|[iub]\d+|b?f16")
_OTHER_NUMBER = re.compile(r"v?f(32|64)|c(64|128)|v[iu](8|16|32|64)")
_MOST_OPERANDS = 6


def write(folder: Path, kernels: Path, compiler: Sequence[str], vector_bytes: int) -> None:
    """`compiler` has the flags that the handlers will be built with, since those decide which functions exist."""
    command = [*compiler, "-E", "-P", str(kernels / "cpu/operators.h")]
    text = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout.decode()
    handlers = dict(each for found in _FUNCTION.findall(text) for each in _handlers(*found, vector_bytes=vector_bytes))
    lines = ['#include "handlers.h"', *(f"TD_HANDLER({name}, {work})" for name, work in handlers.items())]
    lines += ["static const td_named_handler td_handlers[] = {", "TD_STEERING_HANDLERS"]
    lines += [*(f"TD_NAMED({name})" for name in handlers), "{0}};", ""]
    (folder / "generated_handlers.h").write_text("\n".join(lines), encoding="utf-8")


def _handlers(result: str, name: str, parameters: str, *, vector_bytes: int) -> Iterator[tuple[str, str]]:
    """Names and their C. A function that passes a struct is only used by others, and gets none."""
    types = [re.sub(r"\w+$", "", each).strip() for each in parameters.split(",") if each != "void"]
    kept = [_kept_as(each) for each in [result] * (result != "void") + types]
    if None in kept or len(kept) + kept.count("*") > _MOST_OPERANDS:
        return
    operands, place = [], 0
    for each in kept:
        operands.append(f"TD_ADDRESS({place})" if each == "*" else f"TD_OPERAND({each}, {place})")
        place += 2 if each == "*" else 1
    call = f"td_{name}" if result == "void" else f"{operands.pop(0)} = td_{name}"
    yield name, f"{call}({', '.join(operands)})"
    # The last parameter of a load or a store counts lanes or bytes, and a constant there selects one plain move.
    if "*" in kept and types[-1] == "int":
        for count in [vector_bytes] if "void" in types[0] else [vector_bytes // 4, vector_bytes // 8]:
            yield f"{name}_of_{count}", f"{call}({', '.join([*operands[:-1], str(count)])})"


def _kept_as(c_type: str) -> str | None:
    """The type in which a frame holds such a value."""
    if c_type.endswith("*"):
        return "*"
    return "i64" if _INTEGER.fullmatch(c_type) else c_type if _OTHER_NUMBER.fullmatch(c_type) else None
