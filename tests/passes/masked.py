"""Generates programs in which masks reach reductions through several statements. Every input is n by n."""

import random

import numpy as np

CONDITIONS = [
    "{j} <= {i}",
    "{j} < {i}",
    "{j} > {i} + 3",
    "not {j} < {i} - w",
    "abs({i} - {j}) <= w",
    "{i} - 11 < {j} <= {i} + w",
    "{i} // 8 == {j} // 8",
    "({j} + 2) // 5 <= {i} // 5",
    "{i} + {j} < shape(a, 0)",
    "2*{j} >= 3*{i} - 20",
    "{j} < w + 18",
    "{j} <= {i} and a[{i},{j}] < 1",
    "{j} <= {i} or {j} < 2",
    "{j} < min({i}, 2*w + 9)",
]
BOUNDS = ["j<=i", "j>i", "max(0, i - 40 - w) <= j <= i", "j < min(i + 5, shape(a, 0))", "i // 4 <= j < i"]
MASKINGS = [
    "{x} if {c} else 0",
    "{x} if {c} else -inf",
    "0 if {c} else {x}",
    "({x}) * ({c})",
    "{x} + (0 if {c} else -inf)",
    "{x} - (inf if {c} else 0)",
]
MAPS = [
    "exp({t}[i,j] - max_k {t}[i,k])",
    "exp({t}[i,j] - logsumexp_k {t}[k,j])",
    "exp(min({t}[i,j], 1))",
    "tanh({t}[j,i])",
    "{t}[i,j] / 4",
    "relu({t}[i,j]) / (sum_k relu({t}[i,k]))",
    "max({t}[i,j], {u}[i,j])",
    "relu({t}[i,j]) + relu({u}[j,i])",
    "sum_k tanh({t}[i,k]) * tanh({u}[k,j]) / 8",
]
RESULTS = [
    "[i] = sum_j {t}[i,j]",
    "[j] = sum_i {t}[i,j]",
    "[i] = max_j {t}[i,j]",
    "[j] = logsumexp_i {t}[i,j]",
    "[i,k] = sum_j {t}[i,j] * b[j,k]",
    "[j,k] = sum_i {t}[i,j] * b[i,k]",
    "[k,i] = sum_j {t}[i,j] * b[k,j]",
    " = sum_{{i,j}} {t}[i,j]",
    "[i] = sum_{{j,k}}({t}[i,j] * abs(b[j,k]))",
    "[i] = sum_{{{bound}}} {t}[i,j] * a[i,j]",
    "[i,k] = max_{{{bound}}}({t}[j,i] + b[j,k])",
    " = sum_i sum_{{{bound}}} {t}[i,j]",
    "[i,j] = {t}[i,j]",
]


def masked_program(seed):
    """Its text, and values for all the inputs that it may have."""
    rng, names, lines = random.Random(seed), ["a"], []
    conditions = [
        rng.choice(CONDITIONS).format(**rng.choice([{"i": "i", "j": "j"}, {"i": "j", "j": "i"}])) for _ in "ab"
    ]
    for n in range(rng.randint(1, 4)):
        value = rng.choice(MAPS).format(t=names[-1], u=rng.choice(names))
        if n == 0 or rng.random() < 0.25:
            value = rng.choice(MASKINGS).format(x=value, c=rng.choice(conditions))
        names.append(f"t{n}")
        lines.append(f"t{n}[i,j] = {value}")
    for n, source in enumerate([names[-1], rng.choice(names)][: rng.randint(1, 2)]):
        lines.append(f"y{n}" + rng.choice(RESULTS).format(t=source, bound=rng.choice(BOUNDS)))
    length, dtype = rng.choice([16, 17, 33, 50, 141]), rng.choice([np.float32, np.float32, np.float64])
    a, b = np.random.default_rng(seed).standard_normal((2, length, length)).astype(dtype)
    return "\n".join(lines), {"a": a.T if seed % 3 == 0 else a, "b": b, "w": rng.choice([-3, 0, 2, 20])}
