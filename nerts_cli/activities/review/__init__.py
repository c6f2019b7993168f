"""`nerts review`, and the summary that follows each round.

`rounds` fetches or works out the reviews, `browser` is the activity that steps through them,
`pages` and `summary` put them in words, and `script` as JSON.
"""
