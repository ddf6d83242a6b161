"""Checks the front end, which the oracle shares with the compiler, by running a program in another way.

Python takes the loops' steps, stops their points and assigns the elements one by one. tdsl only evaluates expressions,
with every index bounded by hand and no filter, rank or nested call. Results are rounded where intermediates are not,
so the programs have only 64-bit types.
"""

import operator
import re
from functools import lru_cache

import numpy as np

import tdsl
from tests.differential import selections
from tests.differential.lines import Call, Change, Line, Loop, words

_COMBINED = {":=": lambda old, new: new, "+=": operator.add, "-=": operator.sub, "*=": operator.mul}
_COMBINED |= {"max=": np.maximum, "min=": np.minimum}
_DTYPES = {"bool": bool, "int": np.int64, "float": np.float64, "complex": np.complex128}


def problem(case):
    """How the oracle's results differ, or None."""
    kernel = tdsl.compile(case.text, backend="numpy")
    found = kernel(**case.inputs)
    with np.errstate(all="ignore"):
        expected = _Run(case).block(case.lines, case.inputs)
    for name, got in zip(kernel.outputs, found if len(kernel.outputs) > 1 else [found], strict=True):
        if difference := case.disagreement(name, got, expected[name]):
            return f"wrong meaning: {difference}"
    return None


@lru_cache(maxsize=256)
def _kernel(text):
    return tdsl.compile(text, backend="numpy", default_float="float64")


class _Run:
    def __init__(self, case):
        self.draft, self.points = case.draft, ()

    def block(self, lines, values):
        for line in lines:
            match line:
                case Loop():
                    values = self.loop(line, values)
                case Change():
                    values = values | {line.name: self.changed(line, values)}
                case Call():
                    values = values | {line.name: self.block(line.body, values)[line.name]}
                case Line(name=name) if name in values:
                    text = re.sub(rf"\b{name}\b", "new", line.text, count=1)
                    values = values | {name: self.evaluate(f"new[...] = {name}[...]\n{text}", values)}
                case Line(name=name) if name:
                    values = values | {name: self.evaluate(self.bounded(line.text), values)}
        return values

    def bounded(self, definition):
        """With the ranges that the conditions of the loops around it give."""
        left, _, right = definition.partition(" = ")
        for point in self.points:
            left = left if point.name == "..." else re.sub(rf"\b{point}\b", f"{point} < {point.length}", left)
        return f"{left} = {right}" if self.points else definition

    def evaluate(self, text, values):
        text = self.draft.respelled(text)
        for call, line in self.draft.calls.items():
            if call in text:
                text, values = text.replace(call, line.name), self.block([line], values)
        text = re.sub(r"\b[sr]\d\b(?! =(?!=))", r"int64(\g<0>)", text)
        functions = [
            definition for name, definition in self.draft.definitions if name[0] == "f" and name in words(text)
        ]
        kernel = _kernel("\n".join([selections.PICK, *functions, text]))
        return kernel(**{name: values[name] for name in kernel.inputs})

    def at_each_point(self, indices, text, values, wanted=None, **more):
        """`text` over the whole box of the indices, after the axes of `...`."""
        named = [index for index in indices if index.name != "..."]
        shape = next((index.shape for index in indices if index.name == "..."), ())
        frame = np.ones((*shape, *(index.length for index in named)), bool)
        subscripts = ", ".join(["...", *(index.name for index in named)])
        bounds = ", ".join(["...", *(f"{index} < {index.length}" for index in named)])
        if wanted is None:
            value, wanted = f"pick(wanted[{subscripts}], {text}, false)", frame
        else:
            value = f"({text}) if wanted[{subscripts}] else false"
        return self.evaluate(f"found[{bounds}] = {value}", values | {"wanted": wanted} | more)

    def loop(self, loop, values):
        state = {tensor.element.text: tensor for tensor in loop.state}
        values = values | {name: values[name].astype(_DTYPES[each.element.kind]) for name, each in state.items()}
        start, stop = (int(self.evaluate(f"bound = int64({text})", values)) for text in (loop.start, loop.stop))
        running, outer_points = True, self.points
        for step in range(start, stop):
            inside = values | {loop.counter: np.array(step)}
            if loop.condition:
                running = running & self.at_each_point(loop.points, f"bool({loop.condition})", inside)
                if not running.any():
                    break
            self.points = loop.points or outer_points
            inside = self.block(loop.body, inside)
            self.points = outer_points
            for name, tensor in state.items():
                goes_on = _along(running, loop.points, tensor) if loop.condition else True
                values = values | {name: np.where(goes_on, inside[name], values[name])}
        return values

    def changed(self, change, values):
        old = values[change.name]
        subscripts = [each for each in change.subscripts if each != "..."]
        wanted = self.at_each_point(change.indices, " and ".join(change.conditions) or "true", values)
        places = []
        for subscript, length in zip(subscripts, old.shape[old.ndim - len(subscripts) :]):
            text = f"pad(places[{subscript}], -1)" if change.padded else f"places[{subscript}]"
            places.append(self.at_each_point(change.indices, text, values, wanted=wanted, places=np.arange(length)))
        for place in places:
            wanted = wanted & (place >= 0)
        found = self.at_each_point(change.indices, change.value, values, wanted=wanted)
        new = old.astype(np.result_type(old, found))
        for point in map(tuple, np.argwhere(wanted)):
            at = (*point[: old.ndim - len(places)], *(place[point] for place in places))
            new[at] = _COMBINED[change.sign](new[at], found[point])
        return new


def _along(running, points, tensor):
    """`running`, with its axes where the tensor has the points."""
    leading = len(tensor.axes[0]) if tensor.has_ellipsis else 0
    axis_of = {point.name: axis + leading - tensor.has_ellipsis for axis, point in tensor.pinned}
    axes = [*range(leading if "..." in axis_of and points else 0)]
    axes += [axis_of[point.name] for point in points if point.name != "..."]
    rank = len(tensor.axes) + leading - tensor.has_ellipsis
    return np.moveaxis(np.reshape(running, running.shape + (1,) * (rank - running.ndim)), range(len(axes)), axes)
