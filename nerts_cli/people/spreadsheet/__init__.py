"""A score sheet that was kept in a spreadsheet, and saved as CSV.

- `layout`: the rows of cells, and what each column holds
- `dates`: when the rounds were played
- `running`: whether a column holds each round's score, or the total so far
- `rounds`: all of that as a `Sheet`
- `matching`: whether it is a sheet that is stored, or only like one
"""
