"""Compares the batched forms of the differential generator's programs with a Python loop over the members."""

import numpy as np

import tdsl
from tdsl.call.arguments import type_of
from tdsl.call.derived import bind_types, derive
from tdsl.call.transforms import Adjoint, Batched, Tangent
from tdsl.kernel import runner_of
from tests.differential.cases import generate
from tests.differential.scopes import FEATURES

# "adjoint" batches the program's adjoint, and "gradient" differentiates the batched program.
FORMS = ("plain", "nested", "adjoint", "tangent", "gradient")
_LENGTHS = (0, 1, 2, 3, 3, 4, 5, 17)


def failures(seeds, backend, form="plain", features=None):
    """A report for each program whose batched form, run on `backend`, differs from the oracle's results one by one."""
    reports = []
    for seed in seeds:
        case = _case(seed, form not in ("plain", "nested"), features)
        trial = Trial(case, backend)
        try:
            problem = getattr(trial, form)()
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
        if problem:
            reports.append(f"seed {seed}, {form}, {trial.batches}: {problem}\n{case}")
    return reports


def _case(seed, differentiable, features):
    """One with an array input, so that there is something to batch."""
    chosen = FEATURES * (seed % 2) if features is None else features or FEATURES
    case = generate(seed, differentiable=differentiable, features=chosen)
    return case if case.layouts else _case(seed + 10**6, differentiable, features)


class Trial:
    """Each form is a method, which says what is wrong, if anything."""

    def __init__(self, case, backend):
        self.case, self.random, self.batches = case, np.random.default_rng(case.seed), []
        self.oracle, self.runner = (runner_of(tdsl.compile(case.text, backend=each)) for each in ("numpy", backend))
        self.values = [case.inputs[name] for name in self.oracle.source.inputs]
        self.results = _run(self.oracle, self.values) or []
        self.wrt, self.of = _floats(self.values), _floats(self.results)

    def plain(self):
        return self._compared(self.oracle, self.runner, self.values)

    def nested(self):
        transform, _, values = self._batch(self.oracle, self.values)
        return self._compared(derive(self.oracle, transform), derive(self.runner, transform), values, transform.places)

    def adjoint(self):
        return self._of_derived(Adjoint(self.wrt, self.of), [self.results[n] for n in self.of])

    def tangent(self):
        return self._of_derived(Tangent(self.wrt, self.of), [self.values[n] for n in self.wrt])

    def gradient(self):
        transform, members, values = self._batch(self.oracle, self.values)
        seeds = [self.random.normal(size=(len(members), *self.results[n].shape)) for n in self.of]
        found = derive(derive(self.runner, transform), Adjoint(self.wrt, self.of)).run([*values, *seeds])
        backward = derive(self.oracle, Adjoint(self.wrt, self.of))
        each = [backward.run([*member, *[seed[n, ...] for seed in seeds]]) for n, member in enumerate(members)]
        for n, place in enumerate(self.wrt):
            expected = np.reshape([member[n] for member in each], (len(members), *np.shape(self.values[place])))
            expected = expected if place in transform.places else expected.sum(0)
            if problem := self._difference(backward.source.outputs[n], found[n], expected):
                return problem
        return None

    def _of_derived(self, transform, likes):
        values = [*self.values, *[self.random.normal(size=np.shape(like)) for like in likes]]
        return self._compared(derive(self.oracle, transform), derive(self.runner, transform), values)

    def _compared(self, oracle, runner, values, batched_before=()):
        transform, members, stacked = self._batch(oracle, values, batched_before)
        expected, found = [_run(oracle, member) for member in members], _run(derive(runner, transform), stacked)
        fails = any(each is None for each in expected)
        if found is None or fails:
            is_right = fails == (found is None) or (not members and self.case.faulty)  # what is shared runs anyway
            return None if is_right else f"{'a missing' if fails else 'a needless'} BoundsError"
        bound = bind_types(oracle, [type_of(value, "") for value in values])
        for n, result in enumerate(bound.program.results):
            shape = len(members), *bound.shape(result.tensor)
            whole = np.array([each[n] for each in expected], result.dtype.numpy).reshape(shape)
            if problem := self._difference(result.name, found[n], whole):
                return problem
        return None

    def _difference(self, name, found, expected):
        if not self.case.options["differentiable"]:
            return self.case.disagreement(name, found, expected)
        size = np.abs(expected).max(initial=1, where=np.isfinite(expected))
        is_close = found.shape == expected.shape and np.allclose(found, expected, 1e-7, 1e-9 * size, equal_nan=True)
        return None if is_close else f"{name} is {found}, not {expected}"

    def _batch(self, runner, values, batched_before=()):
        """A random batch of some inputs: its transform, each member's arguments, and the batched call's."""
        names = runner.source.inputs
        fixed = bind_types(runner, [type_of(value, "") for value in values]).specialised_on
        free = [place for place, name in enumerate(names) if name not in fixed]
        places = tuple(n for n in free if self.random.random() < 0.5) or tuple(
            self.random.permutation(free)[:1].tolist()
        )
        length = int(self.random.choice(_LENGTHS[:4] if self.case.draft.large else _LENGTHS))
        self.batches.append(f"{length} of {' '.join(names[place] for place in places)}")
        members = [
            [self._varied(value, n in batched_before) if n in places else value for n, value in enumerate(values)]
            for _ in range(length)
        ]
        stacked = list(values)
        for place in places:
            one = np.asarray(values[place])
            stacked[place] = np.array([member[place] for member in members], one.dtype).reshape(length, *one.shape)
        numbers = tuple(place for place in places if not isinstance(values[place], np.ndarray))
        return Batched(places, numbers), members, stacked

    def _varied(self, value, is_batched):
        """Other data that keep what the generator relied on: the range of the values, and any order."""
        if not isinstance(value, np.ndarray) or not value.size:
            return value
        if is_batched:
            return np.stack([self._varied(value[n, ...], False) for n in range(len(value))])
        if self.case.options["differentiable"] and value.dtype == np.float64:
            return self.random.uniform(-2, 2, value.shape)
        drawn = self.random.choice(value.ravel(), value.shape)
        is_ordered = value.ndim and value.dtype.kind in "iu" and (np.sort(value) == value).all()
        return np.sort(drawn) if is_ordered else np.asarray(drawn)


def _run(runner, values):
    try:
        return runner.run(values)
    except tdsl.BoundsError:
        return None


def _floats(values):
    return tuple(place for place, value in enumerate(values) if np.asarray(value).dtype.kind == "f")
