"""Checks the gradients of generated programs against float64 finite differences."""

import argparse
import os
import sys
import tempfile

from tests.autodiff.generated import failures
from tests.helpers.precompiling import KERNELS_PER_MODULE


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.autodiff", description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="how many programs")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first program's seed")
    parser.add_argument("--backend", choices=["cython", "numpy"], default="cython", help="what runs the adjoints")
    options = parser.parse_args()

    seeds, failed = range(options.first, options.first + options.count), 0
    with tempfile.TemporaryDirectory(prefix="tdsl-gradients-") as folder:
        os.environ.setdefault("TDSL_CACHE_DIR", folder)
        for start in range(0, len(seeds), KERNELS_PER_MODULE):
            for report in failures(seeds[start : start + KERNELS_PER_MODULE], options.backend):
                failed += 1
                print(report, end="\n\n", flush=True)
    print(f"{len(seeds) - failed} of {len(seeds)} programs agree with finite differences")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
