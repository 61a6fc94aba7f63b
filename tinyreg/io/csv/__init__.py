"""Reading CSV files, and tables that are separated by tabs or spaces.

1. options.py      the ways to overrule a guess
2. cells.py        what one cell holds
3. records.py      from text to rows of cells
4. layout.py       the separator and the header
5. survey.py       what a whole column holds
6. totals.py       rows that summarise the others
7. table.py        the first pass through a file, which surveys it
8. conventions.py  a column's decimal mark, its unit, and the form of its dates
9. plan.py         the assumptions, and all that is in the way
10. reading.py     the later passes, which turn cells into values

A guess is reported in a note. Where none is safe, the error names the option that settles it.
"""
