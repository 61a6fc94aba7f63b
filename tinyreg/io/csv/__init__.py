"""Reading CSV files, and tables that are separated by tabs or spaces.

 1. options.py      the ways to overrule a guess
 2. cells.py        what one cell holds
 3. records.py      from text to rows of cells
 4. separator.py    what separates the cells
 5. header.py       which line names the columns
 6. layout.py       those two together: where the table is
 7. survey.py       what a whole column holds
 8. totals.py       rows that summarise the others
 9. table.py        the first pass through a file, which surveys it
10. conventions.py  a column's decimal mark, its unit, and the form of its dates
11. plan.py         the assumptions, and all that is in the way
12. reading.py      the later passes, which turn cells into values

A guess is reported in a note. Where none is safe, the error names the option that settles it.
"""
