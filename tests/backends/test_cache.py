import os
import shutil
import signal
import stat
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

from tdsl.backends import cache
from tdsl.errors import CompileError
from tdsl.settings import config
from tests.backends.cpu.runtime.notes import NOBODY, fetch

pytestmark = pytest.mark.usefixtures("cache_dir")

STALLED_BUILDER = """
    import sys, time
    from tests.backends.cpu.runtime.notes import fetch
    fetch("a", lambda folder: ((folder / "note").write_text("half"), print(flush=True), time.sleep(100)))
"""


def entries(cache_dir):
    return sorted(path.name for path in cache_dir.iterdir() if path.name != "td_locks")


@pytest.fixture
def own_home():
    """A folder that belongs to the unprivileged user."""
    folder = Path(tempfile.mkdtemp())
    if os.geteuid() == 0:
        os.chown(folder, NOBODY, NOBODY)
    yield folder
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)
    shutil.rmtree(folder)


def test_an_entry_is_built_once_in_a_folder_that_only_its_owner_may_write_to_whatever_the_umask(cache_dir):
    before = os.umask(0)
    try:
        assert [fetch("a"), fetch("b"), fetch("a")] == [("a", True), ("b", True), ("a", False)]
    finally:
        os.umask(before)
    assert stat.S_IMODE(cache_dir.stat().st_mode) == 0o755


def test_the_default_folder_is_private(python, tmp_path):
    script = "from tests.backends.cpu.runtime.notes import cache, fetch; fetch('a'); "
    script += "print(oct(cache.info().folder.stat().st_mode))"
    assert python(script, HOME=tmp_path, XDG_CACHE_HOME=None, TDSL_CACHE_DIR=None).endswith("700")


def test_an_alias_leads_to_its_entry_until_that_goes(cache_dir):
    fetch("a")
    alias, other = cache.key("alias"), cache.key("other")
    cache.point(alias, cache.key("a"), "a note")
    cache.point(other, cache.key("never built"), "a note")
    assert (cache.follow(alias), cache.follow(other)) == ((cache.key("a"), "a note"), None)
    cache.clear()
    assert cache.follow(alias) is None


ALIAS_DAMAGE = {
    "another's": lambda file, other: shutil.copy(other, file),
    "edited": lambda file, other: file.write_text(file.read_text().replace("first", "third")),
    "truncated": lambda file, other: os.truncate(file, 50),
    "binary": lambda file, other: file.write_bytes(b"\xff\n\n"),
    "open to others": lambda file, other: file.chmod(0o666),
}


@pytest.mark.parametrize("damage", ALIAS_DAMAGE)
def test_a_damaged_alias_leads_nowhere(cache_dir, damage):
    fetch("a")
    for name in "first", "second":
        cache.point(cache.key(name), cache.key("a"), name)
    ALIAS_DAMAGE[damage](*(cache_dir / "td_aliases" / cache.key(name) for name in ("first", "second")))
    assert cache.follow(cache.key("first")) is None


def test_eight_processes_build_an_entry_once(python):
    script = """
        import time
        from tests.backends.cpu.runtime.notes import fetch
        print(*fetch("a", lambda folder: time.sleep(1)))
    """
    answers = [python.finish(process) for process in [python.start(script) for _ in range(8)]]
    assert sorted(answers) == ["a False"] * 7 + ["a True"]


DAMAGE = {
    "truncated": lambda entry, other: (entry / "note").write_text("fir"),
    "emptied": lambda entry, other: (entry / "note").write_text(""),
    "no product": lambda entry, other: (entry / "note").unlink(),
    "no checksum": lambda entry, other: (entry / "checksum").unlink(),
    "swapped product": lambda entry, other: shutil.copy(other / "note", entry),
    "swapped entry": lambda entry, other: shutil.copytree(other, entry, dirs_exist_ok=True),
    "a file in its place": lambda entry, other: (shutil.rmtree(entry), entry.touch()),
    "folder open to others": lambda entry, other: entry.chmod(0o777),
    "product open to others": lambda entry, other: (entry / "note").chmod(0o666),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_entry_is_rebuilt(cache_dir, damage):
    fetch("first"), fetch("second")
    DAMAGE[damage](cache_dir / cache.key("first"), cache_dir / cache.key("second"))
    assert [fetch("first"), fetch("first")] == [("first", True), ("first", False)]


def test_a_killed_builder_leaves_nothing_in_the_way(python, cache_dir):
    builder = python.start(STALLED_BUILDER)
    builder.stdout.readline()
    builder.kill()
    builder.communicate()
    assert "building" in entries(cache_dir)[0]
    assert fetch("a") == ("a", True)
    assert entries(cache_dir) == [cache.key("a")]


def test_a_stopped_builder_is_not_awaited_for_ever(python, monkeypatch):
    builder = python.start(STALLED_BUILDER)
    builder.stdout.readline()
    builder.send_signal(signal.SIGSTOP)
    monkeypatch.setattr(cache, "_PATIENCE_SECONDS", 0.1)
    assert [fetch("a"), fetch("a")] == [("a", True), ("a", False)]


def test_an_interrupted_build_is_cleaned_up(cache_dir):
    with pytest.raises(KeyboardInterrupt):
        fetch("a", lambda folder: signal.default_int_handler(signal.SIGINT, None))
    assert entries(cache_dir) == []


def test_clearing_spares_a_running_build_and_other_files(cache_dir):
    fetch("old")
    (cache_dir / "thesis.tex").write_text("mine")
    builds = []
    assert fetch("new", lambda folder: (builds.append(folder), cache.clear())) == ("new", True)
    assert len(builds) == 1
    assert entries(cache_dir) == [cache.key("new"), "thesis.tex"]


def test_a_build_survives_the_deletion_of_the_whole_folder(cache_dir):
    deletions = [cache_dir]
    assert fetch("a", lambda folder: deletions and shutil.rmtree(deletions.pop())) == ("a", True)
    assert fetch("a") == ("a", False)


def test_the_least_recently_used_entries_go_to_keep_the_limit(cache_dir):
    a, b, c = "a" * 1000, "b" * 1000, "c" * 1000
    with config.override(cache_limit=2500):
        for age, text in (20, a), (10, b):
            fetch(text)
            os.utime(cache_dir / cache.key(text), (time.time() - age,) * 2)
        fetch(a), fetch(c)
        assert entries(cache_dir) == sorted([cache.key(a), cache.key(c)])
        assert cache.info() == cache.Info(cache_dir, entries=2, size=2 * (1000 + 64), limit=2500, problem=None)


def test_a_limit_of_nothing_still_answers(cache_dir):
    with config.override(cache_limit=0):
        assert fetch("a") == ("a", True)
    assert entries(cache_dir) == []


@pytest.mark.parametrize("mode", [0o777, 0o1777, 0o770])
def test_a_folder_that_others_may_write_to_is_not_loaded_from(cache_dir, mode):
    fetch("a")
    cache_dir.chmod(mode)
    with pytest.warns(RuntimeWarning, match="other users may write to .*cache"):
        assert fetch("a") == ("a", True)
    assert "chmod go-w" in cache.info().problem


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_another_users_folder_is_not_loaded_from(cache_dir):
    fetch("a")
    os.chown(cache_dir, NOBODY, NOBODY)
    with pytest.warns(RuntimeWarning, match="belongs to another user"):
        assert fetch("a") == ("a", True)


def test_a_prefilled_read_only_cache_hits_and_new_entries_still_work(python, own_home):
    script = """
        import os
        from tdsl import settings; from tdsl.backends import cache
        from tests.backends.cpu.runtime.notes import drop_privileges, fetch
        settings.current()
        drop_privileges()
        fetch("a")
        os.system("chmod -R a-w $TDSL_CACHE_DIR")
        print(fetch("a"), fetch("b"), fetch("b"), cache.info().entries, bool(cache.info().problem))
    """
    assert python(script, TDSL_CACHE_DIR=own_home / "cache") == "('a', False) ('b', True) ('b', True) 1 True"


@pytest.mark.parametrize("home", ["read-only", "missing", "unknown"])
def test_without_a_usable_home_nothing_is_kept_or_left_behind(python, own_home, home):
    script = f"""
        import os, platformdirs, pwd
        from tests.backends.cpu.runtime.notes import drop_privileges, fetch
        drop_privileges()
        os.mkdir(os.environ["TMPDIR"])
        os.chmod({str(own_home)!r}, 0o555)
        pwd.getpwuid = lambda uid: {{}}[uid]
        print(fetch("a"), fetch("a"), os.listdir(os.environ["TMPDIR"]))
    """
    homes = {"read-only": own_home, "missing": own_home / "gone", "unknown": None}
    answer = python(script, HOME=homes[home], TMPDIR=own_home / "tmp", TDSL_CACHE_DIR=None, XDG_CACHE_HOME=None)
    assert answer == "('a', True) ('a', True) []"


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="this system has no /dev/full")
def test_a_full_disk_gives_a_clear_error(cache_dir):
    with pytest.raises(CompileError, match="(?s)cache: No space left on device.*TDSL_CACHE_DIR"):
        fetch("a", lambda folder: Path("/dev/full").write_text("more"))
    assert entries(cache_dir) == []
