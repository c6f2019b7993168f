"""`nerts train`: today's workout, on one screen.

- `today`: the day's workout, planned once and then kept
- `activity`: goes through its steps; `pages` is what it says between them
- `round`, `lesson`, `practice`: the steps that no other command has
- `asking`: what it asks once
- `week`: what it ends with, once a week
"""
