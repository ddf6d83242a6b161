"""`tdsl op`, `--float`, and what a program that calls an op is told."""

import inspect
import json
import shlex
from contextlib import suppress
from pathlib import Path
from typing import get_args, get_origin

import numpy as np
import pytest

import tdsl
from tdsl.cli.op_options import option
from tdsl.cli.operation import PYTHON_ONLY, RESULT_NAMES
from tdsl.methods import FUNCTIONS
from tests.ops.test_golden import CASES, is_tensor, to_array


@pytest.fixture
def op(shell):
    return lambda line, **options: json.loads(shell(f"op {line} --json --backend numpy", **options).stdout)


def refusal(shell, line, status=1):
    result = shell(f"op {line} --backend numpy", status=status)
    assert result.stdout == ""
    return result.stderr


def test_softmax_from_a_file_to_a_file(shell):
    np.save("logits.npy", logits := np.float32([[1, 2, 3], [0, 0, 5]]))
    assert shell("op softmax x=logits.npy axis=0 -o p.npy").stdout == "out: float32 (2, 3) -> p.npy\n"
    np.testing.assert_allclose(np.load("p.npy"), np.exp(logits) / np.exp(logits).sum(0), rtol=1e-6)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("sum x=[[1,2],[3,4]] dim=-1 keepdim=True", [[3], [7]]),
        ("sum x=[[1,2],[3,4]] axis=none", 10),
        ("sum x=ones:2x3x4 axis=0,2", [8, 8, 8]),
        ("sum x=ones:2x3x4 'axis=(0, 2)'", [8, 8, 8]),
        ("view x=[1,2] shape=2x1", [[1], [2]]),
        ("zeros shape=0x3 dtype=int8", []),
        ("slice x=[[1,2],[3,4]] specs=1 specs=[1,null]", [4]),
        ("clamp x=[1,5] min=None max=3", [1, 3]),
        ("norm x=[3,-4] p=inf", 4),
        ("mse_loss input=[1.0] target=[3.0] reduction=none", [4]),
        ("pad x=[1,2] pad=[[1,0]] mode=edge", [1, 1, 2]),
        ("concat tensors=[1] tensors=[2,3] tensors=[4]", [1, 2, 3, 4]),
        ("add_n tensors=[1] tensors=[2]", [3]),
        ("allclose a=[1] b=[1]", True),
    ],
)
def test_spellings_of_arguments(op, line, expected):
    assert op(line) == {"out": expected}


def test_several_results_have_names(shell, op):
    assert op("topk x=[5,9,7] k=2") == {"values": [9, 7], "indices": [1, 2]}
    assert op("split x=[1,2,3] num_or_sizes=1,2") == {"out_0": [1], "out_1": [2, 3]}
    shell("op topk x=[5,9,7] k=2 -o indices=i.csv")
    assert Path("i.csv").read_text() == "1\n2\n"
    assert "did you mean indices" in refusal(shell, "topk x=[5] -o indexes=i.csv")


def test_every_tuple_of_results_is_named():
    for name in {function.__qualname__ for function in FUNCTIONS.values()} - set(PYTHON_ONLY):
        returns = inspect.signature(FUNCTIONS[name]).return_annotation
        is_fixed = get_origin(returns) is tuple and ... not in get_args(returns)
        assert len(RESULT_NAMES.get(name, ())) == (len(get_args(returns)) if is_fixed else 0), name


def test_every_option_of_every_op_can_be_spelled():
    spellings = ["1", "true", "[[1,1]]", "word"]
    for name in {function.__qualname__ for function in FUNCTIONS.values()} - set(PYTHON_ONLY):
        for key, parameter in inspect.signature(FUNCTIONS[name]).parameters.items():
            if "tdsl.Tensor" not in str(parameter.annotation):
                accepted = []
                for spelling in spellings:
                    with suppress(tdsl.ArgumentError):
                        accepted.append(option(key, spelling, parameter.annotation))
                assert accepted, (name, key)


def test_a_column_is_a_vector_unless_it_goes_with_the_rows_of_a_matrix(op):
    Path("t.csv").write_text("a,b,label\n1,2,1\n3,5,0\n")
    assert op("cumsum x=t.csv:a axis=-1") == {"out": [1, 4]}
    assert op("sum x=t.csv:a axis=1") == {"out": [1, 3]}
    assert op("subtract a=t.csv:a..b b=t.csv:a") == {"out": [[0, 1], [0, 2]]}
    assert op("gather x=t.csv:a..b indices=t.csv:label") == {"out": [[3, 5], [1, 2]]}
    losses = op("cross_entropy input=t.csv:^label target=t.csv:label reduction=none")["out"]
    np.testing.assert_allclose(losses, [np.log1p(np.exp(-1)), np.log1p(np.exp(2))], rtol=1e-5)


def test_pipes_and_patterns(shell, op):
    assert op("negative x=-", stdin="1,2\n3,4\n") == {"out": [[-1, -2], [-3, -4]]}
    np.save("a.npy", [1]), np.save("b.npy", [2, 3])
    Path("c.npy").write_bytes(b"\x93NUMPY")
    failed = shell("op concat 'tensors=*.npy' tensors=[9] -o 'out/{stem}.npy'", status=1)
    assert "c.npy" in failed.stderr
    assert {path.name: np.load(path).tolist() for path in Path("out").iterdir()} == {
        "a.npy": [1, 9],
        "b.npy": [2, 3, 9],
    }


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sofmax x=[1]", "did you mean softmax"),
        ("'y[i] = x[i]' x=[1]", "tdsl run"),
        ("softmax", "needs x="),
        ("softmax x=missing.npy axs=0", "did you mean axis"),
        ("softmax x=[1] axis=0 dim=0", "twice"),
        ("softmax x=[1] axis=last", "axis takes a whole number"),
        ("softmax x=[1] axis=0.5", "axis takes a whole number"),
        ("softmax x=[1] axis=3", "axis 3"),
        ("sum x=[1] keepdims=no", "true or false"),
        ("sum x=[1] dtype=flaot32", "flaot32"),
        ("reshape x=[1] shape=[1,null]", "shape"),
        ("gelu x=[1] approximate=fast", "fast"),
        ("unstack x=zeros:0x2 -o y.npy", "no arrays"),
        ("astype x=[1] dtype=string", "string"),
        ("string_split x=[1] delimiter=,", "only from Python"),
        ("save path=a.safetensors", "only from Python"),
    ],
)
def test_refusals(shell, line, words):
    assert words in refusal(shell, line)


@pytest.mark.parametrize(
    ("line", "dtype"),
    [
        ("run 'y[i] = x[i] / 255' x=[1,2]", "float64"),
        ("run 'y[i] = x[i] / 255' x=[1,2] --float float32", "float32"),
        ("check half.tdsl x=[1,2] --float float32", "float32"),
        ("run half.tdsl x=[1.5] --float float32", "float32"),
        ("run half.tdsl x=[1.5]:float64 --float float32", "float64"),
        ("run half.tdsl 'x=[\"1j\"]' --float float32", "complex64"),
        ("run half.tdsl x=x.csv --float float32", "float32"),
        ("run half.tdsl x=x.json --float bfloat16", "bfloat16"),
        ("run half.tdsl x=x.npy --float float32", "float64"),
        ("run half.tdsl x=random:2 --float float64", "float64"),
        ("run 'y[i] = x[i]' x=[1,2] --float float32", "int64"),
        ("op exp x=x.csv --float float32", "float32"),
        ("op zeros shape=2 --float float64", "float64"),
        ("op zeros shape=2 dtype=float32 --float float64", "float32"),
        ("op exp x=[1] --float float16", "float16"),
        ("op exp x=[1]:float32 --float float64", "float32"),
        ("op sum x=[1] --float float64", "int64"),
        ("op to_float x=[1] --float float64", "float32"),
        ("op fft x=[1,2] --float float64", "complex128"),
    ],
)
def test_the_default_float(shell, line, dtype):
    Path("half.tdsl").write_text("y[i] = x[i] / 2")
    Path("x.csv").write_text("1.5\n2\n")
    Path("x.json").write_text("[1.5]")
    np.save("x.npy", [1.5])
    assert shell(f"{line} --backend numpy").stdout.split()[1] == dtype


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("mean x=[16777217,16777218]", 16777217.5),
        ("divide a=[1] b=3", [1 / 3]),
        ("multiply a=[3] b=0.1", [3 * 0.1]),
        ("sqrt x=2", 2**0.5),
        ("linspace start=0 stop=0.1 num=2", [0, 0.1]),
        ("one_hot indices=1 depth=2 on_value=0.1", [0, 0.1]),
        ("sparse_segment_mean data=[1,0,0] indices=[0,1,2] segment_ids=[0,0,0]", [1 / 3]),
    ],
)
def test_ops_on_integers_and_numbers_are_computed_in_the_default_float(op, line, expected):
    np.testing.assert_allclose(op(f"{line} --float float64")["out"], expected, rtol=1e-15)


@pytest.mark.parametrize(("count", "kept"), [(1, [0]), (3, [0, 1])])
def test_a_table_of_detections_is_suppressed_by_class(op, count, kept):
    rows = ["x1,y1,x2,y2,score,class", "0,0,1,1,0.9,0", "0,0,1,1,0.8,1", "0,0,1,1,0.7,1"]
    Path("d.csv").write_text("\n".join(rows[: count + 1]))
    line = "non_max_suppression boxes=d.csv:x1..y2 scores=d.csv:score classes=d.csv:class max_output_size=9"
    assert op(line) == {"out": kept}


def test_the_smallest_and_a_descending_order(op):
    assert op("topk x=[[3,1],[2,5],[0,9]] k=2 axis=0 largest=false")["indices"] == [[2, 0], [1, 1]]
    assert op("argsort x=[3,1,3,4] descending=true") == {"out": [3, 0, 2, 1]}


def test_grey_and_colour_pictures_are_resized_as_by_pillow(shell):
    image = pytest.importorskip("PIL.Image")
    colour = image.fromarray(np.random.default_rng(0).integers(0, 256, (9, 14, 3), np.uint8))
    pictures = {"colour": colour, "grey": colour.convert("L")}
    for stem, picture in pictures.items():
        picture.save(f"{stem}.png")
    shell("op resize_bicubic x=*.png size=5x6 antialias=true -o small/{stem}.png --backend numpy")
    for stem, picture in pictures.items():
        with image.open(f"small/{stem}.png") as small:
            np.testing.assert_array_equal(small, picture.resize((6, 5), image.Resampling.BICUBIC))


def test_integers_that_float64_would_round_are_left_to_the_op(shell):
    done = shell(f"op softmax x=[{2**60},{2**60 + 1}] --float float64 --json --backend numpy")
    np.testing.assert_allclose(json.loads(done.stdout)["out"], np.array([1, np.e]) / (1 + np.e), rtol=1e-6)
    assert "gives float32" in done.stderr


@pytest.mark.parametrize(
    ("program", "name"),
    [
        ("y[i] = softmax(x[i])", "softmax"),
        ("y = softmax(x, axis=-1)", "softmax"),
        ("v, i = topk(x, 3)", "topk"),
        ("y = layer_norm(x, [3])", "layer_norm"),
        ("y = interpolate(x, size=(3,4), mode='bilinear')", "interpolate"),
        ("softmax(x)", "softmax"),
        ("softmax", "softmax"),
    ],
)
def test_a_program_that_calls_an_op_is_told_so(shell, program, name):
    message = shell.error(f"{shlex.quote(program)} x=[1]")
    assert f"{name} is an op" in message and f"tdsl op {name}" in message and "did you mean" not in message


@pytest.mark.parametrize("program", ["y = exp([1])", "y[i] = sort[i] + sort(i)", "fn step(a) = a\ny = step([1])"])
def test_a_name_of_the_language_or_the_program_is_not_called_an_op(program):
    with pytest.raises(tdsl.TdslError) as error:
        tdsl.compile(program)
    assert "is an op" not in str(error.value)


def golden_arguments(case):
    """The names and values of a golden case, or None if it needs Python."""
    function = FUNCTIONS.get(case["op"])
    if not function or function.__qualname__ in PYTHON_ONLY or '"string"' in json.dumps(case):
        return None
    if case.get("method") and case["op"] in ("concat", "cat", "stack", "where"):  # the method has other arguments
        return None
    signature, words = inspect.signature(function), []
    try:
        given = [*signature.bind_partial(*case["args"]).arguments.items(), *case["kwargs"].items()]
    except TypeError:
        return None
    for key, value in given:
        takes_tensors = key in signature.parameters and "Tensor" in str(signature.parameters[key].annotation)
        items = list(value) if isinstance(value, tuple) else [value]
        if takes_tensors and "Sequence" in str(signature.parameters[key].annotation):
            items = [each for item in items for each in (item if isinstance(item, list) else [item])]
        for item in items:
            if is_tensor(item) and takes_tensors:
                words.append((key, to_array(item)))
            elif key == "partition_types":
                words.append((key, ",".join(item)))
            else:
                item = to_array(item).tolist() if is_tensor(item) else item
                words.append((key, item if isinstance(item, str) else json.dumps(item)))
    return words


def flattened(expected):
    if isinstance(expected, list):
        return [array for item in expected for array in flattened(item)]
    return [to_array(expected) if is_tensor(expected) else np.asarray(expected)]


def check_golden(shell, case):
    words = []
    for n, (key, value) in enumerate(golden_arguments(case)):
        if isinstance(value, np.ndarray):
            np.save(f"{n}.npy", value)
            value = f"{n}.npy:{value.dtype}"
        words.append(f"{key}={value}")
    line = f"op {case['op']} {shlex.join(words)} -o out.npz --backend numpy"
    shell(line, status=1 if case.get("raises") else 0)
    if not case.get("raises"):
        with np.load("out.npz") as results:
            for got, expected in zip(results.values(), flattened(case["expect"]), strict=True):
                assert got.shape == expected.shape, line
                np.testing.assert_allclose(got, expected, case.get("rtol", 1e-5), case.get("atol", 1e-6), err_msg=line)


GOLDEN = [case for case in CASES if golden_arguments(case) is not None]


@pytest.mark.slow
@pytest.mark.parametrize("case", GOLDEN, ids=lambda case: case["id"])
def test_every_golden_case(shell, case):
    check_golden(shell, case)
