"""The lessons, and their prose and code apart."""

import re

from tests.tables import ROOT

FOLDER = ROOT / "examples"
LESSONS = sorted(path.stem for path in FOLDER.glob("[0-9][0-9]_*.py"))


def source(lesson):
    return (FOLDER / f"{lesson}.py").read_text(encoding="utf-8")


def cells(lesson):
    """Each cell's kind, which is " [markdown]" or "", and its text."""
    return re.findall(r"^# %%(.*?)\n(.*?)(?=^# %%|\Z)", source(lesson), re.MULTILINE | re.DOTALL)


def prose(lesson):
    lines = [line for kind, text in cells(lesson) if kind for line in text.splitlines()]
    return " ".join(line[2:] for line in lines if line[2:])


def code(lesson):
    return "".join(text for kind, text in cells(lesson) if not kind)
