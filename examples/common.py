"""What the lessons share: their data, and a place for their plots."""

import sys
from pathlib import Path
from typing import Any

from tinyreg.io import read_csv
from tinyreg.io.plots.svg import Plot


def data(name: str) -> dict[str, list[Any]]:
    """The columns of data/NAME.csv."""
    return read_csv(Path(__file__).parents[1] / "data" / f"{name}.csv")


def offer(plot: Plot, name: str) -> None:
    """Write a plot, if the reader has named a folder after the lesson's name."""
    if len(sys.argv) < 2:
        print(f"(Name a folder after the command to get {name}.)")
        return
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    plot.save(folder / name)
    print(f"(Wrote {folder / name}.)")


def rounded(values: Any, places: int = 4) -> str:
    """Numbers as a lesson prints them."""
    return ", ".join(f"{float(value):.{places}f}" for value in values)
