import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from tdsl.errors import ArgumentError
from tdsl.settings import config, current
from tdsl.support import cpus


def test_overrides_nest_and_end_even_after_an_error():
    before = current()
    with pytest.raises(KeyError), config.override(threads=5, debug=True):
        with config.override(threads=np.int64(3)):
            assert (config.threads, config.debug) == (3, True)
            assert current() is current()
        assert config.threads == 5
        raise KeyError
    assert current() is before


def test_an_override_does_not_leak_into_other_threads():
    outside = config.threads
    with ThreadPoolExecutor(1) as other:
        other.submit(int).result()
        with config.override(threads=outside + 1):
            assert other.submit(lambda: config.threads).result() == outside


def test_an_assignment_shows_through_an_override_of_something_else(monkeypatch):
    with config.override(threads=3):
        monkeypatch.setattr(config, "cache_limit", 12345)
        assert (config.threads, config.cache_limit) == (3, 12345)
    assert config.cache_limit == 12345
    monkeypatch.undo()
    assert config.cache_limit != 12345


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("cache_limit", "500MB", 500_000_000),
        ("cache_limit", "1.5 GiB", 3 << 29),
        ("cache_limit", 1e6, 1_000_000),
        ("cache_limit", "0", 0),
        ("cache_dir", "~/kernels", Path.home() / "kernels"),
        ("debug", "Off", False),
        ("debug", 1, True),
    ],
)
def test_values_are_read_as_people_write_them(name, given, expected):
    with config.override(**{name: given}):
        assert getattr(config, name) == expected


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("threads", value) for value in (0, -1, 1.5, True, "many", None, 10**9)),
        *(("cache_limit", value) for value in (-1, "big", float("inf"), "1.2.3MB")),
        ("backend", "llvm"),
        ("cache_dir", 3),
        ("cc", ""),
        ("debug", "maybe"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(name, value):
    before = current()
    with pytest.raises(ArgumentError, match=f"{name} must be"):
        setattr(config, name, value)
    assert current() is before


def test_an_unknown_name_lists_the_settings():
    with pytest.raises(ArgumentError, match="(?s)no setting called thread\n.*threads"):
        config.thread = 2
    with pytest.raises(ArgumentError, match="no setting called speed"), config.override(speed=11):
        pass
    assert not hasattr(config, "speed")


def test_every_setting_is_read_from_the_environment(python):
    script = "from tdsl.settings import *; print(*vars(current()).values())"
    named = {"BACKEND": "numpy", "THREADS": 5, "CACHE_DIR": "/k", "CACHE_LIMIT": "2kB", "CC": "tcc", "DEBUG": 1}
    named |= {"BUILD": "never", "CPU": cpus.levels()[0].name}
    variables = {f"TDSL_{name}": value for name, value in named.items()}
    assert (
        python(script, OMP_NUM_THREADS=3, CC="clang", **variables) == f"numpy never {named['CPU']} 5 /k 2000 tcc True"
    )


def test_other_tools_variables_are_honoured(python):
    script = "from tdsl.settings import config; print(config.threads, config.cc)"
    assert python(script, OMP_NUM_THREADS="3,2", CC="clang", TDSL_THREADS=None, TDSL_CC=None) == "3 clang"


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="this system has no CPU affinity")
def test_threads_default_to_the_cpus_that_the_process_may_use(python):
    script = """
        import os
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        from tdsl.settings import config
        print(config.threads)
    """
    assert python(script, OMP_NUM_THREADS="lots", TDSL_THREADS=None) == "1"


def test_a_bad_variable_is_named_at_first_use(python):
    script = """
        from tdsl.settings import config, ArgumentError
        try:
            config.threads
        except ArgumentError as error:
            print(error)
    """
    assert python(script, TDSL_THREADS="two").startswith("TDSL_THREADS must be a whole number")
