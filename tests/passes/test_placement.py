"""Where values are computed: the work of two spellings of one program, and the errors that they raise."""

import re

import numpy as np
import pytest

import tdsl
from tdsl.ir.analysis.facts import is_risky, reads
from tdsl.ir.index import TRUE, Index
from tdsl.kernel import call_for
from tdsl.passes.fitting import fit_to_sizes
from tdsl.passes.placement import sparse_reads, tabulate
from tests.differential.cases import generate
from tests.differential.checking import Trial
from tests.helpers.counting import counting, work_of
from tests.passes.programs import after, floats, integers

rng = np.random.default_rng(0)
ARRAYS = {
    "x": rng.standard_normal(4000).astype(np.float32),
    "z": rng.uniform(0.1, 1, (1200, 20)).astype(np.float32),
    "m": rng.standard_normal((50, 200)).astype(np.float32),
    "big": rng.standard_normal((4000, 40)).astype(np.float32),
    "w": rng.standard_normal(24).astype(np.float32),
    "g": rng.integers(0, 50, 4000),
    "few": rng.integers(0, 4000, 30),
    "n": rng.integers(100, 200, 50),
    "width": 1000,
}


def inputs_of(text, **changed):
    return {name: value for name, value in (ARRAYS | changed).items() if re.search(rf"\b{name}\b", text)}


def run(text, backend="cython", **changed):
    return tdsl.compile(text, backend=backend)(**inputs_of(text, **changed))


@pytest.mark.parametrize(
    ("text", "neighbour"),
    [
        ("y = logsumexp_i x[i]", "p = max_i x[i]; y = log(sum_i exp(x[i] - p)) + p; return y, p"),
        (
            "y[b] = logsumexp_{k<n[b]} m[b,k]",
            "p[b] = max_{k<n[b]} m[b,k]; y[b] = log(sum_{k<n[b]} exp(m[b,k] - p[b])) + p[b]; return y, p",
        ),
        (
            "y[i] = x[i] - mean_{j<width} x[j] if x[i] > 0 else 0",
            "p = mean_{j<width} x[j]; y[i] = x[i] - p if x[i] > 0 else 0",
        ),
        (
            "y[i] = mean_{j<width} x[j] if sum_e(z[i,e]) > 11 else 0",
            "p = mean_{j<width} x[j]; y[i] = p if sum_e(z[i,e]) > 11 else 0",
        ),
        ("y[e, int64(8*z[i,e]/max_j z[j,e]) < 9] += 1", "p[e] = max_j z[j,e]; y[e, int64(8*z[i,e]/p[e]) < 9] += 1"),
        ("y[i] = x[i] - mean_k m[g[i],k]", "p[r] = mean_k m[r,k]; y[i] = x[i] - p[g[i]]"),
        ("y[i] = sum_k w[k]*tanh(x[i+k])", "p[i] = tanh(x[i]); y[i] = sum_k w[k]*p[i+k]"),
        (
            "y[i<200] = sum_{j<i} m[0,i-j]*max_e big[j,e]",
            "p[j<200] = max_e big[j,e]; y[i<200] = sum_{j<i} m[0,i-j]*p[j]",
        ),
        ("p[r] = mean_k big[r,k]; y[i] = p[few[i]]", "y[i] = mean_k big[few[i],k]"),
        ("q[r,k] = exp(big[r,k]); p[r] = sum_k q[r,k]; y[i<40] = p[100*i]", "y[i<40] = sum_k exp(big[100*i,k])"),
        ("p[r] = max_k big[r,k]; y[i] = pad(p[2*few[i]], -inf)", "y[i] = max_k pad(big[2*few[i],k], -inf)"),
    ],
)
def test_a_name_makes_little_difference_to_the_work(text, neighbour):
    np.testing.assert_allclose(run(text), run(text, backend="numpy"), rtol=1e-4, atol=1e-4)
    spent, needed = (work_of(each, **inputs_of(each)).operations for each in (text, neighbour))
    assert spent < 3 * needed


def test_a_reduction_inside_another_is_not_cut_into_its_parts():
    statements = after("split_reductions", "y[e] = sum_n (x[n,e] - max_m x[m,e])**2", x=floats(30000, 20))
    assert not any("sum_" in each and "max_" in each for each in statements)


def test_what_is_cheap_once_its_reduction_is_stored_is_inlined():
    text = "d[n,e] = x[n,e] - max_m x[m,e]; y[e] = sum_n d[n,e] / min_n d[n,e]"
    peak, rest = after("place_values", text, x=floats(100, 20))
    assert (peak, rest.count("x[n"), rest.count("t0[e]")) == ("t0[e] = max_m(x[m,e])", 2, 2)


@pytest.mark.parametrize(("length", "is_stored"), [(1000, True), (100_000, False)])
def test_a_few_instructions_are_repeated_rather_than_fill_a_long_tensor(length, is_stored):
    statements = after(
        "place_values", "z[i] = (x[i] - c[0]) / c[1]; y[i] = z[i] / max_j z[j]", x=floats(length), c=floats(2)
    )
    assert any(each.startswith("z[") for each in statements) == is_stored


def test_a_strided_operand_is_gathered_once_for_many_shifts():
    text = "z[i] = x[i]; y[i] = z[i] + z[i+1] + z[i+2] + z[i+3] + z[i+4]"
    assert [len(after("place_values", text, x=x)) for x in (floats(100), floats(200)[::2])] == [1, 2]


def test_the_reductions_of_masked_rows_are_skipped():
    text = "y[i,j] = x[i,j] / max_k x[i,k] if m[i] and x[i,j] > 0 else 0"
    guarded, _ = after("place_values", text, x=floats(20, 30), m=integers(20, dtype=bool))
    assert guarded == "t0[i] = max_k(x[i,k]) if m[i] else 0.0"


def test_a_row_inside_a_long_reduction_is_not_read_in_a_pass_of_its_own():
    assert len(after("place_values", "y = sum_b logsumexp_k x[b,k]", x=floats(100, 20))) == 1


def test_copies_that_differ_only_in_their_indices_share_a_table():
    assert len(after("place_values", "y[i,j] = sum_k abs(x[i,k])*abs(x[j,k])", x=floats(100, 20))) == 2


def test_a_part_that_can_fail_is_guarded_by_what_leads_to_it():
    text = "y[i,j] = max_k x[at[i],k] if m[i,j] else 0"
    guarded, _ = after("place_values", text, x=floats(20, 30), at=integers(40), m=integers(40, 50, dtype=bool))
    assert guarded == "t0[i] = max_k(x[at[i],k]) if any_j(m[i,j]) else 0.0"


@pytest.mark.parametrize(
    "text",
    [
        "y[i] = mean_{j<width} x[j] if x[i] > limit else 0",
        "y[i] = 0 if x[i] <= limit else mean_{j<width} x[j]",
        "y[i] = mean_{j<width} x[j] if x[i] > limit and x[i] > mean_{j<width} x[j] else 0",
        "y[i] = mean_{j<width} x[j] if sum_e(z[i,e]) > 10*limit else 0",
        "y[i] = pad(x[i + (x[i] > limit)*9999], max_{j<width} x[j])",
        "y[i] = sum_{k < 30*(x[i] > limit)} (k + max_{j<width + 0*g[0]} x[j])",
        "pad(y[(0 if x[i] > limit else -1) < 3]) += max_{j<width + 0*g[0]} x[j]",
    ],
)
def test_a_stored_part_fails_only_if_the_program_reaches_it(text):
    kernel = tdsl.compile(text, backend="cython")
    expected = tdsl.compile(text, backend="numpy")(**inputs_of(text, width=5000, limit=9.0))
    np.testing.assert_array_equal(kernel(**inputs_of(text, width=5000, limit=9.0)), expected)
    with pytest.raises(tdsl.BoundsError):
        kernel(**inputs_of(text, width=5000, limit=1.0))


@pytest.mark.parametrize("outside", [-1, 50])
def test_a_position_outside_a_table_is_reported_as_outside_its_operand(outside):
    with pytest.raises(tdsl.BoundsError, match=rf"{outside}.* m\b"):
        run("y[i] = x[i] - mean_k m[g[i],k]", g=np.where(np.arange(4000) == 77, outside, ARRAYS["g"]))


@pytest.mark.parametrize(
    "text",
    [
        "y[i] = sum_k w[k]*max_e(big[i+k+5,e] - big[i+k+5-3,e])",
        "y[i] = sum_k m[g[i],k]*m[g[g[i]],k]",
        "y[i] = max_{k<n[g[i]]} m[g[i],k]*m[g[i]//2,k]",
    ],
)
def test_a_table_reads_nothing_outside_its_operands(text):
    *_, table, _ = fit_to_sizes(call_for(tdsl.compile(text), (), inputs_of(text)).binding).program.statements
    assert is_risky(table.value)
    for element in reads(table.value):
        assert all(isinstance(at, Index) or axis in element.unproven for axis, at in enumerate(element.subscripts))
    np.testing.assert_allclose(run(text), run(text, backend="numpy"), rtol=1e-4, atol=1e-4)


def test_a_gathered_row_that_can_fail_is_computed_once():
    text, m, n = "y[i] = sum_{k<n[g[i]]} exp(m[g[i],k])", ARRAYS["m"], ARRAYS["n"]
    rows = np.array([np.exp(row[:length]).sum() for row, length in zip(m, n, strict=True)])
    np.testing.assert_allclose(run(text), rows[ARRAYS["g"]], rtol=1e-5)
    assert work_of(text, **inputs_of(text)).evaluations("exp") < 2 * n.sum()


def test_a_row_that_is_never_gathered_cannot_fail():
    text, lengths = "y[i] = max_{k<n[g[i]]} m[g[i],k]", np.where(np.arange(50) == 7, 999, 5)
    others = np.where(ARRAYS["g"] == 7, 0, ARRAYS["g"])
    np.testing.assert_array_equal(run(text, n=lengths, g=others), ARRAYS["m"][others, :5].max(1))
    with pytest.raises(tdsl.BoundsError):
        run(text, n=lengths)


@pytest.mark.parametrize(
    "text", ["p[r] = mean_k big[r,k]; y[i] = p[few[i]]", "p[r<3000] = sum_k big[r,k]; y[i] = p[few[i]]"]
)
@pytest.mark.parametrize("big", [ARRAYS["big"], np.broadcast_to(ARRAYS["big"][0], (4000, 40))])
def test_an_inlined_table_keeps_its_bounds(text, big):
    with pytest.raises(tdsl.BoundsError):
        run(text, big=big, few=np.array([1, 2, 3, 4, 5, 3000 if "3000" in text else 4000]))


def test_a_table_that_can_fail_is_computed_whole():
    with pytest.raises(tdsl.BoundsError):
        run("p[r] = sum_k big[r,k]*x[r + g[r]]; y[i] = p[few[i]]", few=np.arange(5), g=np.ones(4000, int))


@pytest.mark.parametrize(
    "text",
    [
        "p[r] = sum_k big[r,k]; y[i] = p[few[i]] - p[few[0]] if i == 0 else p[few[i]] - p[few[i] + 0*g[0]]",
        "y[i] = sqrt(abs(sum_k m[g[i],k])) - sqrt(abs(sum_j m[g[i],j]))",
    ],
)
def test_a_sum_keeps_one_value_wherever_it_is_placed(text):
    assert not run(text).any()


def test_tables_that_can_fail_follow_the_positions_that_they_are_read_at():
    text = "a[i] = max_{k<n[g[i]]} m[g[i],k]; h[i] = g[i] if a[i] > 2.5 else 0; y[i] = a[i] + max_{k<n[h[i]]} m[h[i],k]"
    np.testing.assert_array_equal(run(text), run(text, backend="numpy"))


def test_nested_gathers_in_nested_branches_compile():
    text = "y[i] = (w[g[g[i]]] if w[g[g[i]]] > x[i] else 1) if x[i] > 0 else 0"
    g = ARRAYS["g"] % 24
    outside = np.where((np.arange(4000) >= 24) & (ARRAYS["x"] <= 0), -1, g)
    np.testing.assert_array_equal(run(text, g=outside), run(text, backend="numpy", g=g))


def test_a_gradient_shares_a_table_too_and_ignores_its_unread_rows():
    text, g = "y[i] = x[i]*sum_k exp(m[g[i],k]*v[k])", ARRAYS["g"] % 49
    x, m, v = ARRAYS["x"], ARRAYS["m"].copy(), np.full(200, 0.1, np.float32)
    m[49] = np.nan
    kernel = tdsl.compile(text, backend="cython")
    with counting() as work:
        found = kernel.vjp(np.ones_like(x), {"x": x, "m": m, "g": g, "v": v})
    np.testing.assert_allclose(found["v"], x.astype(float) @ (m * np.exp(m * v))[g], atol=0.02)
    assert not found["m"][49].any()
    assert work.evaluations("exp") < 5 * m.size
    backward = kernel.adjoint({"x": x, "m": m, "g": g, "v": v}, wrt=["x"])
    few = {"x": x[:3], "m": m, "g": g[:3], "v": v, "d_y": np.ones(3, np.float32)}
    np.testing.assert_allclose(backward(**{n: few[n] for n in backward.inputs}), np.exp(m * v).sum(1)[g[:3]], rtol=1e-5)


def test_one_kernel_follows_the_sizes_of_each_call():
    kernel, m = tdsl.compile("y[i] = max_k m[g[i],k]"), ARRAYS["m"]
    work = {}
    for count in (20, 16000, 21):
        g = np.arange(count) % 50
        np.testing.assert_array_equal(kernel(m=m, g=g), m.max(1)[g])
        work[count] = work_of(kernel, m=m, g=g).evaluations("max")
    assert work[20] < work[21] < m.size / 1.5 and work[16000] < 3 * m.size


@pytest.mark.parametrize("module", [tabulate, sparse_reads])
@pytest.mark.parametrize("seed", range(4))
def test_generated_programs_agree_with_the_oracle_when_every_move_is_made(module, seed, monkeypatch):
    for name in ("pays", "at_least"):
        monkeypatch.setattr(module, name, lambda *_: TRUE)
    assert Trial(generate(seed)).problem(compiled=False) is None


def test_each_part_of_a_chain_of_conditions_is_stored_once():
    text = "y[i] = " + "".join(f"{n} if x[i] < max_{{j<width}}(x[j] - {9 - n}) else " for n in range(10)) + "10"
    x = ARRAYS["x"]
    assert sum("max_" in each for each in after("place_values", text, **inputs_of(text))) == 10
    assert run(text).tolist() == np.searchsorted(x[:1000].max() - np.arange(9, -1, -1, "f4"), x, "right").tolist()
