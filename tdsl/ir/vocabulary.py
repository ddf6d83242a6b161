"""The words and symbols of the language."""

import math

from tdsl.ir.index import Number
from tdsl.ir.primitives import PRIMITIVES
from tdsl.ir.reducers import REDUCERS, Typing

ELLIPSIS = "..."
ASSIGNMENT = ":="
BOUNDARIES = ("edge", "wrap", "reflect", "symmetric")
# `max=` names max, which type inference turns into `any` for bools. `-=` adds the negated values.
UPDATES = {row.update: name for name, row in REDUCERS.items() if row.update and row.typing is not Typing.TRUTH}
UPDATES["-="] = UPDATES["+="]

CONSTANTS: dict[str, Number] = {
    "pi": math.pi,
    "inf": math.inf,
    "nan": math.nan,
    "true": True,
    "false": False,
    "True": True,
    "False": False,
}
_OPERATOR_WORDS = frozenset({"if", "else", "and", "or", "not"})
STATEMENT_WORDS = frozenset({"def", "fn", "return", "for", "while", "assert", "from", "import", "as"})
_FOR_LATER = frozenset({"in", "is", "with", "let", "None"})
RESERVED = _OPERATOR_WORDS | STATEMENT_WORDS | _FOR_LATER | set(CONSTANTS)

# The primitive for each operator.
PREFIXES = {"-": "neg", "~": "invert", "not": "not"}
COMPARISONS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "==": "eq", "!=": "ne"}
INFIXES = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "div",
    "//": "floordiv",
    "%": "mod",
    "**": "pow",
    "&": "bitand",
    "|": "bitor",
    "^": "bitxor",
    "<<": "shl",
    ">>": "shr",
} | COMPARISONS
SYMBOLS = {op: symbol for table in (PREFIXES, INFIXES) for symbol, op in table.items()}

FUNCTIONS = frozenset(PRIMITIVES) - set(SYMBOLS) - {"fma"} | {"pow"}


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"
