"""Damages the language cases' texts. Each must give a kernel or a TdslError: no other exception, and no hang."""

import argparse
import random
import re
import signal
import sys
import traceback
from collections import Counter
from functools import cache

import tdsl
from tests.conformance.language_cases import CASES

_PATIENCE = 20  # seconds of CPU time for one text
_GENERATED_SHARE = 0.1  # of the texts that compile, which are also bound and turned into source
_TOKEN = re.compile(r"\w+|\s+|\.\.\.|[*/<>=!+-]=|\*\*|//|.", re.DOTALL)
_STRANGE = [
    *"\0\t\r\f\\'\"`$@?!#·−×∑²α\u00a0\u200b\u2028\ufeff\ud800",
    *['"""', "0", "-1", "64", "65", "1e999", "2**63", "2**62", "9" * 30, "9" * 5000, "0x", "1_", "1j", "1.5", "nan"],
    *["out", "lambda", "None", "sum_", "sum_{}", "...", "()", "[]", "return", "def", "fn", "\n  "],
]


class Hang(BaseException):
    pass


@cache
def _tokens_by_kind():
    found = {}
    for token in sorted({token for case in CASES for token in _TOKEN.findall(case.source)}):
        found.setdefault(_kind(token), []).append(token)
    return found


def _kind(token):
    """Swapping tokens of one kind mostly leaves a text that parses, and so reaches the later stages."""
    if token.isidentifier():
        return "letter" if len(token) == 1 else "reduction" if "_" in token else "word"
    return "number" if token.isdigit() else "operator" if token[0] in "+-*/%&|^<>" else "other"


def mutate(text, rng):
    tokens = _TOKEN.findall(text)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        at = rng.randrange(len(tokens) + 1)
        run = slice(at, at + rng.randint(1, 6))
        other = _TOKEN.findall(rng.choice(CASES).source)
        match rng.randrange(9):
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
            case _ if places := [n for n, token in enumerate(tokens) if _kind(token) != "other"]:
                at = rng.choice(places)
                kind = _kind(tokens[at])
                own = [token for token in tokens if _kind(token) == kind]
                tokens[at] = rng.choice(rng.choice([own, _tokens_by_kind()[kind]]))
    return "".join(tokens)


def attempt(seed):
    """How far the text got, or "failed" after printing what went wrong."""
    rng = random.Random(seed)
    case = rng.choice(CASES)
    text, reached = mutate(case.source, rng), "refused"
    signal.setitimer(signal.ITIMER_PROF, _PATIENCE)
    try:
        kernel, reached = tdsl.compile(text, backend="cython"), "compiled"
        if isinstance(kernel, tdsl.Kernel) and rng.random() < _GENERATED_SHARE:
            given = case.inputs()
            spare = [*given.values(), 2]
            kernel.source(**{name: given.get(name, rng.choice(spare)) for name in kernel.inputs})
            reached = "generated"
    except tdsl.TdslError:
        pass
    except (Exception, Hang):
        print(f"seed {seed}: {text[:500]!a}\n{traceback.format_exc(limit=-3)[-1500:]}", flush=True)
        reached = "failed"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return reached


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
    print(", ".join(f"{found[name]:,} {name}" for name in ("refused", "compiled", "generated", "failed")))
    return int(found["failed"] > 0)


if __name__ == "__main__":
    sys.exit(main())
