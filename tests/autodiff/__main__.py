"""Checks the derivatives of generated programs against float64 finite differences."""

import argparse
import os
import sys
import tempfile

from tests.autodiff.generated import MODES, failures
from tests.differential.scopes import FEATURES
from tests.helpers import interpreting
from tests.helpers.precompiling import KERNELS_PER_MODULE


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.autodiff", description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="how many programs")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first program's seed")
    parser.add_argument("--backend", choices=["cython", "numpy"], default="cython", help="what runs the derivatives")
    parser.add_argument("--interpret", action="store_true", help="compile nothing, which is far quicker")
    parser.add_argument("--order", type=int, default=1, help="of the derivatives; programs mix the modes in turn")
    parser.add_argument("--modes", nargs="+", choices=MODES, default=MODES, help="by default both")
    parser.add_argument(
        "--features",
        nargs="*",
        choices=FEATURES,
        help="each program has some of these, or with none named, of them all; by default every other one does",
    )
    options = parser.parse_args()
    interpreting.by_default(options.interpret)

    seeds, failed = range(options.first, options.first + options.count), 0
    with tempfile.TemporaryDirectory(prefix="tdsl-gradients-") as folder:
        os.environ.setdefault("TDSL_CACHE_DIR", folder)
        for start in range(0, len(seeds), KERNELS_PER_MODULE):
            batch = seeds[start : start + KERNELS_PER_MODULE]
            plain, others = (batch[::2], batch[1::2]) if options.features is None else ((), batch)
            for share, features in ((plain, ()), (others, options.features or FEATURES)):
                for report in failures(share, options.backend, features, options.order, options.modes):
                    failed += 1
                    print(report, end="\n\n", flush=True)
    print(f"{len(seeds) - failed} of {len(seeds)} programs agree with finite differences")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
