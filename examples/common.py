"""What the lessons share: their data, and a way to show plots and numbers."""

import builtins
import sys
from pathlib import Path

from tinyreg.io import Table, read_csv
from tinyreg.textbook.vectors import Vector

DATA = Path(__file__).parents[1] / "data"


def data(name: str) -> Table:
    """The columns of data/NAME.csv."""
    return read_csv(DATA / f"{name}.csv")


def show(plot: str, name: str) -> None:
    """Show a plot in a notebook. In a script, write it to the folder that follows the command."""
    if hasattr(builtins, "display"):  # a notebook puts it there
        builtins.display(plot)
    elif len(sys.argv) > 1:
        file = Path(sys.argv[1]) / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(plot, encoding="utf-8")
        print(f"(Wrote {file}.)")
    else:
        print(f"(Name a folder after the command to get {name}.)")


def rounded(values: Vector, digits: int = 6) -> str:
    """Numbers as a lesson prints them, to so many significant digits."""
    return ", ".join(f"{float(value):.{digits}g}" for value in values)
