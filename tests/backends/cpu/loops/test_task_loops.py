"""Loops that run inside one task: their results in each form, which form they get, and what a step costs."""

from itertools import pairwise

import numpy as np
import pytest

import tdsl
from tdsl.backends.cpu import target
from tdsl.backends.cpu.schedule import task_loops
from tdsl.lower.task_loops.forms import Form
from tests.backends.cpu.loops.algorithms import ALGORITHMS
from tests.backends.cpu.loops.batches import BATCHES
from tests.helpers.counting import counting, lanes, work_of
from tests.helpers.interpreting import bits_of

WHOLE = "the whole loop runs in this task"


def compiled(text):
    return tdsl.compile(text, backend="cython")


def as_tuple(results):
    return results if isinstance(results, tuple) else (results,)


def check(algorithm, n, kernel=None):
    inputs = algorithm.inputs(n)
    found = as_tuple((kernel or compiled(algorithm.text))(**inputs))
    for got, wanted in zip(found, as_tuple(algorithm.formula(**inputs)), strict=True):
        np.testing.assert_allclose(got, wanted, rtol=1e-9, atol=1e-10)
    return found


def normal(*shape):
    return np.random.default_rng(shape).standard_normal(shape)


@pytest.mark.parametrize("form", Form, ids=lambda form: form.name)
@pytest.mark.parametrize("name", BATCHES)
def test_every_form_gives_the_same_results(name, form, monkeypatch):
    monkeypatch.setattr(task_loops, "_forms", lambda axes: [(axes, form)])
    kernel, n = compiled(f"{BATCHES[name].text}# {form}"), 11 if name == "state_that_all_points_read" else 43
    assert form.value in kernel.explain(**BATCHES[name].inputs(n))
    check(BATCHES[name], n, kernel)


@pytest.mark.parametrize("name", ["escape_times", "paths", "rods"])
@pytest.mark.parametrize("n", [0, 1, 3])
def test_a_batch_may_be_tiny(name, n):
    check(BATCHES[name], n)


@pytest.mark.parametrize("name", ["escape_times", "binary_search", "cholesky"])
@pytest.mark.parametrize("width", [16, 32])
def test_narrower_vectors_give_the_same_results(name, width):
    with target.forced_width(width):
        check(BATCHES[name], 43)


@pytest.mark.parametrize("name", ALGORITHMS)
def test_a_small_algorithm_matches_numpy(name):
    check(ALGORITHMS[name], 19)


@pytest.mark.parametrize("name", ["escape_times", "cholesky", "recurrent_layer"])
def test_threads_share_the_batch_and_change_no_bit(name):
    kernel, seen = compiled(BATCHES[name].text), set()
    for threads in 1, 3, 64:
        with tdsl.config.override(threads=threads):
            seen.add(tuple(map(bits_of, check(BATCHES[name], 3001, kernel))))
    lines = kernel.explain(**BATCHES[name].inputs(3001)).splitlines()
    assert len(seen) == 1
    assert "threads share" in next(before for before, line in pairwise(lines) if WHOLE in line)


@pytest.mark.parametrize(("n", "is_whole"), [(20, True), (400, False)])
def test_only_small_steps_run_in_one_task_if_their_points_meet(n, is_whole):
    jacobi = ALGORITHMS["jacobi"]
    assert (WHOLE in compiled(jacobi.text).explain(**jacobi.inputs(n))) == is_whole


def test_a_large_product_keeps_its_register_tiles_and_is_packed_once():
    text = compiled(BATCHES["recurrent_layer"].text).explain(x=normal(32, 5, 256), w=normal(256, 256))
    assert Form.TILES.value in text
    assert text.index("w in panels") < text.index(WHOLE)


def test_scalars_and_tiny_tensors_never_touch_memory():
    text = "v[i] = v0[i]\ntotal = 0.0\nfor t < shape(x,0):\n    v[i] := v[2-i] + x[t]\n    total := total + v[0]"
    v0, x = normal(3), normal(1000)
    v, total = compiled(text)(v0, x)
    sums = x.cumsum()
    np.testing.assert_allclose([*v, total], [*(v0 + sums[-1]), 500 * (v0[0] + v0[2]) + sums.sum()])
    handlers = work_of(text, v0=v0, x=x).by_handler
    assert sum(count for name, count in handlers.items() if "write" in name or "store" in name) < 20


def test_vectors_whose_points_have_all_stopped_take_no_more_steps():
    text = "y[i] = x[i]\nfor k < 1000 while y[i] < 900:\n    y[i] := y[i] + 1 + 0*exp(-y[i])"
    x = np.full(4096, 898.0)
    x[77] = 0
    assert (compiled(text)(x) == 900).all()
    assert work_of(text, x=x).evaluations("exp") <= 2 * x.size + 900 * 4 * lanes(np.float64)


@pytest.mark.parametrize("dtype", [np.complex64, np.complex128])
@pytest.mark.parametrize("radius", [5.0, 0.0, -5.0, 1e-30, 1e30, np.inf, np.nan])
@pytest.mark.parametrize("test", ["abs(z[i]) <= r", "abs(z[i]) > r"])
def test_a_magnitude_is_compared_exactly(dtype, radius, test):
    above, below = (np.nextafter(dtype(5).real, end) for end in (dtype(9).real, dtype(0).real))
    huge, tiny = np.finfo(dtype).max / 2, np.finfo(dtype).tiny
    z = np.array([3 + 4j, above, 1j * below, 0, huge, 1j * tiny, 5e29, 2e-30j, complex(np.inf, np.nan), np.nan], dtype)
    kernel = compiled(
        f"z[i] = c[i]\nn[i<shape(c,0)] = 0\nfor k < 1 while {test}:\n    z[i] := 0\n    n[i] += 1\nreturn n"
    )
    r = dtype(radius).real
    assert (kernel(np.tile(z, 5), r) == np.tile(abs(z) <= r if "<" in test else abs(z) > r, 5)).all()


@pytest.mark.parametrize("form", Form, ids=lambda form: form.name)
def test_a_bad_subscript_names_the_users_tensor_and_axis(form, monkeypatch):
    monkeypatch.setattr(task_loops, "_forms", lambda axes: [(axes, form)])
    text = "s[b,k] = x[b,k]\ny[b<shape(x,0)] = 0.0\nfor t < 3:\n    s[b,k] := s[b,k] + 1\n    y[b] += s[b, at[b]+t]\n"
    kernel, x, at = compiled(f"{text}return y # {form}"), normal(40, 5), np.zeros(40, np.int64)
    np.testing.assert_allclose(kernel(x, at), x[:, :3].sum(1) + 6)
    at[33] = 3
    with pytest.raises(tdsl.BoundsError, match="subscript 5 is outside s, whose axis 1 is 5 long"):
        kernel(x, at)


def test_a_batch_of_a_literal_length_stays_whole_beside_a_scalar(monkeypatch):
    monkeypatch.setattr(task_loops, "_forms", lambda axes: [(axes, Form.TILES)])
    text = "y[i<9] = 1.0\nrate = 1.0\nfor t < 3:\n    rate := 2*rate\n    y[i] := y[i] + rate*x[i]\nreturn y"
    np.testing.assert_allclose(compiled(text)(x := normal(9)), 1 + 14 * x)


@pytest.mark.parametrize("steps", [0, 1, 2, 7])
def test_swapped_buffers_hold_the_state_after_any_number_of_steps(steps):
    text = "u[i] = x[i]\nfor s < 3:\n    for t < steps + s while t < 6:\n        u[i] := u[shape(x,0)-1-i] + t"
    wanted = x = normal(50)
    for t in (t for s in range(3) for t in range(min(steps + s, 6))):
        wanted = wanted[::-1] + t
    assert WHOLE in compiled(text).explain(x, steps)
    assert (compiled(text)(x, steps) == wanted).all()


def test_a_result_that_the_loop_fills_is_written_once():
    text = "s[i] = 0*x[0,i]\ny[t,i] = x[t,i]\nfor t < shape(x,0):\n    s[i] += x[t,i]\n    y[t,i] := s[i]\nreturn y"
    x = normal(100, 64)
    np.testing.assert_allclose(compiled(text)(x), x.cumsum(0))
    assert work_of(text, x=x).evaluations("store") < 1.1 * x.size


@pytest.mark.parametrize("start", ["0.0", "u[t+7]"])
def test_an_inner_loop_changes_the_state_of_an_outer_one_in_place(start):
    text = f"""
    u[i] = x[i]
    s[j] = w[j]
    for t < 20:
        s[j] := s[j]/2 + u[0]
        total = {start}
        for k < shape(x,0) while u[k] < 1:
            total := total + u[k]
            u[k] := total / 2
    return u, s
    """
    x, w = normal(400_000), normal(40_000)
    u, s = x.copy(), w
    for t in range(20):
        s, total = s / 2 + u[0], 0.0 if start == "0.0" else u[t + 7]
        for k in range(np.argmax(u >= 1)):
            total += u[k]
            u[k] = total / 2
    kernel = compiled(text)
    lines = kernel.explain(x, w)
    assert lines.index("for each of 20 steps of t") < lines.index(WHOLE)
    for got, wanted in zip(kernel(x, w), (u, s), strict=True):
        np.testing.assert_allclose(got, wanted)
    assert work_of(kernel, x=x, w=w).evaluations("store") < 1.1 * (x.size + 21 * w.size)


@pytest.mark.parametrize("stride", [1, -2])
def test_a_whole_loop_assigns_to_out_without_copying_it(stride):
    kernel = compiled("u[i] = x[i]\nfor t < shape(x,0) while u[t] < 1:\n    u[t] := u[t]/2")
    x = normal(10_000)[::stride]
    wanted = np.where(np.logical_and.accumulate(x < 1), x / 2, x)
    assert WHOLE in kernel.explain(x)
    with counting() as work:
        assert kernel(x, out=x) is x
    assert (x == wanted).all()
    assert stride != 1 or work.evaluations("store") < 100


def test_explain_names_the_loop_that_a_helping_statement_is_for():
    text = compiled("v[i] = x[i]\nfor k < 9:\n    v[i] := v[2-i] + k").explain(normal(3))
    assert ", for the loop over k < 9" in text
    assert "for for" not in text


def test_columns_too_long_for_lanes_go_through_the_loop_in_tiles():
    text = "h[n,f] = x[n,f]\nfor t < 2:\n    a[n,f] = h[n,f]/2\n    a[to[e],f] += h[at[e],f]\n    h[n,f] := a[n,f]"
    x, (to, at) = normal(2000, 64), np.random.default_rng(0).integers(0, 2000, (2, 5000))
    wanted = x
    for _ in range(2):
        old, wanted = wanted, wanted / 2
        np.add.at(wanted, to, old[at])
    lines = compiled(text).explain(x, to, at)
    assert Form.TILES.value in lines
    assert "loop order: e (in order), f" in lines
    np.testing.assert_allclose(compiled(text)(x, to, at), wanted)


def test_each_thread_reads_a_loops_packed_weights_once_a_step():
    kernel = compiled("h[b,d] = x[b,d]\nfor t < 20:\n    h[b,d] := tanh(sum_k h[b,k]*u[d,k])")
    with tdsl.config.override(threads=2):
        text = kernel.explain(np.ones((96, 256), np.float32), np.ones((256, 256), np.float32))
    assert "u in panels" in text
    assert "threads share b in 2 tiles" in text
