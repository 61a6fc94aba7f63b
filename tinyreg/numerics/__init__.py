"""The refinements: each answers one way in which the textbook fails on real data.

Each opens with that failure, and docs/refinements.md lists them. They share four small tools:
elementwise.py, exact.py, rounding.py and solving.py.
"""
