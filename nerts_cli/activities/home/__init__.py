"""The home screen, which bare `nerts` opens.

- `activity`: the screen itself, with the player's progress and the next thing to do
- `menu`: what each key opens
- `page_viewer`: shows a page, such as the stats, until the player goes back
"""
