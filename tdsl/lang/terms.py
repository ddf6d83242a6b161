"""A program with its names resolved and its definitions inlined, before types and ranks are known.

Terms compare by identity, so later stages keep what they learn about one in a table of their own.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from tdsl.errors import Span
from tdsl.ir import index as ir
from tdsl.ir.dtype import DType
from tdsl.ir.reducers import REDUCERS
from tdsl.support.lazily import cached_property
from tdsl.support.records import record


@dataclass(eq=False)
class Symbol:
    """An input, or what one statement defines. A scalar is an array without axes."""

    label: str
    is_input: bool = False
    any_rank: bool = False  # only the call can tell its rank
    fixed_by: Access | None = None  # a use without `...`, which every other must agree with
    longest: Access | None = None  # the use with the most subscripts
    constant: ir.Number | None = None
    counter: Var | None = None  # it is a loop's index, which the body sees as a scalar

    @property
    def is_scalar(self) -> bool:
        return self.fixed_by is not None and not self.fixed_by.subscripts

    def successor(self, label: str) -> Symbol:
        """A tensor of the same shape, which holds this one's elements after a change."""
        return Symbol(label, any_rank=self.any_rank, fixed_by=self.fixed_by, longest=self.longest)


@dataclass(eq=False)
class Term:
    span: Span = field(repr=False, kw_only=True)

    @property
    def children(self) -> tuple[Term, ...]:
        return ()

    @cached_property
    def depth(self) -> int:
        return 1 + max([child.depth for child in self.children], default=0)

    @cached_property
    def size(self) -> int:
        """How many nodes it would have if none were shared."""
        return 1 + sum([child.size for child in self.children])

    @cached_property
    def expansion_depth(self) -> int:
        """How deeply reductions nest that, like logsumexp, are compiled as several passes over their body."""
        is_one = isinstance(self, Fold) and REDUCERS[self.op].expansion is not None
        return is_one + max([child.expansion_depth for child in self.children], default=0)

    @cached_property
    def indices(self) -> frozenset[Var]:
        """The indices whose values it uses."""
        return frozenset().union(*[child.indices for child in self.children])

    @cached_property
    def measured(self) -> frozenset[Var]:
        """The indices whose `len` it uses."""
        return frozenset().union(*[child.measured for child in self.children])


@dataclass(eq=False)
class Const(Term):
    value: ir.Number


@dataclass(eq=False)
class Var(Term):
    """An index: one object stands for all its uses."""

    name: str
    reduction: str | None = None
    lower: Term | None = None  # its first value
    upper: Term | None = None  # one past its last value
    lengths: list[Term] = field(default_factory=list)  # each `< n` on the left of a new tensor or in a merged axis

    @property
    def limits(self) -> list[Term]:
        return [limit for limit in (self.lower, self.upper) if limit]

    @cached_property
    def index(self) -> ir.Index:
        return ir.new_index(self.name)

    @cached_property
    def indices(self) -> frozenset[Var]:
        return frozenset({self})


@dataclass(eq=False)
class Dots(Var):
    """An ellipsis: as many indices as the call's ranks ask for."""


@dataclass(eq=False)
class Len(Term):
    var: Var

    @cached_property
    def measured(self) -> frozenset[Var]:
        return frozenset({self.var})


@dataclass(eq=False)
class AxisLength(Term):
    array: Symbol
    label: str
    axis: int


@dataclass(eq=False)
class Compound(Term):
    operands: tuple[Term, ...]

    @property
    def children(self) -> tuple[Term, ...]:
        return self.operands


@dataclass(eq=False)
class Operation(Compound):
    name: str  # of a primitive


@dataclass(eq=False)
class Convert(Compound):
    to: DType


@dataclass(eq=False)
class Draw(Compound):
    """A random number. One of its operands may be an ellipsis."""

    distribution: str


@dataclass(eq=False)
class Choose(Compound):
    """A condition and two arms."""


@dataclass(eq=False)
class Logic(Compound):
    name: str  # "and" or "or"


@dataclass(eq=False)
class Inlined(Compound):
    """The arguments of a fn, then its body, in which they stand for its parameters."""

    @cached_property
    def size(self) -> int:
        return max(self.operands[-1].size, sum([argument.size for argument in self.operands[:-1]]))


@dataclass(eq=False)
class Fold(Term):
    op: str
    vars: tuple[Var, ...]
    body: Term
    filter: Term | None = None
    rank: Term | None = None
    in_branch: bool = False

    @property
    def children(self) -> tuple[Term, ...]:
        limits = [limit for var in self.vars for limit in (*var.limits, *var.lengths)]
        return (*limits, *[part for part in (self.filter, self.rank) if part], self.body)

    @cached_property
    def indices(self) -> frozenset[Var]:
        return frozenset[Var]().union(*[child.indices for child in self.children]) - set(self.vars)


@dataclass(eq=False)
class Access(Term):
    """A read, or a statement's target."""

    array: Symbol
    label: str  # as written here: inside a def, the parameter's name
    subscripts: tuple[Term, ...] = ()
    places: tuple[Span, ...] = ()  # of each subscript
    guarded: bool = False  # it stands in pad, a boundary function or a branch
    padded: bool = False
    fill: Term | None = None
    filtered: bool = False  # it is checked as in a branch, but gives ranges as outside one
    in_branch: bool = False  # it stands in pad, a branch or a filter's body, and so need not be made

    @property
    def children(self) -> tuple[Term, ...]:
        return (*self.subscripts, self.fill) if self.fill else self.subscripts

    @cached_property
    def dots(self) -> Dots | None:
        return next((subscript for subscript in self.subscripts if isinstance(subscript, Dots)), None)

    @property
    def written(self) -> int:
        """How many axes it names, apart from its ellipsis."""
        return len(self.subscripts) - bool(self.dots)


@dataclass(eq=False)
class FromEnd(Term):
    """A subscript that is a negative literal."""

    distance: int


@dataclass(eq=False)
class Merged(Term):
    parts: tuple[Var, ...]

    @property
    def children(self) -> tuple[Term, ...]:
        return self.parts


@dataclass(eq=False)
class Edge(Compound):
    """A subscript that is a boundary function of one operand."""

    mode: str


@dataclass(eq=False)
class ResolvedStatement:
    """`target.array` is `result`, except where it changes a tensor that exists, and is that tensor."""

    result: Symbol
    target: Access
    vars: tuple[Var, ...]
    value: Term
    span: Span
    symbol: str = "="
    declared: dict[Term, Term] = field(default_factory=dict)  # the `< n` of each computed subscript
    mask: Access | None = None  # in a loop whose points stop one by one: whether this statement's point still runs

    @cached_property
    def terms(self) -> list[Term]:
        bounds = [bound for var in self.vars for bound in (*var.limits, *var.lengths)]
        return list(ir.walk(self.target, *bounds, *self.declared.values(), self.value, *filter(None, [self.mask])))

    @cached_property
    def accesses(self) -> list[Access]:
        return [term for term in self.terms if isinstance(term, Access)]

    @cached_property
    def all_vars(self) -> list[Var]:
        """Its own indices and its reductions', outermost first."""
        return [*self.vars, *[var for term in self.terms if isinstance(term, Fold) for var in term.vars]]

    @cached_property
    def self_reads(self) -> list[Access]:
        return [access for access in self.accesses[1:] if access.array is self.result]


@record
class Assertion:
    condition: Term
    message: str | None
    span: Span


@record
class Carried:
    """A tensor that a loop changes: before the loop, at the start of a step, at its end, and after the loop."""

    initial: Symbol
    current: Symbol
    updated: Symbol
    final: Symbol


@dataclass(eq=False)
class ResolvedLoop:
    counter: Var
    scalar: Symbol  # the counter, as the body reads it
    carried: tuple[Carried, ...]
    before_test: Block  # the defs that its condition calls
    test: ResolvedStatement | None  # defines the condition, for each of its points
    body: Block
    span: Span


Block = tuple[ResolvedStatement | ResolvedLoop | Assertion, ...]


@record
class Script:
    inputs: dict[str, Symbol]
    body: Block
    results: dict[str, Symbol]
