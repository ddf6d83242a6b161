"""Checks a kernel's gradients and tangents against central differences of its own values, in float64."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

import tdsl
from tdsl.call.runner import Runner
from tdsl.ir.limits import MOST_LOOPS
from tdsl.kernel import runner_of

STEPS = (1e-6, 1e-5, 1e-7)  # the others are tried if a jump, or rounding, spoils the first
TOLERANCE = 2e-6


def is_float(value):
    return np.asarray(value).dtype.kind == "f"


def as_tuple(results):
    return results if isinstance(results, tuple) else (results,)


def anew(kernel, backend):
    """The kernel on that back end, with none of its derivatives remembered."""
    return tdsl.Kernel(Runner(runner_of(kernel).source, backend))


def _reprinted(kernel, backend):
    """Compiled again from its text, unless that nests more loops than a text may."""
    text = str(kernel)
    depth = max(len(line) - len(line.lstrip()) for line in text.splitlines()) // 4 - 1
    return anew(kernel, backend) if depth > MOST_LOOPS else tdsl.compile(text, backend=backend)


@dataclass
class Trial:
    """A program or a kernel on the NumPy back end, its inputs, and a random cotangent for each float result."""

    program: str | tdsl.Kernel
    inputs: dict
    seed: int = 0

    def __post_init__(self):
        is_text = isinstance(self.program, str)
        self.oracle = tdsl.compile(self.program, backend="numpy") if is_text else self.program
        self.random = np.random.default_rng(self.seed)
        self.results = self.run(self.inputs)
        floats = {name: result for name, result in self.results.items() if is_float(result)}
        self.cotangents = {name: self.random.normal(size=result.shape) for name, result in floats.items()}
        self.wrt = [name for name in self.oracle.inputs if name in self.inputs and is_float(self.inputs[name])]

    def run(self, inputs):
        return dict(zip(self.oracle.outputs, as_tuple(self.oracle(**inputs)), strict=True))

    def direction(self, name):
        return self.random.normal(size=np.shape(self.inputs[name]))

    def arguments_of(self, derived, seeds):
        """For an adjoint and its cotangents, or a tangent kernel and its tangents."""
        offered = dict(self.inputs)
        seeds = {f"d_{name}": np.asarray(value) for name, value in seeds.items()}
        for name, value in (*self.results.items(), *seeds.items()):
            while name in offered or name in self.oracle.inputs or name == "out":
                name += "_"
            offered[name] = value
        return {name: offered[name] for name in derived.inputs if name in offered}

    def adjoint_call(self, backend):
        """The adjoint, compiled again from its printed text, and its arguments."""
        kernel = _reprinted(self._adjoint, backend)
        return kernel, self.arguments_of(kernel, self.cotangents)

    def tangent_call(self, backend):
        """Likewise for the tangent kernel."""
        kernel = _reprinted(self._tangent, backend)
        return kernel, self.arguments_of(kernel, {name: self.direction(name) for name in self.wrt})

    @cached_property
    def _adjoint(self):
        return self.oracle.adjoint(self.inputs, self.wrt)

    @cached_property
    def _tangent(self):
        return self.oracle.tangent(self.inputs, self.wrt)

    def derived(self, mode, *, printed=False):
        """A trial of its derivative in that mode, whose own are of the next order.

        A `printed` one is compiled again from its text, and an adjoint may then take the results as inputs.
        """
        if printed:
            return Trial(*(self.adjoint_call if mode == "reverse" else self.tangent_call)("numpy"), self.seed)
        if mode == "reverse":
            kernel, seeds = self.oracle.adjoint(self.inputs, self.wrt, recompute=True), self.cotangents
        else:
            kernel, seeds = self.oracle.tangent(self.inputs, self.wrt), {x: self.direction(x) for x in self.wrt}
        return Trial(kernel, self.arguments_of(kernel, seeds), self.seed)

    def by_adjoint(self, backend):
        kernel, arguments = self.adjoint_call(backend)
        return dict(zip(self.wrt, as_tuple(kernel(**arguments)), strict=True))

    def by_vjp(self):
        return self.oracle.vjp(self.cotangents, self.inputs, self.wrt)

    def by_jvp(self, kernel=None):
        """A function from one input's tangent to the results, and the tangents of those that are floats.

        One input moves alone. For the others the rest get zeros, which saves deriving a program for each.
        """
        alone = self.wrt[self.seed % len(self.wrt)]

        def push(tangents):
            given = tangents if alone in tangents else self.with_zeros(tangents)
            results, found = map(as_tuple, (kernel or self.oracle).jvp(given, self.inputs))
            return results, [each for each in found if each is not None]

        return push

    def by_tangent(self, backend):
        """As `by_jvp`, with the printed tangent kernel."""
        kernel, _ = self.tangent_call(backend)

        def push(tangents):
            found = kernel(**self.arguments_of(kernel, self.with_zeros(tangents)))
            return found[: len(self.results)], found[len(self.results) :]

        return push

    def with_zeros(self, tangents):
        return {name: tangents.get(name, np.zeros(np.shape(self.inputs[name]))) for name in self.wrt}

    def problems(self, *all_gradients):
        """What is wrong with each set of gradients, along a random direction in each input."""
        found = []
        for name in self.wrt:
            direction, claims = self.direction(name), []
            for gradient in (gradients[name] for gradients in all_gradients):
                if (gradient.shape, gradient.dtype) != (direction.shape, np.float64):
                    found.append(f"d_{name} is {gradient.dtype}{list(gradient.shape)}")
                else:
                    claims.append(np.ravel(gradient * direction))
            found += self._wrong_slopes(name, direction, claims)
        return found

    def forward_problems(self, *ways):
        """What is wrong with the results and the tangents that each way gives, along a direction in each input."""
        found = []
        for name in self.wrt:
            direction, claims = self.direction(name), []
            for results, tangents in (push({name: direction}) for push in ways):
                for (key, expected), result in zip(self.results.items(), results, strict=True):
                    if result.dtype != expected.dtype or not np.allclose(result, expected, 1e-7, 1e-9, equal_nan=True):
                        found.append(f"the result {key} is {result}, not {expected}")
                pairs = list(zip(self.cotangents.values(), tangents, strict=True))
                if any((tangent.shape, tangent.dtype) != (weight.shape, np.float64) for weight, tangent in pairs):
                    found.append(f"the tangents are {[(each.dtype, each.shape) for each in tangents]}")
                else:
                    claims.append(np.concatenate([np.ravel(weight * tangent) for weight, tangent in pairs]))
            found += self._wrong_slopes(name, direction, claims)
        return found

    def _wrong_slopes(self, name, direction, claims):
        """Each claim is some terms that should add up to the slope."""
        slopes, found = [self.slope(name, direction, STEPS[0])], []
        for terms in claims:
            claimed, size = np.sum(terms), np.sum(np.abs(terms))
            if not _agrees(claimed, size, slopes) and len(slopes) == 1:
                slopes += [self.slope(name, direction, step) for step in STEPS[1:]]
            if not _agrees(claimed, size, slopes):
                found.append(f"along a direction in {name} the slope is {slopes[0][0]}, not {claimed}")
        return found

    def slope(self, name, direction, step):
        """The central difference, and how far rounding may have moved it."""
        value = self.inputs[name]
        kind = np.asarray if isinstance(value, np.ndarray) else float
        after, before = (self.run(self.inputs | {name: kind(value + sign * step * direction)}) for sign in (1, -1))
        slope = noise = 0.0
        for key, weight in self.cotangents.items():
            moved = after[key] != before[key]
            slope += np.sum(weight * np.subtract(after[key], before[key], where=moved, out=np.zeros(moved.shape)))
            noise += np.sum(np.abs(weight * after[key]), where=moved) * 4 * np.finfo(np.float64).eps
        return slope / (2 * step), noise / step


def _agrees(claimed, size, slopes):
    return any(abs(claimed - slope) <= TOLERANCE * (size + 1e-2) + noise for slope, noise in slopes)
