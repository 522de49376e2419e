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
from contextlib import ExitStack, contextmanager
from pathlib import Path

Edits = Mapping[str, bytes | None]
"""Each file's new content, or None to remove it."""

_ASIDE, _FRESH, _OTHER = "aside", "fresh", "other"
_AT_FDCWD, _EXCHANGE = -100, 2


def commit(folder: Path, edits: Edits) -> None:
    """Applies the edits to `folder` so that they all take effect at once, or none does."""
    commit_all({folder: edits})


def commit_all(changes: Mapping[Path, Edits]) -> None:
    """Applies the edits to several folders, none of which changes until all are ready.

    A failure puts back those that have changed. Only a run that is killed in the instant between
    two swaps leaves some folders new and the others old.
    """
    changes = {folder.resolve(): edits for folder, edits in changes.items()}
    with ExitStack() as cleanup:
        for parent in sorted({folder.parent for folder in changes}):
            parent.mkdir(parents=True, exist_ok=True)
            cleanup.enter_context(_locked(parent))
        scratches = {}
        for folder, edits in changes.items():
            _tidy(folder)
            cleanup.callback(_tidy, folder)
            scratches[folder] = _prepare(folder, edits)
        with ExitStack() as undo:
            for folder, scratch in scratches.items():
                if (scratch / _OTHER).exists():
                    _swap(folder, scratch / _OTHER, scratch / _ASIDE)
                    undo.callback(_swap, folder, scratch / _OTHER, scratch / _ASIDE)
                else:
                    os.rename(scratch / _FRESH, folder)
                    undo.callback(os.rename, folder, scratch / _FRESH)
            undo.pop_all()
        for folder, scratch in scratches.items():
            if (scratch / _OTHER).exists():
                _bring_back(folder, changes[folder], scratch)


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


def _prepare(folder: Path, edits: Edits) -> Path:
    """A scratch folder with the new files and, if `folder` exists, a finished copy of it."""
    if folder.exists() and not os.access(folder, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(folder))
    scratch = Path(tempfile.mkdtemp(prefix=_prefix(folder), dir=folder.parent))
    (scratch / _FRESH).mkdir()
    _write(scratch / _FRESH, edits)
    if folder.exists():
        shutil.copytree(folder, scratch / _OTHER, symlinks=True)
        _write(scratch / _OTHER, edits)
    return scratch


def _bring_back(folder: Path, edits: Edits, scratch: Path) -> None:
    """Updates the real folder while its copy stands in for it, and returns it to its place."""
    real = scratch / _OTHER
    for name, content in edits.items():
        if content is None:
            (real / name).unlink(missing_ok=True)
        else:
            os.replace(scratch / _FRESH / name, real / name)
    _swap(folder, real, scratch / _ASIDE)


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
