"""Damages the texts of language cases and generated programs.

Each must give a result or a TdslError: no other exception, and no hang.
"""

import argparse
import contextlib
import pickle
import random
import re
import signal
import sys
import traceback
from collections import Counter
from functools import cache

import tdsl
from tdsl.kernel import call_for
from tdsl.tensors.work import work_of
from tests.conformance.test_language import CASES
from tests.differential.cases import generate
from tests.differential.scopes import FEATURES
from tests.helpers.interpreting import interpreted

_PATIENCE = 20  # seconds of CPU time for one text
_CALLED_SHARE = 0.3  # of the texts that compile, which are also bound, turned into source and run
_MOST_WORK = 10**6  # of a call that is run: a damaged bound may rightly take for ever
_GENERATED_PROGRAMS = 200
_TOKEN = re.compile(r"\w+|\s+|\.\.\.|[*/<>=!:+-]=|\*\*|//|.", re.DOTALL)
_STRANGE = [
    *"\0\t\r\f\\'\"`$@?!#·−×∑²α\u00a0\u200b\u2028\ufeff\ud800",
    *['"""', "0", "-1", "64", "65", "1e999", "2**63", "2**62", "9" * 30, "9" * 5000, "0x", "1_", "1j", "1.5", "nan"],
    *["out", "lambda", "None", "sum_", "sum_{}", "...", "()", "[]", "return", "def", "fn", "\n  "],
    *[":=", "for", "while", " if ", "rank=", "assert", "from", "import", "as", ":", "uniform(", "normal(...)"],
]
_HEADERS = [
    *["for # < 3:", "for 1 <= # <= #:", "for # < shape(#, 0):", "for # < 0:", "for k < 2:", "for k < 2**63 - 1:"],
    *["for k < 3 while #:", "for k < 3 while #[#] > 0:", "for k < 3 while #[...]:", "for k < #[0]:", "def f(#):"],
]
_LINES = [
    *["# := #", "#[...] := #[...]", "#[0] := 0.5", "#[#, # > #] := 0", "pad(#[#[#]]) := #", "#[...] += 1", "# = #"],
    *["assert #", 'assert shape(#, 0) > #, "no"', "from # import #", "return #", "z[r < 3] = argmax_n(#[n], rank=r)"],
]
# By the token that they go before.
_INSERTIONS = {
    "}": [" if #", " if #[#] > 0", " if false"],
    ")": [", rank=#", ", rank=1", ", rank=-1", ", rank=#[#]", ", ..."],
    "]": [" > #", " < #", " + #", ", #"],
    ":": [" while #", " while #[#] > 0", " while #[...]", " while uniform(#) < 0.5"],
}


class Hang(BaseException):
    pass


@cache
def _programs():
    """Each is a text and a function that gives its inputs. There are two lists, which are drawn from equally."""
    generated = [generate(seed, features=FEATURES, stepwise=True) for seed in range(_GENERATED_PROGRAMS)]
    return [(case.source, case.inputs) for case in CASES], [(case.text, case.inputs.copy) for case in generated]


def _program(rng):
    return rng.choice(rng.choice(_programs()))


@cache
def _tokens_by_kind():
    found = {}
    for token in sorted({token for each in _programs() for text, _ in each for token in _TOKEN.findall(text)}):
        found.setdefault(_kind(token), []).append(token)
    return found


def _kind(token):
    """Swapping tokens of one kind mostly leaves a text that parses, and so reaches the later stages."""
    if token.isidentifier():
        return "letter" if len(token.rstrip("0123456789")) == 1 else "reduction" if "_" in token else "word"
    if token in ("=", ":=", "+=", "-=", "*="):
        return "sign"
    return "number" if token.isdigit() else "operator" if token[0] in "+-*/%&|^<>" else "other"


def mutate(text, rng):
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        text = rng.choice([_with_other_tokens, _with_other_tokens, _with_other_lines])(text, rng)
    return text


def _filled(template, text, rng):
    """With one of the text's names for each `#`."""
    names = re.findall(r"\b[a-z]+\d*\b(?![(_])", text) or ["x"]
    return re.sub("#", lambda _: rng.choice(names), template)


def _with_other_lines(text, rng):
    lines = text.replace("; ", "\n").split("\n")
    at = rng.randrange(len(lines))
    run, margin = slice(at, at + rng.randint(1, 3)), re.match(" *", lines[at])[0]
    match rng.randrange(7):
        case 0:
            lines[run] = [f"    {line}" for line in lines[run]]
        case 1:
            lines[run] = [line.removeprefix("    ") for line in lines[run]]
        case 2:
            lines.insert(at, margin + rng.choice(lines).lstrip())
        case 3:
            del lines[at]
        case 4:
            lines.insert(at + 1, margin + _filled(rng.choice(_LINES), text, rng))
        case _:
            lines[run] = [margin + _filled(rng.choice(_HEADERS), text, rng), *(f"    {line}" for line in lines[run])]
    return "\n".join(lines)


def _with_other_tokens(text, rng):
    tokens = _TOKEN.findall(text)
    at = rng.randrange(len(tokens) + 1)
    run = slice(at, at + rng.randint(1, 6))
    other = _TOKEN.findall(_program(rng)[0])
    match rng.randrange(11):
        case 0:
            del tokens[run]
        case 1:
            tokens[run] *= rng.choice([2, 2, 30])
        case 2:
            tokens[at:at] = other[rng.randrange(len(other) + 1) :][: rng.randint(1, 12)]
        case 3:
            tokens[at : at + rng.randrange(2)] = [rng.choice(_STRANGE)]
        case 4:
            tokens += [rng.choice(["\n", "; "]), *other]
        case 5 if places := [n for n, token in enumerate(tokens) if token in _INSERTIONS]:
            at = rng.choice(places)
            tokens.insert(at, _filled(rng.choice(_INSERTIONS[tokens[at]]), text, rng))
        case _ if places := [n for n, token in enumerate(tokens) if _kind(token) != "other"]:
            at = rng.choice(places)
            kind = _kind(tokens[at])
            own = [token for token in tokens if _kind(token) == kind]
            tokens[at] = rng.choice(rng.choice([own, _tokens_by_kind()[kind]]))
    return "".join(tokens)


def attempt(seed):
    """How far the text got, or "failed" after printing what went wrong."""
    rng = random.Random(seed)
    source, inputs = _program(rng)
    text, reached = mutate(source, rng), "refused"
    signal.setitimer(signal.ITIMER_PROF, _PATIENCE)
    try:
        kernel, reached = tdsl.compile(text, backend="cython"), "compiled"
        if isinstance(kernel, tdsl.Kernel) and rng.random() < _CALLED_SHARE:
            assert kernel._repr_latex_() and pickle.loads(pickle.dumps(kernel)).inputs == kernel.inputs
            given = inputs()
            given = {name: given.get(name, rng.choice([*given.values(), 2])) for name in kernel.inputs}
            with interpreted():
                assert kernel.source(**given) and kernel.explain(**given)
                reached = "generated"
                if work_of(call_for(kernel, (), given).binding) <= _MOST_WORK:
                    reached = "ran" if _runs(text, given) else reached
    except tdsl.TdslError:
        pass
    except (Exception, Hang):
        print(f"seed {seed}: {text[:1500]!a}\n{traceback.format_exc(limit=-3)[-1500:]}", flush=True)
        reached = "failed"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return reached


def _runs(text, inputs):
    """Whether it gives results. The back ends must agree on that, and on their shapes and types."""
    found = []
    for backend in ("cython", "numpy"):
        with contextlib.suppress(tdsl.BoundsError):
            results = tdsl.compile(text, backend=backend)(**inputs)
            found.append([(each.shape, each.dtype) for each in (results if isinstance(results, tuple) else [results])])
    assert found == found[:1] * 2, found
    return bool(found)


def outcomes(seeds):
    def give_up(*_):
        raise Hang

    usual = signal.signal(signal.SIGPROF, give_up)
    try:
        return Counter(map(attempt, seeds))
    finally:
        signal.signal(signal.SIGPROF, usual)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.reliability.mutations", description=__doc__)
    parser.add_argument("--count", type=int, default=100_000, help="how many texts")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first text's seed")
    options = parser.parse_args()
    found = outcomes(range(options.first, options.first + options.count))
    print(", ".join(f"{found[name]:,} {name}" for name in ("refused", "compiled", "generated", "ran", "failed")))
    return int(found["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
