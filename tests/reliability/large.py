"""Programs that grow in one way with `n`. Each reads `x`, and comes with its value by NumPy."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise

import numpy as np

X = np.random.default_rng(0).permutation(40).astype(float) / 40


@dataclass(frozen=True)
class Growth:
    text: Callable[[int], str]
    want: Callable[[int], object]
    largest: int  # that the tests compile and run


def chain(statement, step, largest):
    """`statement` defines `b` from `a`."""

    def text(n):
        names = ["x", *(f"t{k}" for k in range(n))]
        return "\n".join(statement.format(a=a, b=b) for a, b in pairwise(names))

    return Growth(text, lambda n: reduce(lambda a, _: step(a), range(n), X), largest)


def terms(term, value, largest):
    return Growth(
        lambda n: "y[i] = x[i] + " + " + ".join(term.format(k=k) for k in range(n)),
        lambda n: X + sum(map(value, range(n))),
        largest,
    )


def nested(outer, step, largest, inner="x[i]"):
    """`outer` goes around `a`, the level below."""
    return Growth(
        lambda n: "y[i] = " + reduce(lambda a, k: outer.format(a=a, k=k), range(n), inner),
        lambda n: reduce(step, range(n), X),
        largest,
    )


def repeated(lines, step, largest):
    """`lines` change `y`, which starts as x."""
    return Growth(
        lambda n: "y[i] = x[i]\n" + "".join(lines.format(k=k) + "\n" for k in range(n)),
        lambda n: reduce(step, range(n), X),
        largest,
    )


def nested_loops(header, largest):
    """Each loop takes one step, in which it adds 1."""

    def text(n):
        return "y[i] = x[i]\n" + "".join(
            f"{' ' * k}{header.format(k=k, outer=f't{k - 1}' if k else 0)}\n{' ' * k} y[i] += 1\n" for k in range(n)
        )

    return Growth(text, lambda n: X + n, largest)


def passed_along(n):
    """A value, and with it the float type, takes one step from each tensor of the state to the next."""
    starts = "".join(f"t{k + 1}[i < 40] = 0\n" for k in range(n))
    body = "".join(f"    t{k + 1}[i] := t{k}[i]\n" for k in reversed(range(n)))
    return f"t0[i] = x[i]\n{starts}for step < {n}:\n{body}return t{n}"


def shifted(a, k):
    return np.r_[np.zeros(k), a][: len(a)]


def at(positions):
    return X[positions.astype(int)]


GROWTHS = {
    "elementwise chain": chain("{b}[i] = abs({a}[i] - 0.3)", lambda a: abs(a - 0.3), 2000),
    "doubling chain": chain("{b}[i] = max({a}[i], 1 - {a}[i])", lambda a: np.maximum(a, 1 - a), 500),
    "chain of reductions": chain("{b}[i] = {a}[i] / max_j {a}[j]", lambda a: a / a.max(), 100),
    "chain of stencils": chain("{b}[i] = (pad({a}[i-1]) + {a}[i]) / 2", lambda a: (shifted(a, 1) + a) / 2, 100),
    "chain of recurrences": chain("{b}[i] = max(pad({b}[i-1]), {a}[i])", np.maximum.accumulate, 100),
    "updates": Growth(
        lambda n: "y[i] = x[i]\n" + "y[int64(x[i] * 4)] += 1\n" * n,
        lambda n: X + n * np.bincount((X * 4).astype(int), minlength=len(X)),
        200,
    ),
    "terms": terms("abs(x[i] - {k})", lambda k: abs(X - k), 900),
    "padded terms": terms("pad(x[i-{k}])", lambda k: shifted(X, k), 300),
    "gathered terms": terms("x[int64(x[i] * {k}) % 40]", lambda k: at(X * k % 40), 300),
    "reductions": terms("sum_j(sin(x[j] + {k}))", lambda k: np.sin(X + k).sum(), 100),
    "reductions for each element": terms(
        "sum_j(sin(x[j] * x[i] + {k}))", lambda k: np.sin(np.outer(X, X) + k).sum(1), 100
    ),
    "factors": Growth(
        lambda n: "y[i] = " + " * ".join(f"sum_j{k}(x[j{k}] / 19.5)" for k in range(n)) + " * x[i]", lambda n: X, 100
    ),
    "nested calls": nested("sin({a})", lambda a, _: np.sin(a), 95),
    "nested gathers": nested("x[i if {a} > 0.5 else 39 - i]", lambda a, _: np.where(a > 0.5, X, X[::-1]), 48),
    "gathers at casts": chain("{b}[i] = x[int64({a}[i] * 39)]", lambda a: at(a * 39), 48),
    "nested fills": nested("pad(x[i-{k}], {a})", lambda a, k: np.where(np.arange(40) >= k, shifted(X, k), a), 95),
    "nested tiny sums": nested("mean_{{k{k}<2}}({a} + k{k})", lambda a, _: a + 0.5, 20),
    "nested sums": nested("sum_{{k{k}<int64(x[i] >= 0)}}({a} + k{k} + 1)", lambda a, _: a + 1, 40),
    "nested logsumexp": nested("logsumexp_{{i<=k{k}<=i}}({a} + k{k} - i)", lambda a, _: a, 5),
    "branches": Growth(
        lambda n: "y[i] = " + "".join(f"x[i+1] + {k} if i == {k} and i < 39 else " for k in range(n)) + "x[i]",
        lambda n: np.where(np.arange(40) < min(n, 39), np.roll(X, -1) + np.arange(40), X),
        300,
    ),
    "conditions": Growth(
        lambda n: "y[i] = x[i] * (" + " and ".join(f"x[int64(x[i] * {k}) % 40] >= 0" for k in range(n)) + ")",
        lambda n: X,
        200,
    ),
    "assignments": repeated("y[i>0] := y[i-1]", lambda a, _: np.r_[a[0], a[:-1]], 100),
    "whole assignments": repeated("y[i] := abs(y[i] - 0.3)", lambda a, _: abs(a - 0.3), 500),
    "loops": repeated("for t < 2:\n    y[i] := abs(y[i] - 0.3)", lambda a, _: abs(abs(a - 0.3) - 0.3), 100),
    "long body": Growth(
        lambda n: "y[i] = x[i]\nfor t < 2:\n" + "    y[t] += 1\n" * n, lambda n: X + n * (np.arange(40) < 2), 200
    ),
    "large state": Growth(passed_along, lambda n: X, 100),
    "nested loops": nested_loops("for {outer} <= t{k} < 1:", 16),
    "nested loops that stop": nested_loops("for t{k} < 1 while max_i(y[i]) >= 0:", 16),
    "nested loops that stop each point": nested_loops("for t{k} < 1 while y[i] >= 0:", 16),
    "nested filters": nested("sum_{{k{k}<2 if k{k} > x[i]}}({a} + 1)", lambda a, _: a + 1, 16),
    "ranks": terms("max_j(x[j] * {k}, rank=1)", lambda k: 38 / 40 * k, 100),
}
