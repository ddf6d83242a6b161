"""Looks for calls that take over 3 times a neighbour's operations for each unit of necessary work. Compiles nothing."""

import argparse
import sys

from tests.cliffs import finding, sweeps
from tests.cliffs.written import PROGRAMS


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.cliffs", description=__doc__)
    parser.add_argument("--count", type=int, default=200, help="how many sweeps")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first sweep's seed")
    parser.add_argument("--program", choices=PROGRAMS, metavar="NAME", help="instead, every sweep of one in written.py")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.count)
    total = failed = 0
    for found in _every_sweep(options.program) if options.program else map(finding.report, seeds):
        total, failed = total + 1, failed + bool(found)
        if found:
            print(found, end="\n\n", flush=True)
    print(f"{total - failed} of {total} sweeps have no cliff")
    return int(failed > 0)


def _every_sweep(name):
    for backward in [False, True][: 1 + PROGRAMS[name].is_differentiable]:
        for which in sweeps.every_sweep(finding.typical_call(name, backward)):
            yield finding.report_on(name, which, backward)


if __name__ == "__main__":
    sys.exit(main())
