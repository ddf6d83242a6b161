"""A program that can be called at any sizes, and spelled in several ways.

In its text an index is one letter, perhaps with digits, and no reduction shadows another index. Any other name is
longer, or has subscripts.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import count

import numpy as np

_INDEX = re.compile(r"(?<![A-Za-z0-9.])[a-z]\d*(?![\w\[])")
_DEFINITION = re.compile(r"(\w+)(?:\[([\w, ]*)\])? = (.*)")


@dataclass(frozen=True)
class Input:
    """An array whose `shape` is written in the program's sizes, as in "n t+k-1". Floats are between 0.1 and 1."""

    shape: str
    dtype: str = "float"  # that stands for the dtype of the call
    below: str | None = None  # of integers: a limit on their values
    is_sorted: bool = False

    def lengths(self, sizes):
        return tuple(_length(axis, sizes) for axis in self.shape.split())

    def values(self, sizes, floats, *, blank=False):
        """`blank` gives an array that takes no memory, unless its values can decide a subscript or a bound."""
        shape, random = self.lengths(sizes), np.random.default_rng(0)
        dtype = floats if self.dtype == "float" else self.dtype
        if self.below:
            values = random.integers(_length(self.below, sizes), size=shape).astype(dtype)
            return np.sort(values) if self.is_sorted else values
        if blank:
            return np.broadcast_to(np.ones((), dtype), shape)
        values = 0.1 + 0.9 * random.random(shape, np.float32)
        return (values * 255 if np.dtype(dtype).kind in "iu" else values).astype(dtype)


def positions(shape, below, *, is_sorted=False):
    return Input(shape, "int64", below, is_sorted)


@dataclass(frozen=True, eq=False)
class Program:
    """`text` has a statement on each line, and its result last. A size that it names is passed as a scalar."""

    text: str
    inputs: Mapping[str, Input]
    sizes: Mapping[str, int]  # typical ones
    by_hand: str | None = None  # the same function, by a better algorithm
    is_differentiable: bool = True
    choices: object = field(default=None, repr=False)  # those that generated it

    def spellings(self, sizes):
        """The texts that differ, by what they are called."""
        literal = re.sub(r"\w\w+", lambda word: str(sizes.get(word[0], word[0])), self.text)
        every = {"as written": self.text, "inline": inline(self.text), "literal": literal, "by hand": self.by_hand}
        firsts = {text: name for name, text in reversed(every.items()) if text}
        return {name: text for name, text in every.items() if firsts.get(text) == name}


def _length(formula, sizes):
    return eval(formula, {"__builtins__": {}}, dict(sizes))


def inline(text):
    """With each intermediate written out wherever it is read. Updates and recurrences have to stay.

    t[i] = sum_j x[i,j]; y[n] = t[at[n]]   becomes   y[n] = (sum_j100 x[at[n],j100])
    """
    kept, left, serials = [], text.splitlines(), count(100)
    while left:
        line = left.pop(0)
        found = _DEFINITION.fullmatch(line)
        if left and found and not re.search(rf"\b{found[1]}\b", found[3]):
            left = [_substituted(each, found[1], _INDEX.findall(found[2] or ""), found[3], serials) for each in left]
        else:
            kept.append(line)
    return "\n".join(kept)


def _substituted(line, name, indices, body, serials):
    while read := re.search(rf"\b{name}\[" if indices else rf"\b{name}\b", line):
        subscripts, end = _subscripts(line, read.end()) if indices else ([], read.end())
        fresh = {index: f"{index[0]}{next(serials)}" for index in dict.fromkeys(_INDEX.findall(body))}
        names = fresh | dict(zip(indices, subscripts, strict=True))
        line = f"{line[: read.start()]}({_INDEX.sub(lambda index, to=names: to[index[0]], body)}){line[end:]}"
    return line


def _subscripts(line, start):
    """Those that begin at `start`, and where their closing bracket ends."""
    found, depth = [], 0
    for at in range(start, len(line)):
        if depth == 0 and line[at] in ",]":
            subscript, start = line[start:at].strip(), at + 1
            found.append(f"({subscript})" if re.search(r"[-+*/%]", subscript) else subscript)
            if line[at] == "]":
                return found, start
        depth += (line[at] in "([") - (line[at] in ")]")
    raise ValueError(f"a bracket is not closed in {line}")
