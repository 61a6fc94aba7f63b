"""Reading CSV files, and tables that are separated by tabs or spaces. That takes four steps:

1. Find the layout: what separates the cells, and which line names the columns (layout.py).
   records.py cuts the text into rows, and options.py has the options that replace a guess.
2. Survey the file, in one pass that keeps few rows (survey.py). The survey says how each column is
   written (column.py), and which rows are totals (totals.py).
3. Choose how to convert each column that is wanted (plan.py): its decimal mark, its unit, or the
   format of its dates. A guess gets a note. If no guess is safe, an error names the option to pass.
4. Convert, in as many passes as are asked for (scan.py), or once, into a Table (table.py).

What a single cell holds is in inputs/cells.py. writing.py prints the rows with their predictions.
"""
