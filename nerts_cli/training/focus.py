"""Nothing is the focus of more than three workouts in seven, so the next thing gets its turn."""

ROUNDS = 5  # the latest, which show what costs most
WINDOW_DECK_ROUNDS = 40
LONGEST_FOCUS = 3
WEEK = 7
