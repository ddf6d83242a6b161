"""Checks generated programs: against the oracle, and that compiled code gives the interpreter's bits.

`_TDSL_CFLAGS` adds compiler flags.
"""

import argparse
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

from tests.differential.cases import generate
from tests.differential.running import problems, report, shrink
from tests.helpers.precompiling import KERNELS_PER_MODULE


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.differential", description=__doc__)
    parser.add_argument("--count", type=int, default=2000, help="how many programs")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first program's seed")
    parser.add_argument("--width", choices=["16", "32", "64"], help="force vectors of this many bytes")
    parser.add_argument("--jobs", type=int, default=1, help="modules to build at once")
    parser.add_argument("--no-shrink", action="store_true", help="print failures as they were generated")
    parser.add_argument("--interpret", action="store_true", help="compile nothing, which is far quicker")
    options = parser.parse_args()
    compiled = 0 if options.interpret else KERNELS_PER_MODULE
    if options.width:
        os.environ["_TDSL_VECTOR_BYTES"] = options.width

    def failures(seeds):
        cases = [generate(seed) for seed in seeds]
        found = [(case, problem) for case, problem in zip(cases, problems(cases, compiled)) if problem]
        for failure in found:
            print(report(*(failure if options.no_shrink else shrink(*failure, compiled))), flush=True)
        print(f"seeds {seeds[0]} to {seeds[-1]}: {len(found)} failed", file=sys.stderr)
        return len(found)

    seeds = range(options.first, options.first + options.count)
    batches = [seeds[start : start + KERNELS_PER_MODULE] for start in range(0, len(seeds), KERNELS_PER_MODULE)]
    with tempfile.TemporaryDirectory(prefix="tdsl-differential-") as folder, ThreadPoolExecutor(options.jobs) as pool:
        os.environ.setdefault("TDSL_CACHE_DIR", folder)
        failed = sum(pool.map(failures, batches))
    print(f"{len(seeds) - failed} of {len(seeds)} programs agree with the oracle")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
