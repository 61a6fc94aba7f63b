"""The files that a student sees: notebooks, files to edit, and files to read."""

from __future__ import annotations

import re
import shutil
from pathlib import Path

from ..exercises.blanks import write_blanks
from ..exercises.source import ROOT as ROOT

HERE = Path(__file__).resolve().parent
EXERCISES = ROOT / "examples" / "exercises"
TO_READ = [
    "data/[!.]*.*",
    "docs/[!.]*.*",
    "tests/textbook/[!.]*.*",
    "tinyreg/testing.py",
    "tinyreg/textbook/*.py",  # with no tinyreg/__init__.py above it, Python does not import this
]
KERNELSPEC = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
LINK = re.compile(r"!?\[([^][]+)\]\(([\w./-]+)(#[\w-]+)?\)")
COMMAND = re.compile(r"python -m examples\.exercises\.grade (\w+)")


def write_files(folder: Path) -> None:
    copy(TO_READ, folder)
    manual = (EXERCISES / "README.md").read_text(encoding="utf-8")
    for_learners = manual[manual.index("## For learners") : manual.index("## For markers")]
    write(folder / "docs" / "exercises.md", for_learners)
    write_blanks(folder / "mine")
    for starter in EXERCISES.glob("starters/[!_]*.py"):
        text = COMMAND.sub(r'grade("\1"), in levels.ipynb', starter.read_text(encoding="utf-8"))
        write(folder / "levels" / starter.name, text)
    for lesson in ROOT.glob("examples/[0-9][0-9]_*.py"):
        write(folder / "lessons" / f"{lesson.stem}.ipynb", as_notebook(lesson))
    for page in HERE.glob("notebooks/*.markdown"):  # their links lead to files of the site
        write(folder / f"{page.stem}.ipynb", as_notebook(page))
    for page in folder.rglob("*.md"):
        write(page, without_dead_links(page))


def as_notebook(source: Path) -> str:
    import jupytext  # here, so that the command can first say whether it is missing

    notebook = jupytext.read(source)
    notebook.metadata = {"kernelspec": KERNELSPEC}
    return str(jupytext.writes(notebook, "ipynb"))


def without_dead_links(page: Path) -> str:
    """A link to a file that the site lacks, such as a solution, becomes plain text."""
    text = page.read_text(encoding="utf-8")
    return LINK.sub(lambda link: link[0] if (page.parent / link[2]).exists() else link[1], text)


def make_read_only(listings: Path) -> None:
    """The lessons and the judge use their own copies of these, so an edit would have no effect."""
    for name in {pattern.partition("/")[0] for pattern in TO_READ}:
        for listing in (listings / name).rglob("all.json"):
            text = listing.read_text(encoding="utf-8")
            write(listing, text.replace('"writable": true', '"writable": false'))


def copy(patterns: list[str], folder: Path) -> None:
    """Copy files of the checkout, each to the same path in the folder."""
    for pattern in patterns:
        for file in ROOT.glob(pattern):
            target = folder / file.relative_to(ROOT)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)


def write(file: Path, text: str) -> None:
    file.parent.mkdir(exist_ok=True)
    file.write_text(text, encoding="utf-8")
