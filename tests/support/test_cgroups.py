"""CPU quotas and memory limits, on folders laid out as Linux lays out /proc and /sys."""

import math
import os

import pytest

from tdsl import settings
from tdsl.support import cgroups

MB = 10**6
V2 = "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
V1 = (
    "31 24 0:27 {top} /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset\n"
    "32 24 0:28 {top} /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
    "33 24 0:29 {top} /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory\n"
    "34 24 0:30 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw\n"
)
IN_V1 = "5:cpuset:/\n4:cpu,cpuacct:{own}\n3:memory:{own}\n0::/\n"


def v2(folder, quota, memory):
    return {f"{folder}/cpu.max": f"{quota} 100000\n", f"{folder}/memory.max": f"{memory}\n"}


def v1(folder, quota, memory):
    return {
        f"cpu,cpuacct/{folder}/cpu.cfs_quota_us": f"{quota}\n",
        f"cpu,cpuacct/{folder}/cpu.cfs_period_us": "100000\n",
        f"memory/{folder}/memory.limit_in_bytes": f"{memory}\n",
    }


def lay_out(root, own, mounts, files):
    named = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (named | {"proc/self/cgroup": own, "proc/self/mountinfo": mounts}).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


# Each is limited to 2.5 CPUs and 500 MB.
LIMITED = {
    "v2, in a namespace": ("0::/\n", V2, v2(".", 250_000, 500 * MB)),
    "v2, its own group": ("0::/a/b\n", V2, v2("a", "max", "max") | v2("a/b", 250_000, 500 * MB)),
    "v2, a group above": ("0::/a/b:c\n", V2, v2("a", 250_000, 500 * MB) | v2("a/b:c", 800_000, "max")),
    "v2, not its neighbour": ("0::/a\n", V2, v2("a", 250_000, 500 * MB) | v2("b", 100_000, MB)),
    "v2, mounted elsewhere": ("0::/a\n", V2.replace("cgroup rw", r"cgroup/x\040y rw"), v2("x y/a", 250_000, 500 * MB)),
    "v2, with no /proc": ("", "", v2(".", 250_000, 500 * MB)),
    "v1, under Docker": (IN_V1.format(own="/docker/7"), V1.format(top="/docker/7"), v1(".", 250_000, 500 * MB)),
    "v1, below a container's": (IN_V1.format(own="/pod/job"), V1.format(top="/pod"), v1("job", 250_000, 500 * MB)),
    "v1, a group above": (
        IN_V1.format(own="/slurm/job/step"),
        V1.format(top="/"),
        v1("slurm/job", 250_000, 500 * MB) | v1("slurm/job/step", -1, 2**63 - 4096),
    ),
}


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(cgroups, "ROOT", tmp_path / "root")
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    return tmp_path / "root"


@pytest.mark.parametrize("name", LIMITED)
def test_the_tightest_limits_are_found(root, name):
    lay_out(root, *LIMITED[name])
    assert (settings._usable_cpus(), cgroups.memory_limit(0)) == (3, 500 * MB)


@pytest.mark.parametrize("files", [{}, v2(".", "max", "max"), {"cpu.max": "1 0", "memory.max": ""}])
def test_a_missing_or_meaningless_file_is_no_limit(root, files):
    lay_out(root, "0::/\n", V2, files)
    assert (settings._usable_cpus(), cgroups.memory_limit(0), cgroups.memory_left(0)) == (64, math.inf, math.inf)


def test_a_small_quota_leaves_one_thread(root):
    lay_out(root, "0::/\n", V2, v2(".", 5_000, "max"))
    assert settings._usable_cpus() == 1


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("v2, a group above", {"a/memory.stat": f"anon {200 * MB}\nfile {250 * MB}\nshmem {50 * MB}\n"}),
        ("v1, under Docker", {"memory/memory.stat": f"rss 1\ntotal_cache {250 * MB}\ntotal_rss {250 * MB}\n"}),
    ],
)
def test_cached_files_leave_memory_free(root, name, files):
    own, mounts, limits = LIMITED[name]
    lay_out(root, own, mounts, limits | files)
    assert cgroups.memory_left(0) == 250 * MB


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("v2, in a namespace", {"memory.swap.max": f"{100 * MB}\n"}),
        ("v1, under Docker", {"memory/memory.memsw.limit_in_bytes": f"{600 * MB}\n"}),
    ],
)
def test_swap_counts_as_far_as_the_machine_has_it_and_the_group_may_use_it(root, name, files):
    own, mounts, limits = LIMITED[name]
    lay_out(root, own, mounts, limits | files)
    assert [cgroups.memory_limit(swap * MB) for swap in (0, 30, 900)] == [500 * MB, 530 * MB, 600 * MB]


def test_a_call_is_refused_unless_all_that_it_needs_is_free_in_the_container(python, root):
    lay_out(root, "0::/\n", V2, v2(".", "max", 500 * MB))
    script = f"""
        import pathlib, numpy as np, tdsl
        tdsl.support.cgroups.ROOT = root = pathlib.Path({str(root)!r})
        pair = tdsl.compile("y[i<n] = int8(1); z[i<n] = int8(2)", backend="cython")
        def attempt(call, megabytes_in_use=0):
            (root / "sys/fs/cgroup/memory.stat").write_text(f"anon {{megabytes_in_use * {MB}}}")
            try:
                print(sum(each[-1] for each in call()))
            except tdsl.TdslError as error:
                print(str(error).splitlines()[0].partition(" need")[2].lstrip("s "))
        attempt(lambda: pair(600 * {MB}))
        attempt(lambda: tdsl.ones(150 * {MB}))
        attempt(lambda: pair(300 * {MB}))
        attempt(lambda: pair(40 * {MB}), 400)
        attempt(lambda: pair(40 * {MB}), 450)
        attempt(lambda: pair(40 * {MB}, out=(np.ones(40 * {MB}, np.int8), np.ones(40 * {MB}, np.int8))), 490)
        sums = tdsl.compile("a[i<n] = int32(1); b[i] = a[i] + a[i]; y[k<1] = sum_i(a[i] + b[i])", backend="numpy")
        attempt(lambda: [sums(75 * {MB})])
    """
    limited = "but this process is limited to 0.50 GB of memory"
    assert python(script).splitlines() == [
        f"0.60 GB, {limited}",
        f"0.60 GB, {limited}",
        f"0.60 GB for intermediate values and results, {limited}",
        "3",
        f"0.08 GB for intermediate values and results, {limited}, and only 0.05 GB is free",
        "3",
        f"0.60 GB, {limited}",
    ]
