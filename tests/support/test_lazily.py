"""Threads that compile at once must not wait for each other's lazy attributes."""

import threading
from concurrent.futures import ThreadPoolExecutor

from tdsl.support.lazily import cached_property


def test_two_threads_compute_one_attribute_of_two_objects_at_once():
    both_inside = threading.Barrier(2, timeout=30)

    class Node:
        @cached_property
        def arrival(self):
            return both_inside.wait()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(lambda node: node.arrival, [Node(), Node()])) == [0, 1]
