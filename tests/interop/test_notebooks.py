"""A kernel as typeset mathematics, and what a plain call imports."""

import re
import subprocess
import sys

import pytest

import tdsl
from tests.differential.cases import generate


def lines(kernel):
    first, *middle, last = kernel._repr_latex_().splitlines()
    assert (first, last) == (r"$$\begin{aligned}", r"\end{aligned}$$")
    return [line.removesuffix(r" \\") for line in middle]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("y[b] = sum_s h[b,s]*m[s] / sum_s m[s]", r"y_{b} &= \frac{\sum_{s} h_{b, s} \, m_{s}}{\sum_{s} m_{s}}"),
        ("y = sum_i x[i] * c", r"y &= \left(\sum_{i} x_{i}\right) \, c"),
        ("y = sum_i(x[i] * c)", r"y &= \sum_{i} x_{i} \, c"),
        ("y = a * sum_i(x[i]) * c", r"y &= \left(a \, \sum_{i} x_{i}\right) \, c"),
        ("y = max_{1<=i<n}(x[i] + c)", r"y &= \operatorname*{max}_{1 \le i < n} \left(x_{i} + c\right)"),
        ("y = a - (b - c) + -d", r"y &= a - \left(b - c\right) + \left(-d\right)"),
        ("y = (a/b)**2 + (a**b)**c", r"y &= \left(\frac{a}{b}\right)^{2} + \left(a^{b}\right)^{c}"),
        ("y = 2 * (1/a) * 3", r"y &= 2 \cdot \frac{1}{a} \cdot 3"),
        ("y = a * b % c", r"y &= \left(a \, b\right) \bmod c"),
        ("y = sqrt(abs(alpha)) + 2.5e-3 - inf", r"y &= \sqrt{\left|\alpha\right|} + 2.5 \times 10^{-3} - \infty"),
        ("y = a if a >= 0 else b", r"y &= \begin{cases} a & \text{if } a \ge 0 \\ b & \text{otherwise} \end{cases}"),
        ("in_bin[b[n] < k] += 1", r"\mathrm{in\_bin}_{b_{n} < k} &\mathrel{{+}{=}} 1"),
    ],
)
def test_a_statement_reads_as_it_is_computed(text, expected):
    assert lines(tdsl.compile(text)) == [expected]


def test_a_def_shows_with_just_the_definitions_that_it_uses():
    kernels = tdsl.compile("def f(x, k=2):\n    y = twice(x) + k\nfn twice(x) = 2*x\ndef g(x):\n    y = x")
    assert lines(kernels.f) == [
        r"\operatorname{twice}\left(x\right) &= 2 \, x",
        r"\textbf{def}\ & \operatorname{f}\left(x, k = 2\right){:}",
        r"y &= \operatorname{twice}\left(x\right) + k",
    ]


def test_generated_programs_are_balanced():
    for seed in range(30):
        latex = tdsl.compile(generate(seed).text)._repr_latex_()
        for opening, closing in [("{", "}"), (r"\\left\b", r"\\right\b"), (r"\\begin", r"\\end")]:
            assert len(re.findall(opening, latex)) == len(re.findall(closing, latex)), latex


def test_no_framework_is_imported_until_one_of_its_arrays_is_met():
    script = (
        "import sys, tdsl; tdsl.compile('y = sum_i x[i]', backend='numpy')([1]);"
        "sys.exit(sorted({'torch', 'jax', 'dask', 'tdsl.interop'} & sys.modules.keys()) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr == ""
