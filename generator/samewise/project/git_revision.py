"""Gives a project's contracts as they were at a Git revision, with the work tree left alone."""

import os
import subprocess
from dataclasses import replace
from pathlib import Path

from samewise.project.config import Config, first_config
from samewise.schema.root_paths import split_root
from samewise.schema.settings import ContractSpec
from samewise.support.errors import SamewiseError

_UNREAD_SUFFIXES = (b".avsc", b".avro", b".avdl", b".proto", b".raml", b".thrift", b".xsd")
"""Schemas that an event API may refer to. They are compared as text."""
_SUFFIXES = (b".json", b".yaml", b".yml", b".toml", *_UNREAD_SUFFIXES)


class Revision:
    """The schemas and configs of `ref`, copied into the empty folder `scratch`."""

    def __init__(self, ref: str, roots: list[Path], scratch: Path) -> None:
        self.ref, self.copy = ref, scratch.resolve() / "tree"
        # An index of our own, and no fetching of what a partial clone lacks.
        self._env = {"GIT_INDEX_FILE": str(scratch / "index"), "GIT_NO_LAZY_FETCH": "1"}
        self.top = Path.cwd()
        self.top = Path(os.fsdecode(self._git("rev-parse", "--show-toplevel").rstrip(b"\r\n")))
        is_unborn = ref == "HEAD" and not self._git(
            "rev-list", "--ignore-missing", "-1", "HEAD", "--"
        )
        tree = ("--empty",) if is_unborn else ("--end-of-options", ref)
        self._git("read-tree", "--no-sparse-checkout", *tree)
        files = (split_root(root)[0].resolve() for root in roots)
        named = {os.fsencode(os.path.relpath(file, self.top)) for file in files}
        listed = self._git("ls-files", "-z").split(b"\0")
        wanted = [path for path in listed if path.lower().endswith(_SUFFIXES) or path in named]
        prefix = f"--prefix={self.copy.as_posix()}/"
        self._git("checkout-index", "-z", "--stdin", prefix, stdin=b"\0".join(wanted))

    def _git(self, *arguments: str, stdin: bytes = b"") -> bytes:
        command, env = ["git", *arguments], os.environ | self._env
        done = subprocess.run(command, cwd=self.top, env=env, input=stdin, capture_output=True)
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")
            fix = "name a commit that this clone has; a shallow clone needs `git fetch` first"
            raise SamewiseError(f"--against {self.ref}: {said}", fix=fix)
        return done.stdout

    def then(self, path: Path) -> Path:
        """Where `path` is in the copy. What is outside the repository has only its present."""
        whole = path.resolve()
        return self.copy / whole.relative_to(self.top) if whole.is_relative_to(self.top) else path

    def config(self, present: Config) -> Config | None:
        return first_config([self.then(present.file.parent)] if present.file else [])

    def contract(self, spec: ContractSpec) -> ContractSpec | None:
        """`spec`, made from the revision's files; None if that has no such schema."""
        for root in spec.roots:
            if not self.then(root).resolve().is_relative_to(self.copy):
                cause, fix = "it is outside the repository", "compare two files with `diff OLD NEW`"
                raise SamewiseError(cause, file=str(root), fix=fix)
        maps = tuple((prefix, self._mapped(folder)) for prefix, folder in spec.settings.ref_maps)
        roots = tuple(map(self.then, spec.roots))
        spec = replace(spec, roots=roots, settings=replace(spec.settings, ref_maps=maps))
        return spec if split_root(roots[0])[0].is_file() else None

    def _mapped(self, folder: Path) -> Path:
        """A mapped folder that Git does not track, such as a download, is taken as it is now."""
        if (then := self.then(folder)).is_dir():
            return then
        return Path(os.path.normpath(str(folder).replace(str(self.copy), str(self.top), 1)))

    def shown(self, file: str) -> str:
        """A file of the copy under Git's name for it."""
        whole = Path(file).resolve()
        is_copy = whole.is_relative_to(self.copy)
        return f"{self.ref}:{whole.relative_to(self.copy).as_posix()}" if is_copy else file


def in_repository(file: str, ref: str | None) -> tuple[str, bool]:
    """A reported file's path from the root of the repository, and whether it is that of `ref`.

    The repository is the one around the working folder, or else the one around the file. A file
    that is in neither keeps its name.
    """
    if ref is not None and file.startswith(f"{ref}:"):
        return file.removeprefix(f"{ref}:"), True
    whole, here = Path(file).resolve(), Path.cwd().resolve()
    for folder in (here, *here.parents, *whole.parents):
        if (folder / ".git").exists() and whole.is_relative_to(folder):
            return whole.relative_to(folder).as_posix(), False
    return file, False
