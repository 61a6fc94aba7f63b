"""The playground as a static site, in which Pyodide takes the server's place.

index.html, …     the page, with the files of in_browser/ laid over it
playground.zip    the Python, the iris data and the textbook
pyodide/          CPython, compiled to WebAssembly
"""

from __future__ import annotations

import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from .checks import Problem
from .data import IRIS, ROOT

HERE = Path(__file__).resolve().parent
ARCHIVE = "playground.zip"
PYODIDE_VERSION = "314.0.8"
PYODIDE_FILES = [
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
]


def export(site: Path, pyodide: Path, textbook: Path) -> None:
    """Write the site into a folder that is new or empty, or that holds an earlier export."""
    missing = [name for name in PYODIDE_FILES if not (pyodide / name).is_file()]
    if missing:
        raise Problem(
            f"{pyodide} has no {missing[0]}. Run `npm install pyodide@{PYODIDE_VERSION}`, "
            "and name its node_modules/pyodide with --pyodide."
        )
    if site.exists() and any(site.iterdir()) and not (site / ARCHIVE).exists():
        raise Problem(f"{site} holds other files. Export to a new or empty folder.")
    (site / "pyodide").mkdir(parents=True, exist_ok=True)
    _write_archive(site / ARCHIVE, textbook)
    for folder in ("page", "in_browser"):
        shutil.copytree(HERE / folder, site, dirs_exist_ok=True)
    for name in PYODIDE_FILES:
        shutil.copyfile(pyodide / name, site / "pyodide" / name)


def _write_archive(path: Path, textbook: Path) -> None:
    code = [*ROOT.glob("tinyreg/**/*.py"), HERE.parent / "__init__.py", *HERE.rglob("*.py")]
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted([*code, IRIS]):
            archive.write(file, file.relative_to(ROOT))
        for file in sorted(filter(Path.is_file, textbook.glob("*.py"))):
            archive.write(file, f"textbook/{file.name}")
