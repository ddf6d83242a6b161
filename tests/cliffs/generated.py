"""`generate(seed)`: a float program over three named sizes, with its intermediates named.

Those of tests/differential have their lengths in their text and data, so they cannot be called at other sizes.
"""

from itertools import count

from tests.cliffs.programs import Input, Program, positions
from tests.differential.choices import Choices

_AXES = "ijk"  # an index is the letter of its axis, and a serial number
_MOST_LOOPS = 3
_REDUCERS = {"sum": 6, "mean": 2, "max": 3, "logsumexp": 1}
_FUNCTIONS = ("abs", "square", "tanh", "sigmoid")


def generate(seed, script=None):
    """The same program for the same arguments. `script` is another's `choices.made`, perhaps simplified."""
    draft = _Draft(Choices(seed, script))
    draft.lines.append(draft.result())
    sizes = {axis: 100 for axis in _AXES if axis in draft.axes} | draft.scalars
    return Program("\n".join(draft.lines), draft.inputs, sizes, choices=draft.choose)


class _Draft:
    def __init__(self, choose):
        self.choose, self.lines, self.inputs, self.axes, self.scalars = choose, [], {}, set(), {}
        self._serials = count()

    def result(self):
        choose = self.choose
        form = choose.weighted({"definition": 8, "scatter": 1, "recurrence": 1})
        scope = self._indices(choose.weighted({1: 4, 2: 6, 3: 1, 0: form == "definition"}))
        value = self._over(scope, scope, choose.pick([1, 2, 3, 3, 4, 4])) if scope else self._reduction(scope, 3)
        if form == "scatter":
            self.scalars["bins"] = 50
            place = f"{self._new('at', positions(scope[0][0], 'bins'))}[{scope[0]}] < bins"
            return f"{_element('y', [place, *scope[1:]])} += {value}"
        if form == "recurrence":
            along = choose.pick(scope)
            value = f"0.5*pad({_element('y', [f'{each}-1' if each == along else each for each in scope])}) + {value}"
        return f"{_element('y', scope) if scope else 'yy'} = {value}"

    def _indices(self, how_many, beside=()):
        """Of axes that `beside` lacks, as long as there are some."""
        axes = self.choose.shuffled(_AXES)
        axes = sorted(axes, key=lambda axis: axis in [index[0] for index in beside])[:how_many]
        self.axes.update(axes)
        return [f"{axis}{next(self._serials)}" for axis in axes]

    def _over(self, needed, scope, depth):
        """An expression with a plain read along each `needed` index, which gives it its range."""
        anchor = self._plain([index for index in scope if index in needed or self.choose.chance(0.6)])
        return f"({anchor} {self.choose.pick('*+-')} {self._expression(scope, depth - 1)})" if depth else anchor

    def _expression(self, scope, depth):
        choose = self.choose
        with choose.part("expression"):
            if depth <= 0:
                return self._read(scope)
            forms = {self._read: 1, self._named: 5, self._reduction: 4, self._arithmetic: 3, self._function: 2}
            return choose.weighted(forms | {self._branch: 1})(scope, depth)

    def _arithmetic(self, scope, depth):
        a, b = self._expression(scope, depth), self._expression(scope, depth - 1)
        return self.choose.pick([f"({a} + {b})", f"({a} * {b})", f"({a} / (1 + abs({b})))", f"max({a}, {b})"])

    def _function(self, scope, depth):
        return f"{self.choose.pick(_FUNCTIONS)}({self._expression(scope, depth)})"

    def _branch(self, scope, depth):
        return f"({self._expression(scope, depth)} if {self._read(scope)} > 0.5 else 0)"

    def _reduction(self, scope, depth):
        choose, outer = self.choose, self._some(scope)[: _MOST_LOOPS - 1]
        op = choose.weighted(_REDUCERS)
        form = choose.weighted({"whole": 10} | ({"running": 1, "ragged": 1, "window": 1} if outer else {}))
        if form == "window":
            offset, self.scalars["width"] = f"w{next(self._serials)}", 9
            name = self._new("x", Input(" ".join([*(index[0] for index in outer[:-1]), f"{outer[-1][0]}+width-1"])))
            return f"({op}_{{{offset}<width}} {_element(name, [*outer[:-1], f'{outer[-1]}+{offset}'])})"
        if form == "running":
            along = outer.pop()
            index = f"{along[0]}{next(self._serials)}"
            bounds = f"{index}<={along}"
        else:
            (index,) = self._indices(1, outer)
            bounds = index
        if form == "ragged":
            bounds = f"{index}<={self._new('at', positions(outer[0][0], index[0]))}[{outer[0]}]"
        inner = [*outer, index]
        return f"({op}_{{{bounds}}} ({self._over([index], choose.pick([inner, inner[::-1]]), depth - 1)}))"

    def _named(self, scope, depth):
        """A read of a new intermediate, perhaps at positions that come from a table."""
        subscripts = self._some(scope)
        own = [f"{index[0]}{next(self._serials)}" for index in subscripts]
        if subscripts and self.choose.chance(0.2):
            own[0] = self._indices(1, subscripts)[0]
            subscripts[0] = self._gather(subscripts[0], own[0][0])
        value = self._reduction(own, depth) if self.choose.chance(0.6) or not own else self._expression(own, depth)
        name = f"tmp{next(self._serials)}"
        self.lines.append(f"{_element(name, own)} = {f'{self._plain(own)} + ' if own else ''}{value}")
        return _element(name, subscripts)

    def _read(self, scope, depth=0):
        choose, indices = self.choose, self._some(scope) or scope[:1]
        form = choose.weighted({"plain": 12, "gather": 1, "edge": 1, "wrap": 0.5, "pad": 1, "strided": 0.5})
        if form == "plain" or not indices:
            return self._plain(indices) if indices else "2"
        axes, at = [index[0] for index in indices], choose.pick(range(len(indices)))
        subscripts, index = list(indices), indices[at]
        if form == "gather":
            subscripts[at] = self._gather(index, axes[at])
        elif form == "strided":
            subscripts[at], axes[at] = f"2*{index}", f"2*{axes[at]}"
        else:
            subscripts[at] = f"{index}-1" if form == "pad" else f"{form}({index}+1)"
        element = _element(self._new("x", Input(" ".join(axes))), subscripts)
        return f"pad({element})" if form == "pad" else element

    def _plain(self, indices):
        """Often of an input that is read elsewhere too."""
        wanted = Input(" ".join(index[0] for index in indices))
        known = [name for name, each in self.inputs.items() if each == wanted]
        return _element(known[0] if known and self.choose.chance(0.6) else self._new("x", wanted), indices)

    def _gather(self, index, axis):
        return f"{self._new('at', positions(index[0], axis))}[{index}]"

    def _some(self, scope):
        return [index for index in scope if not self.choose.chance(0.35)]

    def _new(self, prefix, value):
        name = f"{prefix}{len(self.inputs)}"
        self.inputs[name] = value
        return name


def _element(name, subscripts):
    return f"{name}[{','.join(subscripts)}]" if subscripts else name
