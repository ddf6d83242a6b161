"""Programs that are huge, damaged or hostile."""

import cProfile
import re

import numpy as np
import pytest
from lark.parsers.lalr_interactive_parser import InteractiveParser

import tdsl
from tdsl.lang.resolve.definitions import Definitions
from tdsl.lang.source import load
from tdsl.lang.syntax import tally
from tests.backends.cpu.runtime.launches import ROOT
from tests.conformance.language_cases import CASES
from tests.reliability import mutations
from tests.reliability.large import GROWTHS, X, nested

# The work for these grows faster, so the language limits their depth.
LIMITED = [name for name in GROWTHS if name.startswith(("nested logsumexp", "nested loops"))]


def calls_to_generate(text):
    """Work is counted in function calls, which a busy machine does not change."""
    with cProfile.Profile() as profile:
        tdsl.compile(text).source(X)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in GROWTHS if name not in LIMITED])
def test_work_grows_as_the_program_does(name):
    growth = GROWTHS[name]
    calls_to_generate("y[i] = x[i]")
    small = max(growth.largest // 12, 4)
    large = min(4 * small, growth.largest)
    assert calls_to_generate(growth.text(large)) / calls_to_generate(growth.text(small)) < 2 * large / small


@pytest.mark.slow
@pytest.mark.parametrize("name", GROWTHS)
def test_a_large_program_compiles_and_is_right(name):
    growth = GROWTHS[name]
    result = tdsl.compile(growth.text(growth.largest), backend="cython")(X)
    np.testing.assert_allclose(result, growth.want(growth.largest), rtol=1e-9, atol=1e-9)


def test_nested_reductions_do_not_multiply_the_code():
    text = GROWTHS["nested sums"].text
    few, many = (tdsl.compile(text(depth)).source(X).count("\n") for depth in (5, 10))
    assert many < 2 * few


def test_gathers_at_casts_nest_only_so_deep():
    text = nested("x[int64({a} * 39)]", None, 0).text
    np.testing.assert_array_equal(tdsl.compile(text(6))(X), GROWTHS["gathers at casts"].want(6))
    with pytest.raises(tdsl.ProgramError, match="at most 50,000 operations"):
        tdsl.compile(text(13))(X)


def test_logsumexps_nest_only_so_deep():
    with pytest.raises(tdsl.ProgramError, match="at most 5 logsumexps"):
        tdsl.compile(nested("logsumexp_{{k{k}<9}}({a} + k{k})", None, 0).text(6))


@pytest.mark.parametrize(
    ("text", "most", "says"),
    [
        (lambda n: "y = x #".ljust(n), 500_000, "500,000 characters"),
        (lambda n: "y = " + "(" * n + "x" + ")" * n, 100, "at most 100 deep"),
    ],
)
def test_a_text_may_reach_its_limit_but_not_pass_it(text, most, says):
    assert tdsl.compile(text(most)).inputs == ("x",)
    with pytest.raises(tdsl.ParseError, match=says):
        tdsl.compile(text(most + 1))


def test_what_is_too_large_is_refused_in_seconds_and_within_4_gb(python):
    script = """
        import resource, tdsl
        resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
        doubling = "".join(f"fn f{n + 1}(a) = f{n}(a) + f{n}(a)\\n" for n in range(40))
        for text in "(" * 20_000 + "x" + ")" * 20_000, "x[" * 20_000 + "0" + "]" * 20_000, "f40(x)", "1 << 2**60":
            try:
                tdsl.compile(f"fn f0(a) = a + 1\\n{doubling * ('f40' in text)}y = {text}")
            except tdsl.TdslError as error:
                print(type(error).__name__)
    """
    assert len(python(script, OPENBLAS_NUM_THREADS=1).split()) == 4


@pytest.mark.parametrize("value", ["t{k}[i] * 2 + 1", "abs(t{k}[i] - 3)"])
def test_too_many_statements_are_refused_before_they_are_parsed(monkeypatch, value):
    monkeypatch.setattr(InteractiveParser, "feed_token", None)
    with pytest.raises(tdsl.ProgramError, match="at most 50,000 operations"):
        tdsl.compile("".join(f"t{k + 1}[i] = {value.format(k=k)}\n" for k in range(15_000)))


def test_the_count_of_operations_from_tokens_is_never_more_than_the_true_one(monkeypatch):
    """With the tally's limit at the true count of a program or def, the tally must accept it."""
    counts, count = [], Definitions.count
    monkeypatch.setattr(Definitions, "count", lambda self, *args: (count(self, *args), counts.append(self._operations)))
    texts = [case.source for case in CASES] + [file.read_text() for file in ROOT.glob("examples/*.tdsl")]
    accepted = 0
    for text in texts:
        counts.clear()
        with monkeypatch.context() as patch:
            try:
                load(text)
            except tdsl.TdslError:
                continue
            patch.setattr(tally, "MOST_OPERATIONS", max(counts))
            accepted += bool(load(text))
    assert accepted > 200


def test_mutated_texts_give_a_result_or_a_tdsl_error():
    found = mutations.outcomes(range(600))
    assert found["failed"] == 0
    assert found["refused"] > 100 and found["ran"] > 10


HOSTILE = [
    *(f"{end}raise SystemExit(7){end}" for end in "\v\f\x1c\x1d\x1e\x85\u2028\u2029"),
    "*/ abort(); /*",
    "??/",
    "\\",
    "coding: unicode_escape \\nraise SystemExit(7)",
    "cython: boundscheck=True, nonsense=1",
    "distutils: libraries = absent",
    "%s {0} \0 \ud800",
]


def test_no_name_comment_or_docstring_becomes_code():
    def program(names, remarks):
        a, b, c, d, i = names.split()
        comments = "".join(f"  # {remark}\n" for remark in remarks)
        doc = " ".join(remarks).replace("\\", "").replace("\0", "")
        body = f"{c}[{i}] = ({a}[{i}]{comments} * {b}){comments or chr(10)}  {d} = sum_{i} {c}[{i}]\n  return {c}, {d}"
        return tdsl.compile(f'def {d}_({a}, {b}):\n  """{doc}"""\n  {body}', backend="cython")

    def code(kernel):
        return [re.sub(r"\s*#.*", "", line) for line in kernel.source(X, 2.0).splitlines()]

    plain = code(program("a b c d i", []))
    for names in "work chunk TD_DONE task0 cdef", "x0 y0 k1 __import__ int":
        assert code(program(names, [])) == plain
    for remark in HOSTILE:
        assert code(program("a b c d i", [remark])) == plain
    doubled, total = program("work chunk TD_DONE task0 cdef", HOSTILE[::-1])(X, 2.0)
    assert (doubled == 2 * X).all() and total == pytest.approx(2 * X.sum())
