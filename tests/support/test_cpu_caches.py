"""Cache sizes, read from a folder laid out as Linux's is."""

import sys

import pytest

from tdsl.support.cpu_caches import cache_sizes

pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no such folder")


def described(folder, siblings, *caches):
    files = {"topology/thread_siblings": siblings}
    for n, cache in enumerate(caches):
        files |= zip([f"cache/index{n}/{name}" for name in ("level", "type", "size", "shared_cpu_map")], cache.split())
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"{text}\n")
    return cache_sizes(str(folder))


def test_a_core_has_its_whole_data_caches_whatever_its_threads(tmp_path):
    caches = "1 Data 48K 01,00000001", "1 Instruction 32K 01,00000001", "2 Unified 2048K 01,00000001", "3 Unified 9K f"
    assert described(tmp_path, "01,00000001", *caches) == {1: 48 * 2**10, 2: 2 * 2**20}


def test_cores_that_share_a_cache_divide_it(tmp_path):
    assert described(tmp_path, "1", "2 Unified 2048K f") == {2: 512 * 2**10}


@pytest.mark.parametrize("cache", ["1 Data 0K 1", "2 Unified 99999K 1", "2 Unified large 1", "2 Unified"])
def test_what_makes_no_sense_is_ignored(tmp_path, cache):
    assert described(tmp_path, "1", cache) == {}
