"""Putting the site together.

index.html            the start page
jupyter/              JupyterLite, with the files that a student sees
playground/           the playground, with the one copy of Pyodide
kernel.js             starts that Pyodide for a notebook
tinyreg-course.zip    all that a notebook can import
"""

from __future__ import annotations

import shutil
import subprocess
import sys
from importlib.metadata import files
from pathlib import Path
from tempfile import TemporaryDirectory

from ..playground import export as playground
from ..playground.checks import Problem
from .files import HERE, ROOT, copy, make_read_only, write_files

ARCHIVE = "tinyreg-course.zip"
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]
IMPORTABLE = [
    "data/*.csv",
    "examples/[!0-9]*.py",
    "examples/course/*.py",
    "examples/exercises/[!.]*.*",
    "tests/__init__.py",
    "tests/conftest.py",
    "tests/textbook/*.py",
    "tinyreg/**/*.py",
]


def export(folder: Path, pyodide: Path) -> None:
    """Write the site. A failure while it is built leaves an earlier export as it was."""
    if folder.exists() and any(folder.iterdir()) and not (folder / ARCHIVE).exists():
        raise Problem(f"{folder} holds other files. Export to a new or empty folder.")
    with TemporaryDirectory() as scratch:
        site = Path(scratch, "site")
        playground.export(site / "playground", pyodide, ROOT / "tinyreg" / "textbook")
        write_archive(site / ARCHIVE, Path(scratch, "packages"))
        write_jupyter(site / "jupyter", Path(scratch, "jupyter"))
        for name in ("index.html", "kernel.js"):
            shutil.copyfile(HERE / name, site / name)
        shutil.copytree(site, folder, dirs_exist_ok=True)


def write_archive(archive: Path, scratch: Path) -> None:
    """Python imports from an archive many times faster than from among the student's files."""
    print("Fetching the packages for Pyodide.", flush=True)
    scratch.mkdir()
    # pip would choose dependencies for this machine, so packages.txt lists them all.
    options = ["--no-deps", "--quiet", "--no-compile", "--ignore-requires-python", "--target=."]
    kernel = kernel_extension().glob("static/pypi/*kernel-*.whl")
    run("pip", "install", *options, *PLATFORM, "-r", HERE / "packages.txt", *kernel, cwd=scratch)
    copy(IMPORTABLE, scratch)
    shutil.make_archive(str(archive.with_suffix("")), "zip", scratch)


def write_jupyter(folder: Path, scratch: Path) -> None:
    print("Building the notebooks.", flush=True)
    write_files(scratch / "files")
    shutil.copyfile(HERE / "jupyter-lite.json", scratch / "jupyter-lite.json")
    small = ["--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"]
    kernel = ["--ignore-sys-prefix", f"--LiteBuildConfig.federated_extensions={kernel_extension()}"]
    run("jupyterlite_core", "build", *small, *kernel, f"--output-dir={folder}", cwd=scratch)
    make_read_only(folder / "api" / "contents")


def kernel_extension() -> Path:
    """The folder of the one extension that the site has, wherever pip has put it."""
    installed = files("jupyterlite-pyodide-kernel") or []
    return next(Path(f.locate()).resolve().parent for f in installed if f.name == "install.json")


def run(tool: str, *arguments: str | Path, cwd: Path) -> None:
    done = subprocess.run([sys.executable, "-m", tool, *arguments], cwd=cwd, capture_output=True)
    if done.returncode:
        output = (done.stdout + done.stderr).decode(errors="replace")
        raise Problem(f"{tool} failed, so nothing was written. It said:\n{output}")
