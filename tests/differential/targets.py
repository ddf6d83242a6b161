"""The left side of an assignment, or of an update of a tensor that is there already."""

from dataclasses import replace

from tests.differential import reads
from tests.differential.scopes import ALONE, LOOSE, TIGHT, Scope
from tests.differential.terms import require


class Target:
    """Chooses a subscript for each axis of `tensor`."""

    def __init__(self, draft, tensor, reads_itself, whole=False):
        self.draft, self.choose, self.tensor, self.reads_itself = draft, draft.choose, tensor, reads_itself
        self.scope = Scope(draft.points)
        self.padded = not whole and self.choose.chance(0.15 * draft.oddity)
        self.uses = set()
        self.left = []  # the indices so far
        self.unbounded = []  # those whose ranges the right side may have to give
        self.conditions = []  # what the bounds say
        self.collides = False
        self.written, self.subscripts = [], []  # with and without bounds
        self.neighbours = []  # for each axis, subscripts at which the right side can read the target
        self.furthest = {}  # by axis, one that it must read, to give an index its range
        pinned = dict(tensor.pinned)
        for axis, length in enumerate(tensor.axes):
            if axis in pinned or isinstance(length, tuple):
                self._fixed(pinned.get(axis) or draft.ellipsis())
            else:
                (self._whole if whole else self.choose.weighted(self._forms(length)))(length)
        self.padded = self.padded and bool(set(self.subscripts) - {"..."})

    def __str__(self):
        text = f"{self.tensor.element}[{', '.join(self.written)}]" if self.written else self.tensor.element.text
        return f"pad({text})" if self.padded else text

    @property
    def right_scope(self):
        """`stepwise` puts the right side in a branch, as `pad` does."""
        return self.scope.branch if self.padded or self.draft.stepwise else self.scope

    def old_value(self, is_first=False, of=None):
        """A read near the element that is written: of the target, or `of` a tensor that is like it."""
        picked = [self.choose.pick(each) for each in self.neighbours]
        subscripts = [self.furthest.get(axis, each) if is_first else each for axis, each in enumerate(picked)]
        element = (of or self.tensor).element
        if of and of is not self.tensor:  # a whole subscript would give the index the length of that axis
            subscripts = [f"{each} + 0" if each in map(str, self.unbounded) else each for each in subscripts]
        return element.spelled(f"{element}[{', '.join(subscripts)}]" if subscripts else element.text)

    def _forms(self, n):
        in_loop, inside = bool(self.draft.counters), not self.padded
        alike = any(index.length == n for index in self._named if index not in self.draft.points)
        odd = {
            self._triangular: 3 * bool(self._named or in_loop),
            self._ragged: 0.6,
            self._counted: 5 * (in_loop and n > 0),
            self._moving: 1 * (in_loop and inside and self.reads_itself),
            self._scattered: 3 * bool(n) * (4 if self.padded else 1),
            self._diagonal: 0.7 * alike,
            self._merged: 0.5 * (inside and any(n % part == 0 for part in (2, 3)) and n > 0),
        }
        # Those of a time-stepping scheme, whose steps can overlap only if a program has no others.
        plain = {self._whole: 10, self._bounded: 2, self._constant: 2 * bool(n), self._stencil: 4 * (inside and n >= 2)}
        return plain | {form: weight * max(self.draft.oddity, 0.25) for form, weight in odd.items()}

    @property
    def _named(self):
        return [index for index in self.left if index in self.scope.named]

    def _add(self, subscript, neighbours=(), written=None):
        self.written.append(written or subscript)
        self.subscripts.append(subscript)
        self.neighbours.append([subscript, subscript, *neighbours])

    def _index(self, length, varies=False):
        index = replace(self.draft.index(self.scope, length), varies=varies)
        self.scope = self.scope.inside(index)
        self.left.append(index)
        return index

    def _fixed(self, index):
        self.scope = self.scope if index in self.scope.indices else self.scope.inside(index)
        self.left.append(index)
        self.uses.add((index.name, ALONE))
        self._add(index.name)

    def _whole(self, n):
        index = self._index(n)
        self.uses.add((index.name, ALONE))
        far = [f"wrap({index} + 1)", f"{n - 1} - {index}"] if self.draft.oddity == 1 else [f"edge({index} + 1)"]
        self._add(index.name, [f"edge({index} - 1)", *far] if n else [])

    def _with_bounds(self, index, bounds, starts_above_zero=False):
        self.conditions.append(bounds)
        self._add(index.name, [f"{index} - 1"] * 2 * starts_above_zero, bounds)

    def _bounded(self, n):
        """The bounds may cross."""
        index = self._index(n, varies=True)
        lo, hi = self.choose.pick([1, 0, 2, n // 2]), self.choose.pick([max(n - 1, 0), n, n // 2, min(n, 3)])
        start, stop = self.draft.extent(lo), self.draft.extent(hi)
        forms = [f"{start} <= {index} < {stop}", f"{index} < {stop}", f"{index} >= {start}"]
        bounds = self.choose.pick(forms)
        self._with_bounds(index, bounds, lo > 0 and bounds != forms[1])

    def _triangular(self, n):
        outer = self.choose.pick([*self.draft.counters, *self._named])
        index = self._index(n, varies=True)
        below = [f"{index} < {outer}", f"{index} <= {outer}"] if outer.length <= n else [f"{index} < min({outer}, {n})"]
        above = f"{index} > {outer}"
        bounds = self.choose.pick([above, *below, f"{index} >= {outer}", f"{outer} <= {index} < min({outer} + 3, {n})"])
        self._with_bounds(index, bounds, bounds == above)

    def _ragged(self, n):
        stop, uses = reads.gather(self.draft, Scope(tuple(self._named)), 0, n)
        self.uses |= uses
        index = self._index(n, varies=True)
        stop = f"min(int64({stop}), {n + 5})" if self.draft.faulty or self.draft.stepwise else stop
        self._with_bounds(index, f"{index} < {stop}")

    def _constant(self, n):
        place = self.choose.pick([0, n - 1, n // 2])
        forms = [str(place), str(place - n), f"int64({self.draft.scalar(place)})"]
        self._add(self.choose.pick(forms), ["0", "-1"])

    def _counted(self, n):
        subscript = reads.counted(self.draft, n, self.padded)
        self._add(subscript, [reads.counted(self.draft, n)])

    def _stencil(self, n):
        """The range is shortened to keep every neighbour inside."""
        width = self.choose.pick([2, 1])
        index = self._index(n - width)
        places = [index.name, *(f"{index} + {offset}" for offset in range(1, width + 1))]
        own = self.choose.pick(places[1:] + places) if self.reads_itself else places[-1]
        if own != places[-1]:
            self.furthest[len(self.written)] = places[-1]
        self.uses.add((index.name, TIGHT))
        self.unbounded.append(index)
        self._add(own, places)

    def _moving(self, n):
        """The range differs from step to step. Any other use of the index would fix it."""
        index, counter = self.draft.index(self.scope, n), self.choose.pick(self.draft.counters)
        self.scope = self.scope.reserving(index)
        self.left.append(index)
        self.conditions.append(f"{index} + {counter} < {n}")
        self.furthest[len(self.written)] = index.name
        self._add(f"{index} + {counter}", [index.name] * 2)

    def _scattered(self, n):
        choose, earlier = self.choose, self._named
        form = choose.weighted({"gather": 6, "folded": 3, "strided": 2, "sum": bool(earlier), "computed": 2})
        stride, offset = choose.pick([(2, 0), (2, 1), (3, 1), (-1, n - 1)])
        index = self._index(len(range(offset, n if stride > 0 else -1, stride)) if form == "strided" else None)
        self.unbounded.append(index)
        self.uses.add((index.name, LOOSE))
        self.collides |= form != "strided"
        beyond = 2 * self.padded
        match form:
            case "gather":
                subscript, uses = reads.gather(self.draft, Scope((index,)), -beyond, n - 1 + beyond)
                self.uses |= uses
            case "folded":
                forms = [f"{index} % {n}", f"{index} // 2 % {n}", f"wrap({index} - 1)", f"edge(2*{index})"]
                subscript = choose.pick(forms + [f"{index} - 2", f"{index} // 2"] * self.padded)
            case "strided":
                require(index.length)
                subscript = f"{stride}*{index} + {offset}" if stride > 0 else f"{offset} - {index}"
            case "sum":
                other = choose.pick(earlier)
                self.uses.add((other.name, LOOSE))
                subscript = f"{index} + {other}" if self.padded else f"({index} + {other}) % {n}"
            case "computed":
                subscript = f"({index} + {self._integer(index)}) % {n + beyond}"
        self._add(subscript, ["0"])

    def _integer(self, index):
        """A read of an earlier tensor, perhaps the target. In a loop's state, no integer still counts as a NaN."""
        may_be_nan = self.draft.uses("subscripts") and (self.padded or self.draft.faulty)
        usable = [t for t in self.draft.defined if t.element.kind == "int" and (t.allowance or may_be_nan)]
        usable = [t for t in usable if not t.has_ellipsis and all(point in self.left for _, point in t.pinned)]
        require(usable)
        found = reads.read_of(self.draft, Scope((index,), self.padded), self.choose.pick(usable))
        self.uses |= found.uses
        return f"int64({found})"

    def _diagonal(self, n):
        alike = [index for index in self._named if index.length == n and index not in self.draft.points]
        self._add(self.choose.pick(alike).name)

    def _merged(self, n):
        part = 2 if n % 2 == 0 else 3
        first, second = self._index(n // part), self._index(part)
        self._add(f"({first}, {second})", written=f"({first} < {first.length}, {second} < {part})")
