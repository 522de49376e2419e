"""Writing a package loses nothing, however the writing ends."""

import errno
import itertools
import os
import shutil
import signal
import sys
import tempfile
from pathlib import Path

import pytest

from samewise.code.text import NOTICE
from samewise.project.output import plan
from samewise.support import atomic_write
from samewise.support.errors import SamewiseError
from toolkit import run, write_json


def marked(**files):
    return {f"{name}.go": f"// {NOTICE}\n{text}\n" for name, text in files.items()}


OLD = marked(codec="old", models="old", rules="old", runtime="same")
NEW = marked(codec="new", models="new", runtime="same")
THEIRS = {"extra.go": "mine\n", "codec.js": OLD["codec.go"], "notes/todo.txt": "mine too\n"}

# Dies, with no chance to tidy up, just before the Nth thing that it does to the file system.
KILLED = """
import itertools, os, shutil, signal, sys
from pathlib import Path
from samewise.project.output import plan
from samewise.support import atomic_write

def killed_at(count, folder, files):
    update = plan(folder, files)
    if os.fork():
        return os.wait()[1]
    def hook(event, _):
        nonlocal count
        if event.startswith(("open", "os.", "shutil.", "ctypes.dlopen")) and event != "os.kill":
            count -= 1
            if count < 0:
                os.kill(os.getpid(), signal.SIGKILL)
    sys.addaudithook(hook)
    update.apply()
    os._exit(0)

if sys.argv[1] == "renames":
    atomic_write.exchange = lambda *_: False
os.fsync = lambda _: None  # It is slow, and a kill loses nothing that the kernel has.
for count in itertools.count():
    status = killed_at(count, shutil.copytree("package", Path(str(count), "package")), {files!r})
    print(status, flush=True)
    if status != signal.SIGKILL:
        break
"""


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def filled(folder):
    for name, text in (OLD | THEIRS).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def folder(tmp_path):
    return filled(tmp_path / "package")


def test_only_what_changed_is_touched(folder):
    kept = [folder, folder / "runtime.go", *(folder / name for name in THEIRS)]
    inodes, times = [p.stat().st_ino for p in kept], [p.stat().st_mtime_ns for p in kept[1:]]
    plan(folder, NEW).apply()
    assert contents(folder) == NEW | THEIRS
    assert [path.stat().st_ino for path in kept] == inodes
    assert [path.stat().st_mtime_ns for path in kept[1:]] == times
    assert os.listdir(folder.parent) == ["package"]


def test_a_checkout_with_crlf_and_a_bom_is_up_to_date(folder):
    for name, text in OLD.items():
        (folder / name).write_text(text, "utf-8-sig", newline="\r\n")
    assert not plan(folder, OLD).is_needed


def test_someone_elses_file_of_our_name_stops_the_run(folder):
    (folder / "models.go").write_text(f"// Adapted from: {NOTICE}\n")
    with pytest.raises(SamewiseError, match=r"models\.go: samewise did not generate this file"):
        plan(folder, NEW)


@pytest.mark.parametrize("way", ["exchange", "renames"])
def test_a_kill_at_any_step_leaves_old_or_new(tmp_path, folder, way):
    done = run(sys.executable, "-c", KILLED.format(files=NEW), way, cwd=tmp_path)
    statuses = [*map(int, done.out.split())]
    assert (statuses[0], statuses[-1]) == (signal.SIGKILL, 0), done
    seen = set()
    for folder in (tmp_path / str(count) / "package" for count in range(len(statuses))):
        if way == "renames":  # The folder may be away, until the next run.
            plan(folder, NEW)
        assert contents(folder) in (OLD | THEIRS, NEW | THEIRS)
        seen.add(contents(folder)["codec.go"])
        update = plan(folder, NEW)
        assert (update.old, os.listdir(folder.parent)) in ((OLD, ["package"]), (NEW, ["package"]))
    assert len(seen) == 2


def test_a_disk_that_fills_at_any_write_leaves_the_old_package(folder, monkeypatch):
    for room in itertools.count():
        writes = itertools.count()

        def fsync(_, room=room, writes=writes):
            if next(writes) == room:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        monkeypatch.setattr(atomic_write.os, "fsync", fsync)
        try:
            plan(folder, NEW).apply()
            break
        except SamewiseError as error:
            assert "No space left on device" in str(error)
        assert (contents(folder), os.listdir(folder.parent)) == (OLD | THEIRS, ["package"])
    assert room >= 2


def test_generate_keeps_the_old_package_when_the_kernel_refuses_a_write(tmp_path):
    generate = (sys.executable, "-B", "-m", "samewise", "generate", "it.json", "--lang=go")
    write_json(tmp_path / "it.json", {"type": "string"})
    assert run(*generate, cwd=tmp_path).status == 0
    before = contents(tmp_path / "generated")
    write_json(tmp_path / "it.json", {"type": "array", "items": {"type": "number"}})
    done = run("sh", "-c", 'ulimit -f 8; exec "$@"', "sh", *generate, cwd=tmp_path)
    assert (done.status, contents(tmp_path / "generated")) == (2, before)
    assert "cannot write the package: File too large" in done.err


@pytest.fixture
def unprivileged():
    """A folder of the user that the test runs as. Root ignores permissions, so it steps down."""
    is_root = os.geteuid() == 0
    if is_root:
        os.setresuid(65534, 65534, 0)
    try:
        with tempfile.TemporaryDirectory() as top:
            yield Path(top)
    finally:
        if is_root:
            os.setresuid(0, 0, 0)


@pytest.mark.parametrize("locked", ["package", "."])
def test_a_read_only_target_is_left_as_it_is(unprivileged, locked):
    folder = filled(unprivileged / "package")
    (unprivileged / locked).chmod(0o555)
    with pytest.raises(SamewiseError, match="cannot write the package: Permission denied"):
        plan(folder, NEW).apply()
    assert (contents(folder), os.listdir(unprivileged)) == (OLD | THEIRS, ["package"])


def test_clearing_a_package_keeps_its_folder_only_for_other_files(folder):
    plan(folder, {}).apply()
    assert contents(folder) == THEIRS
    shutil.rmtree(folder)
    plan(folder, NEW).apply()
    plan(folder, {}).apply()
    assert not folder.exists()


def test_a_read_only_package_is_named_as_the_cause(cli, saved, monkeypatch):
    cli("generate", saved("it.json", {}), "--lang=go")
    monkeypatch.setattr("os.access", lambda path, _: not str(path).endswith("it"))  # Even for root.
    done = cli("generate", saved("it.json", {"type": "string"}), "--lang=go")
    assert (done.status, "the folder is read-only" in done.err) == (2, True)
