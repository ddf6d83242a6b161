"""Folds recurrences of any size, and generates programs that read them in every way.

python -m tests.lower.folding FIRST_SEED COUNT
"""

import random
import sys
from contextlib import contextmanager
from unittest import mock

import numpy as np

import tdsl
from tdsl.ir.index import Folding
from tdsl.passes import long_recurrences
from tests.helpers import interpreting


@contextmanager
def folded(block, *, stalls=True):
    """Kernels that are first called inside it fold every recurrence that they can."""
    with mock.patch.object(long_recurrences, "_folding", lambda *_: Folding(block, stalls, stalls)):
        yield


# In these, `<` stands for the sign of an earlier step, `@` for an operand, and h has the axes b, t and j in some order.
RECURRENCES = (
    "0.5*pad(h[b,t<1,j]) + @",
    "0.5*pad(h[b,t<1,j], 1) - 0.25*pad(h[b,t<5,j]) + @",
    "0.3*(pad(h[b,t<1,j-1]) + pad(h[b,t<2,j+1])) + @",
    "max(pad(h[b,t<1,j]), pad(h[b,t,j-1]), pad(h[b,t<1,j-1])) - 1 + @",
    "tanh(sum_k pad(h[b,t<1,k])*w[j,k] + @)",
    "(0.5*h[b,t<1,j] if 0 <= t<1 and t<1 <= shape(x,1) - 1 else 0) + @",
)
OPERANDS = (
    ("", "x[b,t,j]"),
    ("z[b,t,j] = sum_k x[b,t,k]*w[j,k]", "z[b,t,j]"),
    ("z[b,t,j] = sin(x[b,t,j])", "pad(z[b,t-1,j]) + pad(z[b,t+3,j])"),
    ("z[b,j,t] = sum_k x[b,t,k]*w[k,j]", "(z[b,j,t-1] if t > 0 else 0)"),
    ("z[b,t,j] = 0.5*pad(z[b,t-1,j]) + x[b,t,j]", "z[b,t,j]"),
    ("z[b,t,j] = 0.5*pad(z[b,t,j+1]) + x[b,t,j]", "z[b,t,j]"),
    ("z[b,t,j] = sum_k x[b,t,k]*w[j,k]", "z[b,t,j] + z[b,n[b],j]"),
)
READERS = (
    "Y[b,j] = h[b,-1,j]",
    "Y[b,j] = h[b,0,j]",
    "Y = sum_{b,j} h[b,-1,j]*h[b,0,j]",
    "Y[b] = logsumexp_j h[b,-1,j]",
    "Y[b,o] = sum_j h[b,-1,j]*w[o,j]",
    "Y[b,k<3,j] = pad(h[b,shape(x,1)-3+k,j])",
    "Y[b,j] = sum_{k<6} pad(h[b,shape(x,1)-1-k,j])",
    "Y[b,j] = h[b,shape(x,1)//2,j]",
    "Y[b,k,j] = h[b,3*k,j]",
    "Y[b,j] = h[b,n[b],j]",
    "Y[b] = pad(h[b,3*n[b]-4,0], 7)",
    "Y[b,j] = h[b,n[b]-1,j] if n[b] > 0 else 0",
    "Y[b,t] = h[b,t,-1]",
    "Y[b] = min_t h[b,t,-1]",
    "Y[b,t] = sum_j h[b,t,j]*x[b,t,j]",
    "Y[b,t,o] = sum_j h[b,t,j]*w[o,j]",
    "Y[t,j] = sum_b h[b,t,j]",
    "Y[b,j,t] = h[b,t+1,j] - h[b,t,j]",
    "Y[b,j,t] = h[b,t,j] - pad(h[b,t-2,j])",
    "Y[b,t,j] = sum_{k<6} pad(h[b,t+k,j])*(k+1)",
    "Y[b,t,j] = h[b,edge(t-1),j]",
    "Y[b,t,j] = h[b,shape(x,1)-1-t,j] + x[b,t,j]",
    "Y[b,t,j] = h[b,t,j] - h[b,-1,j]",
    "Y[b,t,j] = h[b,t,j] - mean_s h[b,s,j]",
    "Y = max_{b,t,j} h[b,t,j]",
    "Y[b] = mean_{t,j} (h[b,t,j] - x[b,t,j])**2",
    "Y[b,j] = mean_t h[b,t,j]",
    "Y[b,j] = any_t(h[b,t,j] > 1)",
    "Y[b] = argmax_t(sum_j h[b,t,j]*x[b,t,j])",
    "Y[b] = logsumexp_{t,j} h[b,t,j]",
    "Y[b,j] = sum_{t<n[b]} h[b,t,j]",
    "Y[b] = sum_t sum_{j<=t} pad(h[b,t,j])",
    "Y[j,k] = sum_{b,t} h[b,t,j]*x[b,t,k]",
    "Y[n[b] < 99, j] += h[b,-1,j]",
    "Yg[b,t,j] = 0.5*pad(Yg[b,t-1,j]) + sum_k h[b,t,k]*w[j,k]; Y[b,j] = Yg[b,-1,j]",
    "Yg[b,t,j] = 0.5*pad(Yg[b,t+1,j]) + h[b,t,j]; Y[b,j] = Yg[b,0,j]",
    "Y[b,s<7,j] = 0.5*(Y[b,s-1,j] if s > 0 else h[b,-1,j])",
    "Ym[b,t] = mean_j h[b,t,j]; Y[b,t] = sum_j (h[b,t,j] - Ym[b,t])**2",
)


def program(chance):
    definition, operand = chance.choice(OPERANDS)
    value = chance.choice(RECURRENCES).replace("t<", "t" + chance.choice("-+")).replace("@", operand)
    readers = [chance.choice(READERS).replace("Y", f"y{n}") for n in range(chance.choice((1, 1, 2, 3)))]
    return "\n".join([definition, f"h[b,t,j] = {value}", *readers])


def check(seed):
    """Compares one generated program with the oracle, and gives the text of `explain`."""
    chance, rng = random.Random(seed), np.random.default_rng(seed)
    text = program(chance)
    b, t, j = chance.choice((1, 3, 7, 37)), chance.choice((2, 5, 16, 33, 70)), chance.choice((1, 1, 3, 9, 21))
    arrays = {"x": rng.standard_normal((b, t, j)), "w": rng.standard_normal((j, j)) / j, "n": rng.integers(0, t, b)}
    oracle = tdsl.compile(text, backend="numpy")
    inputs = {name: arrays[name] for name in oracle.inputs}
    with folded(chance.choice((None, 1, 2, 8, 32)), stalls=chance.random() < 0.5), tdsl.config.override(debug=True):
        kernel = tdsl.compile(text, backend="cython")
        found, expected, plan = kernel(**inputs), oracle(**inputs), kernel.explain(**inputs)
    for got, wanted in zip(found, expected, strict=True) if isinstance(found, tuple) else [(found, expected)]:
        np.testing.assert_allclose(got, wanted, rtol=1e-9, atol=1e-9, err_msg=f"seed {seed}\n{plan}")
    return plan


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    with interpreting.interpreted():
        plans = [check(seed) for seed in range(first, first + count)]
    print(f"{count} agree; {sum('steps kept' in each for each in plans)} were folded")
