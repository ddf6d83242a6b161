"""Compares the interpreter with the oracle on one case, and compiled code with the interpreter."""

import numpy as np

import tdsl
from tests.differential.layouts import Placed
from tests.helpers.interpreting import bits_of, interpreted, real_policy
from tests.helpers.precompiling import compile_all


class Trial:
    """A case, with the oracle's answer: a tuple of results, or None for a BoundsError."""

    def __init__(self, case):
        self.case = case
        self.kernel = tdsl.compile(case.text, backend="cython")
        try:
            self.expected = self._as_tuple(tdsl.compile(case.text, backend="numpy")(**case.inputs))
        except tdsl.BoundsError:
            if not case.faulty:
                raise
            self.expected = None

    def problem(self, compiled):
        """What the kernel does wrong, or None."""
        answers = {}
        for way, threads in [("interpreted", 1), ("interpreted", 3), *[("compiled", 1), ("compiled", 3)] * compiled]:
            arguments, inputs, outs = self.arguments()
            try:
                with interpreted() if way == "interpreted" else real_policy(), tdsl.config.override(threads=threads):
                    results = self._as_tuple(self.kernel(**arguments))
            except tdsl.BoundsError as error:
                if self.expected is not None:
                    return f"needless BoundsError: {error}"
                results = None
            if not all(each.is_untouched() for each in inputs) or not all(each.has_its_canaries() for each in outs):
                return "stray write: memory outside the results has changed"
            if self.expected is None:
                if results is not None:
                    return "missing BoundsError: the oracle raises one"
                continue
            for name, got, expected in zip(self.kernel.outputs, results, self.expected, strict=True):
                if difference := self.case.disagreement(name, got, expected):
                    return f"wrong value: {difference} ({way}, threads={threads})"
            answers[way, threads] = list(map(bits_of, results))
        others = [way for way, bits in answers.items() if bits != answers["interpreted", 1]]
        return f"unsteady bits: {others} differ from the interpreter's on one thread" if others else None

    def arguments(self):
        """Fresh arguments, the memory that must not change, and the memory that holds `out=` buffers."""
        case = self.case
        placed = {name: Placed(case.inputs[name], *layout) for name, layout in case.layouts.items()}
        arguments = case.inputs | {name: each.array for name, each in placed.items()}
        if case.out is None or self.expected is None:
            return arguments, list(placed.values()), []
        outs, buffers = [], []
        for result in self.expected:
            alike = [name for name, each in placed.items() if _can_hold(each.array, result)]
            if "input" in case.out and alike:
                outs.append(placed.pop(alike[case.seed % len(alike)]))
                buffers.append(outs[-1].array[::-1] if "reversed" in case.out and result.ndim else outs[-1].array)
            else:
                outs.append(Placed(np.full_like(result, 77), case.out, case.seed))
                buffers.append(outs[-1].array)
        return arguments | {"out": tuple(buffers)}, list(placed.values()), outs

    def _as_tuple(self, results):
        return (results,) if len(self.kernel.outputs) == 1 else tuple(results)


def build(trials):
    """Compiles them together. A kernel that does not build is left to fail by itself when it is called."""
    try:
        compile_all((trial.kernel, trial.arguments()[0]) for trial in trials)
    except Exception:
        if len(trials) > 1:
            build(trials[::2])
            build(trials[1::2])


def _can_hold(array, result):
    return array.flags.writeable and (array.dtype, array.shape) == (result.dtype, result.shape)
