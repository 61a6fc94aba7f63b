"""Reading CSV files.

layout.py finds the header, table.py goes through the rows while survey.py learns what each
column holds, and reading.py turns the cells into values.
"""
