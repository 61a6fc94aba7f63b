"""What a notebook's Python does as it starts, in the browser."""

import os
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

DRIVE = Path("/drive")  # where JupyterLite puts the student's files
NO_FILES = (
    "Python cannot see your files here, so the exercises will not work. Reload the page. "
    "If this message stays, use an address that begins with https, in a window that is not private."
)


def prepare() -> None:
    # The grader looks for a level's file in starters/.
    (Path(__file__).parents[1] / "exercises" / "starters").symlink_to(DRIVE / "levels")
    os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = "/tmp/hypothesis"  # not among the student's files
    # JupyterLite sets up its installer, although this site has nothing to install.
    piplite = sys.modules["piplite"] = sys.modules["piplite.piplite"] = ModuleType("piplite")
    vars(piplite)["piplite"] = piplite
    shell = import_module("pyodide_kernel").ipython_shell
    # Each look at the student's files is slow, so an import tries the current folder last.
    sys.path.sort(key=lambda folder: folder == "")
    # Tab completes names without jedi, which raises the recursion limit and so breaks Hypothesis.
    shell.Completer.use_jedi = False

    def before_the_first_cell(cell: object) -> None:
        shell.events.unregister("pre_run_cell", before_the_first_cell)
        if not (DRIVE / "lessons").is_dir():
            print(NO_FILES, file=sys.stderr)

    shell.events.register("pre_run_cell", before_the_first_cell)
