"""An op's arguments that are not tensors, such as `axis=-1` and `mode=bilinear`, read by their annotations."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from types import NoneType, UnionType
from typing import Any, SupportsIndex, Union, get_args, get_origin

from tdsl.cli.wording import quoted
from tdsl.errors import ArgumentError

_WORDS = {"true": True, "false": False, "none": None, "null": None}
_DESCRIPTIONS: dict[Any, str] = {
    bool: "true or false",
    int: "a whole number",
    SupportsIndex: "a whole number",
    float: "a number",
    str: "a word",
    NoneType: "none",
}


def alternatives(annotation: Any) -> tuple[Any, ...]:
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def is_none(spelling: str) -> bool:
    return _WORDS.get(spelling.lower(), False) is None


def option(name: str, spelling: str, annotation: Any) -> Any:
    """The first reading of `spelling` that has the annotated type."""
    if annotation is Any:  # a dtype
        return None if is_none(spelling) else spelling
    for reading in _readings(spelling):
        if _fits(reading, annotation):
            return reading
    wanted = ", or ".join(dict.fromkeys(map(_described, alternatives(annotation))))
    raise ArgumentError(f"{name} takes {wanted}, but got {quoted(spelling)}")


def _readings(spelling: str) -> Iterator[Any]:
    if spelling.lower() in _WORDS:
        yield _WORDS[spelling.lower()]
    text = spelling.replace("x", ",") if re.fullmatch(r"\d+(x\d+)+", spelling) else spelling
    text = re.sub(r"\b(null|none)\b", "None", text.strip())
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        literal = ast.literal_eval(text)
        if not isinstance(literal, str):  # the shell has taken off the quotes that are not meant
            yield literal
        if isinstance(literal, int):
            yield [literal]
    with suppress(ValueError):
        yield float(spelling)  # inf and nan
    yield spelling
    yield spelling.split(",")


def _fits(value: Any, annotation: Any) -> bool:
    if len(choices := alternatives(annotation)) > 1:
        return any(_fits(value, choice) for choice in choices)
    if get_origin(annotation) in (Iterable, Sequence):
        # None is an open end of a slice. Ops refuse it elsewhere.
        items = [item for item in value if item is not None] if isinstance(value, list | tuple) else None
        return items is not None and all(_fits(item, get_args(annotation)[0]) for item in items)
    accepted = {SupportsIndex: (int,), float: (int, float)}.get(annotation, (annotation,))
    return type(value) in accepted


def _described(annotation: Any) -> str:
    if get_origin(annotation) not in (Iterable, Sequence):
        return _DESCRIPTIONS[annotation]
    item = get_args(annotation)[0]
    return "a list such as " + ("a,b" if item is str else "[[1,1],[2,2]]" if get_origin(item) else "2,3")
