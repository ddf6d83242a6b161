"""A program under construction: its style, its tensors with their data, and the indices in scope."""

import math
import re
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from tdsl.ir.dtype import DType
from tests.differential.terms import DTYPES, KINDS, SIGNED, Term, number, require

_LENGTHS = {2: 5, 1: 4, 0: 1, 3: 7, 4: 4, 5: 6, 7: 6, 8: 6, 9: 6, 16: 4, 17: 6, 33: 6, 64: 1, 100: 2, 131: 2}
_LARGE_LENGTHS = {2: 1, 3: 2, 9: 1, 17: 1, 33: 3, 64: 2, 100: 4, 131: 4, 257: 4, 700: 3, 2051: 2, 16411: 3, 40000: 2}
FINE_GRAIN = 53

# What a subscript tells of its index's length: see the range rules.
ALONE, TIGHT, LOOSE = "alone", "tight", "loose"

# The parts of the language that a program has only if they are asked for.
FEATURES = ("assignment", "loops", "stopping", "steps", "filters", "ranks", "random", "subscripts", "composing")
_NEEDS = {"loops": ["assignment"], "stopping": ["assignment", "loops"]}
_WIDEST = {"bool": "bool", "int": "int64", "float": "float64", "complex": "complex128"}


@dataclass(frozen=True)
class Index:
    """It stays below `length`. The index called `...` has a `shape`."""

    name: str
    length: int
    shape: tuple = ()
    varies: bool = False  # its bounds use another index, or data

    def __str__(self):
        return self.name

    @property
    def axis(self):
        return self.shape if self.name == "..." else self.length

    def is_inferred(self, uses):
        return (self.name, ALONE) in uses or ((self.name, TIGHT) in uses and (self.name, LOOSE) not in uses)


@dataclass(frozen=True)
class Counter:
    """A loop's index, or an expression of it, that lies in `range(length)`."""

    name: str
    length: int

    def __str__(self):
        return self.name


@dataclass(frozen=True)
class Scope:
    indices: tuple = ()
    guarded: bool = False
    known: frozenset = frozenset()  # the uses in terms that are sure to stand beside this one
    reserved: tuple = ()  # indices that are bound here, but are not to be used

    @property
    def points(self):
        return math.prod(max(index.length, 1) for index in self.indices)

    @property
    def named(self):
        return [index for index in self.indices if index.name != "..."]

    @property
    def branch(self):
        return replace(self, guarded=True)

    def inside(self, *indices):
        return replace(self, indices=self.indices + indices)

    def reserving(self, index):
        indices = tuple(each for each in self.indices if each != index)
        return replace(self, indices=indices, reserved=(*self.reserved, index))

    def beside(self, term):
        return replace(self, known=self.known | term.uses)


@dataclass(frozen=True)
class Tensor:
    element: Term  # its text is the tensor's name
    axes: tuple  # lengths, after the shape of `...` if it has one
    pinned: tuple = ()  # (axis, index): where it must be subscripted by the indices of a loop's points
    allowance: object = None  # if it is a loop's state, what may be put in it

    @property
    def has_ellipsis(self):
        return any(isinstance(axis, tuple) for axis in self.axes)

    @property
    def size(self):
        return math.prod(math.prod(axis) if isinstance(axis, tuple) else axis for axis in self.axes)

    def is_like(self, other):
        return (self.axes, dict(self.pinned), self.element.kind) == (other.axes, dict(other.pinned), other.element.kind)


class Draft:
    def __init__(self, seed, choose, differentiable, features=(), stepwise=False):
        self.choose, self.differentiable, self.stepwise, self._seed = choose, differentiable, stepwise, seed
        self.inputs, self.tensors, self.defined, self.definitions = {}, [], [], []
        self.is_small = differentiable or stepwise
        self.large = not self.is_small and choose.chance(0.2)
        self.most_points = 600_000 if self.large else 400 if self.is_small else 12_000
        self.specials = () if differentiable else choose.weighted({(): 8, (np.nan,): 1, (np.nan, np.inf, -np.inf): 1})
        # Fusion, packing and register tiles need plain subscripts and layouts throughout a program.
        self.oddity = choose.weighted({0.1: 2, 1: 3})
        self.faulty = not self.is_small and choose.chance(0.15 * self.oddity)
        self._usual = {kind: choose.pick(dtypes[:2] * 2 + dtypes) for kind, dtypes in DTYPES.items()}
        self._lengths = []
        self._ellipsis = None
        chosen = [each for each in features if choose.chance(0.35)] + ([choose.pick(features)] if features else [])
        self._features = {*chosen, *(needed for each in chosen for needed in _NEEDS.get(each, ()))}
        self._marks, self._respellings = [], {}
        self.calls = {}  # by the text of a call in an expression, the line that its def holds
        self.called = []  # the result of one that the statement at hand may read
        # Of the loops around the statement at hand:
        self.depth, self.runs = 0, 1
        self.counters, self.scalars = (), ()  # what their indices give, and the names of the scalars in those
        self.points = ()  # the indices along which their points do not meet
        self.stopping = ()  # those of them that a condition binds
        self.guarded = []  # elements that only those conditions keep in bounds
        self.unchanging = frozenset()  # the tensors from outside that the innermost does not carry

    def uses(self, feature):
        # Stepwise, a definition is an input of the next statement, and its NaN would become an ordinary integer.
        return feature in self._features and not (self.stepwise and feature == "subscripts")

    def mark(self, feature, text):
        self._marks.append((feature, text))

    def features_in(self, text):
        return {feature for feature, marked in self._marks if marked in text}

    def respell(self, text, simpler):
        """Records how `stepwise` is to write an expression."""
        self._respellings[text] = simpler

    def respelled(self, text):
        found = sorted((each for each in self._respellings if each in text), key=len, reverse=True)
        return re.sub("|".join(map(re.escape, found)), lambda each: self._respellings[each[0]], text) if found else text

    @property
    def next_name(self):
        return f"t{len(self.defined)}"

    def tensor(self, name):
        return next(tensor for tensor in self.defined if tensor.element.text == name)

    def put(self, tensor):
        """It becomes the last tensor, in place of any other of its name."""
        self.defined = [*(each for each in self.defined if each.element.text != tensor.element.text), tensor]

    @contextmanager
    def without(self, tensor):
        """Inside, the tensor is not offered for reading."""
        with self._changed(defined=[each for each in self.defined if each is not tensor]):
            yield

    def looping(self, name, counter, steps, points, stops, carried):
        steps = max(steps, 1)
        return self._changed(
            depth=self.depth + 1,
            runs=self.runs * steps,
            most_points=max(self.most_points // steps, 64),
            counters=(*self.counters, counter),
            scalars=(*self.scalars, name),
            points=self.points + points,
            stopping=self.points + points if stops else self.stopping,
            guarded=self.guarded,
            unchanging=frozenset(tensor.element.text for tensor in self.defined).difference(carried),
        )

    @contextmanager
    def _changed(self, **values):
        before = {name: getattr(self, name) for name in values}
        vars(self).update(values)
        try:
            yield
        finally:
            vars(self).update(before)

    def dtype(self, kind):
        if self.stepwise:
            return _WIDEST[kind]
        if self.differentiable and kind == "float":
            return "float64"
        return self.choose.pick(DTYPES[kind]) if self.choose.chance(0.2) else self._usual[kind]

    def length(self, most):
        """Lengths recur, so that tensors can be read again under other indices."""
        earlier = [length for length in self._lengths if length <= most]
        if earlier and self.choose.chance(0.3 if self.large else 0.5):
            return self.choose.pick(earlier)
        weights = _LARGE_LENGTHS if self.large else _LENGTHS
        allowed = {n: weight for n, weight in weights.items() if n <= most and (n or not self.differentiable)}
        self._lengths.append(self.choose.weighted(allowed or {1: 1}))
        return self._lengths[-1]

    def index(self, scope, length=None, most=math.inf):
        taken = {index.name for index in (*scope.indices, *scope.reserved, *self.points)}
        name = next((name for name in "ijklmnpqrsuvw" if name not in taken), None)
        require(name)
        return Index(name, self.length(min(most, self.most_points // scope.points)) if length is None else length)

    def ellipsis(self):
        if self._ellipsis is None:
            shape = tuple(self.length(9) for _ in range(self.choose.pick([1, 2, 0, 2])))
            self._ellipsis = Index("...", math.prod(shape), shape)
        return self._ellipsis

    def bound(self, index, uses):
        """`index` as it is written where it is bound: bare if the range rules give its length."""
        if index.name == "...":
            require(index.is_inferred(uses))
            return "..."
        if index in self.stopping or (index.is_inferred(uses) and not self.choose.chance(0.05)):
            return index.name
        return f"{index} < {self.extent(index.length)}"

    def extent(self, length):
        """A length, spelled as a literal, a scalar input or an input's axis."""
        arrays = {name: value.shape for name, value in self.inputs.items() if isinstance(value, np.ndarray)}
        axes = [f"shape({name}, {shape.index(length)})" for name, shape in arrays.items() if length in shape]
        form = self.choose.weighted({"literal": 2, "scalar": 2, "shape": bool(axes)})
        return self.choose.pick(axes) if form == "shape" else str(length if form == "literal" else self.scalar(length))

    def scalar(self, value):
        return number(value).spelled(self._input("c", value))

    def array(self, dtype, shape):
        """A new input, as the term for one of its elements."""
        random, kind = self._random(), KINDS[dtype]
        if kind == "bool":
            values, term = random.random(shape) < self.choose.pick([0.5, 0.03, 0.97]), Term("", dtype, 0, 1)
        elif kind == "int":
            limits = np.iinfo(dtype)
            lo, hi = (limits.min, limits.max) if self.choose.chance(0.3) else (-9 * (dtype in SIGNED), 9)
            values = random.integers(lo, hi, shape, dtype, endpoint=True)
            values = self._sprinkled(values, np.array([lo, hi, 0, lo and -1], dtype))
            term = Term("", dtype, float(lo), float(hi))
        elif self.differentiable:
            values, term = random.uniform(-2, 2, shape), Term("", dtype, -2, 2, FINE_GRAIN)
        elif kind == "float":
            grain, specials = self.choose.pick([1, 2, 3]), self.specials if self.choose.chance(0.7) else ()
            values = self._sprinkled(
                random.integers(-2 << grain, 2 << grain, shape, endpoint=True) / 2**grain, specials
            )
            term = Term("", dtype, -2, 2, grain, nan=bool(specials), inf=np.inf in specials)
        else:
            values = (random.integers(-2, 3, shape) + 1j * random.integers(-2, 3, shape)) / 2
            term = Term("", dtype, -1.5, 1.5, 1)
        return term.spelled(self._input("x", np.asarray(values).astype(DType[dtype].numpy)))

    def positions(self, shape, lo, hi, *, ordered=False):
        """The name of a new integer input with values in `lo..hi`. In a faulty program, one may be outside."""
        values = np.asarray(self._random().integers(lo, hi, shape, endpoint=True))
        if ordered:
            values.sort()
        if self.faulty and values.size and self.choose.chance(0.7):
            values.flat[self._random().integers(values.size)] = self.choose.pick([hi + 1, lo - 1, hi + 1000, 2**40])
        least, most = values.min(initial=0), values.max(initial=0)
        fitting = [dtype for dtype in DTYPES["int"] if np.iinfo(dtype).min <= least and most <= np.iinfo(dtype).max]
        return self._input("ix", values.astype(self.choose.pick(fitting[:2] + fitting)))

    def _sprinkled(self, values, extras):
        values, random = np.asarray(values), self._random()
        if len(extras) and values.size:
            count = 1 + values.size // self.choose.pick([200, 8])
            values.flat[random.integers(values.size, size=count)] = random.choice(extras, count)
        return values

    def _random(self):
        return np.random.default_rng([self._seed, len(self.inputs)])

    def _input(self, prefix, value):
        name = f"{prefix}{len(self.inputs)}"
        self.inputs[name] = value
        return name
