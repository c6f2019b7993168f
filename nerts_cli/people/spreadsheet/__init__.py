"""Reads a score sheet that was kept in a spreadsheet, and saved as CSV.

- `layout`: the rows of cells, what each column holds, and whether it looks like running totals
- `dates`: when the rounds were played
- `rounds`: all of that as a `Sheet`
- `matching`: whether it is a sheet that is stored, or only like one
"""
