"""Generated programs that write one expression several times, on huge, tiny, constant, shifted and masked values.

Rounding decides most digits of such results, so they are held to what any rounding must give: a value equals itself,
wherever and however it is spelled. `python -m tests.differential.extremes --count 500` runs any number.
"""

import argparse
import random
import re
import sys
from dataclasses import dataclass

import numpy as np

import tdsl
from tests.helpers.precompiling import KERNELS_PER_MODULE, precompile

# Of a row `b` and a column `@`. Each has at most two large factors, so that it cannot overflow.
FACTORS = ["x[b,@]", "x[b,@]", "u[@]", "-x[b,@]", "(x[b,@] - v[b])", "abs(u[@])", "(x[b,@] - mean_m x[b,m])"]
SCALES = ["s", "0.3", "v[b]", "u[@]", "-s", "1e-3"]
SUMS = ["sum_k(p[b,k]*q[@,k])", "sum_k((p[b,k] - q[@,k])**2)", "sum_k(abs(p[b,k] - q[@,k]))", "mean_k(q[@,k])"]

# What each program asks of `Z`, and what must then hold of its result, given the number of columns.
QUESTIONS = {
    "e[b,i] = exp(Z(i) - max_j(Z(j))); y[b] = max_i e[b,i]": lambda y, n: y == 1,
    "m[b] = max_j(Z(j)); y[b] = sum_i exp(Z(i) - m[b])": lambda y, n: (y >= 1) & (y <= n * 1.0001),
    "m[b] = -max_j(Z(j)); y[b] = max_i(Z(i) + m[b])": lambda y, n: y == 0,
    "y[b] = sum_i(Z(i) == max_j(Z(j)))": lambda y, n: y >= 1,
    "m[i] = min_b(Z(i)); y[i] = any_b(Z(i) <= m[i])": lambda y, n: y,
    "z[b,i] = Z(i); y[b] = sum_i(z[b,i] >= max_j(Z(j))); return y, z": lambda y, n: y >= 1,
    "y[b] = logsumexp_i(Z(i)) - max_j(Z(j))": lambda y, n: (y >= 0) & (y <= 2 * np.log(n) + 1e-3),
    "y = min_b(logsumexp_i(Z(i)) - max_j(Z(j)))": lambda y, n: y >= 0,
}
SOFTMAX = "e[b,i] = exp(Z(i) - max_j(Z(j))); y[b] = log(sum_i e[b,i]) + max_j(stop_gradient(Z(j)))"


@dataclass
class Case:
    text: str
    inputs: dict
    holds: object  # of the first result and the number of columns; None asks for finite gradients
    columns: int

    def call(self, backend):
        kernel = tdsl.compile(self.text, backend=backend)
        inputs = {name: self.inputs[name] for name in kernel.inputs}
        if self.holds:
            return kernel, inputs
        adjoint, y = kernel.adjoint(inputs), tdsl.compile(self.text, backend="numpy")(**inputs)
        return adjoint, {name: (inputs | {"y": y, "d_y": np.ones_like(y)})[name] for name in adjoint.inputs}

    def problem(self, backend):
        kernel, inputs = self.call(backend)
        results = kernel(**inputs) if len(kernel.outputs) > 1 else [kernel(**inputs)]
        checks = [self.holds(results[0], self.columns)] if self.holds else map(np.isfinite, results)
        return None if all(map(np.all, checks)) else f"{backend} gives {results[0]!r:.300} for {self.text}"


def generate(seed):
    choose, rng = random.Random(seed), np.random.default_rng(seed)
    dtype = choose.choice([np.float32, np.float32, np.float64])
    rows, columns = choose.choice([(1, 2), (3, 40), (37, 50), (20, 333), (2, 20_000)])
    depth = choose.choice([3, 9, 40, 300]) if columns < 1000 else 17
    shapes = {"x": (rows, columns), "u": (columns,), "v": (rows,), "p": (rows, depth), "q": (columns, depth)}
    inputs = {name: _values(choose, rng, shape, dtype) for name, shape in shapes.items()}
    inputs |= {"s": choose.choice([0.3, 1 / 7, -41.0]), "keep": rng.random((rows, columns)) < 0.7}
    inputs["keep"][:, 0] = inputs["keep"][0] = True
    question = choose.choice([*QUESTIONS, SOFTMAX, SOFTMAX])
    terms = [_term(choose) for _ in range(choose.choice([1, 1, 2, 3]))]
    if not any("b" in re.findall(r"\w+", part) and "@" in part for term in terms for part in term):
        terms.append(["x[b,@]"])
    signs, is_masked = [choose.choice("+-") for _ in terms], choose.random() < 0.2

    def spelled(match):
        products = ("*".join(f"({part})" for part in choose.sample(term, len(term))) for term in terms)
        total = " ".join(f"{sign} {product}" for sign, product in zip(signs, products)).removeprefix("+ ")
        return (f"({total} if keep[b,@] else -inf)" if is_masked else f"({total})").replace("@", match[1])

    return Case(re.sub(r"Z\((\w)\)", spelled, question), inputs, QUESTIONS.get(question), columns)


def _term(choose):
    if choose.random() < 0.35:
        return [choose.choice(SUMS), *[choose.choice(["s", "0.125"])] * (choose.random() < 0.5)]
    return [choose.choice(FACTORS), *[choose.choice(SCALES)] * (choose.random() < 0.8)]


def _values(choose, rng, shape, dtype):
    normal, large = rng.standard_normal(shape), 1e10 if dtype is np.float32 else 1e100
    kinds = {
        "huge": normal * large,
        "tiny": normal / large**3,
        "constant": np.full(shape, large / 3),
        "shifted": large * (1 + normal * 8 * np.finfo(dtype).eps),
        "mixed": normal * large ** rng.uniform(-1, 1, shape),
    }
    return kinds[choose.choice(["huge", *kinds])].astype(dtype, order=choose.choice("CCF"))


def problems(seeds):
    cases = {seed: generate(seed) for seed in seeds}
    precompile(case.call("cython") for case in cases.values())
    found = ((seed, case.problem(backend)) for seed, case in cases.items() for backend in ("numpy", "cython"))
    return [f"seed {seed}: {problem}" for seed, problem in found if problem]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=KERNELS_PER_MODULE)
    options = parser.parse_args()
    failures = problems(range(options.first, options.first + options.count))
    print(*failures, f"{len(failures)} failures in {options.count} programs", sep="\n")
    sys.exit(bool(failures))
