"""The words and symbols of the language."""

import math

from tdsl.ir.index import Number
from tdsl.ir.primitives import PRIMITIVES

ELLIPSIS = "..."
REDUCTIONS = ("sum", "prod", "mean", "max", "min", "any", "all", "argmax", "argmin", "logsumexp")
BOUNDARIES = ("edge", "wrap", "reflect", "symmetric")
UPDATES = {"+=": "sum", "-=": "sum", "*=": "prod", "max=": "max", "min=": "min"}

CONSTANTS: dict[str, Number] = {
    "pi": math.pi,
    "inf": math.inf,
    "nan": math.nan,
    "true": True,
    "false": False,
    "True": True,
    "False": False,
}
_KEYWORDS = frozenset({"if", "else", "and", "or", "not", "def", "fn", "return"})
_FOR_LATER = frozenset({"for", "in", "is", "while", "import", "from", "as", "assert", "with", "let", "None"})
RESERVED = _KEYWORDS | _FOR_LATER | set(CONSTANTS)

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
