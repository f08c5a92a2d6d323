"""The working tree, and any commit that is measured beside it."""

import compileall
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).resolve().parent.parent


class Version(NamedTuple):
    name: str
    tree: Path

    @property
    def command(self):
        """Its own `untold`, on the libraries that are installed now."""
        project = tomllib.loads((self.tree / "pyproject.toml").read_text(encoding="utf-8"))
        module, function = project["project"]["scripts"]["untold"].split(":")
        start = f"import sys; sys.path.insert(0, {str(self.tree)!r}); import {module} as cli"
        return sys.executable, "-c", f"{start}; cli.{function}()"


WORKING_TREE = Version("Now", PROJECT)


def checked_out(commit, folder):
    archive = subprocess.run(
        ["git", "archive", commit], cwd=PROJECT, stdout=subprocess.PIPE, check=True
    )
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    # Or its first start would be timed, and weighed, with the compiler at work.
    compileall.compile_dir(folder, quiet=1)
    return Version(commit, folder)
