"""The host's side of a shared table. It has no socket and reads no clock: `net/server.py` does.

`room` takes each message, and goes from the lobby through the rounds. Its `door` says who gets in,
its `company` who sits where, and its `standing` has the totals. A `visit` is one connection. `play`
is the round on its clock, where `moves` judges what a person asks for and `races` makes up for lag.

`messages` is all that passes between host and guest. `telling` fills those in for a visit, and
`records` carries a whole round. The `lobby`, the `sheet` with its `changes`, and the `notes` put a
state into words, for terminals and phones alike. A `phone` is sent those words, with its buttons
and its `lessons`.
"""
