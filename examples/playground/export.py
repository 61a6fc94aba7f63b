"""The playground as a static site, in which Pyodide takes the server's place.

index.html, …     the page, with the files of in_browser/ in place of the server's
playground.zip    the Python, the iris data and the textbook
verdict.json      the build track's verdict on that textbook, which will not change
pyodide/          CPython, compiled to WebAssembly
"""

from __future__ import annotations

import hashlib
import re
import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from .checks import Problem
from .data import IRIS, ROOT
from .verdict import verdict_json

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
LINK = re.compile(r'"([\w./]+\.(?:js|css))"')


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
    (site / "verdict.json").write_text(verdict_json(textbook), encoding="utf-8")
    _write_page(site)
    for name in PYODIDE_FILES:
        shutil.copyfile(pyodide / name, site / "pyodide" / name)
        if name.endswith(".mjs"):  # many servers give .mjs no type, and then no browser runs it
            shutil.copyfile(pyodide / name, site / "pyodide" / f"{name}.js")


def _write_page(site: Path) -> None:
    """Each link to a script or a style gets the page's version, so that no cache has it yet."""
    texts = {
        file.relative_to(folder): file.read_text(encoding="utf-8")
        for folder in (HERE / "page", HERE / "in_browser")
        for file in sorted(folder.rglob("[!.]*.*"))
    }
    version = hashlib.sha256("".join([PYODIDE_VERSION, *texts.values()]).encode()).hexdigest()[:8]
    for path, text in texts.items():
        (site / path).parent.mkdir(exist_ok=True)
        (site / path).write_text(LINK.sub(rf'"\1?{version}"', text), encoding="utf-8")


def _write_archive(path: Path, textbook: Path) -> None:
    code = [*ROOT.glob("tinyreg/**/*.py"), HERE.parent / "__init__.py", *HERE.rglob("*.py")]
    with ZipFile(path, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted([*code, IRIS]):
            archive.write(file, file.relative_to(ROOT))
        for file in sorted(filter(Path.is_file, textbook.glob("*.py"))):
            archive.write(file, f"textbook/{file.name}")
