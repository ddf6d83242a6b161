"""`generate(seed)`: a well-typed program with its inputs, and how closely two back ends must agree on it."""

from dataclasses import dataclass, field

import numpy as np

from tests.differential import blocks
from tests.differential.choices import Choices
from tests.differential.layouts import LAYOUTS, Placed
from tests.differential.lines import indented, words
from tests.differential.scopes import FEATURES, Draft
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
    features: frozenset  # those of `FEATURES` that it has
    lines: tuple = field(repr=False)
    draft: Draft = field(repr=False)
    options: dict = field(repr=False)  # those of `generate`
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


def generate(seed, *, differentiable=False, features=(), stepwise=False, script=None):
    """The same case for the same arguments. `script` is another case's `choices.made`, perhaps simplified.

    A `differentiable` one is small and never faulty. Its floats are float64, with data that have no ties; its results
    are finite floats; and it has no complex number, no `stop_gradient` and no self-read through a gather.

    It has at least one of `features`, which are among `scopes.FEATURES`, and no others but those that these need.
    One for `stepwise` is small and never faulty, and has only 64-bit types.
    """
    choose = Choices(seed, script)
    options = {"differentiable": differentiable, "features": tuple(features), "stepwise": stepwise}
    while True:
        try:
            case = _case(seed, choose, options)
        except Unsafe:
            continue
        if not features or script is not None or not case.features.isdisjoint(features):
            return case
        choose.forget()


def generate_by_parity(seed):
    """The usual mix: the programs of odd seeds have features."""
    return generate(seed, features=FEATURES if seed % 2 else ())


def _case(seed, choose, options):
    draft, lines, differentiable = Draft(seed, choose, **options), [], options["differentiable"]
    while not lines or (len(lines) < 5 and choose.chance(0.55)):
        with choose.part("statement"):
            lines += blocks.statement(draft)
    text = _ended(draft, [str(line) for line in lines])
    for name, definition in reversed(draft.definitions):
        text = f"{definition}\n{text}" if name in words(text) else text
    inputs = {name: value for name, value in draft.inputs.items() if name in words(text)}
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
    features = frozenset(draft.features_in(text))
    return Case(seed, text, inputs, layouts, out, errors, draft.faulty, features, tuple(lines), draft, options, choose)


def _ended(draft, lines):
    """The text, perhaps with a `return`, or as a `def` and a call of it."""
    choose, names = draft.choose, [tensor.element.text for tensor in draft.defined]
    if len(names) > 1 and choose.chance(0.35):
        returned = [name for name in names[:-1] if choose.chance(0.5) or not _is_read(name, lines)]
        lines = [*lines, f"return {', '.join(choose.shuffled([*returned, names[-1]]))}"]
    elif choose.chance(0.1 * draft.uses("assignment")):
        parameters, results = (
            ", ".join(each for each in draft.inputs if each in words(" ".join(lines))),
            ", ".join(names),
        )
        return f"def whole({parameters}):\n{indented([*lines, f'return {results}'])}\n{results} = whole({parameters})"
    return "\n".join(lines)


def _is_read(name, lines):
    return any(name in words(line.partition("= ")[2]) and not line.startswith(name) for line in lines)
