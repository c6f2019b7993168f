"""A seat at a shared table, in a terminal: `nerts join`, and the host's own.

`heard` checks what the host sends, and makes a seat's view of it. `screen` shows that, with the
`lobby` before it, and `history` keeps each finished round. `host` adds the `orders` that only the
host may give, and `script` answers a program.
"""
