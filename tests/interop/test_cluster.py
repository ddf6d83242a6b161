"""Kernels on a cluster of two worker processes on this machine."""

import os

import numpy as np
import pytest

import tdsl

distributed = pytest.importorskip("distributed")
import dask.array as da  # noqa: E402

from tests.differential.cases import generate  # noqa: E402
from tests.interop.chunking import problem  # noqa: E402


@pytest.fixture(scope="module")
def client():
    # With the dashboard off, the scheduler still serves its health page, by default on every interface.
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": scheduler}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, memory_limit="1GB", **local) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


@pytest.mark.parametrize(
    ("backend", "seeds"),
    [
        ("numpy", range(40, 46)),
        pytest.param("numpy", range(600, 750), marks=pytest.mark.slow),
        pytest.param("cython", range(750, 770), marks=pytest.mark.slow),
    ],
    ids=str,
)
def test_generated_programs_match_the_single_machine(client, backend, seeds):
    assert not [f"seed {seed}: {found}" for seed in seeds if (found := problem(generate(seed), backend))]


def test_a_worker_builds_one_kernel_for_all_blocks_and_starts_no_threads(client):
    def watch():
        from tdsl.call.binder import Binder

        run, Binder.threads = Binder.run, set()
        Binder.run = lambda *args, threads: Binder.threads.add(threads) or run(*args, threads)

    def seen():
        from tdsl.backends.cpu.building import builds
        from tdsl.call.binder import Binder

        compiled = [each for each in builds._executables.values() if "pad(x[i-1])" in each.text.functions[-1]]
        return [each.code.is_compiled for each in compiled], list(Binder.threads)

    client.run(watch)
    x = np.random.default_rng(0).normal(size=1000)
    y = tdsl.compile("y[i] = pad(x[i-1]) + x[i] + i", backend="cython")(da.from_array(x, chunks=60))
    np.testing.assert_allclose(y.compute(), np.r_[0, x[:-1]] + x + np.arange(1000))
    found = [each for each in client.run(seen).values() if each != ([], [])]
    assert found and all(each == ([True], [1]) for each in found)


@pytest.mark.slow
def test_8_gb_are_reduced_on_two_workers_of_1_gb(client):
    x = da.random.default_rng(0).random((1_000_000, 1000), chunks=(5000, 1000))
    workers = client.run(os.getpid)
    summary = tdsl.compile("average[j] = mean_i x[i,j]; peak[j] = max_i x[i,j]")
    ours, theirs = da.compute(tuple(summary(x)), (x.mean(0), x.max(0)))
    assert x.nbytes == 8e9
    np.testing.assert_allclose(ours, theirs, rtol=1e-10)
    assert client.run(os.getpid) == workers  # none was restarted for its memory
