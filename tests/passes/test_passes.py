"""Each pass, by the program that it leaves. A result is first defined, then copied to the caller's `_out` array."""

import numpy as np
import pytest

import tdsl
from tests.passes.programs import after, floats, integers


def test_an_update_without_computed_subscripts_is_a_reduction():
    statements = after("normalise_updates", "c[i,j] += a[i,k]*b[k,j]", a=floats(20, 30), b=floats(30, 40))
    assert statements[1] == "c[i,j] = c_1[i,j] + sum_k(a[i,k]*b[k,j])"


def test_a_few_terms_are_written_out():
    statement, _ = after("simplify", "y[i<9] = sum_{k<2} x[i+k]**2 / 4", x=floats(20))
    assert statement == "y[i<9] = (square(x[i]) + square(x[i + 1]))*0.25"


@pytest.mark.parametrize("exponent", [5, 6])
def test_a_small_power_is_multiplied_out(exponent):
    text, x = f"y[i] = x[i]**{exponent}", np.array([-0.0, 0.0, -np.inf, np.nan, -1e30, 1e-30, -1.7, 1.999], np.float32)
    assert "**" not in after("simplify", text, x=x)[0]
    with np.errstate(over="ignore"):
        expected = (x.astype(np.float64) ** exponent).astype(np.float32)
    found = tdsl.compile(text, backend="cython")(x)
    np.testing.assert_allclose(found, expected, rtol=4 * 2.0**-23)
    assert (np.signbit(found) == np.signbit(expected))[~np.isnan(x)].all()


def test_a_division_by_one_leaves_a_linear_subscript():
    assert after("simplify", "y[i<9] = x[(i + 1)//1 + i%1 + i]", x=floats(20))[0] == "y[i<9] = x[2*i + 1]"


def test_loops_of_one_step_disappear():
    assert after("simplify", "y[b,i] = sum_k x[b,i,k]", x=floats(1, 20, 1))[0] == "y[0,i] = x[0,i,0]"


def test_only_small_integers_are_divided_by_multiplying():
    inputs = {"p": integers(20, dtype="uint8"), "n": integers(20, dtype="int32"), "x": floats(20)}
    text = "a[i] = p[i] / 255; b[i] = n[i] / 255; c[i] = x[i] / 255"
    assert [" / " in each for each in after("multiply_small_quotients", text, **inputs)] == [False, True, True]


@pytest.mark.parametrize(
    ("text", "is_fused"),
    [
        ("y[i] = a[i]*b[i] + 1", True),
        ("y[i] = a[i]*b[i] + 1 - max_j(a[j]*b[j] + 1)", True),
        ("y[i] = a[i] - b[i]*pad(y[i-1])", True),
        ("y[i] = a[i]*b[i] - 1", False),
        ("y[i] = a[i]*b[i] + 1 - max_j(b[j]*a[j])", False),
        ("c[i] = a[i]; m = min_j(-c[j]*b[j]); y[i] = a[i]*b[i] + m", False),
    ],
)
def test_a_product_is_fused_unless_its_rounded_value_may_be_met(text, is_fused):
    assert ("fma" in "".join(after("fuse_multiply_add", text, a=floats(20), b=floats(20)))) == is_fused


def test_a_repeated_sum_is_stored_if_that_takes_little_room():
    text = "y[b,e] = x[b,e] - sum_j x[b,j] if x[b,e] > sum_k x[b,k] else 0"
    stored, user, _ = after("unify_repeated_sums", text, x=floats(20, 30))
    assert (stored, "sum" in user) == ("t0[b] = sum_k(x[b,k])", False)


def test_a_repeated_sum_for_each_pair_is_not_stored():
    text = "p[i] = max_j(sum_k a[i,k]*b[j,k]); q[j] = max_i(sum_k a[i,k]*b[j,k])"
    assert len(after("unify_repeated_sums", text, a=floats(20, 30), b=floats(40, 30))) == 4


def test_a_cheap_intermediate_is_inlined():
    statements = after("place_values", "z[i] = x[i] + c[i]; y[i] = z[i]*tanh(z[i])", x=floats(20), c=floats(20))
    assert statements == ["y_out[i] = (x[i] + c[i])*tanh(x[i] + c[i])"]


def test_a_costly_intermediate_that_is_read_twice_is_stored():
    assert after("place_values", "z[i] = exp(x[i]); y[i] = z[i] + z[i+1]", x=floats(20))[0] == "z[i] = exp(x[i])"


def test_a_gather_is_not_moved_into_a_branch():
    text = "z[i] = x[k[i]]; y[i] = z[i] if m[i] else 0"
    assert after("place_values", text, x=floats(20), k=integers(20), m=integers(20, dtype=bool))[0] == "z[i] = x[k[i]]"


def test_axes_merge_only_where_memory_is_contiguous():
    assert after("merge_axes", "y[i,j] = -x[i,j]", x=floats(20, 3)) == ["y_out[0,i_j] = -x[0,i_j]"]
    assert after("merge_axes", "y[i,j] = -x[i,j]", x=floats(20, 6)[:, :3]) == ["y_out[i,j] = -x[i,j]"]
    assert after("merge_axes", "y[i,j] = x[j,i]", x=floats(20, 20)) == ["y_out[i,j] = x[j,i]"]


def test_a_window_slides_over_colours_and_columns_as_one_axis():
    statements = after("merge_axes", "y[j,c] = x[j,c] + x[j+2,c]", x=floats(20, 3))
    assert statements == ["y_out[0,j_c<3*max(0, shape(x,0) - 2)] = x[0,j_c] + x[0,j_c + 6]"]


def test_a_padded_operand_of_a_window_is_copied_into_its_fill():
    text = "y[c,i<30] = sum_k pad(x[c,i+k-3])*w[k]"
    copy, window = after("place_values", text, x=floats(20, 30), w=floats(7))
    assert copy.endswith("= pad(x[axis0,axis1 - 3])")
    assert "t0[c,i + k]" in window


@pytest.mark.parametrize(
    ("text", "falls"),
    [
        ("y[i] = exp(-x[i]**2 / 2)", True),
        ("d[i] = sum_j abs(x[i] - x[j]); y[i] = exp(-d[i])", True),
        ("y[i] = exp(x[i] - max_j x[j])", True),
        ("m = max_j x[j]; y[i] = exp((x[i] - m) * 0.5)", True),
        ("y[i] = exp(-x[i])", False),
        ("y[i] = exp(-x[i]**2 * x[0])", False),
        ("y[i] = exp(-square(int32(x[i])))", False),
        ("y[i] = exp(x[i] - min_j x[j])", False),
        ("y[i] = exp(x[i] - max_{j<10} x[j])", False),
        ("y[i] = exp(x[i] - max_{j<i} x[j])", False),
        ("y[i] = exp(pad(x[i+1]) - max_j x[j])", False),
        ("d[i] = x[i]**2; y[i] = exp(-pad(d[i+1], -999))", False),
        ("d[i] = x[i]**2; d[0] += -999; y[i] = exp(-d[i])", False),
    ],
)
def test_only_an_exponent_that_is_sure_to_fall_takes_the_short_form(text, falls):
    assert ("falling_exp" in tdsl.compile(text, backend="cython").source(floats(100))) == falls


def test_a_row_is_summed_once():
    statements = after("place_values", "y[i,j] = x[i,j] - sum_k x[i,k]", x=floats(20, 30))
    assert statements == ["t0[i] = sum_k(x[i,k])", "y_out[i,j] = x[i,j] - t0[i]"]


def test_one_long_reduction_is_cut_into_parts():
    parts, whole = after("split_reductions", "y = max_i x[i]", x=floats(20000))
    assert parts.endswith("= max_{8192*part<=i<min(8192*part + 8192, shape(x,0))}(x[i])")
    assert whole == "y_out = max_part(t0[part])"


def test_a_recurrence_is_built_in_the_result():
    statements = after("drop_copies", "h[t] = pad(h[t-1]) + x[t]", x=floats(20))
    assert statements == ["h_out[t] = pad(h_out[t - 1]) + x[t]"]
