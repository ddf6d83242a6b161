"""A kernel inside a framework, beside the framework's own op."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from benchmarks.compare import progress
from benchmarks.inputs import Array
from benchmarks.markdown import figure, table, verdict
from benchmarks.timing import median_seconds
from benchmarks.verify import WrongResult, difference
from benchmarks.workers import ROOT, Worker

TOLERANCE = 1e-4
EPSILON = 1e-6
ADD = "y[i] = a[i] + b[i]"
TRANSFORMER = ROOT / "examples" / "transformer.tdsl"

Call = Callable[[], object]  # gives an array, or a tuple of them


@dataclass(frozen=True)
class Comparison:
    name: str
    make: Callable[[bool], Call]  # with tdsl, or without it
    expected: Callable[[], Sequence[Array]]
    most_seconds: float | None = None
    most_ratio: float | None = None  # of tdsl's time to the framework's


def tiny_inputs() -> list[Array]:
    return list(np.random.default_rng(0).standard_normal((2, 8), np.float32))


def tiny_sum() -> list[Array]:
    return [np.add(*tiny_inputs(), dtype=float)]


def norm_inputs() -> list[Array]:
    """The input, the gain and the cotangent."""
    random = np.random.default_rng(0)
    return [random.standard_normal(shape, np.float32) for shape in [(2048, 768), (768,), (2048, 768)]]


def norm_and_gradients() -> list[Array]:
    x, gain, cotangent = (each.astype(float) for each in norm_inputs())
    scale = 1 / np.sqrt(np.square(x).mean(1, keepdims=True) + EPSILON)
    unit, weighted = x * scale, cotangent * gain
    return [
        unit * gain,
        scale * (weighted - unit * (weighted * unit).mean(1, keepdims=True)),
        (cotangent * unit).sum(0),
    ]


def torch_tiny(with_tdsl: bool) -> Call:
    import torch

    import tdsl

    add, (a, b) = tdsl.compile(ADD) if with_tdsl else torch.add, map(torch.tensor, tiny_inputs())
    return lambda: add(a, b)


def torch_norm(with_tdsl: bool) -> Call:
    import torch

    import tdsl

    def own(x: torch.Tensor, gain: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.rms_norm(x, gain.shape, gain, EPSILON)

    norm = torch.compile(tdsl.compile_file(TRANSFORMER).rms_norm if with_tdsl else own, fullgraph=True)
    x, gain, cotangent = map(torch.tensor, norm_inputs())
    inputs = x.requires_grad_(), gain.requires_grad_()

    def call() -> tuple[torch.Tensor, ...]:
        y = norm(*inputs)
        return y.detach(), *torch.autograd.grad(y, inputs, cotangent)

    return call


def jax_tiny(with_tdsl: bool) -> Call:
    import jax

    import tdsl

    add, (a, b) = jax.jit(tdsl.compile(ADD) if with_tdsl else jax.lax.add), map(jax.numpy.asarray, tiny_inputs())
    return lambda: add(a, b).block_until_ready()


def jax_norm(with_tdsl: bool) -> Call:
    import jax

    import tdsl

    def own(x: jax.Array, gain: jax.Array) -> jax.Array:
        return x * jax.lax.rsqrt((x * x).mean(-1, keepdims=True) + EPSILON) * gain

    norm = tdsl.compile_file(TRANSFORMER).rms_norm if with_tdsl else own

    @jax.jit
    def with_gradients(x: jax.Array, gain: jax.Array, cotangent: jax.Array) -> tuple[jax.Array, ...]:
        y, backward = jax.vjp(norm, x, gain)
        return y, *backward(cotangent)

    inputs = list(map(jax.numpy.asarray, norm_inputs()))
    return lambda: jax.block_until_ready(with_gradients(*inputs))


COMPARISONS = [
    Comparison("torch_tiny_eager", torch_tiny, tiny_sum, most_seconds=8e-6),
    Comparison("torch_compiled_norm", torch_norm, norm_and_gradients, most_ratio=1),
    Comparison("jax_tiny_jitted", jax_tiny, tiny_sum, most_ratio=2),
    Comparison("jax_jitted_norm", jax_norm, norm_and_gradients, most_ratio=1),
]


def run(comparisons: Sequence[Comparison], rounds: int) -> tuple[str, bool]:
    """The table, and whether every bound holds."""
    lines, passed = [], True
    for each in comparisons:
        progress(f"measuring {each.name}")
        ours, theirs = _best_seconds(each, rounds)
        most = each.most_seconds or (each.most_ratio or 1) * theirs
        passed &= ours <= most
        lines.append([each.name, *[figure(seconds * 1e6) for seconds in (ours, theirs, most)], verdict(ours <= most)])
    return f"Microseconds a call.\n\n{table(['row', 'tdsl', 'framework', 'at most', 'met'], lines)}", passed


def _best_seconds(comparison: Comparison, rounds: int) -> list[float]:
    with Worker() as ours, Worker() as theirs:
        sides = [(ours, True), (theirs, False)]
        for worker, with_tdsl in sides:
            results = worker.run(_results, comparison.make, with_tdsl)
            for got, want in zip(results, comparison.expected(), strict=True):
                if fault := difference(got, want, TOLERANCE):
                    raise WrongResult(
                        f"a result of {comparison.name} {'with' if with_tdsl else 'without'} tdsl {fault}"
                    )
        turns = [
            [worker.run(_seconds, comparison.make, with_tdsl) for worker, with_tdsl in sides] for _ in range(rounds)
        ]
    return [min(times) for times in zip(*turns, strict=True)]


@cache
def _made(make: Callable[[bool], Call], with_tdsl: bool) -> Call:
    return make(with_tdsl)


def _results(make: Callable[[bool], Call], with_tdsl: bool) -> list[Array]:
    found = _made(make, with_tdsl)()
    return [np.asarray(each) for each in (found if isinstance(found, tuple) else [found])]


def _seconds(make: Callable[[bool], Call], with_tdsl: bool) -> float:
    return median_seconds(_made(make, with_tdsl))
