"""Reductions that the language lacks are refused with a formula, and the formula is right."""

import numpy as np
import pytest

import tdsl

X = np.array([3.0, -1.5, 0.0, 4.0, 4.0, 0.5])
GAPS = np.array([3.0, np.nan, -1.5])


def refusal(text):
    with pytest.raises(tdsl.TdslError) as caught:
        tdsl.compile(text)
    return str(caught.value)


@pytest.mark.parametrize("index", ["i", "j"])
@pytest.mark.parametrize(
    ("op", "x", "expected"),
    [
        ("var", X, X.var()),
        ("std", X, X.std()),
        ("norm", X, np.linalg.norm(X)),
        ("rms", X, np.linalg.norm(X) / 6**0.5),
        ("avg", X, X.mean()),
        ("product", X[:2], -4.5),
        ("maximum", X, 4),
        ("amin", X, -1.5),
        ("lse", X, np.logaddexp.reduce(X)),
        ("ptp", X, 5.5),
        ("count", X, 5),
        ("nansum", GAPS, 1.5),
        ("nanmean", GAPS, 0.75),
        ("nanmax", GAPS, 3),
        ("nanmin", GAPS, -1.5),
        ("softmax", X, np.exp(X) / np.exp(X).sum()),
        ("log_softmax", X, X - np.logaddexp.reduce(X)),
        ("cumsum", X, X.cumsum()),
        ("cumprod", X, X.cumprod()),
        ("median", X, 1.75),
        ("median", X[:5], 3),
    ],
)
def test_the_formula_that_is_offered_is_right(op, x, expected, index):
    message = refusal(f"y = {op}_{index} x[{index}]")
    assert f"no reduction called {op}" in message
    np.testing.assert_allclose(tdsl.compile(message.partition("write ")[2], backend="numpy")(x=x), expected)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("y = var_i(x[i])", "mean_i"),
        ("y = 2 * std_{i,j} x[i,j]", "sqrt(mean_i"),
        ("y = norm_{...}(x[...])", "sum_i"),
        ("y = median_i x[i]", "tdsl.median(x)"),
        ("y[i] = sort_i(x[i])", "tdsl.sort(x)"),
        ("y = Sum_k x[k]", "did you mean sum_k?"),
        ("y = sum_i w_i x[i]", "write w[i], and multiply with *"),
        ("y[i] = step_size x[i]", "an operator is missing"),
    ],
)
def test_other_spellings(text, words):
    assert words in refusal(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("var_i = sum_i x[i]; y = var_i * 2 if var_i else var_i", 20),
        ("fn norm_i(v) = abs(v)\ny = sum_i norm_i(x[i])", 13),
        ("var_i = 0.0; var_i max= x[i]", 4),
        ("def f(x):\n    std_i = 0.0\n    std_i min= x[i]", -1.5),
        ("def f(x): var_i max= x[i]", 4),
    ],
)
def test_such_names_stay_free(text, expected):
    assert tdsl.compile(text, backend="numpy")(x=X) == expected
