"""One way to call a program, and its work: what is necessary, and what the compiler's code executes."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from unittest import mock

import numpy as np

import tdsl
from tdsl.ir.analysis import signature
from tdsl.kernel import call_for
from tests.cliffs import necessary
from tests.cliffs.programs import Program
from tests.differential.layouts import Placed
from tests.helpers.counting import counting, lanes


@dataclass(frozen=True)
class Call:
    program: Program
    sizes: dict
    spelling: str = "as written"
    floats: str = "float32"
    layout: str = "C"  # of the largest input that is no table of positions; tests/differential/layouts.py has the names
    backward: bool = False
    as_if_vast: bool = False  # long axes are compiled as those of over 2**30 are, which would take too long to run

    def but(self, **changes):
        return replace(self, **changes)

    def resized(self, **sizes):
        return replace(self, sizes=self.sizes | sizes)

    @property
    def text(self):
        return self.program.spellings(self.sizes)[self.spelling]

    @cached_property
    def arrays(self):
        arrays = {name: each.values(self.sizes, self.floats) for name, each in self.program.inputs.items()}
        if self.layout != "C":
            array = arrays[self.laid_out]
            axis = 0 if self.layout in ("permuted", "broadcast") else array.ndim - 1
            arrays[self.laid_out] = Placed(array, self.layout, 2 * axis).array
        return arrays

    @property
    def laid_out(self):
        sizes = {name: np.prod(x.lengths(self.sizes)) for name, x in self.program.inputs.items() if not x.below}
        return max(sizes, key=sizes.get)

    @cached_property
    def work(self):
        """What the interpreter executes."""
        kernel = tdsl.compile(self.text, backend="cython")  # a new one, which has no plans from other calls
        inputs = self.arguments(kernel, self.arrays)
        with _long_axes_vast() if self.as_if_vast else nullcontext(), counting() as work:
            if self.backward:
                kernel.vjp(np.ones(self._result_shape(kernel, inputs), self.floats), inputs)
            else:
                kernel(**inputs)
        return work

    @cached_property
    def written(self):
        """For each spelling, the bounds that its forward pass gives as it stands."""
        arrays = {name: each.values(self.sizes, self.floats, blank=True) for name, each in self.program.inputs.items()}
        found = {}
        for spelling, text in self.program.spellings(self.sizes).items():
            binding = call_for(_kernel(text), (), self.arguments(_kernel(text), arrays)).binding
            found[spelling] = necessary.bounds(binding, arrays, lanes(self.floats))
        return found

    @property
    def necessary(self):
        """All spellings compute one function, so it needs no more than the best of them."""
        least, most, _ = map(min, zip(*self.written.values()))
        return least + self.gradient_vectors, most + self.gradient_vectors

    @property
    def gradient_vectors(self):
        """A backward pass writes the whole of each gradient, however little of the input was read."""
        floats = [each for each in self.program.inputs.values() if each.dtype == "float" and self.backward]
        return sum(np.prod(each.lengths(self.sizes)) for each in floats) / lanes(self.floats)

    def arguments(self, kernel, arrays):
        return {name: arrays[name] if name in arrays else self.sizes[name] for name in kernel.inputs}

    @staticmethod
    def _result_shape(kernel, inputs):
        (shape,) = kernel.shapes(**{name: getattr(each, "shape", each) for name, each in inputs.items()}).values()
        return shape

    def __str__(self):
        shown = [
            f"{name}: {array.dtype}{list(array.shape)}"
            + (f" {self.layout}" if self.layout != "C" and name == self.laid_out else "")
            + (f" below {self.program.inputs[name].below}" if self.program.inputs[name].below else "")
            for name, array in self.arrays.items()
        ]
        shown += [f"{name} = {size}" for name, size in self.sizes.items() if len(name) > 1]
        notes = ["its backward pass"] * self.backward + ["compiled for lengths over 2**30"] * self.as_if_vast
        return "\n".join([self.text, f"# {', '.join([*shown, *notes])}", f"# {self.work}"])


@lru_cache(maxsize=64)
def _kernel(text):
    return tdsl.compile(text, backend="numpy")


def _long_axes_vast():
    real, vast = signature.size_class, (signature.VAST + 1, signature.HUGE)
    return mock.patch.object(signature, "size_class", lambda length: vast if length > signature.LONG else real(length))
