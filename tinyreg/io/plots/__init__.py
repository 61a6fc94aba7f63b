"""Plots, as SVG text."""
