"""The finite-difference check over the differential generator's programs."""

from contextlib import contextmanager
from itertools import product
from unittest import mock

import numpy as np

from tdsl.autodiff import sizes
from tests.autodiff.differences import Trial, anew
from tests.differential.cases import generate
from tests.helpers.precompiling import precompile

MODES = ("reverse", "forward")


def failures(seeds, backend, features=(), order=1, modes=MODES):
    """A report for each program that has a wrong derivative of that order.

    A first derivative is checked in each of the modes. For a higher one, programs take their sequences in turn.
    """
    reports, pending, sequences = {}, [], list(product(modes, repeat=order))
    for seed in seeds:
        case = generate(seed, differentiable=True, features=features)
        trial = Trial(case.text, case.inputs, seed)
        for sequence in sequences if order == 1 else [sequences[seed // 2 % len(sequences)]]:
            with _reporting(reports, case, sequence):
                for mode in sequence[:-1]:
                    trial = trial.derived(mode, printed=seed % 3 == 0) if trial.wrt else trial
                if trial.wrt:
                    call = trial.adjoint_call if sequence[-1] == "reverse" else trial.tangent_call
                    pending.append((case, sequence, trial, call(backend)))
    if backend == "cython":
        precompile([call for *_, call in pending])
    for case, sequence, trial, (printed, _) in pending:
        with _reporting(reports, case, sequence):
            if problems := problems_of(trial, sequence[-1], backend, bool(features)):
                reports[case.seed] = f"{_title(case, sequence)}: {'; '.join(problems)}\n{case}\n{printed}"
    return list(reports.values())


def problems_of(trial, mode, backend, in_other_forms=False):
    """With `vjp` or `jvp`, and with the printed derivative on `backend`."""
    if mode == "reverse":
        found = [trial.by_vjp(), trial.by_adjoint(backend)]
        return trial.problems(*found, *[by_other_forms(trial, backend)] if in_other_forms else [])
    ways = [trial.by_tangent(backend), _by_other_tangents(trial, backend) if in_other_forms else trial.by_jvp()]
    return trial.forward_problems(*ways)


def by_other_forms(trial, backend):
    """`vjp` with random answers about sizes, since small arrays would never get the forms that large ones do."""
    with _any_sizes(trial, {}):
        return anew(trial.oracle, backend).vjp(trial.cotangents, trial.inputs, trial.wrt)


def _by_other_tangents(trial, backend):
    by_jvp, answers = trial.by_jvp(anew(trial.oracle, backend)), {}

    def push(tangents):
        with _any_sizes(trial, answers):
            return by_jvp(tangents)

    return push


def _any_sizes(trial, answers):
    random = np.random.default_rng(trial.seed)
    return mock.patch.object(sizes, "_holds", lambda asked, call: answers.setdefault(asked, bool(random.integers(2))))


def _title(case, sequence):
    return f"seed {case.seed}, {' then '.join(sequence)}"


@contextmanager
def _reporting(reports, case, sequence):
    try:
        yield
    except Exception as error:  # so that one fault does not hide the others
        reports[case.seed] = f"{_title(case, sequence)}: {error!r}\n{case}"
