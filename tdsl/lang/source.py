"""The front end's door: text in, and for each call a typed program with its lengths."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from tdsl.errors import DTypeError, ProgramError
from tdsl.ir import index as ir
from tdsl.ir.binding import ArrayType, Binding, unbound
from tdsl.ir.constants import convert, fits
from tdsl.ir.dtype import DType, Kind
from tdsl.ir.index import Number
from tdsl.ir.limits import deep_stack
from tdsl.lang.infer.checks import Check, OtherPattern
from tdsl.lang.infer.measure import check_text, measure
from tdsl.lang.infer.program import build
from tdsl.lang.infer.promotion import dtype_of, real_of
from tdsl.lang.resolve.definitions import Definitions
from tdsl.lang.resolve.expressions import defaults_of
from tdsl.lang.resolve.statements import check_fn, resolve_def, resolve_program
from tdsl.lang.resolve.terms import Script, Symbol
from tdsl.lang.syntax import tree as syntax
from tdsl.lang.syntax.parse import parse
from tdsl.lang.syntax.unparse import unparse
from tdsl.support.cpython import collector_paused
from tdsl.support.records import record

__all__ = ["ArrayType", "Source", "load", "load_cached", "load_named"]


@record
class _Variant:
    program: ir.Program
    checks: tuple[Check, ...]
    specialised_on: frozenset[str]


class Source:
    """A checked program or def."""

    def __init__(
        self,
        text: str,
        filename: str | None,
        module: syntax.Module,
        script: Script,
        definition: syntax.Def | None,
        defaults: dict[str, Number],
    ) -> None:
        self.text, self.filename = text, filename
        self.name = definition.name.text if definition else None
        self.doc = (definition or module).body.doc
        self.inputs = tuple(script.inputs)
        self.outputs = tuple(script.results)
        self.defaults = defaults
        self._module = module
        self._script = script
        self._variants: dict[tuple[object, ...], list[_Variant]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return load_named, (self.text, self.filename, self.name)

    def __str__(self) -> str:
        return unparse(self._module)

    def uses(self, name: str) -> Symbol:
        """What the text alone says about the rank of the input `name`."""
        return self._script.inputs[name]

    @deep_stack()
    def bind(self, arguments: Mapping[str, ArrayType | Number], default_float: DType | None = None) -> Binding:
        """Checks a call, which has an argument for each input that has no default."""
        shapes, dtypes, scalars = {}, {}, {}
        signature: list[object] = [default_float and default_float.code]
        for name in self.inputs:
            argument = arguments[name] if name in arguments else self.defaults[name]
            if isinstance(argument, ArrayType):
                shapes[name], dtypes[name] = argument.shape, argument.dtype
                signature.append((argument.dtype.code, len(argument.shape)))
            else:
                scalars[name] = _number(name, argument)
                signature.append(dtype_of(argument).code)
        key = tuple(signature)
        if binding := self._bound(key, shapes, scalars):
            return binding
        geometry = measure(self._script, unbound(shapes, scalars), default_float or _default_float(dtypes.values()))
        program, fit_checks = build(self._script, geometry, dtypes)
        checks = (*geometry.checks, *fit_checks)
        lengths = [
            *geometry.starts.values(),
            *geometry.stops.values(),
            *[n for s in geometry.shapes.values() for n in s],
        ]
        specialised_on = _scalars_in([*lengths, *[expr for check in checks for expr in check.uses]])
        # Threads that get here at once each add a variant, and all go on with the first.
        self._variants.setdefault(key, []).append(_Variant(program, checks, specialised_on))
        binding = self._bound(key, shapes, scalars)
        assert binding is not None
        return binding

    @deep_stack()
    def shapes(self, arguments: Mapping[str, tuple[int, ...] | Number]) -> dict[str, tuple[int, ...]]:
        """The shape of each result, from the shape of each array and the value of each scalar."""
        given = {name: arguments[name] if name in arguments else self.defaults[name] for name in self.inputs}
        shapes = {name: value for name, value in given.items() if isinstance(value, tuple)}
        call = unbound(shapes, {name: _number(name, v) for name, v in given.items() if not isinstance(v, tuple)})
        geometry = measure(self._script, call, DType.float64)
        return {name: tuple(map(call.exact, geometry.shapes[array])) for name, array in self._script.results.items()}

    def checks_of(self, program: ir.Program) -> tuple[Check, ...]:
        """What a call must satisfy to be bound to `program`, which an earlier call was."""
        return next(each.checks for group in list(self._variants.values()) for each in group if each.program is program)

    def conditions(self, program: ir.Program) -> list[ir.Expr] | None:
        """Those checks as bools, if they can be written so."""
        found = [check.conditions() for check in self.checks_of(program)]
        return None if None in found else [condition for each in found for condition in each or ()]

    def _bound(
        self, key: tuple[object, ...], shapes: dict[str, tuple[int, ...]], scalars: dict[str, Number]
    ) -> Binding | None:
        for variant in self._variants.get(key, ()):
            binding = Binding(variant.program, shapes, scalars, variant.specialised_on)
            try:
                for check in variant.checks:
                    check.run(binding)
            except OtherPattern:
                continue
            return binding
        return None


@deep_stack()
def load(text: str, filename: str | None = None) -> Source | dict[str, Source]:
    """Parses and checks a program, or a text of definitions alone, which gives each of its defs by name."""
    with collector_paused:
        return _load(text, filename)


# Kernels of one text share its Source, and so its programs and their compiled variants.
load_cached = lru_cache(maxsize=1024)(load)


def load_named(text: str, filename: str | None, name: str | None) -> Source:
    """The def `name` of a text, or with no name the program that the text is."""
    loaded = load_cached(text, filename)
    return loaded[name or ""] if isinstance(loaded, dict) else loaded


def _load(text: str, filename: str | None) -> Source | dict[str, Source]:
    module = parse(text, filename)
    definitions = Definitions(module.definitions)
    loaded: Source | dict[str, Source]
    if module.body.statements:
        loaded = Source(text, filename, module, _checked(resolve_program(module.body, definitions)), None, {})
    else:
        loaded = {
            definition.name.text: Source(
                text,
                filename,
                module,
                _checked(resolve_def(definition, definitions, as_kernel=True)),
                definition,
                defaults_of(definition, definitions),
            )
            for definition in module.definitions
            if isinstance(definition, syntax.Def)
        }
    for definition in reversed(module.definitions):
        if definition.name.text in definitions.inlined:
            continue
        if isinstance(definition, syntax.Fn):
            check_fn(definition, definitions)
        else:
            check_text(resolve_def(definition, definitions, as_kernel=False))
    if not loaded:
        raise ProgramError("there is no statement or def to run", hint="a statement looks like y[i] = x[i] + 1")
    return loaded


def _checked(script: Script) -> Script:
    check_text(script)
    return script


def _number(name: str, value: Number) -> Number:
    """`value` as a plain Python number."""
    dtype = dtype_of(value)
    if isinstance(value, int) and not fits(value, dtype):
        raise DTypeError(f"the integer {name} fits neither int64 nor uint64", hint="pass it as a float")
    return value if type(value) in (bool, int, float, complex) else convert(value, dtype)


def _default_float(dtypes: Iterable[DType]) -> DType:
    floats = {real_of(dtype) for dtype in dtypes if dtype.kind >= Kind.FLOAT}
    return DType.float32 if floats and DType.float64 not in floats else DType.float64


def _scalars_in(exprs: list[ir.Expr]) -> frozenset[str]:
    seen: set[ir.Expr] = set()
    while exprs:
        found = set(ir.walk(*exprs)) - seen
        seen |= found
        exprs = [part.definition for part in found if isinstance(part, ir.Size)]
    return frozenset(part.name for part in seen if isinstance(part, ir.Scalar))
