"""`nerts people`: the people whom the player has played, and the virtual stand-ins for them.

- `known`: `People`, which the other commands ask about them
- `page`: the report, as a screen and as JSON
- `words`: sentences about them, which other screens share
- `editing`: `rename` and `forget`
"""
