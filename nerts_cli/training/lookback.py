"""How far back the training looks, and how long it keeps one focus.

It imports nothing, so that the home screen and the store can share these figures and stay quick.
"""

RECENT_ROUNDS = 5  # this many of the latest rounds show what costs the player most
WINDOW_DECK_ROUNDS = 40  # this many of the latest rounds with real cards give the player's pace

WEEK = 7  # days, or workouts
# Nothing is the focus of more workouts in a week than this, so that the next thing gets its turn.
LONGEST_FOCUS = 3
