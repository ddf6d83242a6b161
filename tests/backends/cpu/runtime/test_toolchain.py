import gc
import os
import shlex
import shutil
import sys
import sysconfig
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tdsl.backends import cache
from tdsl.backends.cpu import target
from tdsl.backends.cpu.building import compiler, extension, job, recipe, toolchain
from tdsl.errors import CompileError
from tdsl.settings import config
from tdsl.support import cpus, resources
from tests.backends.cpu.runtime.launches import ROOT, answering, load, script_as_compiler, tasks

PRINT_ANSWER = "from tests.backends.cpu.runtime.launches import load; print(load('ANSWER = 42').ANSWER)"


def real_compiler():
    return shlex.join(compiler.find().command)


def test_a_hit_imports_no_builder_and_starts_no_process(python):
    tasks()
    script = """
        import sys
        sys.addaudithook(lambda event, _: event == "subprocess.Popen" and print("started a process"))
        from tests.backends.cpu.runtime.launches import threads_used
        print(threads_used(2), {"Cython", "setuptools", "tdsl.backends.cpu.building.job"} & set(sys.modules))
    """
    assert python(script) == "2 set()"


def test_a_damaged_module_is_rebuilt_in_a_folder_with_an_awkward_name(python, tmp_path):
    """The installation's path is as awkward as the cache's."""
    awkward = tmp_path / """l'été "2" */ $HOME""".replace("/", "")
    for folder in "tdsl", "kernels", "grammar", "tests/backends/cpu/runtime":
        shutil.copytree(ROOT / folder, awkward / folder)
    python.path.insert(0, awkward)
    script = f"""
        import tdsl
        assert tdsl.__file__.startswith({str(awkward)!r})
        from tests.backends.cpu.runtime.launches import load
        print(load('cdef extern from "call.h":\\n    enum: TD_STOPPED\\nANSWER = TD_STOPPED').ANSWER)
    """
    assert python(script, TDSL_CACHE_DIR=awkward / "cache") == "2"
    (module,) = (awkward / "cache").glob("*/*.so")
    size = module.stat().st_size
    os.truncate(module, size // 2)  # loading this would kill the process
    assert python(script, TDSL_CACHE_DIR=awkward / "cache") == "2"
    assert module.stat().st_size > size // 2


CHANGES = {
    "flag": lambda patch: patch.setattr(recipe, "FLAGS", (*recipe.FLAGS, "-O1")),
    "directive": lambda patch: patch.setitem(recipe.DIRECTIVES, "cdivision", False),
    "sanitizer": lambda patch: patch.setenv("_TDSL_CFLAGS", "-fsanitize=undefined"),
    "width": lambda patch: patch.setenv("_TDSL_VECTOR_BYTES", "16" if target.current().vector_bytes > 16 else "32"),
    "Cython": lambda patch: patch.setattr(recipe, "cython_version", lambda: "9.9"),
    "tdsl": lambda patch: patch.setattr(extension, "VERSION", "9.9"),
    "Python": lambda patch: patch.setattr(sys, "version_info", (3, 99, 0)),
    "ABI": lambda patch: patch.setattr(extension, "SUFFIX", ".cpython-399t.so"),
    "CPU": lambda patch: patch.setattr(target, "identity", lambda: "another"),
}


def key_of(source):
    return toolchain.identity(source, target.current())


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_toolchain_misses(monkeypatch, change):
    before = key_of("x = 1")
    assert key_of("x = 1") == before != key_of("x = 2")
    CHANGES[change](monkeypatch)
    assert key_of("x = 1") != before


def test_a_changed_header_misses(monkeypatch, tmp_path):
    keys = []
    for name, addition in ("moved", ""), ("edited", "#define MORE\n"):
        kernels = shutil.copytree(ROOT / "kernels", tmp_path / name)
        with open(kernels / "cpu/view.h", "a") as header:
            header.write(addition)
        keys.append(key_of("x = 1"))
        monkeypatch.setattr(resources, "folder", lambda _, kernels=kernels: kernels)
    assert keys[0] == keys[1] != key_of("x = 1")


def test_an_upgraded_compiler_misses_but_where_nothing_could_be_built_any_compilers_entry_hits(cache_dir, tmp_path):
    def is_found(**settings):
        with config.override(**settings):
            return toolchain.find(key_of(answering(9))) is not None

    cc = script_as_compiler(tmp_path / "cc", f'exec {real_compiler()} "$@"')
    with config.override(cc=cc):
        load(answering(9))
    assert is_found(cc=cc)
    script_as_compiler(cc, f'exec {real_compiler()} "$@" # a later version')
    assert [is_found(cc=cc), is_found(cc=cc, build="never"), is_found(cc="no-such-compiler")] == [False, True, True]


def test_the_cpus_identity_holds_its_features():
    assert cpus.features() <= set(target.identity().split())
    assert "native" not in target.identity()


def test_the_cython_version_is_read_rightly():
    import Cython

    assert recipe.cython_version() == Cython.__version__


def test_threads_compile_at_once_and_each_module_once(cache_dir, tmp_path):
    """Each compiler waits until another has started, so compiling one at a time would fail."""
    started = tmp_path / "started"
    cc = script_as_compiler(
        tmp_path / "my cc",
        f"""echo >> {started}
        for attempt in $(seq 400); do
            [ $(wc -l < {started}) -ge 2 ] && exec {real_compiler()} "$@"
            sleep 0.05
        done""",
    )

    def answer(number):
        with config.override(cc=cc, cache_dir=cache_dir):
            return load(answering(number)).ANSWER

    with ThreadPoolExecutor(9) as threads:
        assert list(threads.map(answer, [1, 2, 3] * 3)) == [1, 2, 3] * 3
    assert len(started.read_text()) == 3
    assert gc.isenabled()


def test_cython_translates_for_one_thread_at_a_time(tmp_path):
    inside, company = [], []

    def write_c(c_file):
        inside.append(c_file)
        time.sleep(0.02)
        company.append(len(inside))
        inside.remove(c_file)
        return True

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(job.translate, [write_c] * 4, [tmp_path / f"{n}.c" for n in range(4)]))
    assert company == [1] * 4


def test_a_loaded_module_outlives_its_entry(cache_dir):
    module = load("def double(x): return 2 * x")
    assert cache.info().entries == 1
    cache.clear()
    assert (cache.info().entries, module.double(21)) == (0, 42)


def test_a_module_is_built_where_no_cache_can_be():
    with config.override(cache_dir=Path(os.devnull, "tdsl")):
        assert load(answering(4)).ANSWER == 4


def test_a_forced_width_reaches_the_c_compiler():
    source = "cdef extern from *:\n    int TD_VECTOR_BYTES\nWIDTH = TD_VECTOR_BYTES"
    native = target.current()
    with target.forced_width(64):
        assert load(source).WIDTH == target.current().vector_bytes == 64
    assert target.current() is native


@pytest.mark.parametrize("cc", ["/nowhere/cc", "no-such-compiler -m64", "it's"])
def test_a_missing_compiler_says_what_to_install(installed_core, cc):
    with config.override(cc=cc), pytest.raises(compiler.NoCompiler, match="(?s)not found.*install gcc"):
        load(answering(5))


def test_missing_headers_say_what_to_install(cache_dir, monkeypatch, tmp_path):
    monkeypatch.setattr(sysconfig, "get_path", lambda name: tmp_path)
    with pytest.raises(compiler.NoCompiler, match="(?s)Python.h.*install python3.*-dev"):
        load(answering(6))


@pytest.mark.parametrize(
    ("source", "reason"),
    [("x = undeclared", "Cython failed: .*undeclared"), ('cdef extern from "absent.h": pass', "failed: .*absent.h")],
)
def test_a_failed_build_says_where_its_log_is(cache_dir, capfd, source, reason):
    with pytest.raises(CompileError, match=reason) as raised:
        load(source)
    assert not isinstance(raised.value, compiler.NoCompiler)
    folder = Path(str(raised.value).rpartition(" are in ")[2])
    assert reason.rpartition("*")[2] in (folder / "build.log").read_text()
    assert [file.read_text() for file in folder.glob("*.pyx")] == [source]
    assert capfd.readouterr() == ("", "")


def test_running_out_of_room_is_a_clear_error_and_the_next_build_works(python, cache_dir):
    script = f"""
        import resource, tdsl.errors
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, resource.RLIM_INFINITY))
        try:
            {PRINT_ANSWER}
        except tdsl.errors.CompileError as error:
            print(error)
        resource.setrlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        {PRINT_ANSWER}
    """
    lines = python(script, PYTHONDONTWRITEBYTECODE=1).splitlines()
    assert f"could not be built in {cache_dir}" in lines[0]
    assert "free some space" in lines[1]
    assert lines[2:] == ["42"]


def test_fast_math_in_the_environment_changes_nothing(python, cache_dir):
    script = """
        import sys
        from tests.backends.cpu.runtime.launches import load
        module = load("def f(double x, double big): return (x + big) - big, x != x")
        print(module.f(1.0, 1e30), module.f(float("nan"), 1.0), sys.float_info.min / 4 * 4 == sys.float_info.min)
    """
    cc = f"{real_compiler()} -Ofast -ffast-math -funsafe-math-optimizations"
    answer = python(script, CFLAGS="-Ofast", LDFLAGS="-Ofast", TDSL_CC=cc)
    assert answer == "(0.0, False) (nan, True) True"


@pytest.mark.slow
def test_eight_processes_compile_one_kernel_into_an_empty_cache(python, cache_dir):
    assert [python.finish(process) for process in [python.start(PRINT_ANSWER) for _ in range(8)]] == ["42"] * 8
    assert cache.info().entries == 1


@pytest.mark.slow
@pytest.mark.parametrize("stage", ["", "*.pyx", "*.c", "*.so"])
def test_a_compile_killed_at_any_stage_harms_no_later_one(python, cache_dir, stage):
    builder = python.start(PRINT_ANSWER)
    while builder.poll() is None and not next(cache_dir.glob(f"*.building-*/{stage}"), None):
        time.sleep(0.001)
    builder.kill()
    builder.communicate()
    assert python(PRINT_ANSWER) == "42"
    assert cache.info().entries == 1
