"""CSV files in; saved models and SVG plots out."""

from .csv.scan import scan_csv
from .csv.table import Table, read_csv
from .plots.descent import plot_descent, plot_losses
from .plots.fits import plot_fit, plot_residuals
from .saving import load, save

__all__ = [
    "Table",
    "load",
    "plot_descent",
    "plot_fit",
    "plot_losses",
    "plot_residuals",
    "read_csv",
    "save",
    "scan_csv",
]
