"""Generated running reductions and windows, rewritten whether or not that pays, against the NumPy back end.

`python -m tests.passes.overlapping FIRST_SEED COUNT` runs more of them than the tests do.
"""

import sys
from contextlib import contextmanager
from unittest import mock

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import tdsl
from tdsl.ir.analysis.linear import apply
from tdsl.ir.index import integer
from tdsl.kernel import call_for
from tdsl.passes import overlaps
from tdsl.passes.assumptions import Assumptions

REDUCERS = ["sum", "sum", "sum", "mean", "prod", "max", "min", "argmax", "argmin", "logsumexp", "any", "all"]
BOUNDS = ["s<=t", "s<t", "s>=t", "s>t", "s<t-3", "s<=t+2", "2<=s<=t", "s<=2*t", "s<shape(x,1)-t", "s<min(t,w)"]
BOUNDS += ["t-w<s<=t", "max(0,t-w)<=s<=t", "t<=s<min(t+w,shape(x,1))", "t-30<=s<=t+40", "-t<=s<w-t"]
MASKS = ["s<=t", "s>t", "s!=t", "abs(s-t)<w", "t-w<s<=t", "(s<t)&(s>3)", "not s>=t+5", "s<t-w or s>t+w"]
WINDOWS = [("s<w", "t+s"), ("s<w", "t-s"), ("s<70", "t+s-35"), ("-w<=s<=w", "t+s"), ("s<w", "2*t+s"), ("s<=t", "t-s")]
READS = ["x[b,@]", "x[b,@]", "pad(x[b,@])", "pad(x[b,@], 1)", "x[b,edge(@)]", "x[b,wrap(@)]", "x[b,at[@]]"]
TERMS = [
    "@",
    "@",
    "@",
    "abs(@)",
    "sum_{d<2}(@ * d * z[b,t])",
    "@ * z[b,t]",
    "@ / (t+1)",
    "(@ * z[b,t] if @ > 0 else 0)",
    "z[b,t] - @",
    "@ - z[b,0]",
    "(@ if z[b,0] > 0 else 1)",
]
AROUND = ["@", "@", "@", "@ if t >= w else 0", "0 if t < 3 else @", "@ if z[b,t] > 0 else 0"]
SPECIAL = [np.nan, np.inf, -np.inf, -0.0]


@contextmanager
def always_shared():
    """One round only, since the tables' own short reductions would pay too."""
    choices, first = overlaps._choices, []

    def in_first_round(uses, *args):
        return choices(uses, *args) if any(uses is each for each in first) else []

    def share(binding, **policy):
        first[:] = overlaps._analysis_of(binding.program).copies
        return overlaps.share_overlaps(binding, **policy)

    def pays(option, **policy):
        return apply("lt", integer(0), option.direct_work)

    with (
        mock.patch.object(overlaps, "_choices", in_first_round),
        mock.patch.object(overlaps.Option, "pays", pays),
        mock.patch("tdsl.passes.overlaps.options._LEAST_BLOCKS", 2),
        mock.patch("tdsl.passes.fitting.share_overlaps", share),
    ):
        yield share


def generated(seed):
    rng = np.random.default_rng(seed)

    def pick(choices):
        return choices[rng.integers(len(choices))]

    op, kind = pick(REDUCERS), pick(["bound", "mask", "window"])
    bound, position = pick(WINDOWS) if kind == "window" else (pick(BOUNDS) if kind == "bound" else "s", "s")
    term = pick(TERMS).replace("@", pick(READS).replace("@", position))
    if kind == "mask":
        term = pick(["@ if # else 0", "@ if # else -100", "(@) * (#)", "1 if # else @"]).replace("@", term)
        term = term.replace("#", pick(MASKS))
    value = pick(AROUND).replace("@", f"{op}_{{{bound}}}({term})")
    text = f"y[b<shape(z,0), t<shape(z,1)] = {value}"
    n, dtype = pick([1, 2, 9, 70, 131, 260]), pick(["float32", "float64", "int64", "uint8", "int16"])
    x = rng.integers(-2, 3, (pick([1, 3]), n)).astype(dtype)
    if x.dtype.kind == "f":
        x = np.where(x == 0, 0.5, x) if op == "prod" else x
        x[rng.random(x.shape) < pick([0, 0.01, 0.6])] = pick(SPECIAL)
    z = rng.integers(-2, 3, (len(x), pick([n, n, n // 2, n // 5]))).astype(dtype)
    given = {"x": x, "z": z, "w": pick([0, 1, 5, 24, 37, 64, 200]), "at": rng.integers(0, n + pick([0, 0, 1]), n)}
    return text, given, op == "prod" or "* z[b,t]" in term or "/" in term


def outcome(kernel, inputs):
    try:
        with np.errstate(all="ignore"):
            return kernel(**inputs)
    except tdsl.BoundsError as error:
        return type(error)


def check(seed):
    """Whether the program was rewritten."""
    text, given, may_overflow_differently = generated(seed)
    try:
        kernel, oracle = tdsl.compile(text), tdsl.compile(text, backend="numpy")
    except tdsl.ProgramError:
        return False
    inputs = {name: given[name] for name in kernel.inputs}
    with always_shared() as share:
        try:
            binding = call_for(kernel, (), inputs).binding
        except tdsl.TdslError:
            return False
        if share(binding, sizes=Assumptions(binding), has_quick_scans=True) is binding.program:
            return False
        got, want = outcome(kernel, inputs), outcome(oracle, inputs)
    message = f"seed {seed}: {text}"
    if isinstance(want, type) or isinstance(got, type):
        assert got is want, message
    elif want.dtype.kind != "f":
        assert_array_equal(got, want, message)
    else:
        compared = np.isfinite(want) & np.isfinite(got) if may_overflow_differently else ...
        assert_allclose(got[compared], want[compared], 1e-4, 1e-4, err_msg=message)
    return True


if __name__ == "__main__":
    start, count = map(int, sys.argv[1:])
    print(sum(map(check, range(start, start + count))), "programs were rewritten, and all kept their values")
