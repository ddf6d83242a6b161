"""Making a kernel, calling it, and asking it about itself."""

import inspect
import pickle
import pydoc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from numpy.testing import assert_allclose

import tdsl
from tdsl.kernel import unpickle
from tdsl.support import memo

POOL = "out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]"
DEFS = '''
def scale(x, gain=2.0):
    """Multiply by a gain."""
    y[i] = x[i] * gain

def extremes(x):
    lo = min_i x[i]
    hi = max_i x[i]
'''


def test_inputs_go_by_position_or_by_name():
    kernel = tdsl.compile("y[i] = x[i] - k")
    assert (kernel.inputs, kernel.outputs) == (("x", "k"), ("y",))
    assert kernel([3], 1) == kernel([3], k=1) == kernel(k=1, x=[3]) == [2]


def test_every_keyword_but_out_is_an_input():
    assert tdsl.run("y = source + self * backend", source=1, self=2, backend=3) == 7


def test_a_scalar_result_is_a_0d_array():
    total = tdsl.run("y = sum_i x[i]", [1.5, 2])
    assert (type(total), total.shape, total) == (np.ndarray, (), 3.5)


def test_several_results_are_a_named_tuple_that_pickles():
    result = tdsl.run("lambda = min_i x[i]; _top = max_i x[i]; count = sum_i x[i]", [1, 2])
    for each in (result, pickle.loads(pickle.dumps(result))):
        assert (each.lambda_, each._top, each.count) == tuple(each) == (1, 2, 3)


@pytest.mark.parametrize(
    ("args", "kwargs", "says"),
    [
        ((1,), {}, "is missing weight"),
        ((1, 2, 3), {}, "takes 2 but was given 3"),
        ((1, 2), {"bias": 1}, "was given bias twice"),
        ((1,), {"wieght": 1}, "no input called wieght; did you mean weight?"),
    ],
)
def test_a_wrong_argument_lists_the_inputs(args, kwargs, says):
    with pytest.raises(TypeError, match="its inputs are bias, weight") as raised:
        tdsl.compile("y = bias + weight")(*args, **kwargs)
    assert says in str(raised.value)
    assert isinstance(raised.value, tdsl.TdslError)


def test_a_python_keyword_gains_an_underscore():
    kernel = tdsl.compile("y = lambda * class + class_")
    assert str(inspect.signature(kernel)) == "(lambda_, class__, class_, *, out=None)"
    assert kernel(lambda_=2, class__=3, class_=1) == kernel(**{"lambda": 2, "class": 3, "class_": 1}) == 7


def test_keywords_are_normalised_like_names():
    assert tdsl.run("y = 2 * \N{MICRO SIGN}", **dict.fromkeys("\N{MICRO SIGN}", 2)) == 4


def test_help_shows_the_signature_and_the_docstring():
    text = pydoc.render_doc(tdsl.compile(DEFS).scale)
    assert "scale(x, gain=2.0, *, out=None)" in text
    assert "Multiply by a gain." in text


def test_a_kernel_prints_as_its_program():
    assert str(tdsl.compile(f"\n    {POOL}\n")) == POOL


def test_several_defs_are_a_namespace():
    kernels = tdsl.compile(DEFS)
    assert kernels.scale([1.0]) == [2]
    assert kernels.extremes([3, 1, 2]) == (1, 3)
    with pytest.raises(AttributeError, match="did you mean scale"):
        kernels.scael([1.0])
    with pytest.raises(tdsl.ArgumentError, match="scale, extremes"):
        tdsl.run(DEFS, [1.0])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_as_editors_save_it(tmp_path, encoding, newline):
    path = tmp_path / "one.tdsl"
    path.write_text("# café\ndef größe(x, é=3):\n    y[i] = x[i] * é\n", encoding, newline=newline)
    assert tdsl.compile_file(path).größe([2]) == [6]


def test_a_file_of_one_program_is_a_kernel_whose_errors_name_the_file(tmp_path):
    path = tmp_path / "dot.tdsl"
    path.write_text("y = sum_i a[i] * b[i]")
    assert tdsl.compile_file(path)([1, 2], [3, 4]) == 11
    with pytest.raises(tdsl.ShapeError, match="dot.tdsl, line 1"):
        tdsl.compile_file(str(path))([1, 2], [3])
    with pytest.raises(tdsl.ArgumentError, match="cannot read .*missing.tdsl"):
        tdsl.compile_file(tmp_path / "missing.tdsl")


@pytest.mark.parametrize("given", ["float32", np.float32, np.dtype("float32")])
def test_default_float(given):
    assert tdsl.compile("y[i] = k[i] / 2", default_float=given)([1]).dtype == np.float32


@pytest.mark.parametrize("options", [{"default_float": "int32"}, {"default_float": "real"}, {"backend": "fortran"}])
def test_a_bad_option_is_refused(options):
    with pytest.raises(tdsl.ArgumentError, match=f"{next(iter(options))} must be one of"):
        tdsl.compile(POOL, **options)


def test_a_path_is_not_a_program(tmp_path):
    with pytest.raises(tdsl.ArgumentError, match="compile_file"):
        tdsl.compile(tmp_path)


def test_shapes_without_running():
    assert tdsl.compile(POOL).shapes(h=(2, 5, 3), m=[2, 5]) == {"out": (2, 3)}
    assert tdsl.compile("y[i<n] = x[i]; t = sum_i x[i]").shapes(x=(10**12,), n=np.int32(4)) == {"y": (4,), "t": ()}
    with pytest.raises(tdsl.ShapeError, match="5 .* 4"):
        tdsl.compile(POOL).shapes(h=(2, 5, 3), m=(2, 4))
    for bad in (np.zeros((2, 5)), (2, -5), (2, 5.0)):
        with pytest.raises(tdsl.ArgumentError, match="m must be a shape"):
            tdsl.compile(POOL).shapes(h=(2, 5, 3), m=bad)


def test_shapes_needs_no_float_scalar():
    assert tdsl.compile("y[i] = x[i] * alpha").shapes(x=(3,)) == {"y": (3,)}
    with pytest.raises(TypeError, match="missing x"):
        tdsl.compile("y[i] = x[i] * alpha").shapes(alpha=1.0)
    with pytest.raises(TypeError, match="missing n"):
        tdsl.compile("y[i] = x[i + n]").shapes(x=(3,))


def test_explain_gives_ranges_and_types():
    text = tdsl.compile("y[i] = sum_{j<=i} x[j] * k").explain(np.zeros(7, np.float16), k=2)
    for line in ("x: float16 (7,)", "k = 2", "i < 7", "j < i + 1", "y: float32 (7,)", "y: float16 (7,)", "numpy"):
        assert line in text


def test_a_kernel_pickles_with_its_options():
    kernel = pickle.loads(pickle.dumps(tdsl.compile("y[i] = k[i] / 2", backend="numpy", default_float="float32")))
    with tdsl.config.override(backend="cython", cc="no-such-compiler"):
        assert (kernel([1]).dtype, kernel([1])) == (np.float32, [0.5])
    assert pickle.loads(pickle.dumps(tdsl.compile(DEFS))).extremes([2, 1]) == (1, 2)


def test_the_first_pickle_format_still_opens():
    first = b"ctdsl.kernel\nunpickle\n(I1\n(Vtext\nVy = 2*x\nVname\nNVfilename\nNVbackend\nNVdefault_float\nNdtR."
    assert pickle.loads(first)(4) == 8
    with pytest.raises(tdsl.ArgumentError, match="later tdsl"):
        unpickle(2, {})


def test_many_threads_call_one_kernel_at_more_shapes_than_it_remembers(monkeypatch):
    monkeypatch.setattr(memo, "_MOST_KEPT", 16)
    kernel = tdsl.compile("y = sum_{i<n} x[i]", backend="numpy")
    with ThreadPoolExecutor(8) as pool:
        totals = list(pool.map(lambda n: kernel(n=n % 7, x=np.arange(7 + n)), range(600)))
    assert_allclose(totals, [sum(range(n % 7)) for n in range(600)])


def test_a_result_larger_than_memory_is_refused():
    with pytest.raises(tdsl.TdslError, match="y, of shape .* GB of memory"):
        tdsl.run("y[i<n, j<n] = i + j", n=10**7)
    with pytest.raises(tdsl.TdslError, match="t, of shape .* GB of memory"):
        tdsl.run("t[i<n, j<n] = i + j; y = t[0,0]", n=10**7)
    with pytest.raises(tdsl.ShapeError):
        tdsl.run("y[i<0, j<n, k<n] = i + j + k", n=2**40)
