"""Rewrites the statements of a sweep for one block."""

from collections.abc import Collection
from dataclasses import replace

from tdsl.ir.analysis.facts import is_plain, map_statement
from tdsl.ir.analysis.linear import ONE, ZERO, apply, minus, plus
from tdsl.ir.builder import Builder
from tdsl.ir.constants import constant
from tdsl.ir.copying import copy_of, transplant
from tdsl.ir.dtype import DOUBLE
from tdsl.ir.index import (
    TRUE,
    Define,
    Expr,
    Index,
    Range,
    Read,
    Reduce,
    Sharing,
    Size,
    Statement,
    Tensor,
    Update,
    Where,
    cast,
    new_index,
    read,
    rewrite,
)
from tdsl.ir.reducers import REDUCERS, partial_state
from tdsl.ir.regions import idle_operand, may_have_terms
from tdsl.ir.stages import Blocks, block_view
from tdsl.passes.repeats import depends_on_order
from tdsl.passes.streaming.running import Scale, farthest
from tdsl.passes.streaming.sweeps import Role, Sweep, SweepMember
from tdsl.support.records import entity, record

# Blocks whose float32 sums may be added up in float32. With the error of each sum, they keep the manual's bound.
FEW_BLOCKS = 16


@record
class Cutting:
    length: Expr  # of a block: 1, or a `Size` that is no more than the axis
    has_few_blocks: bool = False  # whether there are at most `FEW_BLOCKS`


@entity
class Loop:
    blocks: Blocks
    before: list[Statement]
    body: list[Statement]
    after: list[Statement]


def in_blocks(
    sweep: Sweep,
    cutting: Cutting,
    depth: int,
    builder: Builder,
    own: Collection[Tensor],
    recomputed: Collection[Tensor],
) -> Loop:
    """`own` are the mapped tensors that nothing else uses. `recomputed` are the large ones that have several copies."""
    length = replace(cutting.length, repeat=depth) if isinstance(cutting.length, Size) else cutting.length
    blocks = Blocks(sweep.members[-1].span.index.name, sweep.whole, length, depth)
    writer = _Writer(Loop(blocks, [], [], []), builder, cutting.has_few_blocks)
    for tensor, axis in (*sweep.streamed, *(pair for pair in sweep.mapped.items() if pair[0] in own)):
        shape = (*tensor.shape[:axis], length, *tensor.shape[axis + 1 :])
        writer.local[tensor, axis] = replace(tensor, name=builder.fresh(tensor.name), shape=shape)
    running = {member.scale.peak.tensor for member in sweep.members if member.scale}
    for member in sweep.members:
        if member.role is Role.FOLDED and isinstance(member.statement, Define):
            writer.fold(member)
            if member.statement.target in running:
                writer.follow(member.statement)
        elif member.role is Role.FOLDED:
            writer.scatter(member)
        else:
            statement = writer.in_block(member)
            writer.loop.body.append(_in_order(statement) if member.statement.target in recomputed else statement)
    writer.loop.body.extend(writer.closing)
    return writer.loop


@record
class _Running:
    """Stands in for a maximum or a minimum that is not finished."""

    op: str
    earlier: Tensor  # its value in the block before
    now: Tensor


class _Writer:
    """In a block an index starts at 0. Its tensors are cut to match, and any other use of it adds the block's start."""

    def __init__(self, loop: Loop, builder: Builder, has_few_blocks: bool) -> None:
        self.loop, self._blocks = loop, loop.blocks
        self._builder, self._has_few_blocks = builder, has_few_blocks
        self.local: dict[tuple[Tensor, int], Tensor] = {}  # the tensors that exist for one block at a time
        self.closing: list[Statement] = []  # that end the body
        self._running: dict[Tensor, _Running] = {}

    def in_block(self, member: SweepMember) -> Statement:
        """For any member but a reduction that is folded."""
        old, index = member.statement, member.span.index
        new = map_statement(old, lambda expr: self._moved(expr, member))
        if (axis := member.axis) is not None:
            is_own = old.subscripts[axis] == index  # or else it is a scatter, which drops what misses the block
            at = index if is_own else minus(new.subscripts[axis], self._blocks.start)
            subscripts = (*new.subscripts[:axis], at, *new.subscripts[axis + 1 :])
            new = replace(new, target=self._cut(old.target, axis), subscripts=subscripts)
            if isinstance(new, Update):
                unproven = new.unproven - {axis} if is_own else new.unproven | {axis}
                new = replace(new, base=new.target, unproven=unproven, padded=new.padded or not is_own)
        ranges = tuple(replace(r, stop=self._blocks.length) if r.index == index else r for r in old.ranges)
        return _with_own_indices(replace(new, ranges=ranges))

    def fold(self, member: SweepMember) -> None:
        """y[j] = sum_i s[i,j]   becomes   y[j] = 0  before the loop, and in it  t0[j] = sum_i s[i,j]; y[j] += t0[j]"""
        statement, reduction = member.statement, member.statement.value
        assert isinstance(reduction, Reduce)
        ranges = tuple(self._moved_range(r, member) for r in reduction.ranges)
        share = replace(reduction, ranges=ranges, body=self._moved(reduction.body, member))
        state = [self._stored(self.loop.body, statement, each) for each in partial_state(share)]
        row, dtype = REDUCERS[reduction.op], reduction.body.dtype
        if row.position_of:
            # Positions rise from block to block, so that of a better value is also the greater.
            best, position = (self._stored(self.loop.before, statement, each) for each in row.start(dtype, ZERO))
            _, found = row.step((best, ZERO), state[0], plus(state[1], self._blocks.start))
            self._combine(statement, position, "max", found)
            self._combine(statement, best, row.position_of, state[0])
            self.loop.after.append(_with_own_indices(replace(statement, value=position)))
            return
        if reduction.op == "sum" and (member.scale or not self._has_few_blocks):
            dtype = DOUBLE.get(dtype, dtype)
        is_plain_target = all(isinstance(s, Index) or s == ZERO for s in statement.subscripts)
        if statement.target.dtype is dtype and is_plain_target and not member.scale:
            total = Read(dtype, statement.target, statement.subscripts)
            self.loop.before.append(_with_own_indices(replace(statement, value=row.identity(dtype))))
        else:
            total = self._stored(self.loop.before, statement, row.identity(dtype))
            result = cast(total, reduction.dtype)
            if member.scale:
                result = self._rescaled(statement, total, member.scale, result)
            self.loop.after.append(_with_own_indices(replace(statement, value=result)))
        added = cast(state[0], dtype)
        if (has_terms := may_have_terms(share, statement.ranges)) != TRUE:  # a band leaves most of the total as it is
            added = Where(dtype, has_terms, added, idle_operand(reduction.op, dtype))
        self._combine(statement, total, reduction.op, added)

    def scatter(self, member: SweepMember) -> None:
        """One that is sorted or counted is accurate in single precision only within a block."""
        update = self.in_block(member)
        assert isinstance(update, Update)
        target, is_narrow = update.target, update.sharing in (Sharing.SORTED_BY_ROW, Sharing.COUNTED_COPIES)
        if is_narrow and update.op == "sum" and target.dtype in DOUBLE and not self._has_few_blocks:
            wide = Tensor(self._builder.fresh(), DOUBLE[target.dtype], target.shape, target.label)
            self.loop.before.append(replace(copy_of(target, wide, update.subscripts), span=update.span))
            self.loop.after.append(replace(copy_of(wide, target, update.subscripts), span=update.span))
            sharing = Sharing.COPIES if update.sharing is Sharing.COUNTED_COPIES else update.sharing
            update = replace(update, target=wide, base=wide, value=cast(update.value, wide.dtype), sharing=sharing)
        self.loop.body.append(update)

    def follow(self, peak: Statement) -> None:
        """From here on, the block's statements read the value that this maximum has reached."""
        assert isinstance(peak.value, Reduce)
        op, old = peak.value.op, peak.target
        earlier, now = (Tensor(self._builder.fresh(), old.dtype, old.shape, f"{old.label} so far") for _ in range(2))
        start = farthest(op, old.dtype)
        reached = apply(op, read(old, peak.subscripts), start)
        self.loop.before.append(_with_own_indices(replace(peak, target=earlier, value=start)))
        self.loop.body.append(_with_own_indices(replace(peak, target=now, value=reached)))
        moved_on = Update(
            earlier, peak.ranges, peak.subscripts, read(now, peak.subscripts), op, earlier, span=peak.span
        )
        self.closing.append(_with_own_indices(moved_on))
        self._running[old] = _Running(op, earlier, now)

    def _rescaled(self, statement: Statement, total: Read, scale: Scale, result: Expr) -> Expr:
        """Brings the total to this block's peak. Gives the final result, which is NaN where exp(x - peak) would be."""
        running, dtype = self._running[scale.peak.tensor], total.dtype
        earlier, now = (cast(replace(scale.peak, tensor=each), dtype) for each in (running.earlier, running.now))
        gap = apply("sub", earlier, now) if running.op == "max" else apply("sub", now, earlier)
        factor = Where(dtype, apply("eq", earlier, now), constant(1, dtype), apply("exp", gap))
        self._combine(statement, total, "prod", factor)
        return result if scale.is_clamped else apply("add", result, apply("sub", scale.peak, scale.peak))

    def _stored(self, statements: list[Statement], origin: Statement, value: Expr) -> Read:
        definition, element = self._builder.hoisted(origin.ranges, value, origin)
        statements.append(definition)
        return element

    def _combine(self, origin: Statement, total: Read, op: str, value: Expr) -> None:
        update = Update(total.tensor, origin.ranges, total.subscripts, value, op, total.tensor, span=origin.span)
        self.loop.body.append(_with_own_indices(update))

    def _cut(self, tensor: Tensor, axis: int) -> Tensor:
        return self.local.get((tensor, axis)) or block_view(tensor, axis, self._blocks)

    def _moved_range(self, span: Range, member: SweepMember) -> Range:
        if span.index != member.span.index:
            return Range(span.index, self._moved(span.start, member), self._moved(span.stop, member))
        start, length = self._blocks.start, self._blocks.length
        if is_plain(span):
            return replace(span, stop=length)
        first = ZERO if span.start == ZERO else apply("max", minus(span.start, start), ZERO)
        stop = length if span.stop == self._blocks.whole else apply("min", minus(span.stop, start), length)
        return Range(span.index, first, stop)

    def _moved(self, root: Expr, member: SweepMember) -> Expr:
        index, whole = member.span.index, self._blocks.whole
        done: dict[Expr, Expr] = {index: plus(index, self._blocks.start)}

        def visit(expr: Expr) -> Expr:
            if expr not in done:
                done[expr] = expr.map(visit)
                if isinstance(expr, Read) and (axis := axis_to_cut(expr)) is not None:
                    done[expr] = cut(expr.map(visit), axis)
                elif isinstance(expr, Read) and expr.tensor in self._running:
                    done[expr] = replace(expr, tensor=self._running[expr.tensor].now)
            return done[expr]

        def axis_to_cut(element: Read) -> int | None:
            pairs = enumerate(zip(element.subscripts, element.tensor.shape, strict=True))
            return member.axes.get(element, next((axis for axis, pair in pairs if pair == (index, whole)), None))

        def cut(element: Read, axis: int) -> Read:
            subscripts = (*element.subscripts[:axis], index, *element.subscripts[axis + 1 :])
            tensor = self._cut(element.tensor, axis)
            return replace(element, tensor=tensor, subscripts=subscripts, unproven=element.unproven - {axis})

        return visit(root)


def _with_own_indices(statement: Statement) -> Statement:
    """A copy that shares no index with the statement. A loop over one value is dropped, as `simplify` would."""
    own: dict[Index, Expr] = {r.index: ZERO if r.stop == ONE else new_index(r.index.name) for r in statement.ranges}
    ranges = tuple(replace(r, index=new) for r in statement.ranges if isinstance(new := own[r.index], Index))
    return replace(map_statement(statement, lambda expr: transplant(expr, own)), ranges=ranges)


def _in_order(statement: Statement) -> Statement:
    """So that each copy has the same bits under any schedule. Else no element might equal the minimum of another."""

    def rule(expr: Expr) -> Expr:
        return replace(expr, in_order=True) if depends_on_order(expr) else expr

    return map_statement(statement, lambda expr: rewrite(expr, rule))
