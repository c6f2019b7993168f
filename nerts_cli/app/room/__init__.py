"""The host's side of a shared table. It has no socket and reads no clock: `net/server.py` does.

`room` takes each message, and goes from the lobby through the rounds. Its `company` says who sits
where, and a `visit` is one connection. `play` is the round on its clock, where `moves` judges what
a person asks for and `races` makes up for lag.

`messages` is all that passes between host and guest. `telling` fills those in for a visit, with
the `sheets` and lessons that a page cannot work out, and `records` carries a whole round.
"""
