"""The data that callers give, turned into checked columns. Later code can then trust them.

source   where the data come from: lists, a data frame, a file or a Table (sources.py)
pass     one trip through all the rows. A stream, such as a generator, allows only one.
block    up to 1,000 rows, stored as columns that are not checked yet (blocks.py)
reading  some columns of a source, with their missing values, errors and notes (reading.py)
kind     what a column holds: numbers, dates or labels (kinds.py)
cell     the text of one value in a file. Its form says how it is written (cells.py).
label    a value that is a name and not a quantity. A category is a column of labels.
level    one of the distinct labels of a category. The first is its baseline (levels.py).
term     in y ~ a + b:c, y is the target, a and b:c are terms, and b and c are factors
feature  a column of X. A design makes the features from a formula's columns (formulas/).
samples  checked rows of X, with their y and their weights (samples.py)
"""
