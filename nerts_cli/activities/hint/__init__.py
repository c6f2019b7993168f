"""A real table, copied card by card for advice.

The `activity` moves between `places`. `entries` reads what is typed at one, and a `copy` of the
table is all of them, which the position reader checks. `words` has the questions.
"""
