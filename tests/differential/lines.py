"""The statements of a generated program: their text, and what `stepwise` needs to run them without that text."""

import re
import textwrap
from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    """A definition, a recurrence or an update with no bounds on its left. An assertion has no `name`."""

    text: str
    name: str | None = None

    def __str__(self):
        return self.text


@dataclass(frozen=True)
class Change:
    """`name[subscripts] sign value`, at those points of `indices` where all the `conditions` hold."""

    text: str
    name: str
    subscripts: tuple
    sign: str
    value: str
    indices: tuple  # in the order that they first appear
    conditions: tuple
    padded: bool

    def __str__(self):
        return self.text


@dataclass(frozen=True)
class Loop:
    header: str
    counter: str
    start: str
    stop: str
    condition: str | None
    points: tuple  # the condition's indices
    state: tuple  # the tensors that it carries, as they are known inside it
    body: tuple

    def __str__(self):
        return f"{self.header}\n{indented(self.body)}"


@dataclass(frozen=True)
class Call:
    """A call of a `def` that holds `body`, and returns its tensor `name`."""

    text: str
    name: str
    body: tuple

    def __str__(self):
        return self.text


def indented(lines):
    return textwrap.indent("\n".join(map(str, lines)), "    ")


def words(text):
    return set(re.findall(r"\w+", text))
