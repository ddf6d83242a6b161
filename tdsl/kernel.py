"""`Kernel`: a checked program that can be called."""

import inspect
import operator
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from importlib import import_module
from itertools import zip_longest
from sys import modules
from typing import Any

import numpy as np

from tdsl.backends.protocol import Call, Origin
from tdsl.call import buffers
from tdsl.call.adapters import NUMPY, common_adapter, unwrapped
from tdsl.call.arguments import Value, as_value
from tdsl.call.binder import Binder, Bound, keep
from tdsl.call.describing import describe
from tdsl.call.graph_breaks import between_graphs
from tdsl.errors import ArgumentError, ProgramError
from tdsl.ir.binding import ArrayType, Binding
from tdsl.ir.dtype import DType
from tdsl.ir.index import Number
from tdsl.lang.source import Source, load
from tdsl.parameters import Parameters, results_class
from tdsl.settings import Settings, current

_PICKLE_FORMAT = 1

# Kernels of one text share its Source, so its Programs, so their compiled variants.
parsed = lru_cache(maxsize=1024)(load)


class Kernel:
    """A program, called with its inputs by position or by name. `tdsl.compile` makes one.

    `out=` takes a buffer for the result, or a tuple of them for several.
    """

    def __init__(
        self,
        source: Source,
        filename: str | None,
        backend: str | None,
        default_float: DType | None,
        origin: Origin | None = None,
    ) -> None:
        self._source, self._filename, self._backend, self._default_float = source, filename, backend, default_float
        self.__name__ = source.name or "kernel"
        self._origin = origin or Origin(source.name or _quoted(source.text))
        self._parameters = Parameters(source.name or "the kernel", source.inputs, source.defaults)
        self._binders: dict[tuple[Any, ...], Binder] = {}
        self._route: tuple[Settings | None, Any] = None, None
        self.__signature__: inspect.Signature = self._parameters.signature()
        heading = f"{self.__name__}{self.__signature__} -> {', '.join(source.outputs)}"
        self.__doc__ = f"{heading}\n\n{source.doc or self}"

    @property
    def inputs(self) -> tuple[str, ...]:
        """The inputs' names, in the order that a call takes them."""
        return self._source.inputs

    @property
    def outputs(self) -> tuple[str, ...]:
        """The results' names, in the order that a call gives them."""
        return self._source.outputs

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if "torch._dynamo" in modules and modules["torch"].compiler.is_dynamo_compiling():
            import_module("tdsl.interop.torch.dynamo")  # or torch.compile would trace the whole compiler
            return self(*args, **kwargs)
        settings = current()
        routed_for, binder = self._route
        if routed_for is not settings:
            binder = self._binder()
        threads = settings.threads
        result = binder.shortcut(args, kwargs, threads)
        if result is not None:
            return result

        given, out = self._arguments(args, kwargs)
        names = self._source.outputs
        adapter = common_adapter(given + out if out else given, self._source.inputs)
        if adapter is NUMPY:
            results = binder.run(given, out, threads, True)
        else:
            results = adapter.call(self, partial(binder.run, threads=threads), given, out)
        if len(names) == 1:
            return results[0] if not out or out[0] is None else out[0]
        return results_class(names)(*[r if buffer is None else buffer for r, buffer in zip_longest(results, out or ())])

    def shapes(self, /, **shapes: Any) -> dict[str, tuple[int, ...]]:
        """Each result's shape, from the array inputs' shapes and the integer scalars, without running."""
        # A scalar that is left out stands as a 0-d array, on whose value no shape may depend.
        unknown = {name: () for name in self.inputs if self._source.uses(name).is_scalar}
        given = zip(self.inputs, self._parameters.in_order((), shapes, unknown))
        try:
            return self._source.shapes({name: _shape_or_scalar(value, name) for name, value in given})
        except ProgramError:
            self._parameters.in_order((), shapes)  # if one does, say that it is missing
            raise

    def source(self, /, *args: Any, **kwargs: Any) -> str:
        """The Cython that is generated for this call, or on the cuda back end the CUDA."""
        return str(self._binder().source(call_for(self, args, kwargs)))

    def explain(self, /, *args: Any, **kwargs: Any) -> str:
        """This call's types and index ranges, how the back end will run it, and whether it would run compiled."""
        call = call_for(self, args, kwargs)
        return f"{describe(call.binding)}\n{self._binder().explain(call)}"

    @between_graphs
    def prepare(self, /, *args: Any, **kwargs: Any) -> None:
        """Build what this call needs into the cache, and wait for it, without running the call."""
        given, out = self._arguments(args, kwargs)
        self._binder().prepare(unwrapped(given), out and unwrapped(out))

    @between_graphs
    def vjp(self, cotangent: Any, inputs: Mapping[str, Any], wrt: Iterable[str] | None = None) -> dict[str, Any]:
        """The gradient of `sum(cotangent * result)` for each input in `wrt`, by default each float in `inputs`.

        For several results `cotangent` is a tuple, or a dict by their names; None stands for zeros.
        """
        from tdsl.call import gradients

        return gradients.vjp(self, cotangent, inputs, wrt)

    @between_graphs
    def value_and_grad(self, inputs: Mapping[str, Any], wrt: Iterable[str] | None = None) -> tuple[Any, dict[str, Any]]:
        """A scalar result, and its gradients as `vjp` gives them."""
        from tdsl.call import gradients

        return gradients.value_and_grad(self, inputs, wrt)

    @between_graphs
    def adjoint(self, inputs: Mapping[str, Any], wrt: Iterable[str] | None = None) -> "Kernel":
        """The backward pass for inputs of these ranks and dtypes: from `d_<result>` to `d_<input>`."""
        from tdsl.call import gradients

        return gradients.adjoint(self, inputs, wrt)

    def __str__(self) -> str:
        return textwrap.dedent(self._source.text).strip()

    def __repr__(self) -> str:
        return f"<tdsl.Kernel {self._source.name or ''}({', '.join(self.inputs)}) -> {', '.join(self.outputs)}>"

    def _repr_latex_(self) -> str:
        from tdsl.lang.syntax.latex import typeset
        from tdsl.lang.syntax.parse import parse

        return typeset(parse(self._source.text, self._filename), self._source.name)

    def __reduce__(self) -> tuple[Any, ...]:
        fields = {
            "text": self._source.text,
            "name": self._source.name,
            "filename": self._filename,
            "backend": self._backend,
            "default_float": self._default_float.name if self._default_float else None,
        }
        return unpickle, (_PICKLE_FORMAT, fields)

    def _arguments(self, args: Sequence[Any], kwargs: dict[str, Any]) -> tuple[tuple[Any, ...], tuple[Any, ...] | None]:
        out = kwargs.pop("out", None)
        given = self._parameters.in_order(args, kwargs)
        return given, None if out is None else buffers.one_for_each(out, self._source.outputs)

    def _binder(self) -> Binder:
        """The binder for the settings in force, which calls go on using for as long as those hold."""
        settings = current()
        backend = self._backend or settings.backend
        key: tuple[Any, ...] = (backend, settings.debug)
        if backend != "numpy":
            from tdsl.backends.cpu import target

            key += (settings.cc, settings.cache_dir, target.current())
        binder = self._binders.get(key)
        if binder is None:
            made = Binder(self._source, self._origin, self._default_float, backend, settings.debug)
            binder = keep(self._binders, key, made)
        self._route = settings, binder
        return binder


# What the rest of the package asks of a kernel. These are no methods, since those would be public.


def source_of(kernel: Kernel) -> Source:
    return kernel._source


def origin_of(kernel: Kernel) -> Origin:
    return kernel._origin


def backend_of(kernel: Kernel) -> str | None:
    """The back end that was named for this kernel, if one was."""
    return kernel._backend


def in_order(kernel: Kernel, named: Mapping[str, Any]) -> tuple[Any, ...]:
    """One argument for each input, with the defaults filled in."""
    return kernel._parameters.in_order((), named)


def binding_for(kernel: Kernel, types: Mapping[str, ArrayType | Number]) -> Binding:
    """Checks a call of which only the arrays' types and shapes are known."""
    return kernel._source.bind(types, kernel._default_float)


def values_for(kernel: Kernel, given: Sequence[Any]) -> list[Value]:
    """A call's arguments, already unwrapped from their family, as arrays and numbers."""
    return _routed(kernel).values(given)


def bound_to(kernel: Kernel, given: Sequence[Any]) -> tuple[list[Value], Bound]:
    """Checks a call on these arrays and numbers, without planning it."""
    return _routed(kernel).bind(given)


def call_for(kernel: Kernel, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Call:
    """What a back end would be given for this call. Nothing is compiled or run."""
    given, out = kernel._arguments(args, dict(kwargs))
    binder = kernel._binder()
    return binder.call_for(unwrapped(given), out and unwrapped(out))


def unpickle(version: int, fields: dict[str, Any]) -> Kernel:
    """Pickles name this function, so it must stay here and keep reading every earlier format."""
    if version > _PICKLE_FORMAT:
        raise ArgumentError(f"this kernel was pickled in format {version}, by a later tdsl", hint="upgrade tdsl")
    loaded = parsed(fields["text"], fields["filename"])
    source = loaded[fields["name"]] if isinstance(loaded, dict) else loaded
    default_float = DType[fields["default_float"]] if fields["default_float"] else None
    return Kernel(source, fields["filename"], fields["backend"], default_float)


def _quoted(text: str) -> str:
    """The start of a program, to name it by."""
    line = " ".join(text[:1000].split())
    return f"`{line}`" if len(line) <= 70 else f"`{line[:66]} ...`"


def _routed(kernel: Kernel) -> Binder:
    """The binder that a call would use."""
    routed_for, binder = kernel._route
    return binder if routed_for is current() else kernel._binder()


def _shape_or_scalar(given: Any, name: str) -> tuple[int, ...] | Number:
    if isinstance(given, tuple | list):
        try:
            shape = tuple(map(operator.index, given))
        except TypeError:
            shape = (-1,)
        if min(shape, default=0) >= 0:
            return shape
    elif not isinstance(value := as_value(given, name), np.ndarray):
        return value
    raise ArgumentError(
        f"{name} must be a shape, such as (32, 768), or a number", hint=f"for an array, pass {name}={name}.shape"
    )
