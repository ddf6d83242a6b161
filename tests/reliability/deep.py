"""Programs at the limits on depth, and everything that a user can do with one."""

import copy
import gc
import pickle
import threading

import numpy as np

import tdsl

X = np.linspace(0.25, 0.5, 8)
SMALL_STACK = 128 << 10


def statements(template, n):
    return "".join(template.format(a=f"t{k}", b=f"t{k + 1}") + "\n" for k in range(n))


# Each gives, for a depth, a text and the factor by which it multiplies x.
DEEP = {
    "terms": lambda n: ("y[i] = " + " + ".join(["x[i]"] * n), n),
    "signs": lambda n: ("y[i] = " + "- " * n + "x[i]", (-1) ** n),
    "branches": lambda n: ("y[i] = " + "".join(f"0 if x[i] > {k + 1} else " for k in range(n)) + "x[i]", 1),
    "a length": lambda n: ("y[i < shape(x, 0)" + " // min(shape(x, 0), 1)" * (n - 5) + "] = x[i]", 1),
    "a subscript": lambda n: ("y[i<8] = x[i" + " % shape(x, 0)" * (n - 5) + "]", 1),
    "brackets": lambda n: ("y[i] = " + "abs(" * (n // 10) + "x[i]" + ")" * (n // 10), 1),
    "definitions": lambda n: (
        "fn t0(v) = v\n" + statements("fn {b}(v) = abs({a}(v))", n // 10 - 1) + f"y[i] = t{n // 10 - 1}(x[i])",
        1,
    ),
    "statements": lambda n: ("t0[i] = x[i]\n" + statements("{b}[i] = abs({a}[i])", n), 1),
    "lengths of lengths": lambda n: (
        "t0[i] = x[i]\n" + statements("{b}[i < shape({a}, 0) // min(shape(x, 0), 1)] = {a}[i]", n // 10),
        1,
    ),
}


def in_small_thread(work):
    """Prints what `work` gives. A failure prints its traceback, or kills the process."""
    threading.stack_size(SMALL_STACK)
    thread = threading.Thread(target=lambda: print(work()))
    thread.start()
    thread.join()


def use(name, depth, backend):
    text, factor = DEEP[name](depth)
    kernel = pickle.loads(pickle.dumps(tdsl.compile(text, backend=backend)))
    assert str(copy.deepcopy(kernel)) == text.strip() and kernel._repr_latex_()
    assert kernel.shapes(x=X.shape) == {kernel.outputs[0]: X.shape}
    np.testing.assert_allclose(kernel(X), factor * X)
    buffer = X.copy()
    np.testing.assert_allclose(kernel(buffer, out=buffer), factor * X)
    assert kernel.explain(X) and kernel.source(X)
    np.testing.assert_allclose(kernel.vjp(np.ones(8), {"x": X})["x"], factor)
    assert str(kernel.adjoint({"x": X}))
    del kernel
    tdsl.lang.source.load_cached.cache_clear()
    gc.collect()
    return "right"
