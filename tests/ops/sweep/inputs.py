"""The kinds of input that the sweep tries."""

import ml_dtypes
import numpy as np

# On Linux this has at least 11 more bits than float64, and an exponent that no square or cube of a float64 overflows.
WIDE = np.longdouble

MAGNITUDES = ("huge", "large", "small", "tiny")
KINDS = ("ordinary", *MAGNITUDES, "subnormal", "mixed", "constant", "huge constant", "shifted", "peaked", "masked")
INTEGER_KINDS = ("ordinary", "huge", "constant", "shifted")


def limits(dtype):
    """The largest number, the smallest normal one, and the spacing at 1."""
    if np.dtype(dtype) == ml_dtypes.bfloat16:  # float32's exponent, with 7 bits after the point
        return WIDE((2 - 2**-7) * 2.0**127), WIDE(2.0**-126), WIDE(2.0**-7)
    info = np.finfo(dtype)
    return WIDE(float(info.max)), WIDE(float(info.smallest_normal)), WIDE(float(info.eps))


def widened(array):
    array = np.asarray(array)
    if array.dtype.kind == "c":
        return array.astype(np.clongdouble)
    return (array if array.dtype.kind in "iu" else array.astype(np.float64)).astype(WIDE)


def draw(rng, kind, shape, dtype):
    """Rows run along the last axis."""
    dtype = np.dtype(dtype)
    if dtype.kind in "iu":
        return _integers(rng, kind, shape, dtype)
    if dtype.kind == "c":
        result = np.empty(shape, dtype)
        result.real, result.imag = (draw(rng, kind, shape, result.real.dtype) / 2 for _ in range(2))
        return result
    return _floats(rng, kind, shape, *map(float, limits(dtype))).astype(dtype)


def _floats(rng, kind, shape, largest, smallest, spacing):
    noise = rng.normal(size=shape).clip(-3, 3)
    sizes = {
        "ordinary": 1,
        "peaked": 20,
        "huge": largest / 3.1,
        "large": largest**0.5 * 16,  # its square overflows
        "small": smallest**0.5 * spacing**0.5,  # its square underflows
        "tiny": smallest * 4,
        "subnormal": smallest / 16,
    }
    match kind:
        case "mixed":
            return noise * rng.choice([0, *sizes.values()], (*shape[:-1], 1))
        case "constant":
            return np.full(shape, 3.3)
        case "huge constant":
            return np.full(shape, largest * 0.7)
        case "shifted":
            return noise + 0.37 / spacing
        case "masked":
            masked = rng.random(shape) < 0.3
            masked[..., -1] = False
            return np.where(masked, -np.inf, noise)
        case "long":
            return np.where(rng.random(shape) < 0.9, 0.1, abs(noise))
    return noise * sizes[kind]


def _integers(rng, kind, shape, dtype):
    info = np.iinfo(dtype)
    if kind == "huge":
        return rng.integers(info.min, info.max, shape, dtype, endpoint=True)
    few = rng.integers(0, 1 if kind == "constant" else 9, shape, dtype)
    return few if kind == "ordinary" else few + dtype.type(info.max - 100)


def every_size(rng, count, dtype):
    """Values of every exponent and both signs, values in the tails of the activations, and IEEE's special ones."""
    largest, smallest, spacing = map(float, limits(dtype))
    special = [0, -0.0, 1, -1, 0.5, 2, -2, 3, 6, 20, -20, largest, -largest, smallest, np.inf, -np.inf, np.nan]
    exponents = rng.uniform(np.log2(smallest * spacing), np.log2(largest) - 0.01, count)
    choices = [
        np.exp2(exponents) * rng.choice([-1, 1], count),
        rng.normal(size=count),
        rng.normal(size=count) * 30,
        rng.choice(special, count),
    ]
    return np.choose(rng.integers(0, 4, count), choices).astype(dtype)
