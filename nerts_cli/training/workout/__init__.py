"""The steps of the daily ten-minute workout. `activities.train` puts them in order and runs them.

- `steps`: a day's workout and which steps are done; quick to import, for the home screen
- `timing`: how long each step takes this player, and so what fits
- `practice`: chooses the puzzles that end the workout
- `planning`: makes each step, with the reason that the player is given
- `goals`: how the goal of the workout's round changes from day to day
- `gains`: what has improved during the workout
"""
