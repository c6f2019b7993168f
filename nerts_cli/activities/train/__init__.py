"""`nerts train`: runs today's workout, from steps that `training.workout` makes.

- `today`: chooses and orders the day's steps once, and after that loads them
- `activity`: goes through its steps
- `pages`: what is shown before, between and after the steps
- `round`, `review`, `puzzles`: the steps that no other command has
- `questions`: asks a new player which rules their family plays
- `week`: the summary that ends a workout once a week
"""
