"""Nothing is the focus of more than three workouts in seven, so the next thing gets its turn."""

ROUNDS = 5  # the latest, which show what costs most
LONGEST_FOCUS = 3
WEEK = 7
