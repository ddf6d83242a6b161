"""Runs shape inference over a program, statement by statement, to fill in its `Geometry`."""

from collections.abc import Mapping

from tdsl.ir.binding import Binding
from tdsl.ir.builder import input_length
from tdsl.ir.dtype import DType
from tdsl.ir.index import walk
from tdsl.lang.infer import ellipsis
from tdsl.lang.infer.geometry import Geometry
from tdsl.lang.infer.proofs import prove_bounds
from tdsl.lang.infer.ranges import infer_ranges
from tdsl.lang.infer.recurrence import find_steps
from tdsl.lang.infer.sites import Sites
from tdsl.lang.infer.typer import Typer
from tdsl.lang.rules.checks import Claim
from tdsl.lang.rules.promotion import dtype_of
from tdsl.lang.terms import Access, ResolvedStatement, Script, Symbol

# A scalar with a larger definition is stored, not inlined, so that a chain of them cannot grow exponentially.
_LARGEST_SUBSTITUTED = 200


def check_text(script: Script) -> None:
    """Raises the errors that hold for any inputs."""
    numbers = {array: DType.int64 for array in script.inputs.values() if array.is_scalar}
    _measure(script, Geometry(numbers, DType.float64, None))


def measure(script: Script, call: Binding, default_float: DType) -> Geometry:
    """The geometry for calls with the ranks, kinds of scalar and broadcast axes of `call`, which is checked too."""
    numbers = {script.inputs[name]: dtype_of(value) for name, value in call.scalars.items()}
    geometry = Geometry(numbers, default_float, call)
    for name, array in script.inputs.items():
        geometry.shapes[array] = tuple(input_length(name, axis) for axis in range(len(call.shapes.get(name, ()))))
    _measure(script, geometry)
    return geometry


def _measure(script: Script, geometry: Geometry) -> None:
    typer = Typer(geometry)
    sizes: dict[Symbol, int] = {}
    for statement in script.statements:
        checked = len(geometry.checks)
        ellipsis.expand(statement, geometry)
        sites = Sites(statement, geometry, typer)
        infer_ranges(sites)
        geometry.steps[statement] = find_steps(sites)
        _shape_result(sites)
        prove_bounds(sites)
        if not statement.target.subscripts and statement.symbol == "=" and geometry.is_static(statement.value):
            size = _size_substituted(statement, sizes)
            if size <= _LARGEST_SUBSTITUTED:
                geometry.substituted[statement.result], sizes[statement.result] = statement.value, size
        if geometry.call:
            for check in geometry.checks[checked:]:
                check.run(geometry.call)


def _size_substituted(statement: ResolvedStatement, sizes: Mapping[Symbol, int]) -> int:
    reads = [term.array for term in walk(statement.value) if isinstance(term, Access)]
    return statement.value.size + sum(sizes.get(array, 0) for array in reads)


def _shape_result(sites: Sites) -> None:
    geometry, statement = sites.geometry, sites.statement
    target = statement.target
    if target.array is statement.result:
        lengths = [sites.own_length(subscript) for subscript in geometry.subscripts[target]]
        geometry.shapes[statement.result] = tuple(length for length in lengths if length is not None)
        return
    shape = geometry.shapes[statement.result] = geometry.shape_at(target)
    for site in sites.all:
        if site.access is target and (term := statement.declared.get(site.subscript)):
            declared = sites.checked_length(term, str(site.axis))
            claims = [
                Claim(shape[site.axis.number], "already", site.axis.place),
                Claim(declared, "by its bound", term.span),
            ]
            geometry.require_equal(str(site.axis), claims)
