"""`nerts stats`: whether the player is getting better, and at what.

`loading` gathers the history, and `training.stats` and `training.trends` work out the figures.
`pages` lays them out in `grids`, and `script` gives them as JSON.
"""
