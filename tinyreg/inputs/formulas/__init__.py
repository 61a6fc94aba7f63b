"""Formulas, such as "log(wage) ~ educ + exper^2 + C(region)".

1. expressions.py  what a formula is made of, and its arithmetic
2. parsing.py      from text (tokens.py) to a Formula
3. coding.py       from terms and levels to features
4. design.py       the Design, which turns a block of raw columns into Samples
5. choosing.py     which of a source's columns a formula uses, and the kind of each
6. learning.py     from a formula and a source to a Design

A formula is data. Nothing here runs it as Python.
"""
