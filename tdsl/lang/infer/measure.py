"""Runs shape inference over a program, statement by statement, to fill in its `Geometry`."""

from collections.abc import Mapping

from tdsl.errors import ProgramError
from tdsl.ir.binding import Binding
from tdsl.ir.builder import Requirement, input_length
from tdsl.ir.copying import with_definitions
from tdsl.ir.dtype import DType
from tdsl.ir.index import Scalar, walk
from tdsl.lang.infer import ellipsis
from tdsl.lang.infer.geometry import Geometry
from tdsl.lang.infer.lengths import Sum
from tdsl.lang.infer.proofs import prove_bounds
from tdsl.lang.infer.ranges import infer_ranges, signed
from tdsl.lang.infer.recurrence import find_steps, require_first_steps
from tdsl.lang.infer.sites import Sites
from tdsl.lang.infer.typer import Typer
from tdsl.lang.rules.checks import Claim, Computable, Holds
from tdsl.lang.rules.operations import truth
from tdsl.lang.rules.promotion import dtype_of
from tdsl.lang.terms import Access, Assertion, Block, ResolvedLoop, ResolvedStatement, Script, Symbol, Term

# A scalar with a larger definition is stored, not inlined, so that a chain of them cannot grow exponentially.
_LARGEST_SUBSTITUTED = 200


def check_text(script: Script) -> None:
    """Raises the errors that hold for any inputs."""
    numbers = {array: DType.int64 for array in script.inputs.values() if array.is_scalar}
    _Measurer(Geometry(numbers, DType.float64, None)).block(script.body)


def measure(script: Script, call: Binding, default_float: DType, unknown: frozenset[str] = frozenset()) -> Geometry:
    """The geometry for calls with the ranks, kinds of scalar and broadcast axes of `call`, which is checked too.

    Its values for the `unknown` scalars are stand-ins, so the assertions that use those are only collected.
    """
    numbers = {script.inputs[name]: dtype_of(value) for name, value in call.scalars.items()}
    geometry = Geometry(numbers, default_float, call)
    for name, array in script.inputs.items():
        geometry.shapes[array] = tuple(input_length(name, axis) for axis in range(len(call.shapes.get(name, ()))))
    _Measurer(geometry, unknown).block(script.body)
    return geometry


class _Measurer:
    def __init__(self, geometry: Geometry, unknown: frozenset[str] = frozenset()) -> None:
        self._geometry, self._typer, self._unknown = geometry, Typer(geometry), unknown
        self._sizes: dict[Symbol, int] = {}  # of the scalars that are substituted
        self._checked = 0

    def block(self, block: Block) -> None:
        for line in block:
            if isinstance(line, ResolvedLoop):
                self._loop(line)
            elif isinstance(line, Assertion):
                self._assertion(line)
            else:
                self._statement(line)
            self._run_new_checks()

    def _run_new_checks(self) -> None:
        if self._geometry.call:
            for check in self._geometry.checks[self._checked :]:
                check.run(self._geometry.call)
        self._checked = len(self._geometry.checks)

    def _statement(self, statement: ResolvedStatement) -> None:
        geometry = self._geometry
        ellipsis.expand(statement, geometry)
        require_first_steps(statement, geometry)
        sites = Sites(statement, geometry, self._typer)
        infer_ranges(sites)
        geometry.steps[statement] = find_steps(sites)
        _shape_result(sites)
        prove_bounds(sites)
        if not statement.target.subscripts and statement.symbol == "=" and geometry.is_static(statement.value):
            size = _size_substituted(statement, self._sizes)
            if size <= _LARGEST_SUBSTITUTED:
                geometry.substituted[statement.result], self._sizes[statement.result] = statement.value, size

    def _loop(self, loop: ResolvedLoop) -> None:
        geometry, counter = self._geometry, loop.counter
        start, stop = (self._loop_bound(limit) if limit else Sum() for limit in (counter.lower, counter.upper))
        geometry.starts[counter] = signed(start)
        geometry.stops[counter] = stop.clipped if start.never_negative else signed(stop)
        steps = self._typer.range(counter)
        for bound in (steps.start, steps.stop):
            if not bound.free:
                geometry.require(Computable(bound))
        self._run_new_checks()
        for each in loop.carried:
            if each.initial in geometry.shapes:  # before a call, an input's is not known
                geometry.shapes[each.current] = geometry.shapes[each.final] = geometry.shapes[each.initial]
        geometry.shapes[loop.scalar] = ()
        geometry.loops.append(steps)
        self.block((*loop.before_test, *filter(None, [loop.test]), *loop.body))
        geometry.loops.pop()

    def _loop_bound(self, limit: Term) -> Sum:
        if not self._geometry.is_static(limit):
            message = "a loop's bounds may use shapes, integer scalars and the indices of other loops, but no data"
            hint = "bound it by the most steps that it may need, and stop early: for k < 100 while k < count:"
            raise ProgramError(message, limit.span, hint=self._geometry.array_for_number(limit) or hint)
        return Sum.of(self._typer.integer(limit, "a bound"))

    def _assertion(self, assertion: Assertion) -> None:
        geometry, term = self._geometry, assertion.condition
        if not geometry.is_static(term):
            if geometry.call and self._unknown - geometry.call.scalars.keys():
                return  # its caller collected it as a number, and now has a batch of those
            message = "an assertion is checked before anything runs, so it may use shapes and scalars, but no data"
            hint = geometry.array_for_number(term) or "compute the condition as a result, and test that in Python"
            raise ProgramError(message, term.span, hint=hint)
        condition = truth(self._typer.value(term))
        if condition.free:
            message = "an assertion is checked before anything runs, so it cannot use a loop's index"
            raise ProgramError(message, term.span, hint="assert a condition on the loop's bounds instead")
        message = assertion.message or f"the assertion {' '.join(str(term.span).split())} does not hold"
        check = Holds(Requirement("assertion", condition, message), assertion.span)
        is_unknown = any(isinstance(x, Scalar) and x.name in self._unknown for x in with_definitions([condition]))
        (geometry.deferred if is_unknown else geometry.checks).append(check)


def _size_substituted(statement: ResolvedStatement, sizes: Mapping[Symbol, int]) -> int:
    reads = [term.array for term in walk(statement.value) if isinstance(term, Access)]
    return statement.value.size + sum(sizes.get(array, 0) for array in reads)


def _shape_result(sites: Sites) -> None:
    geometry, statement = sites.geometry, sites.statement
    target = statement.target
    if target.array is statement.result:
        lengths = [sites.own_length(subscript) for subscript in geometry.subscripts[target]]
        geometry.shapes[statement.result] = tuple(length for length in lengths if length is not None)
        if geometry.follows_loops(*geometry.shapes[statement.result]):
            hint = "give each index a bound that is the same in every step, as in y[i<n], with pad or a conditional"
            raise ProgramError(f"the shape of {target.label} cannot depend on a loop's index", target.span, hint=hint)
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
