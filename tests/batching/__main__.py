"""Checks the batched forms of generated programs against a Python loop over the members."""

import argparse
import os
import sys
import tempfile

from tests.batching.generated import FORMS, failures
from tests.differential.scopes import FEATURES
from tests.helpers import interpreting


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.batching", description=__doc__)
    parser.add_argument("--count", type=int, default=300, help="how many programs")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first program's seed")
    parser.add_argument("--backend", choices=["cython", "numpy"], default="cython", help="what runs the batches")
    parser.add_argument("--interpret", action="store_true", help="compile nothing, which is far quicker")
    parser.add_argument(
        "--form",
        choices=FORMS,
        default="plain",
        help="batch each program once or twice, batch its adjoint or its tangent, or take the gradient of its batch",
    )
    parser.add_argument(
        "--features",
        nargs="*",
        choices=FEATURES,
        help="each program has some of these, or with none named, of them all; by default every other one does",
    )
    options = parser.parse_args()
    interpreting.by_default(options.interpret)

    failed = 0
    with tempfile.TemporaryDirectory(prefix="tdsl-batching-") as folder:
        os.environ.setdefault("TDSL_CACHE_DIR", folder)
        for seed in range(options.first, options.first + options.count):
            for report in failures([seed], options.backend, options.form, options.features):
                failed += 1
                print(report, end="\n\n", flush=True)
    print(f"{options.count - failed} of {options.count} batched programs agree with a loop")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
