"""Works out a program's layout, statement by statement."""

from collections.abc import Mapping

from tdsl.lang import ellipsis
from tdsl.lang.binding import Binding
from tdsl.lang.checks import Claim
from tdsl.lang.dtype import DType
from tdsl.lang.ir import walk
from tdsl.lang.layout import Layout, input_length
from tdsl.lang.promotion import dtype_of
from tdsl.lang.proofs import prove_bounds
from tdsl.lang.ranges import infer_ranges
from tdsl.lang.recurrence import find_steps
from tdsl.lang.sites import Sites
from tdsl.lang.terms import Access, Array, Script, Statement
from tdsl.lang.typer import Typer

# A scalar with a larger definition is computed once instead, so that a chain of them cannot grow without end.
_LARGEST_SUBSTITUTED = 200


def check_text(script: Script) -> None:
    """Raises the faults that no input could mend."""
    numbers = {array: DType.int64 for array in script.inputs.values() if array.is_scalar}
    _measure(script, Layout(numbers, DType.float64, None))


def measure(script: Script, call: Binding, default_float: DType) -> Layout:
    """The layout for calls with the ranks, kinds of scalar and broadcast axes of `call`. It has passed the checks."""
    numbers = {script.inputs[name]: dtype_of(value) for name, value in call.scalars.items()}
    layout = Layout(numbers, default_float, call)
    for name, array in script.inputs.items():
        layout.shapes[array] = tuple(input_length(name, axis) for axis in range(len(call.shapes.get(name, ()))))
    _measure(script, layout)
    return layout


def _measure(script: Script, layout: Layout) -> None:
    typer = Typer(layout)
    sizes: dict[Array, int] = {}
    for statement in script.statements:
        checked = len(layout.checks)
        ellipsis.expand(statement, layout)
        sites = Sites(statement, layout, typer)
        infer_ranges(sites)
        layout.steps[statement] = find_steps(sites)
        _shape_result(sites)
        prove_bounds(sites)
        if not statement.target.subscripts and statement.symbol == "=" and layout.is_static(statement.value):
            size = _size_substituted(statement, sizes)
            if size <= _LARGEST_SUBSTITUTED:
                layout.substituted[statement.result], sizes[statement.result] = statement.value, size
        if layout.call:
            for check in layout.checks[checked:]:
                check.run(layout.call)


def _size_substituted(statement: Statement, sizes: Mapping[Array, int]) -> int:
    reads = [term.array for term in walk(statement.value) if isinstance(term, Access)]
    return statement.value.size + sum(sizes.get(array, 0) for array in reads)


def _shape_result(sites: Sites) -> None:
    layout, statement = sites.layout, sites.statement
    target = statement.target
    if target.array is statement.result:
        lengths = [sites.own_length(subscript) for subscript in layout.subscripts[target]]
        layout.shapes[statement.result] = tuple(length for length in lengths if length is not None)
        return
    shape = layout.shapes[statement.result] = layout.shape_at(target)
    for site in sites.all:
        if site.access is target and (term := statement.declared.get(site.subscript)):
            declared = sites.checked_length(term, str(site.axis))
            claims = [
                Claim(shape[site.axis.number], "already", site.axis.place),
                Claim(declared, "by its bound", term.span),
            ]
            layout.require_equal(str(site.axis), claims)
