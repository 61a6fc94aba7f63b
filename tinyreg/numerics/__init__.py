"""The refinements: each answers one way in which the textbook fails on real data.

Each module opens with that failure. docs/refinements.md lists them.
"""
