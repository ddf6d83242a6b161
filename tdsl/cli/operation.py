"""`tdsl op`: a built-in op, called with values from the command line."""

import inspect
import warnings
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, get_args, get_origin

import numpy as np

from tdsl.cli import values
from tdsl.cli.formats.base import Array, Options, Results, Table
from tdsl.cli.formats.cells import EXACT_BELOW
from tdsl.cli.op_options import alternatives, is_none, option
from tdsl.cli.terminal import progress
from tdsl.cli.wording import choices, listing
from tdsl.errors import ArgumentError, DTypeError, ShapeError
from tdsl.ir.dtype import DType
from tdsl.methods import FUNCTIONS, Tensor
from tdsl.support.records import record
from tdsl.support.suggestions import suggestion
from tdsl.tensors.declaring import KEYWORD_ALIASES

RESULT_NAMES = {
    "dynamic_time_warping": ("rows", "columns"),
    "max_pool_with_argmax": ("values", "indices"),
    "non_max_suppression_padded": ("indices", "count"),
    "non_max_suppression_with_score": ("indices", "scores"),
    "ragged_gather": ("splits", "values"),
    "ragged_range": ("splits", "values"),
    "sparse_fill_empty_rows": ("indices", "values", "empty", "positions"),
    "sparse_reshape": ("indices", "shape"),
    "std_mean": ("std", "mean"),
    "topk": ("values", "indices"),
    "unique": ("values", "indices"),
}
PYTHON_ONLY = {
    **dict.fromkeys(
        ["static_regex_replace", "string_ngrams", "string_split", "string_to_hash_bucket_fast"],
        "it takes strings, and the command line reads only numbers",
    ),
    **dict.fromkeys(["load", "save"], "to convert a file, use tdsl op copy x=FILE -o FILE"),
    "manual_seed": "give the random op itself a seed=",
}


@record
class Operation:
    name: str
    spellings: dict[str, str]  # of the tensors, under `x`, or `tensors[0]`, `tensors[1]`, ...
    settings: dict[str, Any]  # the other arguments

    def run(self, spellings: Mapping[str, str], options: Options, load: values.Loader) -> Results:
        """The results for these spellings of the tensors, in which any patterns have been filled in."""
        loaded = values.load_all(spellings, options, load, {}, data_needed=True)
        results = self._results(loaded, self.settings)
        wanted = options.default_float
        if wanted is None or wanted is DType.float32 or not self._took_float32(loaded, results):
            return results
        if wanted is DType.float64:
            return self._in_double(loaded, results)
        with np.errstate(over="ignore"):
            return {key: a.astype(wanted.numpy) if a.dtype == np.float32 else a for key, a in results.items()}

    def _took_float32(self, loaded: Mapping[str, values.Value], results: Results) -> bool:
        """Whether a result is in single precision only because that is the ops' default."""
        if self.settings.get("dtype") or self.name == "to_float":
            return False
        arrays = [each.cells if isinstance(each, Table) else each for each in loaded.values()]
        has_floats = any(isinstance(each, np.ndarray) and each.dtype.kind not in "biu" for each in arrays)
        return not has_floats and _has_singles(results)

    def _in_double(self, loaded: Mapping[str, values.Value], singles: Results) -> Results:
        """The results again, with float64 in place of the ops' default."""
        if "dtype" in _parameters(self.name):
            dtype = np.result_type(np.float64, *singles.values())
            return self._results(loaded, {**self.settings, "dtype": dtype.name})
        # One float64 operand promotes the others. Only the op knows which are indices, and it refuses floats for those.
        for key in sorted(loaded, key=lambda key: not isinstance(loaded[key], float | complex)):
            if (wide := _in_float64(loaded[key])) is None:
                break
            with suppress(DTypeError):
                if not _has_singles(results := self._results({**loaded, key: wide}, self.settings)):
                    return results
        warnings.warn(f"{self.name} gives float32 for these inputs, whatever --float says", stacklevel=1)
        return singles

    def _results(self, loaded: Mapping[str, values.Value], settings: Mapping[str, Any]) -> Results:
        # An op does not say how many axes it wants. Beside a matrix a column stays a column, so that each of its
        # values goes with one row, as in `run`; but gather's indices would then add an axis to the result.
        as_vectors = self.name == "gather" or not any(map(values.is_matrix, loaded.values()))
        lines = {key: table for key, table in loaded.items() if isinstance(table, Table) and 1 in table.cells.shape}
        columns = {key for key, table in lines.items() if table.cells.shape[1] == 1}  # as the scores beside one box
        usual, other = (set(lines), set[str]()) if as_vectors else (set[str](), set(lines))
        errors = []
        for vectors in dict.fromkeys(map(frozenset, (usual, other, columns))):
            try:
                given = self._call(_shaped(loaded, vectors), settings)
                break
            except ShapeError as error:
                errors.append(error)
        else:
            raise errors[0]
        names = RESULT_NAMES.get(self.name)
        named = zip(names, given, strict=True) if names else [("out", given)]
        results = {key: array for name, result in named for key, array in _arrays(name, result)}
        if not results:
            raise ShapeError(f"{self.name} gives no arrays for these inputs")
        return results

    def _call(self, tensors: Mapping[str, Any], settings: Mapping[str, Any]) -> Any:
        arguments = dict(settings)
        for key, tensor in tensors.items():
            name, is_item, _ = key.partition("[")
            arguments[name] = [*arguments.get(name, []), tensor] if is_item else tensor
        call = inspect.BoundArguments(inspect.signature(FUNCTIONS[self.name]), arguments)
        call.apply_defaults()
        with progress("running"):
            return FUNCTIONS[self.name](*call.args, **call.kwargs)


def operation(name: str, pairs: Sequence[tuple[str, str]]) -> Operation:
    """The op `name` with its `NAME=VALUE` pairs checked. No file is read yet."""
    if name not in FUNCTIONS:
        hint = "for a program, use tdsl run" if "=" in name or ".tdsl" in name else "tdsl ops lists them"
        raise ArgumentError(f"there is no op called {name}{suggestion(name, FUNCTIONS)}", hint=hint)
    name = FUNCTIONS[name].__qualname__  # not an alias
    if name in PYTHON_ONLY:
        raise ArgumentError(f"{name} can be called only from Python", hint=PYTHON_ONLY[name])
    parameters = _parameters(name)
    spellings: dict[str, str] = {}
    settings: dict[str, Any] = {}
    for key, texts in _by_parameter(name, pairs).items():
        parameter = parameters[key]
        kinds, is_variadic = alternatives(parameter.annotation), parameter.kind is parameter.VAR_POSITIONAL
        takes_tensors = get_origin(kinds[0]) is Sequence and Tensor in alternatives(get_args(kinds[0])[0])
        if takes_tensors or (is_variadic and Tensor in kinds):
            spellings |= {f"{key}[{n}]": text for n, text in enumerate(texts)}
        elif is_variadic:
            settings[key] = [option(key, text, parameter.annotation) for text in texts]
        elif len(texts) > 1:
            raise ArgumentError(f"{key} is given twice: {key}={texts[0]} and {key}={texts[1]}")
        elif Tensor not in kinds:
            settings[key] = option(key, texts[0], parameter.annotation)
        elif not (is_none(texts[0]) and parameter.default is None):
            spellings[key] = texts[0]
    return Operation(name, spellings, settings)


def _parameters(name: str) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(FUNCTIONS[name]).parameters


def _by_parameter(name: str, pairs: Sequence[tuple[str, str]]) -> dict[str, list[str]]:
    parameters = _parameters(name)
    texts = defaultdict(list)
    for key, text in pairs:
        meant = key if key in parameters else KEYWORD_ALIASES.get(key, key)
        if meant not in parameters:
            raise ArgumentError(f"{name} has no argument {key}", hint=choices(key, parameters, "its arguments"))
        texts[meant].append(text)
    needed = [
        key for key, each in parameters.items() if each.default is each.empty and each.kind != each.VAR_POSITIONAL
    ]
    if missing := [key for key in needed if key not in texts]:
        raise ArgumentError(f"{name} needs {listing([f'{key}=' for key in missing])}", hint=f"see tdsl ops {name}")
    return texts


def _has_singles(results: Results) -> bool:
    return any(each.dtype in (np.float32, np.complex64) for each in results.values())


def _in_float64(value: values.Value) -> values.Value | None:
    """None if that would round integers, which statistics and softmaxes subtract exactly."""
    array = value.cells if isinstance(value, Table) else np.asarray(value)
    if array.dtype.kind in "iuO" and max(-int(array.min(initial=0)), int(array.max(initial=0))) > EXACT_BELOW:
        return None
    wide = array.astype(np.promote_types(array.dtype, np.float64))
    return replace(value, cells=wide) if isinstance(value, Table) else wide


def _shaped(loaded: Mapping[str, values.Value], vectors: Collection[str]) -> dict[str, Any]:
    shaped: dict[str, Any] = dict(loaded)
    for key, table in loaded.items():
        if isinstance(table, Table):
            shaped[key] = table.cells.reshape(-1) if key in vectors else table.cells
            if table.doubt:
                warnings.warn(f"{table.doubt}\n  it was read as two columns", stacklevel=1)
    return shaped


def _arrays(name: str, result: Any) -> Iterator[tuple[str, Array]]:
    """The items of a list are numbered."""
    if isinstance(result, list | tuple):
        for n, item in enumerate(result):
            yield from _arrays(f"{name}_{n}", item)
        return
    array = result.detach().numpy() if isinstance(result, Tensor) else np.asarray(result)
    if array.dtype.kind == "T":
        raise DTypeError(f"{name} would hold strings, but the command line writes only numbers")
    yield name, array
