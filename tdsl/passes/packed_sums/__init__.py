"""Splits the index of a sum over packed or grouped integers, such as quantised weights, so that no lane divides it.

    y[s,o] = sum_e x[s,e] * (w[o,e//2] >> 4*(e%2) & 15) * sc[o,e//16]

becomes, for a few rows s and vectors of 8 lanes,

    t0[s,(g,j,l)] = x[s, 16*g + 2*l + j]
    y[s,o] = sum_{g,l<8} sc[o,g] * (t0[s,(g,0,l)] * (w[o,8*g+l] & 15) + t0[s,(g,1,l)] * (w[o,8*g+l] >> 4 & 15))

and for many rows a plain product of t0 with a table of the weights in the same order.
"""

from dataclasses import field, replace
from functools import partial, reduce
from weakref import WeakKeyDictionary

from tdsl.ir.analysis.effects import as_reduction
from tdsl.ir.analysis.facts import has_reduction, is_from_zero
from tdsl.ir.analysis.linear import ONE, ZERO, apply, times
from tdsl.ir.analysis.signature import TINY
from tdsl.ir.binding import Binding
from tdsl.ir.builder import Builder
from tdsl.ir.copying import with_definitions
from tdsl.ir.dtype import Kind
from tdsl.ir.index import Expr, Program, Scalar, Statement, Update, integer, walk
from tdsl.ir.limits import deep_stack
from tdsl.passes.assumptions import Assumptions
from tdsl.passes.packed_sums.blocks import LEAST_LANES, PackedBlocks, in_blocks
from tdsl.passes.packed_sums.forms import Rewriter
from tdsl.passes.packed_sums.terms import PackedSum, divisors_in, packed_sums
from tdsl.support.records import record

_LEAST_TERMS = 2**14  # of all results together; below this any form takes microseconds
_LONGEST_GROUP = 512  # whose length is compiled in. A longer loop repays its own start and end
_TERMS_FOR_EACH_LEFT_OVER = 32  # since those after the last whole block run as they were written
_MOST_ROWS_IN_REGISTERS = TINY


@record
class _Choice:
    found: PackedSum
    blocks: PackedBlocks
    in_registers: bool
    has_remainder: bool


@record
class _Analysis:
    """What has been worked out for one program. It must not refer to that program, which is its weak key."""

    statements: list[Statement]  # the program's, with each `+=` as a sum where it can be one
    sums: list[list[PackedSum]]
    blocks: dict[object, PackedBlocks | None] = field(default_factory=dict)
    rewritten: dict[tuple[_Choice, ...], Program] = field(default_factory=dict)


_analyses: WeakKeyDictionary[Program, _Analysis] = WeakKeyDictionary()


@deep_stack()
def split_packed_sums(binding: Binding, sizes: Assumptions, vector_bytes: int) -> Program:
    """The program with each such sum in the form that suits these sizes; the same object for the same forms."""
    program = binding.program
    analysis = _analyses.get(program) or _analyses.setdefault(program, _analysed(program))
    chosen: list[_Choice] = []
    for readings in analysis.sums:
        is_inside_another = any(readings[0].node in walk(each.found.node) for each in chosen)
        if not is_inside_another and (choice := _choose(_largest(readings, sizes), binding, sizes, vector_bytes)):
            chosen.append(choice)
    if not (key := tuple(chosen)):
        return program
    return analysis.rewritten.get(key) or analysis.rewritten.setdefault(key, _rebuilt(program, key))


def _analysed(program: Program) -> _Analysis:
    statements = [as_reduction(each) if isinstance(each, Update) else each for each in program.statements]
    return _Analysis(statements, list(packed_sums(program, statements)))


def _largest(readings: list[PackedSum], sizes: Assumptions) -> PackedSum:
    """Of several integer operands, that with the most elements is the one to read straight through."""

    def larger(a: PackedSum, b: PackedSum) -> PackedSum:
        first, second = (reduce(times, each.packed.tensor.shape) for each in (a, b))
        return b if sizes.holds(apply("lt", first, second)) else a

    return reduce(larger, readings)


def _choose(found: PackedSum, binding: Binding, sizes: Assumptions, vector_bytes: int) -> _Choice | None:
    terms = reduce(times, [r.stop for r in (*found.site.loops_of(found.node), *found.ranges)])
    reached = [apply("lt", ZERO, r.stop) for r in found.site.outer if is_from_zero(r)]
    if not all(map(sizes.holds, [apply("le", integer(_LEAST_TERMS), terms), *reached, *found.conditions])):
        return None
    known = _group_lengths(found, binding, sizes)
    if known is None:
        return None
    rows = reduce(times, [ONE, *(r.stop for r in found.site.loops_of(found.node) if r.index not in found.columns)])
    # Integers are multiplied a whole vector of bytes at a time, from tables, however few the rows.
    is_float = found.node.dtype.kind is Kind.FLOAT
    in_registers = is_float and sizes.holds(apply("le", rows, integer(_MOST_ROWS_IN_REGISTERS)))
    lanes = max(vector_bytes // (found.node.dtype if is_float else found.packed.tensor.dtype).size, LEAST_LANES)
    cut = _analyses[binding.program].blocks
    while True:  # a short sum, as over one group, takes fewer lanes sooner than leave many terms over
        key = found, lanes, in_registers, *known.values()
        blocks = cut[key] if key in cut else cut.setdefault(key, in_blocks(found, known, lanes, in_registers))
        if not blocks or lanes == LEAST_LANES or sizes.holds(_leaves_little(blocks)):
            break
        lanes //= 2
    if not (blocks and sizes.holds(apply("lt", ZERO, blocks.count))):
        return None
    has_remainder = sizes.holds(apply("ne", blocks.remainder, ZERO))
    return _Choice(found, blocks, in_registers, has_remainder)


def _leaves_little(blocks: PackedBlocks) -> Expr:
    return apply("le", times(blocks.remainder, integer(_TERMS_FOR_EACH_LEFT_OVER)), blocks.length)


def _group_lengths(found: PackedSum, binding: Binding, sizes: Assumptions) -> dict[Expr, Expr] | None:
    """The values of its divisors and inner lengths, if they may be compiled in."""
    lengths = list(dict.fromkeys([*(r.stop for r in found.ranges[1:]), *divisors_in(*found.factors)]))
    if any(isinstance(x, Scalar) and x.name not in binding.specialised_on for x in with_definitions(lengths)):
        return None
    groups = [reduce(times, [r.stop for r in found.ranges[1:]])] if found.ranges[1:] else []
    tests = [apply("lt", ZERO, each) for each in lengths]
    tests += [apply("le", each, integer(_LONGEST_GROUP)) for each in (*lengths, *groups)]
    tests += [apply("eq", apply("mod", each, integer(LEAST_LANES)), ZERO) for each in groups]
    if not all(map(sizes.holds, tests)):
        return None
    return {each: integer(sizes.exactly(each)) for each in lengths}


def _rebuilt(program: Program, chosen: tuple[_Choice, ...]) -> Program:
    builder = Builder.beside(program)
    choices: dict[Expr, _Choice] = {each.found.node: each for each in chosen}
    done: dict[Expr, Expr] = {}

    def visit(statement: Statement, expr: Expr) -> Expr:
        if expr not in choices:
            return expr.map(partial(visit, statement)) if has_reduction(expr) else expr
        if expr not in done:
            choice = choices[expr]
            rewriter = Rewriter(choice.found, choice.blocks, builder, statement)
            done[expr] = rewriter.total(in_registers=choice.in_registers, has_remainder=choice.has_remainder)
            for table in rewriter.tables:
                builder.add(table)
        return done[expr]

    for written, statement in zip(program.statements, _analyses[program].statements, strict=True):
        value = visit(statement, statement.value)
        builder.add(written if value is statement.value else replace(statement, value=value))
    return replace(builder.finish(program.results), inputs=program.inputs)
