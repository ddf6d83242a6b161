"""Random chains of ops, fused and unfused: `python -m tests.fusing.chains FIRST COUNT [BACKEND]`.

Each chain runs at two sets of sizes, so a trace that is reused must hold for sizes that it never saw.
"""

import random
import sys
import warnings

import numpy as np

import tdsl

DTYPES = ["float64"] * 5 + ["float32"] * 3 + ["int64", "int32", "int8", "uint8", "bool"]
SHAPES = ["abc", "ab", "bc", "b", "c", "a1c", "b1", "", "cb", "abc"]


def written(x, y):
    x = x.copy()
    x[..., ::2] = x[..., ::2] * 2
    view = x[1:]
    x[0] = y.astype(x.dtype).max()
    view += 1
    return x


def scattered(x):
    x = x.copy()
    x[tdsl.arange(2) - 1] = x[:2] * 3
    return x


def masked(x):
    x = x.copy()
    x[x > 0.25] = 1
    return x


# In these, x and y are tensors, k is an axis of x, and s is a number that the chain takes as an argument.
# The first give exact values from exact ones. The second round, and the third would magnify a rounding error.
EXACT = [
    "-x", "abs(x)", "x.relu()", "np.maximum(x, y)", "x.minimum(y)", "x.clip(-0.5, s)", "x.T", "x[None]", "x[..., None]",
    "x[1:]", "x[..., :-1]", "x[::-1]", "x[..., 1::2]", "x[-1]", "x[:, 0]", "x[:2, None]", "x.flip(k)", "x.reshape(-1)",
    "x.flatten(0, 1)", "x.reshape(x.shape[-1], -1)", "x.reshape(2, -1)", "x.swapaxes(0, k)", "x.squeeze()", "x.max(k)",
    "x.min(k, keepdims=True)", "x.max()", "tdsl.concat([x, y], k)", "tdsl.concat([x, x.flip(k), x], k)", "x.tril()",
    "tdsl.stack([x, y], k)", "tdsl.stack([x] * 9, k)", "x.roll(1, k)", "x.pad([1, 2])", "x.pad([2, 1], 'reflect')",
    "x.unfold(k, 2, 1)", "x.gather([1, 0, -1], k)", "x[[0, -1, 0]]", "x[[1, 0], ..., [0, 1]]", "x.detach()",
    "x.broadcast_to((2, *x.shape))", "x.chunk(2, k)[-1]", "written(x, y)", "scattered(x)", "x.astype('float64')",
    "tdsl.zeros_like(x)", "x.sort(k)", "x[tdsl.arange(x.shape[0] - 1)]", "x[:, x.shape[1] // 2 :]", "x.repeat(2, k)",
    "x.tile(2)", "x.reshape(x.shape[0], -1, 2)", "x[..., -2:0:-2]",
]  # fmt: skip
ROUNDING = [
    "x + y", "x - y", "x * y", "x / (y * y + 1)", "x * s", "(1 - s) * x + y", "x + 100", "x * 7", "x ** 2", "x.tanh()",
    "x.sigmoid()", "np.exp(-abs(x))", "(x * x + 1).sqrt()", "x.gelu()", "x.sum(k)", "x.sum()", "x.sum((0, -1))",
    "x.mean(k, keepdims=True)", "x.mean()", "x.tanh().prod(k)", "x.var(k)", "x.cumsum(k)", "x.softmax(k)", "x @ y",
    "x.log_softmax(k)", "x.logsumexp(k)", "x @ x.swapaxes(-1, -2)", "(abs(x) + 1).normalize(2, k)", "x / x.shape[k]",
    "(abs(x) + 1).norm(2, k)", "x.layer_norm(x.shape[-1], eps=0.1)", "x.astype('float32')", "x.outer(y)", "smooth(x)",
    "tdsl.einsum('...i,...i->...', x, y)", "x.copy().mul_(y)", "x + tdsl.arange(x.shape[-1])", "x.leaky_relu(s)",
]  # fmt: skip
JUMPING = [
    "x > y", "x == y", "x <= s", "tdsl.where(x > 0, x, y)", "x.argmax(k)", "x.floor()", "x.astype('int8')", "x // 3",
    "x % 5", "x.astype('uint8') + 200", "x.astype('float16').astype('float32')", "x & y", "x.any(k)", "masked(x)",
    "x.take_along_axis(x.argmin(k, keepdims=True), k)", "x[x.argsort(0)[(..., *[0] * (x.ndim - 1))]]", "x[x > 0]",
    "x.topk(2)[0]", "x.median(k)",
]  # fmt: skip
NAMES = {
    "np": np,
    "tdsl": tdsl,
    "written": written,
    "scattered": scattered,
    "masked": masked,
    "smooth": tdsl.compile("y[...,i] = x[...,edge(i-1)] + 2*x[...,i] + pad(x[...,i+1])"),
}


def drawn(rng, types):
    """Tensors, at new sizes, and a number."""
    sizes = {"1": 1, **{axis: rng.choice([1, 2, 3, 3, 4, 4, 5, 6, 7]) for axis in "abc"}}
    numbers = np.random.default_rng(rng.getrandbits(32))
    arrays = []
    for dtype, axes in types:
        values = numbers.standard_normal([sizes[axis] for axis in axes])
        arrays.append(
            np.asarray(values if "float" in dtype else values > 0 if dtype == "bool" else (values * 9).astype(int))
        )
    return [
        tdsl.tensor(array.astype(dtype), requires_grad="float" in dtype) for array, (dtype, _) in zip(arrays, types)
    ], rng.random()


def evaluated(step, values, s):
    text, x, y, k = step
    return eval(text, {**NAMES, "x": values[x], "y": values[y], "k": k, "s": s})


def chain(rng, inputs, s):
    """Steps that run without an error on these inputs."""
    steps, values, is_exact = [], list(inputs), [True] * len(inputs)
    length = rng.randint(3, 8)
    while len(steps) < length:
        text = rng.choice(EXACT + ROUNDING + JUMPING)
        x, y = len(values) - 1 if rng.random() < 0.8 else rng.randrange(len(values)), rng.randrange(len(values))
        are_exact = is_exact[x] and (is_exact[y] or "y" not in text)
        step = text, x, y, rng.randrange(max(values[x].ndim, 1))
        if not are_exact and (text in JUMPING or "sort" in text):
            continue
        try:
            value = evaluated(step, values, s)
        except (tdsl.TdslError, IndexError):
            continue
        if value.size <= 2000 and value.ndim <= 5 and not (abs(value.numpy().astype(float)) > 1e6).any():
            steps.append(step)
            values.append(value)
            is_exact.append(are_exact and (text not in ROUNDING or value.dtype.kind != "f"))
    return steps


def with_gradients(function, inputs, s):
    for each in inputs:
        each.grad = None
    results = function(*inputs, s)
    weights = np.random.default_rng(0)
    terms = [(each * weights.standard_normal(each.shape)).sum() for each in results if each.dtype.kind == "f"]
    if any(each.requires_grad for each in terms):
        sum(terms).backward()
    gradients = [np.zeros(x.shape, x.dtype) if x.grad is None else x.grad.numpy() for x in inputs]
    return [*[each.numpy() for each in results], *gradients]


def check(seed, backend=None, reprinted=False):
    """Raises if the fused chain differs. With `reprinted`, its printed program must give the same results too."""
    rng = random.Random(seed)
    types = [(rng.choice(DTYPES), rng.choice(SHAPES)) for _ in range(3)]
    calls = [drawn(rng, types) for _ in range(2)]
    with warnings.catch_warnings(action="ignore"):
        steps = chain(rng, *calls[0])
    other = rng.randrange(3, 3 + len(steps))

    def function(a, b, c, s):
        values = [a, b, c]
        for step in steps:
            values.append(evaluated(step, values, s))
        seen.extend(each.dtype for each in values)
        return values[-1], values[other]

    seen = []
    fused = tdsl.fuse(function)
    for inputs, s in calls:
        note = f"seed {seed}: {steps} on {[(each.type, each.shape) for each in inputs]}"
        try:
            expected = with_gradients(function, inputs, s)
        except (tdsl.TdslError, IndexError):  # at these sizes
            continue
        tolerance = 1e-2 if any("float16" in step[0] for step in steps) else 1e-3 if np.float32 in seen else 1e-9
        try:
            with tdsl.config.override(backend=backend or "auto"):
                found = with_gradients(fused, inputs, s)
                if reprinted and "cut:" not in fused.explain(*inputs, s):
                    kernel = fused.kernel(*inputs, s)
                    given = dict(zip("abcs", [*[each.numpy() for each in inputs], s]))
                    given |= {k: p.default for k, p in kernel.__signature__.parameters.items() if k not in given}
                    found += tdsl.compile(str(kernel))(**{name: given[name] for name in kernel.inputs})
                    expected += expected[:2]
            for got, want in zip(found, expected, strict=True):
                assert (got.dtype, got.shape) == (want.dtype, want.shape)
                if want.dtype.kind == "f":
                    scale = abs(want[np.isfinite(want)]).max(initial=1)
                    np.testing.assert_allclose(got, want, tolerance, tolerance * scale)
                else:
                    np.testing.assert_array_equal(got, want)
        except Exception as error:
            error.add_note(note)
            raise


if __name__ == "__main__":
    first, count, failures = int(sys.argv[1]), int(sys.argv[2]), 0
    for seed in range(first, first + count):
        try:
            check(seed, sys.argv[3] if len(sys.argv) > 3 else "numpy", reprinted=seed % 4 == 0)
        except Exception as error:
            failures += 1
            print(*getattr(error, "__notes__", [seed]), f"{type(error).__name__}: {str(error)[:400]}\n", sep="\n")
    print(f"{failures} of {count} chains failed")
    sys.exit(failures > 0)
