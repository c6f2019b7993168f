"""`nerts review`, and the lesson on the score sheet after each round.

- `rounds`: fetches a game's reviews from the store, or works them out
- `browser`: the activity that steps through a review on the board
- `last_round`: the lesson and the review of the round just played
- `pages` and `json_output`: a review in words, and as JSON
"""
