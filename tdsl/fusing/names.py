"""Python's names as names of the language."""

import re
from collections.abc import Collection

from tdsl.ir.dtype import DType
from tdsl.ir.reducers import REDUCERS
from tdsl.ir.vocabulary import BOUNDARIES, FUNCTIONS, RESERVED

_WORDS = {*RESERVED, *FUNCTIONS, *BOUNDARIES, *REDUCERS, *DType.__members__, "pad", "shape", "len", "uniform", "normal"}


def in_language(name: object, taken: Collection[str] = ()) -> str:
    """`max` becomes `max1`, and `mean_x`, which would be a reduction, `meanx`."""
    text = re.sub(r"\W", "_", str(name), flags=re.ASCII).strip("_") or "x"
    text = f"x{text}" if text[0].isdigit() else text
    while text.partition("_")[0] in REDUCERS and "_" in text:
        text = text.replace("_", "", 1)
    while text in _WORDS or text in taken:
        text += "1"
    return text
