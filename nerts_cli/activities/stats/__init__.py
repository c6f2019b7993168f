"""`nerts stats`: whether the player is getting better, and at what.

`training.stats` and `training.trends` work out the figures.

- `loading`: reads the latest history from the store
- `pages`: the overview and the detailed page
- `grids`: the tables on those pages
- `json_output`: the figures as JSON
"""
