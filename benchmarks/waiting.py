"""How long calls take to answer, with an empty cache and default settings."""

import itertools
import statistics
import tempfile
import time
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from benchmarks import contenders, suites
from benchmarks.compare import progress
from benchmarks.markdown import figure, table, verdict
from benchmarks.timing import median_seconds
from benchmarks.trials import Trial
from benchmarks.workers import Worker

SMALL = 24  # the most that a size of a workload is, in a small call
POOLING = suites.load("forward").row("mean_pool")
ATTENTION = """
    s[h,i,j] = sum_d(q[h,i,d]*k[h,j,d]) / 8 if j <= i else -inf
    p[h,i,j] = exp(s[h,i,j] - max_j s[h,i,j])
    out[h,i,d] = sum_j p[h,i,j]*v[h,j,d] / sum_j p[h,i,j]
"""
RNN = "h[b,t,j] = tanh(sum_i x[b,t,i]*u[i,j] + sum_k pad(h[b,t-1,k])*w[k,j] + c[j])"
BUILDS = {
    "causal attention": (ATTENTION, {"q": (12, 512, 64), "k": (12, 512, 64), "v": (12, 512, 64)}, False),
    "its backward pass": (ATTENTION, {"q": (12, 512, 64), "k": (12, 512, 64), "v": (12, 512, 64)}, True),
    "an RNN's backward pass": (RNN, {"x": (32, 64, 128), "u": (128, 256), "w": (256, 256), "c": (256,)}, True),
}


def run(rounds: int) -> tuple[str, bool]:
    """The tables, and whether every bound holds."""

    def best(job: Callable[..., Any], *arguments: Any, **environment: str) -> Any:
        progress(f"measuring {job.__name__} {' '.join(map(str, arguments))}")
        found = []
        for _ in range(rounds):
            with tempfile.TemporaryDirectory() as empty:
                caches = {"TDSL_CACHE_DIR": empty, "JAX_COMPILATION_CACHE_DIR": empty, "TDSL_BUILD": "auto"}
                with Worker(**caches | environment) as worker:
                    found.append(worker.run(job, *arguments))
        return np.min(found, axis=0)

    ours, jax = best(first_small_calls, "tdsl"), best(first_small_calls, "jax")
    slowest, variants = best(new_shapes)
    known, new = best(small_calls)
    rows = suites.load("forward").rows
    interpreted, compiled = best(warm_calls, TDSL_BUILD="never"), best(warm_calls, TDSL_BUILD="wait")
    slowdown = statistics.geometric_mean(interpreted / compiled)
    figures: list[tuple[str, float, float | None]] = [
        ("the median first call of a small program, s", ours, None),
        ("that over `jax.jit`'s", ours / jax, 1.5),
        ("a first large call, which waits for its build, s", best(first_large_call), None),
        ("the first four training steps of a three-layer network, s", best(training_steps), None),
        ("the slowest of 49 new shapes after one large call, s", slowest, None),
        ("variants for those shapes", variants, 5),
        ("a small call with a new shape, µs", new * 1e6, None),
        ("that over one with a known shape", new / known, 10),
        *((f"building {name}, s", best(build, name), None) for name in BUILDS),
        ("interpreted over compiled, in geometric mean", slowdown, 15),
    ]
    lines = (
        [name, figure(x), *([figure(most), verdict(x <= most)] if most else ["", ""])] for name, x, most in figures
    )
    times = ([row.name, *map(figure, (a * 1e3, b * 1e3, a / b))] for row, a, b in zip(rows, interpreted, compiled))
    text = f"{table(['', 'measured', 'at most', 'met'], lines)}\n\n"
    text += table(["row", "interpreted, ms", "compiled, ms", "ratio"], times)
    return text, all(x <= most for _, x, most in figures if most)


def first_small_calls(contender: str) -> float:
    """Over the workloads, one after another in a process, from the program's text to the result."""
    import tdsl

    suite, times = suites.load("forward"), []
    for row in suite.rows:
        arrays = row.arrays({name: min(size, SMALL) for name, size in row.sizes.items()})
        if contender == "jax":
            times.append(_seconds(contenders.calls(suite, "jax", row, arrays)[row.name]))
        else:
            times.append(_seconds(partial(tdsl.run, str(row.program), **arrays)))
    return statistics.median(times)


def first_large_call() -> float:
    import tdsl

    return _seconds(partial(tdsl.run, str(POOLING.program), **POOLING.arrays(POOLING.sizes)))


def training_steps() -> float:
    import tdsl

    rng, widths = np.random.default_rng(0), (784, 256, 128, 10)
    weights = [rng.normal(0, n**-0.5, (n, m)).astype(np.float32) for n, m in itertools.pairwise(widths)]
    batches = [(rng.normal(size=(n, 784)).astype(np.float32), rng.integers(10, size=n)) for n in (256, 256, 256, 3)]

    def train() -> None:
        layers = [(tdsl.tensor(w, requires_grad=True), tdsl.zeros(w.shape[1], requires_grad=True)) for w in weights]
        for pixels, labels in batches:
            x = tdsl.tensor(pixels)
            for number, (w, b) in enumerate(layers):
                x = (x.relu() if number else x) @ w + b
            tdsl.cross_entropy(x, labels).backward()
            with tdsl.no_grad():
                for parameter in itertools.chain(*layers):
                    parameter -= 0.1 * parameter.grad
                    parameter.grad = None

    return _seconds(train)


def new_shapes() -> tuple[float, int]:
    import tdsl

    kernel = tdsl.compile(str(POOLING.program))
    kernel(**POOLING.arrays(POOLING.sizes))
    shapes = itertools.product((1, 2, 3, 4, 5, 16, 64), (1, 2, 3, 4, 5, 16, 512))
    calls = [POOLING.arrays({"b": b, "s": s, "e": 384}) for b, s in shapes]
    return max(_seconds(partial(kernel, **arrays)) for arrays in calls), len({kernel.source(**each) for each in calls})


def small_calls() -> tuple[float, float]:
    """Compiled, with a known shape and with a new one."""
    import tdsl

    kernel = tdsl.compile(str(POOLING.program), backend="cython")
    shapes = itertools.product(range(5, 16), range(5, 16), range(16, 32))
    calls = [(np.ones((b, s, e), np.float32), np.ones((b, s), np.float32)) for b, s, e in shapes]
    kernel(*calls[0])
    new = statistics.median(_seconds(partial(kernel, *arrays)) for arrays in calls)
    return statistics.median(_seconds(partial(kernel, *arrays)) for arrays in calls[-1000:]), new


def build(name: str) -> float:
    """From the text to compiled code, in a process that has built nothing yet."""
    import tdsl

    text, shapes, is_backward = BUILDS[name]
    arrays = {name: np.ones(shape, np.float32) for name, shape in shapes.items()}
    kernel = tdsl.compile(text, backend="cython")
    if not is_backward:
        return _seconds(partial(kernel, **arrays))
    (shape,) = kernel.shapes(**shapes).values()
    return _seconds(partial(kernel.vjp, np.ones(shape, np.float32), arrays))


def warm_calls() -> list[float]:
    import tdsl

    warnings.simplefilter("ignore")  # of each miss, with build="never"
    times = []
    for row in suites.load("forward").rows:
        call = partial(tdsl.compile(str(row.program)), **Trial("forward", row.name, "tdsl").arrays())
        call()
        times.append(median_seconds(call))
    return times


def _seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start
