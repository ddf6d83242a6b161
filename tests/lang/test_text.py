"""What the text alone decides: syntax, names, scopes, definitions and limits."""

import random
import sys

import numpy as np
import pytest

from tdsl import BoundsError, DTypeError, ParseError, ProgramError, TdslError, config
from tdsl.ir.printer import show
from tdsl.lang.source import load
from tdsl.lang.syntax import parse as parsing
from tdsl.lang.syntax.parse import parse
from tests.lang.front import array, bind, refusal, run, source

PROGRAMS = [
    "out[b,e] = sum_s h[b,s,e]*m[b,s] / sum_s m[b,s]",
    "y[i<n] = -x[i]**-2 if not 0 < i <= 3 or i == 0x5 else ~k[i] >> 1 & 3",
    "y[i] = sum_{n > k >= m} pad(x[i+k], -inf) * max_{j>i}(x[j]); return y",
    "y[b,(h,d<4)] = x[b,(h,d)] - mean_{...} z[...] * sum_{k<3} -w[k]",
    "pad(c[s[n] < 4, ...]) max= x[n,...]; c[0,...] -= 1",
    "h[t,j] = tanh(x[t,j] + sum_i pad(h[t-1,i]) * w[i,j] / 4) + x[wrap(t+1),-1]",
    'fn sq(a) = a*a\ndef f(x, eps=-1e-5):\n  """Doc.\n\n  A "word" """\n  y[...] = sq(x[...]) + eps\nz = f(x, eps=2)',
]


@pytest.mark.parametrize("text", PROGRAMS)
def test_a_printed_program_parses_to_the_same_program(text):
    printed = str(source(text))
    assert parse(printed) == parse(text)
    assert source(printed).inputs == source(text).inputs


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("-sum_k x[k]*w[k] * 2", "-sum_k(x[k]*w[k])*2.0"),
        ("2**sum_k x[k]*w[k]", "2.0**(sum_k(x[k]*w[k]))"),
        ("sum_i sum_j x[j]*w[j]*x[i]", "sum_i(sum_j(x[j]*w[j])*x[i])"),
        ("sum_i x[i] * sum_{j<i} w[j]", "sum_i(x[i]*sum_{j<i}(w[j]))"),
        ("max_j x[j] // min_j w[j]", "max_j(x[j]) // min_j2(w[j2])"),
        ("sum_x x[x] * shape(x, 0)", "sum_x(x[x])*float32(shape(x,0))"),
    ],
)
def test_scopes(text, meaning):
    assert show(bind(f"y = {text}", x=array(3), w=array(3)).program) == f"y = {meaning}"


@pytest.mark.parametrize(
    ("text", "error", "says"),
    [
        ("y[i] = x[i] \N{MINUS SIGN} 1", ParseError, "MINUS SIGN"),
        ("y[i] = x[i]\N{SUPERSCRIPT TWO}", ParseError, "**"),
        ("def f(x):\n  \N{LEFT DOUBLE QUOTATION MARK}a\n  y = x", ParseError, "straight quotes"),
        ("y[i] = np.exp(x[i])", ParseError, "bare names"),
        ("y[i] = 2x[i]", ParseError, "write * to multiply"),
        ("y[i] = x[1:]", ParseError, "no slices"),
        ("y[i] = x[i)", ParseError, "not by ]"),
        ("y = 007", ParseError, "number"),
        ("y[i] /= 2", ParseError, "the updates are"),
        ("y[j] = pi[j]", ParseError, "pi is a reserved word"),
        ("def f(x):\ny = x", ParseError, "indented body"),
        ("def f(x):\n    y = x\n  z = y", ParseError, "indented by 2"),
        ("# nothing", ProgramError, "no statement"),
        ("y[i] = sqr(x[i])", ProgramError, "did you mean sqrt?"),
        ("y = summ_i(x[i])", ProgramError, "did you mean sum_i?"),
        ("y = sum(x[i])", ProgramError, "sum_k"),
        ("y = sum_i k[i] * 2 % 3", ProgramError, "sum_i(k[i]) * 2 % 3"),
        ("y = max_j x[j] / min_k x[k]", ProgramError, "max_j(x[j])"),
        ("y = 1 + max_i sum_j a[i,j] > 0", ProgramError, "sum_j(a[i,j] > 0)"),
        ("y = sum_{i,j}(a[i,j]) * b[j]", ProgramError, "uses j"),
        ("y[i] = sum_{j != i} x[j]", ProgramError, "if j != i"),
        ("k = 2; y[k] = x[k]", ProgramError, "k is a scalar"),
        ("def f(x, i):\n  y[i] = x[i]", ProgramError, "i is a scalar"),
        ("def f(x):\n  y[i] = x[i] * gain", ProgramError, "gain is not known inside f"),
        ("def f(x):\n  x[i] += 1", ProgramError, "parameter"),
        ("def f(out):\n  y = out", ProgramError, "may not be called out"),
        ("fn f(x) = x[0]\ny = 1", ProgramError, "scalar"),
        ("fn f(x) = g(x)\nfn g(x) = f(x)\ny = f(1)", ProgramError, "f calls g calls f"),
        ("def f(x, eps=1):\n  y = x*eps\nz = f(1, epz=2)", ProgramError, "did you mean eps?"),
        ("z[i] = y[i]; y[i] += 1", ProgramError, "read before"),
        ("y[i] = x[i] + x[i,i]", ProgramError, "2 subscripts"),
        ("y[i,i] = x[i]", ProgramError, "twice"),
        ("y[i+1] = x[i]", ProgramError, "+="),
        ("y[i, j<i] = x[i]", ProgramError, "cannot depend on an index"),
        ("y[i<len(i)] = 1", ProgramError, "len"),
        ("y[i] = x[...,i]", ProgramError, "sum_{...}"),
        ("y[i<-1] = 0", ProgramError, "negative length"),
        ("a[i<3] = 1; b[i<4] = 1; c[i] = a[i] + b[i]", ProgramError, "3 long in a"),
        ("a[i<3] = 1; y = a[3]", ProgramError, "3 long"),
        ("y[i] = sum_{k<3} x[i-k]", ProgramError, "-2"),
        ("c = -1; y = x[c]", ProgramError, "wrap"),
        ("y[i] = pad(x[i + gap*2])", ProgramError, "i<shape(x,0)"),
        ("y[i] = polygamma(n, x[i])", ProgramError, "literal"),
        ("y[i] = x[i]; return yy", ProgramError, "did you mean y?"),
        ("y[i,j] = x[i,j] + pad(y[j,i-1])", ProgramError, "not be computed yet"),
        ("y[t] = x[t] + sum_{j<=t} pad(y[j])", ProgramError, "not be computed yet"),
        ("y[t] = x[t] + pad(y[edge(t-1)])", ProgramError, "through edge"),
        ("fn pick(c, a) = a if c else 0\ny[i] = pick(i > 0, x[i-1])", ProgramError, "pad"),
        ("y[i<4] = x[i/2]", DTypeError, "//"),
    ],
)
def test_refusals_come_at_load(text, error, says):
    assert says in refusal(error, load, text)


def test_text_as_people_save_it():
    clean = "def f(x):\n    a[i] = x[i]\n    y[i] = (a[i]\n+ 1)\nz = f(x)"
    saved = "\ufeff\tdef f(x):\r\n\t\ta[i]\xa0= x[i];\r\n\r\n# c\r\n\t\ty[i] = (a[i]\r\n+ 1)"
    assert parse(saved + "\r\n\tz = f(x)  \r\n") == parse(clean)


def test_inputs_are_ordered_as_they_appear():
    assert source("y[i<n] = a[i] if c[i] else pad(b[i-1], lambda) * int").inputs == (
        "n",
        "a",
        "c",
        "b",
        "lambda",
        "int",
    )


def test_a_file_of_definitions():
    defs = load('def f(x, row, scale=1/4):\n  "Pick a row."\n  y[j] = x[row,j] * scale\ndef g(x): y = f(x, 1)')
    assert (defs["f"].doc, defs["f"].defaults, defs["g"].outputs) == ("Pick a row.", {"scale": 0.25}, ("y",))
    assert defs["g"].shapes({"x": (2, 5)}) == {"y": (5,)}


def test_an_argument_is_not_a_branch():
    text = "fn pick(c, a) = a if c else 0\ny[n] = pick(k[n] < 2, x[k[n]])"
    assert run(text, k=[1, 0], x=[3, 4]).tolist() == [4, 3]
    refusal(BoundsError, run, text, k=[1, 2], x=[3, 4])


def doubling(kind, count):
    if kind == "fn":
        lines = ["fn f0(a) = a + 1", *(f"fn f{n + 1}(a) = f{n}(a) + f{n}(a)" for n in range(count))]
        return "\n".join([*lines, f"y = f{count}(x)"])
    lines = ["def f0(a): b = a + 1", *(f"def f{n + 1}(a): b = f{n}(a); c = f{n}(b)" for n in range(count))]
    return "\n".join([*lines, f"y = f{count}(x)"])


@pytest.mark.parametrize(
    "text",
    [
        "y = " + "(" * 20_000 + "x" + ")" * 20_000,
        "y = " + "-" * 5_000 + "x",
        "y = " + "*".join(["x"] * 5_000),
        "fn sq(a) = a*a\ny = x[" + "sq(" * 40 + "n" + ")" * 40 + "]",
        doubling("fn", 40),
        doubling("def", 40),
        "y = 9**9**9",
        "#" * 600_000,
    ],
    ids=range(8),
)
def test_what_is_too_large_is_refused(text):
    with pytest.raises(TdslError, match=r"at most|may have|too large"):
        load(text)


def test_long_programs_work_and_leave_the_recursion_limit_alone():
    limit = sys.getrecursionlimit()
    terms = " + ".join(f"x[i]*{n}" for n in range(900))
    assert show(bind(f"y[i] = {terms}", x=array(2)).program).count("+") == 899
    chain = "; ".join(f"a{n + 1} = a{n} + a{n}" for n in range(60))
    assert run(chain, a0=1.0) == 2.0**60
    shrinking = "; ".join(f"x{n + 1}[i] = x{n}[i+1]" for n in range(200))
    binding = bind(shrinking, x0=array(205))
    assert binding.shape(binding.program.results[0].tensor) == (5,)
    assert sys.getrecursionlimit() == limit


def test_any_text_gives_a_program_or_a_tdsl_error():
    rng = random.Random(0)
    pieces = [*"()[]{},;\n=+-*/<>:'\\\0", "...", "**", "+=", " if ", "def ", "fn ", "sum_i ", "pad", "len(i)", "i", "0"]
    loaded = 0
    for _ in range(1500):
        text = rng.choice(PROGRAMS)
        at = rng.randrange(len(text))
        text = text[:at] + rng.choice([*pieces, ""]) + text[at + rng.randrange(4) :]
        try:
            program = source(text)
            loaded += 1
            program.bind(
                {name: rng.choice([2, array(4), array(4, 4), array(4, 4, 4)]) for name in program.inputs}, None
            )
        except TdslError:
            pass
    assert loaded > 50


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX permissions")
def test_parser_tables_are_kept_only_in_a_private_folder(tmp_path):
    with config.override(cache_dir=tmp_path / "cache"):
        assert parsing._tables_file().startswith(str(tmp_path))
        (tmp_path / "cache").chmod(0o777)
        assert parsing._tables_file() is None


def test_a_shown_program_computes_the_same():
    rng = np.random.default_rng(0)
    inputs = {"x": rng.normal(size=(6, 4)), "w": rng.normal(size=3), "row": 2}
    text = """
        c[t,j] = sum_k x[t+k,j]*w[k] - x[int64(row),-1]
        h[t,j] = (mean_i c[t,i])**2 * pad(h[t-1,j], 1) - (c[t,j] - max_{s<t} c[s,j] if t > 0 and j != 1 else 0)
        y[(t,j)] = h[t,j]; y[0] += 2
    """
    binding = bind(text, x=array(6, 4, dtype="float64"), w=array(3, dtype="float64"), row=2)
    np.testing.assert_allclose(run(show(binding.program), **inputs), run(text, **inputs), rtol=1e-12)
