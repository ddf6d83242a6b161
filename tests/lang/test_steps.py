"""Which self-reads are sure to reach an earlier step, and what the others are told."""

import numpy as np
import pytest

import tdsl
from tdsl import BoundsError, ProgramError
from tests.lang.front import load, refusal

X = np.array([3, -1, 4, 1, -5, 9, 2, -6, 5])
N = len(X)


def by_definition(places, backwards):
    """x[t] plus the y at each of `places(t)` that lies inside."""
    y = {}
    for t in range(N)[:: -1 if backwards else 1]:
        y[t] = X[t] + sum(y[at] for at in places(t) if 0 <= at < N)
    return [y[t] for t in range(N)]


@pytest.mark.parametrize("backend", ["numpy", "cython"])
@pytest.mark.parametrize(
    ("term", "places", "backwards"),
    [
        ("sum_{k<3} pad(y[t-1-k])", lambda t: range(t - 3, t), False),
        ("sum_{1<=k<p} pad(y[t-k])", lambda t: range(t - 3, t), False),
        ("sum_{0<k<=p} pad(y[t+2*k])", lambda t: range(t + 2, t + 9, 2), True),
        ("sum_{k<p} pad(y[t-p+k])", lambda t: range(t - 4, t), False),
        ("sum_{k<p} pad(y[t-len(k)+k])", lambda t: range(t - 4, t), False),
        ("sum_{1<=k<p} pad(y[t+len(k)+1-k])", lambda t: range(t + 1, t + 4), True),
        ("sum_{a<2, b<2} pad(y[t-1-a-2*b])", lambda t: range(t - 4, t), False),
        ("sum_{k<3} (y[t-1-k] if k < t else 0)", lambda t: range(t - 3, t), False),
        ("sum_{k<3 if k < t} y[t-1-k]", lambda t: range(t - 3, t), False),
        ("sum_{j<t} y[j]", range, False),
        ("sum_{j>t} y[j]", lambda t: range(t + 1, N), True),
        ("sum_{j<t if x[j] > 0} y[j]", lambda t: [j for j in range(t) if X[j] > 0], False),
        ("sum_{k<t} y[t-1-k]", range, False),
        ("sum_{j<t} sum_{k<=j} y[k]", lambda t: [k for j in range(t) for k in range(j + 1)], False),
        ("sum_{max(0,t-p)<=j<t} y[j]", lambda t: range(t - 4, t), False),
        ("sum_{j<min(t,p)} y[j]", lambda t: range(min(t, 4)), False),
        ("sum_{j<min(t,x[t])} y[j]", lambda t: range(min(t, X[t])), False),
        ("sum_{abs(x[t])<=j<t} y[j]", lambda t: range(abs(X[t]), t), False),
        ("sum_{k<x[t]} pad(y[t-1-k])", lambda t: range(t - X[t], t), False),
        ("sum_{max(1,p)<=k<6} pad(y[t-k])", lambda t: [t - 4, t - 5], False),
    ],
)
def test_bounds_show_a_step(term, places, backwards, backend):
    kernel = tdsl.compile(f"y[t] = x[t] + {term}", backend=backend)
    got = kernel(**{name: {"x": X, "p": 4}[name] for name in kernel.inputs})
    assert got.tolist() == by_definition(places, backwards)


@pytest.mark.parametrize(
    ("term", "says"),
    [
        ("sum_{k<3} pad(y[t-k])", "at least 1"),
        ("sum_{j<=t} pad(y[j])", "at least 1"),
        ("sum_{k<3} pad(y[t-2+k])", "at least 1"),
        ("sum_{-1<=k<3} pad(y[t-1-k])", "at least 1"),
        ("sum_{j<t} pad(y[2*j])", "at least 1"),
        ("sum_{j<t} pad(y[j//2])", "at least 1"),
        ("sum_{j<max(t,3)} pad(y[j])", "at least 1"),
        ("sum_{k<3 if k > 0} pad(y[t-k])", "at least 1"),
        ("sum_{j if j < t} x[j]*y[j]", "at least 1"),
        ("sum_j (x[j]*y[j] if j < t else 0)", "at least 1"),
        ("sum_{k<3} pad(y[t-1-(2**63-1)*k])", "not be computed yet"),
        ("pad(y[t-lag])", "needs a loop"),
        ("pad(y[t-1-shape(x,0)])", "needs a loop"),
        ("pad(y[t-lag[t]])", "needs a loop"),
        ("sum_{k<3} pad(y[t-1-lag*k])", "needs a loop"),
        ("sum_{k<3} pad(y[t-1-k-lag])", "needs a loop"),
        ("sum_{lag<=k<9} pad(y[t-k])", "needs a loop"),
        ("sum_{j<stop[t]} pad(y[j])", "needs a loop"),
        ("sum_{k<3} y[t-1-k]", "only in pad or a branch"),
        ("sum_{k<stop[t]} x[edge(y[t-1])]", "only in pad or a branch"),
        ("sum_{j<t} y[t-1]", "only in pad or a branch"),
        ("sum_{j<t} y[j] + sum_{j>t} y[j]", "both before and after t"),
        ("sum_{j<t} y[edge(j)]", "through edge"),
    ],
)
def test_other_steps_are_refused(term, says):
    assert says in refusal(ProgramError, load, f"y[t] = x[t] + {term}")


@pytest.mark.parametrize(
    ("read", "says"),
    [
        ("sum_{k<j} d[i-1-k,j]", "only in pad or a branch"),
        ("sum_{k<2} pad(d[i-1-k-j,j])", "not be computed yet"),
        ("sum_{k<2} pad(d[i-k,j-1])", "not be computed yet"),
    ],
)
def test_only_the_stepping_axis_counts(read, says):
    assert says in refusal(ProgramError, load, f"d[i,j] = x[i,j] + {read}")


def test_a_proof_with_very_many_cases_is_given_up():
    bounds = ", ".join(f"k{n}<min(p{n},q{n})" for n in range(24))
    place = "+".join(f"k{n}" for n in range(24))
    assert "not be computed yet" in refusal(ProgramError, load, f"y[t] = x[t] + sum_{{{bounds}}} pad(y[t-1+{place}])")


@pytest.mark.parametrize("backend", ["numpy", "cython"])
@pytest.mark.parametrize("length", [9, 5000])
@pytest.mark.parametrize("term", ["sum_{t-2<=j<t} y[j]", "sum_{k<t} y[t-2-k]", "sum_{t<j<t+3} y[j]"])
def test_a_read_without_pad_is_checked(term, length, backend):
    with pytest.raises(BoundsError, match="y"):
        tdsl.compile(f"y[t] = x[t] + {term}", backend=backend)(np.zeros(length))


def shown_program(message):
    """The indented lines at the end of an error."""
    lines = message.splitlines()
    first = max(n for n, line in enumerate(lines) if "a loop" in line) + 1
    return "\n".join(line[2:] for line in lines[first:])


def test_a_step_by_a_scalar_is_shown_a_loop_that_works():
    loop = shown_program(refusal(ProgramError, load, "y[t] = x[t] + pad(y[t-lag])"))
    assert tdsl.compile(loop, backend="numpy")(given=X, lag=2).tolist() == by_definition(lambda t: [t - 2], False)


@pytest.mark.parametrize("between", ["b[t] = x[t] - pad(a[t-1])", "c[t] = pad(a[t-1]); b[t] = x[t] - c[t]"])
def test_recurrences_that_read_each_other_are_shown_a_loop_that_works(between):
    message = refusal(ProgramError, load, f"a[t] = x[t] + pad(b[t-1]); {between}")
    assert "a and b read each other" in message
    a, b = tdsl.compile(shown_program(message), backend="numpy")(given=X[:3], n=3)
    assert (a.tolist(), b.tolist()) == ([3, 2, 0], [3, -4, 2])


def test_statements_that_are_only_out_of_order_need_no_loop():
    assert "loop" not in refusal(ProgramError, load, "a[t] = x[t] + pad(b[t-1]); b[t] = x[t] + pad(b[t-1])")
