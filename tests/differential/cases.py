"""`generate(seed)`: a well-typed program with its inputs, and how closely two back ends must agree on it."""

import re
import textwrap
from dataclasses import dataclass, field

import numpy as np

from tests.differential import statements
from tests.differential.choices import Choices
from tests.differential.layouts import LAYOUTS, Placed
from tests.differential.scopes import Draft
from tests.differential.terms import Unsafe, require

_OUTS = {None: 12, "C": 1, "strided": 2, "fortran": 1, "reversed": 1, "padded": 1, "input": 4, "reversed input": 1}
_STORAGE_STEPS = {"float16": 2.0**-10, "bfloat16": 2.0**-7}


@dataclass(frozen=True, eq=False)
class Case:
    """`tdsl.compile(case.text)(**case.inputs)` runs it. It may raise BoundsError, but only if `faulty`."""

    seed: int
    text: str
    inputs: dict  # C-contiguous arrays and Python numbers
    layouts: dict  # for each array, the layout and variant that `Placed` takes
    out: str | None  # a layout for `out=`, or a way in which it overlaps an input
    errors: dict  # for each tensor, how far any correct back end may be from the true values; 0 if exact
    faulty: bool
    choices: Choices = field(repr=False)

    def disagreement(self, name, got, expected):
        """What is wrong with one back end's result `name`, given another's, or None."""
        got, expected = np.asarray(got), np.asarray(expected)
        if (got.dtype.name, got.shape) != (expected.dtype.name, expected.shape):
            return f"{name} is {got.dtype}{list(got.shape)}, not {expected.dtype}{list(expected.shape)}"
        tolerance = 2 * self.errors[name]
        if expected.dtype.kind in "biu":
            agrees = got == expected
        else:
            step = _STORAGE_STEPS.get(expected.dtype.name, 0) if tolerance else 0
            wide = np.complex128 if expected.dtype.kind == "c" else np.float64
            atol = tolerance + step * 2.0**-14  # the step between float16's subnormals
            agrees = np.isclose(got.astype(wide), expected.astype(wide), step, atol, equal_nan=True)
        if agrees.all():
            return None
        first = tuple(np.argwhere(~agrees)[0].tolist())
        return (
            f"{name}{list(first)} is {got[first]}, not {expected[first]}; "
            f"{np.count_nonzero(~agrees)} of {agrees.size} differ by more than {tolerance:.2g}"
        )

    def __str__(self):
        lines = [self.text]
        for name, value in self.inputs.items():
            if name in self.layouts:
                layout, variant = self.layouts[name]
                placing = "" if layout == "C" else f" {layout} {variant}"
                shown = f" = {value.tolist()}" if 0 < value.size <= 12 else ""
                lines.append(f"# {name}: {value.dtype}{list(value.shape)}{placing}{shown}")
            else:
                lines.append(f"# {name} = {value}")
        return "\n".join(lines + [f"# out: {self.out}"] * bool(self.out))


def generate(seed, *, differentiable=False, script=None):
    """The same case for the same arguments. `script` is another case's `choices.made`, perhaps simplified.

    A `differentiable` one is small and never faulty. Its floats are float64, with data that have no ties; its results
    are finite floats; and it has no complex number, no `stop_gradient` and no self-read through a gather.
    """
    choose = Choices(seed, script)
    while True:
        try:
            return _case(seed, choose, differentiable)
        except Unsafe:
            continue


def _case(seed, choose, differentiable):
    draft, lines = Draft(seed, choose, differentiable), []
    while not lines or (len(lines) < 5 and choose.chance(0.55)):
        with choose.part("statement"):
            lines.append(_statement(draft))
    names = [tensor.element.text for tensor in draft.defined]
    if len(names) > 1 and choose.chance(0.35):
        returned = [name for name in names[:-1] if choose.chance(0.5) or not _is_read(name, lines)]
        lines.append(f"return {', '.join(choose.shuffled([*returned, names[-1]]))}")
    text = "\n".join(lines)
    for name, definition in reversed(draft.definitions):
        text = f"{definition}\n{text}" if name in _words(text) else text
    inputs = {name: value for name, value in draft.inputs.items() if name in _words(text)}
    arrays = [name for name, value in inputs.items() if isinstance(value, np.ndarray)]
    require(not differentiable or any(inputs[name].dtype == np.float64 for name in arrays))
    layouts = {}
    for name in arrays:
        layout = choose.weighted(LAYOUTS) if not differentiable and choose.chance(draft.oddity) else "C"
        layouts[name] = layout, choose.pick(range(6))
        if layout == "broadcast":
            inputs[name] = Placed(inputs[name], *layouts[name]).array.copy()
    errors = {tensor.element.text: tensor.element.error for tensor in draft.defined}
    out = None if differentiable else choose.weighted(_OUTS)
    return Case(seed, text, inputs, layouts, out, errors, draft.faulty, choose)


def _statement(draft):
    """Adds a tensor to the draft or changes one, and gives the statement's text."""
    choose = draft.choose
    while True:
        changeable = [tensor for tensor in draft.defined if tensor.element.kind != "bool"]
        form = choose.weighted({"definition": 12, "update": 3, "recurrence": 2.5, "change": 3 * bool(changeable)})
        name, defined = f"t{len(draft.defined)}", draft.defined
        try:
            if form == "change":
                earlier = choose.pick(changeable)
                name, draft.defined = earlier.element.text, [tensor for tensor in defined if tensor is not earlier]
                text, tensor = statements.update(draft, name, earlier)
            else:
                text, tensor = getattr(statements, form)(draft, name)
            require(not (draft.differentiable and tensor.element.special))
            require(not tensor.element.error or tensor.element.size < 6e4)  # rounding must not decide an overflow
        except Unsafe:
            draft.defined = defined
            continue
        draft.defined.append(tensor)
        return _outlined(draft, name, text) if form != "change" and choose.chance(0.08) else text


def _outlined(draft, name, text):
    """The statement as a call of a `def` that holds it."""
    known = [*draft.inputs, *(tensor.element.text for tensor in draft.defined[:-1])]
    parameters = ", ".join(each for each in known if each in _words(text))
    function = f"g{len(draft.definitions)}"
    body = textwrap.indent(f"{text}\nreturn {name}", "    ")
    draft.definitions.append((function, f"def {function}({parameters}):\n{body}"))
    return f"{name} = {function}({parameters})"


def _is_read(name, lines):
    return any(name in _words(line.partition("= ")[2]) and not line.startswith(name) for line in lines)


def _words(text):
    return set(re.findall(r"\w+", text))
