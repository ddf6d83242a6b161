"""Checks a kernel's gradients against central differences of its own values, in float64."""

from dataclasses import dataclass

import numpy as np

import tdsl

STEPS = (1e-6, 1e-5, 1e-7)  # the others are tried if a jump, or rounding, spoils the first
TOLERANCE = 2e-6


def is_float(value):
    return np.asarray(value).dtype.kind == "f"


@dataclass
class Trial:
    """A program, its inputs, and a random cotangent for each float result."""

    text: str
    inputs: dict
    seed: int = 0

    def __post_init__(self):
        self.oracle = tdsl.compile(self.text, backend="numpy")
        self.random = np.random.default_rng(self.seed)
        self.results = self.run(self.inputs)
        floats = {name: result for name, result in self.results.items() if is_float(result)}
        self.cotangents = {name: self.random.normal(size=result.shape) for name, result in floats.items()}
        self.wrt = [name for name in self.oracle.inputs if name in self.inputs and is_float(self.inputs[name])]

    def run(self, inputs):
        results = self.oracle(**inputs)
        return dict(zip(self.oracle.outputs, results if isinstance(results, tuple) else [results], strict=True))

    def adjoint_call(self, backend):
        """The adjoint, compiled again from its printed text, and its arguments."""
        kernel = tdsl.compile(str(self.oracle.adjoint(self.inputs, self.wrt)), backend=backend)
        offered = dict(self.inputs)
        cotangents = {f"d_{name}": np.asarray(value) for name, value in self.cotangents.items()}
        for name, value in (*self.results.items(), *cotangents.items()):
            while name in offered or name == "out":
                name += "_"
            offered[name] = value
        return kernel, {name: offered[name] for name in kernel.inputs if name in offered}

    def of_adjoint(self):
        """A trial of the printed adjoint, whose gradients are second derivatives."""
        kernel, arguments = self.adjoint_call("numpy")
        return Trial(str(kernel), arguments, self.seed)

    def by_adjoint(self, backend):
        kernel, arguments = self.adjoint_call(backend)
        found = kernel(**arguments)
        return dict(zip(self.wrt, found if isinstance(found, tuple) else [found], strict=True))

    def by_vjp(self):
        return self.oracle.vjp(self.cotangents, self.inputs, self.wrt)

    def problems(self, *all_gradients):
        """What is wrong with each set of gradients, along a random direction in each input."""
        found = []
        for name in self.wrt:
            direction = self.random.normal(size=np.shape(self.inputs[name]))
            slopes = [self.slope(name, direction, STEPS[0])]
            for gradients in all_gradients:
                gradient = gradients[name]
                if (gradient.shape, gradient.dtype) != (direction.shape, np.float64):
                    found.append(f"d_{name} is {gradient.dtype}{list(gradient.shape)}")
                    continue
                claimed, size = np.sum(gradient * direction), np.sum(np.abs(gradient * direction))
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
