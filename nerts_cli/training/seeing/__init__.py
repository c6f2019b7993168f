"""Seeing: how quickly the player spots each of `coach.patterns`, and the drills that train it.

- `drills/`: one object for each drill
- `clips`: the tables that a drill shows, played out beforehand
- `reel`: those clips against the clock
- `patterns`: which patterns a drill asks for
- `progress`: the player's times, their targets, and what to work on next
"""
