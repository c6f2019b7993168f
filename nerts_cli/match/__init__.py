"""Playing Nerts over time: virtual rivals, a round on its clock, and a game of rounds.

A `Round` is one deal, a `Game` is rounds until somebody wins, and a `Match` is a game as people
take part in it. A pace is the time that a player takes for one card move. Live play runs on real
time; in turns, the clock moves only when the one person acts.

- `record`: a round's deal and timed events, from which all else is worked out
- `round`, `game` and `match`: the three layers above
- `deck`: a game in which the player uses real cards
- `dealing`: the cards and names that a round starts with
- `rivals`: how a virtual rival picks a move, and when it lands
- `levels` and `auto_level`: how good the rivals are, fixed or following the player
- `seating`: each player's own name, style, pace and handicap, and how they are typed
- `ladder` and `ladder_match`: the ten rungs, and how a match on one is set up
- `viewer`: renumbers the seats so that the one who is looking comes first
- `seat_view`: all that one seat may know of a game
- `summary`: the figures of a finished round
- `arena`: styles against each other over many rounds
- `cores`: shares such work out over processes
"""
