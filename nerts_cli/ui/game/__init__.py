"""`nerts play`: one activity, whether it is run live, line by line or as JSON.

- `setup`: what the flags and settings ask for
- `sitting`: the game and its store: dealing, resuming, saving
- `activity`: what each typed line and each tick does
- `playing`: a round in progress
- `moves` and `quick`: from typing to moves on the table
- `coaching`: hints, nudges and the tutor's stops
- `frames`, `news`, `pages` and `sheet`: what is shown
- `launch` and `script`: choosing a driver, and the one for JSON
"""
