"""Changes several files of a folder in one step, so that no interruption leaves a mix.

The new files are written beside the folder first. A finished copy then stands in for the folder
while the real one is brought up to date out of sight, and the two trade places again. So the
folder and every unchanged file in it keep their identity: a shell or an editor in it is unharmed.
"""

import ctypes
import errno
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

Edits = Mapping[str, bytes | None]
"""Each file's new content, or None to remove it."""

_ASIDE = "aside"
_AT_FDCWD, _EXCHANGE = -100, 2


def commit(folder: Path, edits: Edits) -> None:
    """Applies the edits to `folder` so that they all take effect at once, or none does."""
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with _locked(folder.parent):
        _tidy(folder)
        if folder.exists() and not os.access(folder, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(folder))
        scratch = Path(tempfile.mkdtemp(prefix=_prefix(folder), dir=folder.parent))
        try:
            _commit(folder, edits, scratch)
        finally:
            _tidy(folder)


def commit_each(folder: Path, edits: Edits) -> None:
    """Applies the edits one by one. Each file is replaced atomically, but the set is not."""
    for name, content in edits.items():
        draft = folder / f"{name}.new"
        if content is None:
            (folder / name).unlink()
            continue
        try:
            draft.write_bytes(content)
            os.replace(draft, folder / name)
        finally:
            draft.unlink(missing_ok=True)


def recover(folder: Path) -> None:
    """Clear away what a killed run left beside `folder`."""
    folder = folder.resolve()
    if _scratches(folder):
        with _locked(folder.parent):
            _tidy(folder)


def _commit(folder: Path, edits: Edits, scratch: Path) -> None:
    fresh, other = scratch / "fresh", scratch / "other"
    fresh.mkdir()
    _write(fresh, edits)
    if not folder.exists():
        os.rename(fresh, folder)
        return
    shutil.copytree(folder, other, symlinks=True)
    _write(other, edits)
    _swap(folder, other, scratch / _ASIDE)
    for name, content in edits.items():
        if content is None:
            (other / name).unlink(missing_ok=True)
        else:
            os.replace(fresh / name, other / name)
    _swap(folder, other, scratch / _ASIDE)


def _write(folder: Path, edits: Edits) -> None:
    for name, content in edits.items():
        (folder / name).unlink(missing_ok=True)
        if content is not None:
            with (folder / name).open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())  # Some file systems report a full disk only here.


def _swap(folder: Path, other: Path, aside: Path) -> None:
    if not exchange(folder, other):
        # For an instant there is no folder. If the run ends there, `_tidy` puts it back.
        os.rename(folder, aside)
        os.rename(other, folder)
        os.rename(aside, other)


def exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one system call. False where the platform or file system cannot."""
    if sys.platform == "win32":
        return False
    libc, a, b = ctypes.CDLL(None), os.fsencode(first), os.fsencode(second)
    if hasattr(libc, "renameat2"):
        return not libc.renameat2(_AT_FDCWD, a, _AT_FDCWD, b, _EXCHANGE)
    return hasattr(libc, "renamex_np") and not libc.renamex_np(a, b, _EXCHANGE)


def _prefix(folder: Path) -> str:
    return f".{folder.name}.samewise-"


def _scratches(folder: Path) -> list[Path]:
    return [path for path in folder.parent.glob(".*") if path.name.startswith(_prefix(folder))]


def _tidy(folder: Path) -> None:
    """Removes scratch folders, after restoring `folder` if a run died while it was moved aside."""
    for scratch in _scratches(folder):
        if (scratch / _ASIDE).exists() and not folder.exists():
            os.rename(scratch / _ASIDE, folder)
        shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Locks `folder` against other runs, so that none removes another's scratch folder."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    handle = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(handle, fcntl.LOCK_EX)
        yield
    finally:
        os.close(handle)
