"""An exact top-10 search of 200,000 vectors, beside faiss's flat index. `memory --suite search` gives its memory."""

import numpy as np

from benchmarks.inputs import Array, normal
from benchmarks.peers import loader
from benchmarks.rows import Row, Suite

PROGRAMS = {
    "product": "best[q, r<10] = argmax_n(sum_e query[q,e]*db[n,e], rank=r)",
    "distance": "best[q, r<10] = argmin_n(sum_e (query[q,e] - db[n,e])**2, rank=r)",
    "named": "s[q,n] = sum_e query[q,e]*db[n,e]; best[q, r<10] = argmax_n(s[q,n], rank=r)",
}
QUERIES = (1, 16, 256)


def other_neighbours(got: Array, want: Array) -> str | None:
    """Two scores may be so close that rounding decides their order."""
    differing = np.count_nonzero(got != want)
    return f"differs in {differing} of {want.size} places" if differing > 2 + want.size // 200 else None


ROWS = [
    Row(
        f"{name}_{queries}",
        {"query": normal("q e"), "db": normal("n e")},
        {"q": queries, "n": 200_000, "e": 128},
        program,
        flops=lambda q, n, e: 2 * q * n * e,
        fault=other_neighbours,
    )
    for name, program in PROGRAMS.items()
    for queries in QUERIES
]

SUITE = Suite(ROWS, {name: loader(f"{name}_search") for name in ("faiss", "numpy")}, reference="numpy")
