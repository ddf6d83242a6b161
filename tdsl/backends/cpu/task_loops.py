"""Says which loops run inside one task, and takes such a loop from a call's sizes to its flat list of statements.

The runtime's own repeat costs a dispatch for each task of each step, and threads can share only one step at a time.
The choice depends on sizes alone, so the number of threads changes no bit.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache

from tdsl.backends.cpu.passes import TASK_LOOP_PASSES
from tdsl.backends.cpu.schedule.task_loops import axes_to_share
from tdsl.ir.analysis.dataflow import needed_for, nested_statements, read_by, tensors_made
from tdsl.ir.analysis.facts import cost, expressions, is_from_zero, is_risky, reads, sites
from tdsl.ir.analysis.linear import ZERO, Linear, apply, linear, plus
from tdsl.ir.analysis.signature import (
    LONG,
    NARROW,
    TINY,
    CallerArray,
    Signature,
    SizeClass,
    element_count,
    size_class,
    unknowns,
)
from tdsl.ir.binding import Binding
from tdsl.ir.conditions import all_of
from tdsl.ir.copying import rename
from tdsl.ir.index import (
    FALSE,
    Apply,
    Body,
    Define,
    Expr,
    Loop,
    Program,
    Range,
    Ranked,
    Read,
    Reduce,
    Statement,
    Tensor,
    integer,
    read,
    walk,
)
from tdsl.ir.limits import deep_stack
from tdsl.ir.primitives import PRIMITIVES
from tdsl.ir.stages import whole_view
from tdsl.lower.task_loops.axes import SharedAxis, own_lengths, shared_axes
from tdsl.lower.task_loops.flat import Placed, flatten
from tdsl.lower.task_loops.runs import Runs
from tdsl.passes.assumptions import Assumptions
from tdsl.passes.fitting import fit_to_sizes, same_fit
from tdsl.passes.loops.overwriting import is_only_filled
from tdsl.passes.pipeline import run_passes
from tdsl.passes.specialise import specialise

_MOST_STATEMENTS = 200  # in one task, which is one function for the C compiler
_MOST_TAKEN_IN = 16  # of the statements before a loop
_LEAST_SHARED = 60_000  # operations of one statement, from which on threads share it better than one takes it alone
_ENOUGH_POINTS = 16  # of the shared axes, for the threads of a large machine
_MOST_FOR_A_POINT = 2**18  # elements of a step's definition, so that a tile's stay in cache
_MOST_CACHED = 2**20  # elements of an operand that each tile reads at each step, unless tiles have many points
_MANY_POINTS = 128
_A_DISPATCH = 256  # elements that could be copied in the time that the runtime takes to start a task
_UNKNOWN_LENGTH = 32
_LONGEST_COMPILED_IN = 16


def taken_whole(
    loop: Loop, before: Sequence[Statement], outliving: set[Tensor], sizes: Assumptions
) -> list[Statement] | None:
    """Those of `before` that go into one task with the loop. None if the runtime had better repeat its steps."""
    statements = [statement for statement, _ in nested_statements((loop,))]
    if len(statements) > _MOST_STATEMENTS or any(
        isinstance(each, Ranked) for s in statements for each in walk(*expressions(s))
    ):
        return None

    def is_at_most(count: Expr, limit: int) -> bool:
        return sizes.holds(apply("le", count, integer(limit)))

    axes = axes_to_share(_flat(loop), outliving, cache(lambda length: is_at_most(length, TINY)))
    if not _repays_copies(loop, statements, outliving, sizes):
        return None
    if not all(
        is_at_most(count, _LEAST_SHARED // weight) for each in statements for count, weight in _operations(each)
    ):
        points = element_count(tuple(axis.length for axis in axes))
        if is_at_most(points, _ENOUGH_POINTS - 1) or not sizes.holds(_stays_in_cache(loop, statements, axes, points)):
            return None
    return _taken_in(loop, before, outliving, axes)


def _flat(*items: Statement | Loop) -> list[Placed]:
    return flatten(Program((), items, ()))


def _operations(statement: Statement) -> Iterator[tuple[Expr, int]]:
    """For each of its nests of loops, how many points that has at most, and the operations at one."""
    weights: dict[tuple[Range, ...], int] = {}
    for expr, site in dict.fromkeys(sites(statement)):
        own = PRIMITIVES[expr.op].cost if isinstance(expr, Apply) else int(isinstance(expr, Read | Reduce))
        weights[site.loops] = weights.get(site.loops, 1) + own * max(expr.dtype.size // 4, 1)

    def longest(span: Range) -> Expr:
        return span.stop if is_from_zero(span) else next(_axes_walked(statement, span), integer(_UNKNOWN_LENGTH))

    return ((element_count(tuple(map(longest, loops))), weight) for loops, weight in weights.items())


def _axes_walked(statement: Statement, span: Range) -> Iterator[Expr]:
    """The lengths of the axes in whose subscripts its index stands."""
    for element in (read(statement.target, statement.subscripts), *reads(*expressions(statement))):
        yield from (n for at, n in zip(element.subscripts, element.tensor.shape, strict=True) if span.index in at.free)


def _stays_in_cache(loop: Loop, statements: Sequence[Statement], axes: Sequence[SharedAxis], points: Expr) -> Expr:
    """A tile holds the definitions of its own points, and reads again at each step what all points share."""
    defined = [own_lengths(each.target, axes) for each in statements if isinstance(each, Define)]
    tests = [apply("le", element_count(shape), integer(_MOST_FOR_A_POINT)) for shape in defined]
    for statement in statements:
        indices = {span.index for axis in axes if (span := axis.span_in(statement))} | {loop.steps.index}
        for each in walk(statement.value):
            if isinstance(each, Read) and each.free and each.free.isdisjoint(indices):
                is_small = apply("le", element_count(each.tensor.shape), integer(_MOST_CACHED))
                tests.append(apply("bitor", is_small, apply("le", integer(_MANY_POINTS), points)))
    return all_of(tests)


def _repays_copies(loop: Loop, statements: Sequence[Statement], outliving: set[Tensor], sizes: Assumptions) -> bool:
    """Its task starts by copying the state, which may cost more than its steps. The runtime's steps work in place."""
    count: Expr = apply("sub", loop.steps.stop, loop.steps.start)
    count = integer(_UNKNOWN_LENGTH) if count.free or is_risky(count) else element_count((apply("max", count, ZERO),))
    step = _total([plus(points, _A_DISPATCH) for each in statements for points, _ in _operations(each)])
    copied = _total([element_count(each.final.shape) for each in loop.carries if each.final in outliving])
    return sizes.holds(apply("le", copied, element_count((count, step))))


def _total(counts: Sequence[Expr]) -> Expr:
    return sum(map(linear, counts), Linear()).expr()


def _taken_in(
    loop: Loop, before: Sequence[Statement], outliving: set[Tensor], axes: Sequence[SharedAxis]
) -> list[Statement]:
    """The cheap definitions of what only the loop reads. Then  z[i] = 0  need never be in memory."""
    taken, needed, held = list[Statement](), set(read_by(loop)), set(outliving)
    starts = {carry.initial for carry in loop.carries}
    for statement in reversed(before):
        target = statement.target
        is_own = target in needed and target not in held and len(taken) < _MOST_TAKEN_IN
        if is_own and isinstance(statement, Define) and not statement.steps and cost(statement.value) < 100:
            left = shared_axes(_flat(statement, *taken, loop), outliving)
            kept = [axis for axis in left if any(axis.positions.items() >= old.positions.items() for old in axes)]
            has_them_all = bool(axes) and all(target in axis.positions for axis in kept)
            if len(kept) == len(axes) and (has_them_all or target in starts):
                taken.insert(0, statement)
                needed.update(read_by(statement))
                starts.update(read_by(statement) if target in starts and not cost(statement.value) > 1 else ())
                continue
        held.update(read_by(statement))
    return taken


@lru_cache(maxsize=256)
@deep_stack()
def _runs_of(program: Program) -> Runs:
    return Runs(program)


def fit_runs(binding: Binding) -> tuple[Binding, list[Expr]]:
    """As `fit_to_sizes`, for each run of statements; and the conditions for another call to get the same program."""
    runs, fitted, conditions = _runs_of(binding.program), list[Program](), list[Expr]()
    for run in (replace(binding, program=each) for each in runs.programs):
        fitted.append(fit_to_sizes(run).program)
        same = same_fit(run, fitted[-1], vector_bytes=0)
        conditions += [FALSE] if same is None else same
    return replace(binding, program=runs.joined(fitted)), conditions


def size_classes(binding: Binding) -> tuple[SizeClass, ...]:
    """The short lengths of a step's own loops are compiled in, since starting such a loop costs as much as running it.

    A length that only counts steps shapes no code.
    """
    program = binding.program
    tensors = [*(x for x in program.inputs if isinstance(x, Tensor)), *tensors_made(program.body)]
    own, of_axes = _lengths_in_steps(program), {length for tensor in tensors for length in tensor.shape}

    def class_of(size: Expr) -> SizeClass:
        length = binding.value(size)
        least, most = size_class(length)
        if size not in own:
            return (least, most) if size in of_axes or not 0 < length <= LONG else (1, LONG)
        if length <= _LONGEST_COMPILED_IN:
            return length, length
        return (_LONGEST_COMPILED_IN + 1, NARROW) if length <= NARROW else (max(least, NARROW + 1), most)

    return tuple(map(class_of, unknowns(program)[0]))


@lru_cache(maxsize=256)
def _lengths_in_steps(program: Program) -> set[Expr]:
    """Those of the ranges inside its loops and of the axes that these walk, but for what threads may share."""
    placed, found = flatten(program), set[Expr]()
    shared = {axis.length for axis in shared_axes(placed, {result.tensor for result in program.results})}
    for statement in (statement for statement, around in nested_statements(program.body) if around):
        for span in {r for _, site in sites(statement) for r in site.loops}:
            found.update(walk(span.stop), _axes_walked(statement, span))
    return found - shared


@lru_cache(maxsize=256)
@deep_stack()
def optimise_loops(signature: Signature, verified: bool) -> Program:
    """Each run of statements goes through the passes by itself. To them, what outlives it is the caller's."""
    program = specialise(signature)
    body = needed_for(_without_needless_starts(program.body), [each.tensor for each in program.results])
    runs, changed = Runs(replace(program, body=body)), []
    for run in runs.programs:
        arrays = [*(x for x in run.inputs if isinstance(x, Tensor)), *(each.tensor for each in run.results)]
        views: dict[Tensor, Tensor] = {each: whole_view(each) for each in arrays if not isinstance(each, CallerArray)}
        done = run_passes(_renamed(run, views), TASK_LOOP_PASSES, verified=verified)
        changed.append(_renamed(done, {view: tensor for tensor, view in views.items()}))
    return runs.joined(changed)


def _without_needless_starts(body: Body) -> Body:
    """A tensor that its loop only fills starts from itself, which is to say from whatever its memory holds."""

    def changed(loop: Loop) -> Loop:
        carries = [replace(each, initial=each.current) if is_only_filled(each, loop) else each for each in loop.carries]
        return replace(loop, carries=tuple(carries))

    return tuple(changed(item) if isinstance(item, Loop) else item for item in body)


def _renamed(program: Program, names: dict[Tensor, Tensor]) -> Program:
    return Program(
        tuple(names.get(x, x) if isinstance(x, Tensor) else x for x in program.inputs),
        tuple(rename(each, names) for each in program.statements),
        tuple(replace(each, tensor=names.get(each.tensor, each.tensor)) for each in program.results),
    )
