"""How a function becomes `tdsl.NAME` and a method of `Tensor`."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from tdsl.parameters import CallError
from tdsl.support.records import record

_Function = TypeVar("_Function", bound=Callable[..., Any])

KEYWORD_ALIASES = {"dim": "axis", "keepdim": "keepdims", "start_dim": "start_axis", "end_dim": "end_axis"}


@record
class Op:
    """`names` holds the op's own name, then its aliases. A `raw` op gets other libraries' arrays as they are."""

    function: Callable[..., Any]
    names: tuple[str, ...]
    is_function: bool
    is_method: bool
    is_property: bool = False
    raw: bool = False


OPS: list[Op] = []


def op(*aliases: str, method: bool = True) -> Callable[[_Function], _Function]:
    """Declares `tdsl.NAME`. Pass `method=False` unless the first argument is a tensor."""
    return _declaring(lambda function: Op(function, (function.__name__, *aliases), True, method))


def method(*names: str, is_property: bool = False, raw: bool = False) -> Callable[[_Function], _Function]:
    """Declares a method that is no function of `tdsl`, under `names` or else the function's name.

    Pass `raw=True` for a protocol of Python or NumPy: `x + other` must be free to leave the sum to other's library.
    """
    return _declaring(lambda function: Op(function, names or (function.__name__,), False, True, is_property, raw))


def _declaring(describe: Callable[[Callable[..., Any]], Op]) -> Callable[[_Function], _Function]:
    def declare(function: _Function) -> _Function:
        function = _with_keyword_aliases(function)
        OPS.append(describe(function))
        return function

    return declare


def _with_keyword_aliases(function: _Function) -> _Function:
    parameters = inspect.signature(function).parameters
    aliases = {alias: name for alias, name in KEYWORD_ALIASES.items() if name in parameters}
    if not aliases:
        return function

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if kwargs:
            for alias, name in aliases.items():
                if alias in kwargs:
                    if name in kwargs:
                        raise CallError(f"{function.__name__} was given both {name} and {alias}, which mean the same")
                    kwargs[name] = kwargs.pop(alias)
        return function(*args, **kwargs)

    return cast(_Function, call)
