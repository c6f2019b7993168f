"""Today's workout.

- `steps`: a day's workout and how far it has got; light enough for the home screen
- `timing`: how long each step takes this player, and so what fits
- `practice`: its own puzzles
- `planning`: each step, and why
- `goals`: the round's goal from day to day
- `gains`: what has improved since it began
"""
