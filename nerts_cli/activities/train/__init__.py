"""`nerts train`: runs today's workout, which `training.workout` plans.

- `today`: plans the day's workout once, and then loads it
- `activity`: goes through its steps
- `pages`: what is shown before, between and after the steps
- `round`, `lesson`, `puzzles`: the steps that no other command has
- `questions`: asks a new player which rules their family plays
- `week`: the summary that ends a workout once a week
"""
