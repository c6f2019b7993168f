"""A seat at a shared table, in a terminal: `nerts join`, and the host's own.

`heard` checks what the host sends. `screen` shows that, and `history` keeps each finished round.
`host` adds the `invitation`, and the `orders` that only the host may give. `offer` comes before a
table opens, and `script` answers a program.
"""
