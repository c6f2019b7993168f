"""Today's workout.

- `steps`: a day's workout and how far it has got; light enough for the home screen
- `planning`: which steps a player gets, and why
- `gains`: what has improved since it began
"""
