"""A cache that is filled on one machine, and serves another that has no compiler."""

import shutil

import pytest

import tdsl
from tdsl.support import cpus

LEVEL = [*cpus.usable_levels()][:3][-1]  # x86-64-v3, where this CPU has it

APPLICATION = """
    import os, warnings, numpy as np, tdsl
    from tdsl.backends.cpu import target
    warnings.simplefilter("error")  # an interpreted call would warn
    target.identity = lambda: os.environ["MODEL"]
    n = int(os.environ["ROWS"])
    x = np.linspace(0, 1, n * 200, dtype=np.float32).reshape(n, 200)
    kernel = tdsl.compile("y[i] = sum_j x[i,j]**2")
    assert np.allclose(kernel(x), (x**2).sum(1))
    assert np.allclose(kernel.vjp(np.ones(n, np.float32), {"x": x})["x"], 2 * x)
    t = tdsl.tensor(x, requires_grad=True)
    t.sin().backward(np.ones_like(x))
    assert np.allclose(t.grad, np.cos(x))
    at = np.arange(300_000) % 99_999
    assert (tdsl.compile("c[at[n] < 99999] += 1")(at) == np.bincount(at)).all()
    print(kernel.explain(x).rpartition("runs: ")[2])
"""


def test_a_copied_cache_serves_other_sizes_and_threads_on_another_cpu_with_no_compiler(python, cache_dir, tmp_path):
    python(APPLICATION, TDSL_CPU=LEVEL, TDSL_BUILD="wait", TDSL_THREADS=1, MODEL="one", ROWS=200)
    shipped = shutil.copytree(cache_dir, tmp_path / "shipped")
    files = {file: file.stat().st_size for file in shipped.glob("td_*/*")}
    slim = {"TDSL_CACHE_DIR": shipped, "PATH": "nowhere", "CC": None, "TDSL_CC": None, "MODEL": "another", "ROWS": 777}
    for build in "auto", "never":
        assert python(APPLICATION, TDSL_CPU=LEVEL, TDSL_BUILD=build, TDSL_THREADS=8, **slim) == "compiled"
    assert {file: file.stat().st_size for file in shipped.glob("td_*/*")} == files
    _, errors = python.start(APPLICATION, TDSL_BUILD="never", **slim).communicate(timeout=180)
    assert "is not in the cache" in errors


def test_a_level_that_the_cpu_lacks_is_an_error(monkeypatch):
    highest = cpus.levels()[-1]
    if not highest.features:
        pytest.skip("this kind of machine has one level")
    monkeypatch.setattr(cpus, "features", frozenset)
    with pytest.raises(tdsl.ArgumentError, match=f"(?s)cannot run code for {highest.name}.*highest level is x86-64$"):
        tdsl.config.cpu = highest.name


def test_an_unknown_level_is_answered_with_the_known_ones():
    with pytest.raises(tdsl.ArgumentError, match=f"cpu must be one of native, .*{LEVEL}"):
        tdsl.config.cpu = "avx2"
