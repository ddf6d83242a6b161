"""The back end for arrays that live on an NVIDIA GPU."""

from tdsl.backends.protocol import Call, Plan
from tdsl.errors import CompileError


def plan(call: Call) -> Plan:
    raise CompileError(explain(call), hint='leave backend out, or use "cython"')


def explain(call: Call) -> str:
    return "this build of tdsl cannot compile for a GPU"
