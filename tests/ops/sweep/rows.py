"""Norms, statistics, softmaxes, losses and scans along the last axis, with their gradients worked out by hand."""

from functools import partial

import numpy as np

import tdsl
from tests.ops.sweep.case import Case
from tests.ops.sweep.inputs import KINDS, WIDE, draw

SHAPES = {"small": (9, 13), "large": (47, 701), "long": (1, 300_007)}
FINITE = (*[kind for kind in KINDS if kind != "masked"], "long")
INTEGERS, COMPLEX = ("int32", "int64", "uint64"), ("complex64", "complex128")

total = partial(np.sum, axis=-1, keepdims=True)
average = partial(np.mean, axis=-1, keepdims=True)


def rows(count=1):
    return lambda rng, kind, size, dtype: [draw(rng, kind, SHAPES[size], dtype) for _ in range(count)]


def rows_and_weights(count):
    def operands(rng, kind, size, dtype):
        weights = rng.uniform(0.5, 1.5, (count, SHAPES[size][1]))
        return [draw(rng, kind, SHAPES[size], dtype), *weights.astype(dtype if "float" in dtype else "float32")]

    return operands


def case(name, call, reference, operands=None, **options):
    return Case(name, call, operands or rows(), reference, **options)


def by_columns(case):
    """The same op along the middle axis of `[1, k, rows]`, where vectors run across the rows."""

    def call(x):
        return case.call(x.T.contiguous()[None], axis=1)[0].T

    return Case(**{**vars(case), "name": f"{case.name} by columns", "call": call})


def over_rows(op, *args, **kwargs):
    return lambda x, axis=-1: op(x, *args, axis=axis, **kwargs)


def reducing(op, *args, **kwargs):
    return over_rows(op, *args, keepdims=True, **kwargs)


# Statistics


def centred(x):
    offsets = x - x[:, :1]
    return offsets - average(offsets)


def mean(dy, x):
    return (average(x), average(abs(x))), dy / x.shape[1] + np.zeros(x.shape)


def variance(dy, x, correction=0):
    d, count = centred(x), x.shape[1] - correction
    value = total(abs(d) ** 2) / count
    return value, (2 * dy * d / count, (abs(d) + np.sqrt(value)) / count)


def deviation(dy, x, correction=0):
    value, (gradient, scale) = variance(dy, x, correction)
    root = np.sqrt(value)
    return root, (np.where(root == 0, 0, gradient / (2 * root)), np.where(root == 0, 0, scale / root))


def median(dy, x):
    middle = np.argsort(x, 1, stable=True)[:, [(x.shape[1] - 1) // 2, x.shape[1] // 2]]
    gradient = np.zeros_like(x)
    np.add.at(gradient, (np.arange(len(x))[:, None], middle), dy / 2)
    return mean(dy, np.take_along_axis(x, middle, 1))[0], gradient


def pooled_mean(dy, x, mask):
    x = np.where((mask == 0) & np.isinf(x), 0, x)
    value, scale = total(x * mask) / total(mask), total(abs(x) * mask) / total(mask)
    return (value, scale), dy * mask / total(mask)


def rows_and_mask(rng, kind, size, dtype):
    x = draw(rng, kind, SHAPES[size], dtype)
    mask = (rng.random(x.shape) < 0.8) & np.isfinite(x)
    mask[:, -1] = True
    return [x, mask.astype(np.int64)]


# Norms


def length(x, p):
    """The norm and its slopes."""
    if p in (np.inf, -np.inf):
        value = (np.max if p > 0 else np.min)(abs(x), -1, keepdims=True)
        return value, np.sign(x) * (abs(x) == value) / total(abs(x) == value)
    if p == 0:
        return total(x != 0).astype(WIDE), 0 * x
    unit = length(x, np.inf * p)[0]
    value = np.where(unit == 0, 0, unit * total((abs(x) / unit) ** p) ** (1 / WIDE(p)))
    return value, np.where((value == 0) | (x == 0), 0, np.sign(x) * (abs(x) / value) ** (p - 1))


def norm(dy, x, p):
    value, slopes = length(x, p)
    return value, (dy * slopes, abs(slopes) * max(1, abs(p)))


def normalize(dy, x, p, eps):
    value, slopes = length(x, p)
    divisor, slopes = np.maximum(value, eps), slopes * (value >= eps)
    y = x / divisor
    scale = (1 + total(abs(y)) * abs(slopes)) / divisor
    return y, ((dy - total(dy * y) * slopes) / divisor, np.where(divisor == 0, np.nan, scale))


def cosine(dy, a, b, eps):
    (first, _), (second, _) = normalize(dy, a, 2, eps), normalize(dy, b, 2, eps)
    value = total(first * second), total(abs(first * second))
    gradients = []
    for x, own, other in ((a, first, second), (b, second, first)):
        scale = (abs(other) + value[1] * abs(own)) / np.maximum(length(x, 2)[0], eps)
        gradients.append((normalize(dy * other, x, 2, eps)[1][0], scale))
    return value, *gradients


def standardized(dy, x, weight, bias=None, *, eps, outside=False):
    """`layer_norm`, or without a bias `rms_norm`."""
    d = x if bias is None else centred(x)
    root = np.sqrt(average(d * d))
    divisor = root + eps if outside else np.sqrt(root**2 + eps)
    z, g = d / divisor, dy * weight
    # Subtracting the mean leaves an error in proportion to the row's spread, not to each element.
    z_scale = abs(z) + (0 if bias is None else root / divisor)
    direction = np.where(root == 0, 0, d / root) if outside else z
    dx = (g - (0 if bias is None else average(g)) - direction * average(g * z)) / divisor
    offset = 0 if bias is None else bias
    return (
        (z * weight + offset, z_scale * weight + offset),
        (dx, (2 + abs(direction)) / divisor),
        ((dy * z).sum(0), z_scale.sum(0)),
        (dy.sum(0), abs(dy).sum(0)),
    )


def response(dy, x, beta):
    """`local_response_normalization` with a radius of 1, a bias of 2 and an alpha of 1/4."""

    def around(v):
        padded = np.pad(v, ((0, 0), (1, 1)))
        return padded[:, :-2] + v + padded[:, 2:]

    base = 2 + around(x * x) / 4
    own, shared = dy / base**beta, beta * dy * x / base ** (beta + 1) / 2
    return x / base**beta, (own - x * around(shared), abs(own) + abs(x) * around(abs(shared)))


def batch_operands(rng, kind, size, dtype):
    x, mean, variance = rows(3)(rng, kind, size, dtype)
    return [x, mean, abs(variance) if "float" in dtype else np.ones(x.shape, np.float32)]


def batch_norm(dy, x, mean, variance):
    """The variance's gradient passes through `dy * y`, and is promised where that is far from every type's limits."""
    factor = 1 / np.sqrt(variance + 1e-3)
    y = (x - mean) * factor
    slope = -dy * y * factor**2 / 2
    return y, dy * factor, -dy * factor, (slope, np.where((abs(y) > 1e-30) & (abs(y) < 1e30), abs(slope), np.nan))


# Softmaxes and losses


def log_probabilities(x):
    """With a mask of each row's likeliest class, whose term of 1 is kept out of the sum."""
    is_top = np.arange(x.shape[1]) == x.argmax(1)[:, None]
    gaps = x - x.max(1, keepdims=True)
    return gaps - np.log1p(total(np.exp(gaps) * ~is_top)), is_top


def softmax(dy, x):
    logs, is_top = log_probabilities(x)
    p, d = np.exp(logs), dy - total(dy * is_top)
    return p, (p * (d - total(p * d)), p * (abs(d) + total(p * abs(d))))


def log_softmax(dy, x):
    logs, _ = log_probabilities(x)
    p, q = np.exp(logs), -np.expm1(logs)
    others, sizes = (np.where(p > 0.5, total(v * (p <= 0.5)), total(v) - v) for v in (dy, abs(dy)))
    return logs, (dy * q - p * others, abs(dy) * q + p * sizes)


def logsumexp(dy, x):
    logs, _ = log_probabilities(x)
    top, rest = x.max(1, keepdims=True), -logs.max(1, keepdims=True)
    return (top + rest, abs(top) + rest), dy * np.exp(logs)


def likely_rows(rng, kind, size, dtype):
    """The largest of each row is 0, so that what the others add is the whole result."""
    (x,) = rows()(rng, kind, size, dtype)
    return [x - x.max(1, keepdims=True)]


def classes(rng, kind, size, dtype):
    """Half of the targets are the likeliest class. One is ignored, unless it is the only one."""
    x, weight = rows_and_weights(1)(rng, kind, size, dtype)
    likeliest = x.astype(np.float64).argmax(1)
    target = np.where(rng.random(len(x)) < 0.5, likeliest, x.shape[1] - 1)
    target[1:2] = -100
    return [x, weight, target]


def distributions(rng, kind, size, dtype):
    """Masked classes have no probability, and half of the rows have all of theirs on the likeliest class."""
    x, weight = rows_and_weights(1)(rng, kind, size, dtype)
    target = rng.random(x.shape) * np.isfinite(x)
    target[1::2] = np.arange(x.shape[1]) == x[1::2].astype(np.float64).argmax(1)[:, None]
    return [x, weight, (target / total(target)).astype(weight.dtype)]


def cross_entropy(dy, x, weight, target, reduction, smoothing=0):
    count, counted = len(x), 1
    if target.ndim == 1:
        counted, target = target[:, None] >= 0, target[:, None] == np.arange(x.shape[1])
        count = (target * weight).sum()
    coefficients = counted * weight * ((1 - smoothing) * target + WIDE(smoothing) / x.shape[1])
    coefficients /= count if reduction == "mean" else 1
    logs, gradient = log_softmax(-coefficients * np.reshape(dy, (-1, 1)), x)
    losses = np.where(coefficients == 0, 0, -coefficients * logs).sum(1)
    return losses if reduction == "none" else losses.sum(), gradient


def cross_entropy_case(operands, reduction, smoothing=0):
    def call(x, weight, target):
        return tdsl.cross_entropy(x, target, weight, reduction=reduction, label_smoothing=smoothing)

    reference = partial(cross_entropy, reduction=reduction, smoothing=smoothing)
    name = f"cross_entropy of {operands.__name__}, {reduction}" + ", smoothed" * bool(smoothing)
    return case(name, call, reference, operands, other_dtypes=("int32",))


def one_far_apart(rng, kind, size, dtype):
    """Its square may overflow where the mean does not."""
    if kind not in ("large", "huge") or "int" in dtype:
        return rows(2)(rng, kind, size, dtype)
    a, b = rows(2)(rng, "ordinary", size, dtype)
    a[0, 0] = draw(rng, kind, (1,), dtype)[0] / (8 if kind == "large" else 1)
    return [a, b]


def squared_error(dy, a, b, reduction):
    count, squares = a.size if reduction == "mean" else 1, (a - b) ** 2
    gradient = 2 * dy * (a - b) / count
    # A subnormal square has few digits, which a plain sum of them cannot make up for.
    floor = 0 if reduction == "mean" else a.size * 1e-38
    value = squares if reduction == "none" else (squares.sum() / count, squares.sum() / count + floor)
    return value, gradient, -gradient


# Scans


def running(combine, x, exclusive, reverse):
    x = x[:, ::-1] if reverse else x
    if exclusive:
        x = np.concatenate([np.full_like(x[:, :1], combine.identity), x[:, :-1]], 1)
    return combine.accumulate(x, 1)[:, :: -1 if reverse else 1]


def cumsum(dy, x, exclusive, reverse):
    forwards = partial(running, np.add, exclusive=exclusive, reverse=reverse)
    backwards = partial(running, np.add, exclusive=exclusive, reverse=not reverse)
    return (forwards(x), forwards(abs(x))), (backwards(dy), backwards(abs(dy)))


def near_one(rng, kind, size, dtype):
    """Constant factors are the ones whose rounding errors add up."""
    count = SHAPES[size][1]
    logs = np.full(SHAPES[size], 1 / count) if kind == "long" else rng.normal(size=SHAPES[size]) / count**0.5
    return [np.exp(logs).astype(dtype)]


def cumprod(dy, x):
    y = running(np.multiply, x, False, False)
    gradient, scale = cumsum(dy * y, x, False, False)[1]
    return y, (gradient / x, scale / x)


def product(dy, x):
    y = x.prod(1, keepdims=True)
    return y, dy * y / x


def cumsum_case(exclusive, reverse):
    options = {"exclusive": exclusive, "reverse": reverse}
    name = "cumsum" + " exclusive" * exclusive + " reverse" * reverse
    kinds = tuple([kind for kind in (*KINDS, "long") if kind not in ("huge", "huge constant", "mixed")])
    call, reference = over_rows(tdsl.cumsum, **options), partial(cumsum, **options)
    return case(name, call, reference, kinds=kinds, other_dtypes=COMPLEX, tolerance=1e-4)


def layer_norm_case(eps, outside=False):
    def call(x, weight, bias):
        return tdsl.layer_norm(x, x.shape[1], weight, bias, eps, outside)

    name, reference = f"layer_norm {eps}" + " outside" * outside, partial(standardized, eps=eps, outside=outside)
    return case(name, call, reference, rows_and_weights(2), kinds=FINITE, other_dtypes=INTEGERS)


def rms_norm_case(eps):
    def call(x, weight):
        return tdsl.rms_norm(x, x.shape[1], weight, eps)

    return case(f"rms_norm {eps}", call, partial(standardized, eps=eps), rows_and_weights(1), kinds=FINITE)


def norm_case(p):
    others = (*COMPLEX, "int64") if p == 2 else ()
    return case(f"norm {p}", reducing(tdsl.norm, p), partial(norm, p=p), kinds=FINITE, other_dtypes=others)


def normalize_case(p, eps):
    call, reference = over_rows(tdsl.normalize, p, eps=eps), partial(normalize, p=p, eps=eps)
    return case(f"normalize {p} {eps}", call, reference, kinds=FINITE, other_dtypes=COMPLEX if p == 2 else ())


def cosine_case(eps):
    def call(a, b):
        return tdsl.cosine_similarity(a, b, -1, eps)[:, None]

    return case(f"cosine_similarity {eps}", call, partial(cosine, eps=eps), rows(2), kinds=FINITE)


def response_case(beta):
    def call(x):
        return tdsl.local_response_normalization(x[None], 1, 2, 0.25, beta)[0]

    return case(f"local_response_normalization {beta}", call, partial(response, beta=beta), kinds=FINITE[:-1])


def squared_error_case(reduction):
    call, reference = partial(tdsl.mse_loss, reduction=reduction), partial(squared_error, reduction=reduction)
    return case(f"mse_loss {reduction}", call, reference, one_far_apart, kinds=FINITE, other_dtypes=INTEGERS)


STATISTIC = {"kinds": FINITE, "other_dtypes": INTEGERS + COMPLEX}
PRODUCT = {"kinds": ("ordinary", "long"), "tolerance": 1e-4}

ALONG_ANY_AXIS = [
    case("mean", reducing(tdsl.mean), mean, other_dtypes=INTEGERS + COMPLEX),
    case("std", reducing(tdsl.std), deviation, **STATISTIC),
    case("softmax", over_rows(tdsl.softmax), softmax, other_dtypes=INTEGERS),
    case("log_softmax", over_rows(tdsl.log_softmax), log_softmax, other_dtypes=INTEGERS),
    case("logsumexp", reducing(tdsl.logsumexp), logsumexp),
    norm_case(2),
    normalize_case(2, 1e-12),
    cumsum_case(False, False),
]
CASES = [
    *ALONG_ANY_AXIS,
    *map(by_columns, ALONG_ANY_AXIS),
    case("var", reducing(tdsl.var, ddof=1), partial(variance, correction=1), **STATISTIC),
    case("std_mean 0", lambda x: tdsl.std_mean(x, -1, 1, True)[0], partial(deviation, correction=1), **STATISTIC),
    case("std_mean 1", lambda x: tdsl.std_mean(x, -1, 1, True)[1], mean, other_dtypes=INTEGERS),
    case("median", lambda x: tdsl.median(x[:, 1:], 1, keepdims=True), lambda dy, x: median(dy, x[:, 1:])[:1]),
    case("median odd", reducing(tdsl.median), median),
    case("global_avg_pool", lambda x: tdsl.global_avg_pool(x[None])[0], mean),
    case("mean_pooling", lambda x, mask: tdsl.mean_pooling(x[..., None], mask), pooled_mean, rows_and_mask),
    case("logsumexp near 0", reducing(tdsl.logsumexp), logsumexp, likely_rows, kinds=("ordinary", "peaked")),
    case("euclidean_norm", reducing(tdsl.euclidean_norm), partial(norm, p=2), kinds=FINITE),
    *map(norm_case, (0, 1, 3, 0.5, -2, 100, np.inf, -np.inf)),
    *[normalize_case(p, eps) for p, eps in [(2, 0), (1, 1e-12), (3, 0), (np.inf, 0)]],
    *[layer_norm_case(eps, outside) for eps, outside in [(0, False), (1e-12, False), (1e-5, False), (1e-5, True)]],
    rms_norm_case(1e-6),
    rms_norm_case(0),
    cosine_case(1e-8),
    cosine_case(0),
    response_case(0.5),
    response_case(0.75),
    case("batch_norm", tdsl.batch_norm, batch_norm, batch_operands, kinds=FINITE[:-1], other_dtypes=INTEGERS),
    cross_entropy_case(classes, "mean"),
    cross_entropy_case(classes, "none"),
    cross_entropy_case(distributions, "none"),
    cross_entropy_case(classes, "sum", 0.125),
    cross_entropy_case(distributions, "mean"),
    cross_entropy_case(distributions, "mean", 0.125),
    squared_error_case("mean"),
    squared_error_case("sum"),
    squared_error_case("none"),
    case("dist_squared", tdsl.dist_squared, partial(squared_error, reduction="sum"), rows(2), kinds=FINITE),
    cumsum_case(True, False),
    cumsum_case(False, True),
    cumsum_case(True, True),
    case("cumprod", over_rows(tdsl.cumprod), cumprod, near_one, **PRODUCT),
    case("prod", reducing(tdsl.prod), product, near_one, **PRODUCT),
]
