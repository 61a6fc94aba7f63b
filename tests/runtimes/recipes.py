"""Take the recipes from docs/anywhere.md, so that what is tested is what a reader is told."""

import os
import re

from .programs import ROOT, run


def block(heading, language):
    """The first block of code in this language under this heading."""
    page = (ROOT / "docs" / "anywhere.md").read_text(encoding="utf-8")
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.search(f"```{language}\n(.*?)```", section, re.DOTALL)[1]


def follow(heading, checkout, programs):
    """What this heading's shell commands print, with `python3` taken from `programs`."""
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    return run("sh", "-ec", block(heading, "sh"), cwd=checkout, PATH=path)
