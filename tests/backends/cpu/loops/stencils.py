"""Random stencils with boundary conditions, whose steps overlap at any size, against the NumPy back end.

python -m tests.backends.cpu.loops.stencils FIRST_SEED LAST_SEED
"""

import random
import sys
from contextlib import contextmanager
from unittest import mock

import numpy as np

import tdsl
from tdsl.backends.cpu import loops
from tdsl.backends.cpu.building import core
from tests.helpers import interpreting

FIELDS = "uvw"


def _element(rng, form):
    name, (a, b) = rng.choice(FIELDS), (rng.randint(0, 2) for _ in range(2))
    if form == "interior":
        return f"{name}[i+{a},j+{b}]"
    rows = rng.choice([f"edge(i+{a}-1)", f"edge(i-{2 * a})", "i", "i", f"i+{a}-1"])
    return f"pad({name}[{rows},j+{b}-1])"


def _statement(rng, number):
    name, other, op = rng.choice(FIELDS), rng.choice(FIELDS), rng.choice([":=", ":=", "+="])
    form = rng.choice(["interior", "interior", "whole", "named", "row", "column", "own", "tape"])
    terms = [_element(rng, form) for _ in range(3)]
    if op == "+=" and any(f"{name}[" in each for each in terms):
        op = ":="
    value = f"({terms[0]} + 2*{terms[1]} - {terms[2]} + t) % 1009"
    return {
        "interior": f"{name}[i+1,j+1] {op} {value} + x[i+2,j+2] - x[i,j]",
        "whole": f"{name}[i,j] {op} {value}",
        "named": f"d{number}[i<n,j<m] = {value}\n    {name}[i,j] := d{number}[i,j] + pad(d{number}[i+1,j])",
        "row": f"{name}[{rng.choice(['0', '1', '-1'])},j] := {other}[{rng.choice(['0', '1', '2', '-2'])},j] + t",
        "column": f"{name}[i,{rng.choice([0, -1])}] := {other}[i,1]",
        "own": f"{name}[i,j] := ({name}[i,j] + {other}[i,j]) % 997",
        "tape": f"tape[t,i,j] += {name}[i,j]",
    }[form]


def generate(seed):
    """A program's text, and its inputs."""
    rng = random.Random(seed)
    start = ["n = shape(x,0)", "m = shape(x,1)", *(f"{name}[i,j] = x[i,j] + {k}" for k, name in enumerate(FIELDS))]
    body = [f"    {_statement(rng, number)}" for number in range(rng.randint(1, 4))]
    text = "\n".join([*start, "tape[t<steps,i<n,j<m] = 0", "for t < steps:", *body, "return u, v, w, tape"])
    x = np.random.default_rng(seed).integers(0, 1000, (rng.randint(150, 400), rng.choice([3, 9, 21])))
    return text, {"x": x, "steps": rng.randint(3, 12)}


@contextmanager
def overlapping():
    """With the narrowest bands that are right, however little work a step has."""
    runtime = core.runtime()
    skewer, tiler = runtime.Skewer, runtime.Tiler
    with (
        mock.patch.object(loops, "taken_whole", lambda *_, **__: None),
        mock.patch.object(runtime, "Skewer", lambda **given: skewer(**given | {"band_bytes": 1})),
        mock.patch.object(runtime, "Tiler", lambda **given: tiler(**given | {"least_shared": 1})),
    ):
        yield


def check(seed):
    """Gives whether the steps did overlap."""
    text, inputs = generate(seed)
    wanted = tdsl.compile(text, backend="numpy")(**inputs)
    with overlapping(), tdsl.config.override(threads=1 + seed % 3):
        kernel = tdsl.compile(text, backend="cython")
        for got, right in zip(kernel(**inputs), wanted, strict=True):
            assert (got == right).all(), f"seed {seed}:\n{text}"
        return "steps at a time" in kernel.explain(**inputs)


if __name__ == "__main__":
    interpreting.by_default(True)
    print(sum(map(check, range(*map(int, sys.argv[1:])))), "overlapped, and all agree")
