"""The package as it is installed, and as a checkout with nothing built."""

import shutil
import subprocess
import sys
import tarfile

import pytest

from tests.backends.cpu.runtime.launches import ROOT

pytestmark = pytest.mark.slow

SCRIPT = """
    import sys, tdsl
    from tdsl.backends import cache
    answer = tdsl.compile("y = x[0] + 1", backend="cython")([41])
    with tdsl.config.override(build="background"):
        assert tdsl.run("y = x[0] + 2", [5]) == 7
    print(tdsl.__path__[0], answer, cache.info().entries, sys.float_info.min / 4 > 0)
"""


@pytest.fixture
def checkout(tmp_path):
    built = shutil.ignore_patterns(".*", "*.so", "*.egg-info", "__pycache__", "build", "dist")
    return shutil.copytree(ROOT, tmp_path / "checkout", ignore=built)


def test_a_checkout_builds_its_core_into_the_cache_once(python, checkout, cache_dir):
    python.path = [checkout]
    assert python(SCRIPT) == f"{checkout / 'tdsl'} 42 4 True"
    assert python(SCRIPT, PATH="nowhere", CC=None, TDSL_CC=None) == f"{checkout / 'tdsl'} 42 4 True"


def test_an_sdist_installs_with_its_data_and_its_core_despite_fast_math(python, checkout, cache_dir, monkeypatch):
    make_sdist = "from setuptools.build_meta import build_sdist; build_sdist('dist')"
    subprocess.run([sys.executable, "-c", make_sdist], cwd=checkout, check=True)
    (sdist,) = checkout.glob("dist/*.tar.gz")
    with tarfile.open(sdist) as archive:
        assert not [name for name in archive.getnames() if name.endswith(".so")]

    site = checkout.parent / "site"
    monkeypatch.setenv("CFLAGS", "-Ofast")
    monkeypatch.setenv("LDFLAGS", "-Ofast")
    options = ["--no-deps", "--no-build-isolation", "--no-index", "--no-cache-dir", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, sdist], check=True)

    for folder, installed in ("tdsl", "tdsl"), ("grammar", "tdsl/grammar"), ("kernels", "tdsl/kernels"):
        files = [path.relative_to(checkout / folder) for path in (checkout / folder).rglob("*.*")]
        needed = [file for file in files if file.suffix not in (".md", ".pyc")]
        assert needed and [file for file in needed if not (site / installed / file).exists()] == []
    assert (site / "bin/tdsl").exists()
    python.path = [site]
    assert python(SCRIPT) == f"{site / 'tdsl'} 42 1 True"
