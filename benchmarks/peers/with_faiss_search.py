"""Searches of faiss's flat indices. Adding the vectors to one is not timed."""

from functools import partial
from typing import Any

import faiss

from benchmarks.inputs import Array
from benchmarks.peers.preparing import prepared
from benchmarks.rows import Function


def _search(kind: Any, db: Array) -> Function:
    index = kind(db.shape[1])
    index.add(db)
    return lambda query: index.search(query, 10)[1]


product_1 = product_16 = product_256 = prepared(partial(_search, faiss.IndexFlatIP))
named_1 = named_16 = named_256 = product_1
distance_1 = distance_16 = distance_256 = prepared(partial(_search, faiss.IndexFlatL2))
