"""`nerts train`: today's workout, on one screen.

- `today`: the day's workout, planned once and then kept
- `activity`: goes through its steps; `pages` is what it says between them
- `repeats`, `round`, `lesson`: the steps that no other command has
"""
