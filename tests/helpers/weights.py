"""What one of the interpreter's operations stands for: roughly, the machine instructions that compiled code takes."""

import math
import re
import subprocess
from functools import cache
from typing import NamedTuple

from tdsl.backends.cpu.building import compiler
from tdsl.ir.primitives import PRIMITIVES
from tdsl.ir.random import THREEFRY_COST
from tdsl.support import resources

_HANDLER = re.compile(r"(?:c_)?(.+?)(?:_(v?)([biufc]|bf)(8|16|32|64|128))?(_of_\d+)?")
_ONLY_LANEWISE = re.compile(r"td_(\w+)\([^()]*\)\s*\{\s*return __extension__\(\{\s*\w+ td_lanes\b")
_SAME_AS = {"falling_exp": "exp", "whole_pow": "log", "any_pow": "pow", "exp_real": "pow", "exp_imag": "pow"}
_FIXED = {
    "move": 0,
    "with_lane": 2,
    "fold_pair": 3,
    "load_blocks": 4,
    "store_blocks": 4,
    "load_part": 4,
    "store_parts": 6,
    "threefry0": THREEFRY_COST,
}
_POSITIONS = ("c_add_i64", "c_sub_i64", "c_mul_i64")  # a C compiler folds most of these into addresses
_SHORT_STEP = 4  # up to which a compiled-in stride is loaded as whole vectors, and shuffled
_COMPLEX = 4  # real operations in a complex one


class Name(NamedTuple):
    """The parts of a handler's name, such as c_add_vf32 or load_u8_of_16."""

    function: str
    is_vector: bool
    kind: str | None
    bits: int
    is_whole: bool  # of a load or a store: that it needs no mask

    def lanes(self, vector_bytes):
        moves_vector = self.function.startswith(("load", "store", "gather", "look_up"))
        if self.is_vector:
            return vector_bytes * 8 // min(self.bits, 64)
        bits = 64 if self.function == "gather64" else min(max(self.bits, 32), 64)
        return vector_bytes * 8 // bits if moves_vector else 1


@cache
def parse(handler):
    function, vector, kind, bits, whole = _HANDLER.fullmatch(handler).groups()
    return Name(function, bool(vector), kind, int(bits or 32), bool(whole))


@cache
def weight(operation, cpu):
    handler, constants = operation
    name = parse(handler)
    function, lanes = _SAME_AS.get(name.function, name.function), name.lanes(cpu.vector_bytes)
    if handler in _POSITIONS:
        return 1 / 4
    if function in ("load", "store"):
        return 1 if name.is_whole else 2
    if function == "load_step":
        step = constants[3]
        return 2 * abs(step) if name.is_whole and step and -1 <= step <= _SHORT_STEP else 2 * lanes
    if function == "load_near":  # the step is data; up to 4, it takes whole vectors and a permutation
        return min(6, 2 * lanes)
    if function == "load_step16":
        return 4 * abs(constants[3] or lanes)
    if function == "look_up" and name.is_vector and lanes == 64:
        return 8
    if function.startswith(("store_step", "look_up", "gather")):
        return lanes * (2 if function == "store_step" else 1)
    if function in ("floordiv", "mod") and name.kind in "iu":
        # A multiplication; a division of floats; or no vector instruction at all.
        return 6 if constants[-1] is not None else 6 * min(lanes, 4) if name.kind == "i" else 6 * lanes
    if function in PRIMITIVES:
        cost = max(PRIMITIVES[function].cost, 1) * (_COMPLEX if name.kind == "c" else 1)
        return cost * (lanes if handler in _lanewise(cpu) else 1)
    if function.startswith("fold_") and not function.startswith("fold_pair"):
        return 2 * math.log2(lanes)
    return next((cost for start, cost in _FIXED.items() if function == start or function.startswith(f"{start}_")), 1)


@cache
def _lanewise(cpu):
    """The vector functions that only call a scalar one for each lane, as the headers define them for this CPU."""
    header = resources.folder("kernels") / "cpu/simd.h"
    command = [*compiler.find().command, *cpu.flags, "-E", "-P", str(header)]
    return frozenset(_ONLY_LANEWISE.findall(subprocess.run(command, capture_output=True, check=True, text=True).stdout))
