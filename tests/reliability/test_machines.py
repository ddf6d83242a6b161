"""Generated kernels on machines that lack something: a compiler, headers, a home, or their cache."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import pytest

import tdsl
from tests.backends.cpu.runtime.launches import ROOT
from tests.backends.cpu.runtime.notes import NOBODY

ADVICE = {"compiler": "install gcc", "headers": "install Python's headers", "working compiler": "install gcc"}


@pytest.mark.parametrize("lacking", ADVICE)
def test_with_no_toolchain_the_default_warns_once_and_a_named_back_end_raises(python, cache_dir, lacking):
    script = f"""
        import sysconfig, warnings, tdsl
        if {lacking == "headers"}:
            sysconfig.get_path = lambda name: "nowhere"
        with warnings.catch_warnings(record=True, action="always") as warned:
            print(*[tdsl.run(f"y = sum_i x[i] + {{k}}", [1, 2]) for k in (1, 2, 1)], len(warned))
        assert "are interpreted" in str(warned[0].message)
        try:
            tdsl.compile("y = sum_i x[i] + 1", backend="cython")([1, 2])
        except tdsl.CompileError as error:
            print(error)
    """
    variables = {"PATH": "nowhere", "CC": None, "TDSL_CC": None} if lacking == "compiler" else {}
    variables |= {"TDSL_CC": "false", "TDSL_BUILD": "wait"} if lacking == "working compiler" else {}
    answers, error = python(script, **variables).split("\n", 1)
    assert answers == "4 5 4 1"
    assert ADVICE[lacking] in error


POSIX = ["register_at_fork", "uname", "geteuid"]


@pytest.mark.parametrize("lacking", [*([name] for name in POSIX), [*POSIX, "fork", "getuid", "sysconf"]], ids="+".join)
def test_without_posix_the_default_warns_once_and_a_named_back_end_raises(python, lacking):
    script = f"""
        import os, warnings, numpy as np
        import concurrent.futures.thread, logging, random  # these take a Linux without fork for granted
        for name in {lacking}:
            delattr(os, name)
        import tdsl, tdsl.backends.cache
        kernel, large = tdsl.compile("y = sum_i x[i]**2"), tdsl.ones(40_000, requires_grad=True)
        with warnings.catch_warnings(record=True, action="always") as warned:
            (large * 3).sum().backward()
            print(kernel([1, 2]), kernel.vjp(1.0, {{"x": [1.0, 2.0]}})["x"], large.grad.numpy().mean(), len(warned))
        assert kernel.source([1, 2]) and kernel.explain([1, 2]) and not tdsl.backends.cache.info().problem
        try:
            tdsl.compile("y = sum_i x[i]", backend="cython")([1, 2])
        except tdsl.CompileError as error:
            print(error)
    """
    answers, error = python(script).split("\n", 1)
    assert answers == "5 [2. 4.] 3.0 1"
    assert "only on POSIX systems" in error


@pytest.fixture
def open_folder():
    """Belongs to the unprivileged user, and has a copy of Python's headers, whose own folder may be closed to them."""
    with tempfile.TemporaryDirectory() as name:
        shutil.copytree(sysconfig.get_path("include"), Path(name, "include"))
        shutil.copy(sysconfig.get_config_h_filename(), Path(name, "include"))
        shutil.copytree(ROOT / "kernels", Path(name, "kernels"))
        if os.geteuid() == 0:
            os.chown(name, NOBODY, NOBODY)
        yield Path(name)


def test_an_unprivileged_user_needs_no_home_and_can_use_a_read_only_cache(python, open_folder):
    script = f"""
        import os, pathlib, sys, sysconfig, tdsl
        from tdsl.backends import cache; from tdsl.support import resources
        from tdsl.backends.cpu.building import compiler
        from tests.backends.cpu.runtime.notes import drop_privileges
        sys.frozen = True  # a worker could not start, where Python's own files are closed to that user
        here, builds, build = pathlib.Path({str(open_folder)!r}), [], compiler.Compiler.build
        compiler.Compiler.build = lambda *args: builds.append(args) or build(*args)
        add = lambda k: tdsl.compile(f"y = sum_i x[i] + {{k}}", backend="cython")([1, 2]).item()

        # Root's child fills the cache. Root itself imports all that a build needs, while it can still read it.
        with tdsl.config.override(cache_dir=here / "prefilled"):
            if not os.fork():
                os._exit(add(10))
            os.wait()
            add(20)
        os.system(f"chmod -R a-w {{here}}/prefilled")
        sysconfig.get_path, resources.folder = lambda _: here / "include", lambda name: here / name
        drop_privileges()
        os.chdir(here)
        os.mkdir("tmp"), os.mkdir("home", 0o555)

        for k, folder in (10, "prefilled"), (30, "home/.cache/tdsl"), (40, "home/gone/.cache/tdsl"):
            builds.clear()
            with tdsl.config.override(cache_dir=here / folder):
                print(add(k), len(builds), bool(cache.info().problem), os.listdir("home") + os.listdir("tmp"))
    """
    lines = python(script, TMPDIR=open_folder / "tmp").splitlines()
    assert lines == ["13 0 True []", "33 1 True []", "43 1 True []"]


def test_cache_clear_takes_the_parsers_tables_too_and_breaks_no_running_process(python, cache_dir):
    python("import tdsl; tdsl.compile('y = x')")
    assert list(cache_dir.rglob("*.pickle"))
    kernel = tdsl.compile("y = sum_i x[i] + 496", backend="cython")
    assert kernel([1, 2]) == 499
    subprocess.run([sys.executable, "-m", "tdsl", "cache", "clear"], cwd=ROOT, check=True, capture_output=True)
    assert [path for path in cache_dir.rglob("*") if path.is_file() and path.stat().st_size] == []
    assert kernel([3, 4]) == 503


def test_damaged_parser_tables_are_made_again(python, cache_dir):
    script = "import tdsl; print(*tdsl.compile('y = x').inputs)"
    python(script)
    (tables,) = cache_dir.rglob("*.pickle")
    os.truncate(tables, tables.stat().st_size // 2)
    assert python(script) == "x"


@pytest.mark.slow
def test_an_installation_may_have_an_awkward_path(python, tmp_path):
    place = tmp_path / 'l\'été "des" $noyaux'
    for folder in "tdsl", "kernels", "grammar":
        shutil.copytree(ROOT / folder, place / folder)
    python.path[0] = place
    script = "import tdsl; print(tdsl.compile('y = sum_i x[i]', backend='cython')([1, 2]), tdsl.__path__[0])"
    assert python(script, TDSL_CACHE_DIR=place / "cache") == f"3 {place / 'tdsl'}"
