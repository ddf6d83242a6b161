"""Tensors that change in place, such as tapes. They spare the code that builds loops from naming every version."""

from collections.abc import Iterable
from dataclasses import replace

from tdsl.ir.analysis.dataflow import nested_statements
from tdsl.ir.analysis.facts import tensors_read
from tdsl.ir.builder import Builder, axes_of, indices_of
from tdsl.ir.constants import constant
from tdsl.ir.copying import rename
from tdsl.ir.dtype import DType
from tdsl.ir.index import Body, Carry, Define, Expr, Loop, Range, Statement, Tensor, Update

_Latest = dict[Tensor, Tensor]


class Variables:
    """A variable is a tensor that some updates are known to change. A read of it gets its value at that place.

    Any tensor may also be defined again inside a loop, which hides the outer one there.
    """

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._changed: dict[Tensor, Tensor] = {}  # by the target of each such update
        self._sources: dict[Tensor, Tensor] = {}
        self._aliases: dict[Tensor, Tensor] = {}

    def zeros(self, label: str, dtype: DType, shape: tuple[Expr, ...]) -> Define:
        axes = axes_of(tensor := self._builder.tensor(label, dtype, shape))
        return Define(tensor, axes, indices_of(axes), constant(0, dtype))

    def taking_over(self, tensor: Tensor) -> Define:
        """A variable that starts as that tensor. Nothing is copied, unless the tensor is read again later."""
        blank = self.zeros(tensor.label, tensor.dtype, tensor.shape)
        self._sources[blank.target] = tensor
        return blank

    def scalar(self, label: str, value: Expr) -> Define:
        return Define(self._builder.tensor(label, value.dtype, ()), (), (), value)

    def version(self, variable: Tensor) -> Tensor:
        """The target for an update that changes the variable, which must be its base."""
        target = self._builder.tensor(variable.label, variable.dtype, variable.shape)
        self._changed[target] = variable
        return target

    def assign(
        self,
        variable: Tensor,
        value: Expr,
        ranges: tuple[Range, ...] = (),
        at: tuple[Expr, ...] = (),
        pad: bool = False,
    ) -> Update:
        return Update(self.version(variable), ranges, at, value, None, variable, frozenset(range(len(at))), pad)

    def changed_by(self, statement: Statement) -> Tensor | None:
        return self._changed.get(statement.target)

    def alias(self, tensors: Iterable[Tensor], variable: Tensor) -> None:
        """Where one of the tensors is not defined, a read of it means the variable."""
        self._aliases |= dict.fromkeys(tensors, variable)

    def versioned(self, body: Body) -> tuple[Body, _Latest]:
        """The body as the index IR has it, with no tensor written twice; and the last version of each tensor."""
        latest: _Latest = {}
        return self._body(body, latest, is_outermost=True), latest

    def _body(self, body: Body, latest: _Latest, is_outermost: bool = False) -> Body:
        items: list[Statement | Loop] = []
        for item in body:
            if isinstance(item, Loop):
                items.append(self._loop(item, latest))
            elif item.target in self._sources:
                latest[item.target] = self._find(self._sources[item.target], latest)
            else:
                items.append(self._statement(item, latest, is_outermost))
        return tuple(items)

    def _find(self, tensor: Tensor, latest: _Latest) -> Tensor:
        return latest.get(tensor) or latest.get(self._aliases.get(tensor, tensor), tensor)

    def _renamed(self, tensor: Tensor, latest: _Latest) -> Tensor:
        latest[tensor] = self._builder.tensor(tensor.label, tensor.dtype, tensor.shape)
        return latest[tensor]

    def _statement(self, old: Statement, latest: _Latest, keeps_name: bool) -> Statement:
        names = {tensor: self._find(tensor, latest) for tensor in tensors_read(old)}
        names[old.target] = old.target if keeps_name else self._renamed(old.target, latest)
        latest[self.changed_by(old) or old.target] = names[old.target]
        return rename(old, names)

    def _loop(self, loop: Loop, latest: _Latest) -> Loop:
        statements = [statement for statement, _ in nested_statements(loop.body)]
        own = {statement.target for statement in statements}
        changed = dict.fromkeys(each for each in map(self.changed_by, statements) if each and each not in own)
        carries = [carry for carry in loop.carries if carry.updated != carry.current]
        carries += [Carry(each, each, each, each) for each in changed]
        inner = dict(latest)
        for carry in loop.carries:
            inner[carry.current] = latest[carry.final] = self._find(carry.initial, latest)
        starts = [(self._find(carry.initial, latest), self._renamed(carry.current, inner)) for carry in carries]
        test, body = self._body(loop.test, inner), self._body(loop.body, inner)
        ends = [(inner[carry.updated], self._renamed(carry.final, latest)) for carry in carries]
        versions = tuple(Carry(*start, *end) for start, end in zip(starts, ends, strict=True))
        return replace(loop, carries=versions, test=test, body=body, running=loop.running and inner[loop.running])
