"""Formulas, such as "log(wage) ~ educ + exper^2 + C(region)".

1. expressions.py  what a formula is made of, and its arithmetic
2. parsing.py      from text (tokens.py) to a Formula
3. coding.py       from terms and levels (levels.py) to features
4. design.py       the one object that turns raw columns into features
5. columns.py      a Design for the columns that a caller passes (learning.py, missing.py)

A formula is data. Nothing here runs it as Python.
"""
