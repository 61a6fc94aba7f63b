"""How do data get in, and results out? CSV files in; saved models and SVG plots out.

A file is read in this order: layout.py finds its header, table.py goes through its rows
while survey.py learns what each column holds, and reading.py turns the cells into values.
"""

from .plots import plot_descent, plot_fit, plot_losses, plot_residuals
from .reading import read_csv
from .saving import load, save

__all__ = ["load", "plot_descent", "plot_fit", "plot_losses", "plot_residuals", "read_csv", "save"]
