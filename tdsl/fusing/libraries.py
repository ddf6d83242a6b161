"""A function sees tensors in place of the caller's arrays, and some of their methods mean something else.

Each traced tensor knows the library whose array it would be without `fuse`. Its ops then keep that library's
meaning, or are refused.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np

from tdsl.call.adapters import adapter_of, is_instance
from tdsl.call.labels import is_xarray
from tdsl.errors import ProgramError
from tdsl.fusing.arrays import Library
from tdsl.fusing.labelled import called_with_labels, has_method
from tdsl.fusing.lines import is_result_dropped, user_line
from tdsl.fusing.nesting import flattened
from tdsl.fusing.numbers import is_traced_number
from tdsl.tensors.converting import from_python
from tdsl.tensors.pointwise import cast
from tdsl.tensors.symbolic import is_symbolic
from tdsl.tensors.tensor import Tensor, wrap

Run = Callable[[Sequence[Any], Mapping[str, Any]], Any]


_ARITHMETIC = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "truediv": np.divide,
    "floordiv": np.floor_divide,
    "mod": np.remainder,
    "pow": np.power,
    "and": np.bitwise_and,
    "or": np.bitwise_or,
    "xor": np.bitwise_xor,
    "lshift": np.left_shift,
    "rshift": np.right_shift,
    "matmul": np.matmul,
}
_UFUNCS: dict[str, Any] = {
    **{f"__{side}{name}__": ufunc for name, ufunc in _ARITHMETIC.items() for side in ("", "r")},
    **{f"__{name}__": np.less for name in ("eq", "ne", "lt", "le", "gt", "ge")},
}
_IN_PLACE = {f"__i{name}__": f"__{name}__" for name in _ARITHMETIC}
_PROMOTED = {"where": slice(1, 3), "clip": slice(3), "outer": slice(2), "dot": slice(2)}  # the operands, by position
_LABELLED = (Library.pandas, Library.xarray)
_JOINS = ("concatenate", "stack")
_AVERAGES = ("mean", "std", "var", "median")
_TOTALS = ("sum", "prod", "cumsum", "cumprod")

_IN_PYTORCH = {  # what to write instead
    "median": "tdsl.median(x), which averages the two middle values",
    "sort": "tdsl.sort(x) for the values, and argsort() for their positions",
    "transpose": "swapaxes(a, b)",
    "repeat": "tile(counts)",
    "split": "chunk(count), or slices",
    "diag": "tdsl.diag(x) to make a matrix, or x[i, i] with i = tdsl.arange(n) to read one",
    "unique": "tdsl.unique(x)",
    "nonzero": "tdsl.nonzero(x), which gives a tensor for each axis",
    "multinomial": "tdsl.multinomial(logits, count)",
    "equal": "(a == b).all()",
}


def library_of(array: Any) -> Library:
    """Those that copy NumPy's interface count as NumPy."""
    if is_instance(array, "pandas", "Series") or is_instance(array, "pandas", "DataFrame"):
        return Library.pandas
    if is_xarray(array):
        return Library.xarray
    if isinstance(array, np.matrix):
        return Library.matrix
    return next((each for each in Library if each.value == adapter_of(array).name), Library.numpy)


def first_library(operands: Any) -> Library:
    tensors: list[Any] = [each for each in flattened(operands) if is_symbolic(each)]
    found = {each._array.library for each in tensors}
    return next((each for each in Library if each in found), Library.tdsl)


def marked(result: Any, library: Library, operands: Any = ()) -> Any:
    """Says whose arrays the new tensors in `result` would be."""
    old = set(map(id, flattened(operands)))
    for each in flattened(result):
        if is_symbolic(each) and id(each) not in old:
            each._array.library = library
    return result


def called_as_method(name: str, library: Library, run: Run, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    """A method, an operator or a function of NumPy. `args` start with the tensor."""
    if library is Library.tdsl or not _has_method(library, name):
        return run(args, kwargs)
    if library is Library.matrix:
        message = "np.matrix's operators and methods differ from those of the tensors that a fused function sees"
        raise ProgramError(message, user_line(), hint="pass np.asarray(matrix), and write @ for a matrix product")
    if advice := _advice(library, name, args, kwargs):
        message = f"{name}() means one thing in {library.value}, and another on the tensors that a fused function sees"
        raise ProgramError(message, user_line(), hint=f"write {advice}")
    if name in _IN_PLACE and (library is Library.jax or (library is Library.numpy and is_scalar(args[0]))):
        return getattr(args[0], _IN_PLACE[name])(args[1])  # neither can be changed, so a variable is bound again

    def call() -> Any:
        is_numpy = library not in (Library.torch, Library.jax)
        return marked(_as_in_numpy(name, run, args, kwargs) if is_numpy else run(args, kwargs), library, args)

    return called_with_labels(name, library, call, args, kwargs) if library in _LABELLED else call()


@cache
def _has_method(library: Library, name: str) -> bool:
    """Code that calls any other was written for tensors."""
    if library is Library.torch:
        return name.startswith("__") or hasattr(sys.modules["torch"].Tensor, name)
    if library in _LABELLED:
        return name.startswith("__") or has_method(library, name)
    return hasattr(np.ndarray, name) or name == "median"


def is_scalar(x: Any) -> bool:
    return not x.ndim and x._array.is_row_major and not x._array.storage.refusal


def _advice(library: Library, name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> str | None:
    has_axis = len(args) > 1 or not kwargs.keys().isdisjoint({"axis", "dim"})
    if library in (Library.torch, Library.pandas) and name in ("std", "var") and "ddof" not in kwargs:
        return f"{name}(ddof=1)"
    if library is Library.torch:
        if name in ("max", "min") and has_axis:
            return f"tdsl.{name}(x, axis) for the values, and arg{name}(axis) for their positions"
        return "topk(k, axis=axis)" if name == "topk" and len(args) > 2 else _IN_PYTORCH.get(name)
    if library is Library.pandas and name == "__getitem__" and isinstance(args[1], int):
        return "x[position, ...] for a row, or x[..., position] for a column"
    if library is Library.pandas and name in (*_AVERAGES, *_TOTALS, "max", "min", "any", "all"):
        return f"{name}(axis=0)" if args[0].ndim > 1 and not has_axis else None
    return "x = np.sort(x)" if name == "sort" and is_result_dropped() else None


def _as_in_numpy(name: str, run: Run, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    if name == "__array_ufunc__":
        x, ufunc, how, *inputs = args
        return run([x, ufunc, how, *(_for_ufunc(ufunc, inputs) if how == "__call__" else inputs)], kwargs)
    if name in _UFUNCS:
        return run(_for_ufunc(_UFUNCS[name], args), kwargs)
    if name == "__array_function__":
        x, function, types, given, options = args
        return _function(function.__name__, lambda a, k: run([x, function, types, tuple(a), k], {}), given, options)
    result = _function(name, run, args, kwargs)
    is_element = name == "__getitem__" and not result.ndim and not any(each is ... for each in flattened(args[1]))
    return result.copy() if is_element or name == "flatten" else result


def _function(name: str, run: Run, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
    """NumPy's default float is float64, and its sums of unsigned integers are unsigned."""
    args, kwargs = list(map(_wide_type, args)), {key: _wide_type(value) for key, value in kwargs.items()}
    kind = args[0].dtype.kind if args and isinstance(args[0], Tensor) and "dtype" not in kwargs else ""
    if name == "clip" and kwargs and kind:
        args[0] = _promoted([*args, *kwargs.values()])[0]
    elif name in _PROMOTED:
        args[_PROMOTED[name]] = _promoted(args[_PROMOTED[name]])
    elif name in _JOINS and args and type(args[0]) in (list, tuple):
        args[0] = _promoted(args[0])
    elif name in _AVERAGES and kind in ("b", "i", "u"):
        args[0] = cast(args[0], np.dtype(np.float64))
    result = run(args, kwargs)
    is_unsigned = name in _TOTALS and kind == "u" and len(args) < 3
    return cast(result, np.dtype(np.uint64)) if is_unsigned else result


def _wide_type(value: Any) -> Any:
    return np.dtype(value) if value is float or value is complex else value


def _type_of(operand: Any) -> Any:
    """Its dtype, or the type of a Python number. None for anything that NumPy does not promote as a number."""
    if is_traced_number(operand) and operand.numpy_dtype is not None:
        return operand.numpy_dtype
    if operand.__class__ in (int, float, complex):
        return operand.__class__
    if type(operand) in (list, tuple, bool) and all(
        each.__class__ in (bool, int, float) for each in flattened(operand)
    ):
        return np.result_type(*{each.__class__ for each in flattened(operand)} or [float])
    is_numeric = isinstance(operand, Tensor | np.generic) and operand.dtype.kind in "biufc"
    return operand.dtype if is_numeric else None


def _converted(operand: Any, dtype: np.dtype[Any]) -> Any:
    if isinstance(operand, Tensor):
        return cast(operand, dtype)
    return wrap(from_python(operand, dtype)) if type(operand) in (list, tuple) else operand


def _for_ufunc(ufunc: np.ufunc, operands: Sequence[Any]) -> Sequence[Any]:
    types = list(map(_type_of, operands))
    if any(each is None for each in types):
        return operands
    try:
        dtypes = ufunc.resolve_dtypes((*types, *[None] * ufunc.nout))
    except TypeError:  # the op takes them, or says why not
        return operands
    return [_converted(each, dtype) if dtype.kind != "O" else each for each, dtype in zip(operands, dtypes)]


def _promoted(operands: Sequence[Any]) -> list[Any]:
    types = [_type_of(each) for each in operands if each is not None]
    if not types or any(each is None for each in types):
        return list(operands)
    dtype = np.result_type(*[each() if isinstance(each, type) else each for each in types])
    if not any(isinstance(each, Tensor) for each in operands):
        return [each if each is None else wrap(from_python(each, dtype)) for each in operands]
    return [_converted(each, dtype) for each in operands]
