"""`nerts play`: one activity, whether it is run live, line by line or as JSON.

- `setup`: what the flags and settings ask for
- `sitting`: the game and its store: dealing, resuming, saving
- `activity`: what a driver calls
- `lines`: what each typed line does
- `stage`: the welcome, the table or a score sheet, and the steps between them
- `playing`: a round in progress
- `moves` and `quick`: from typing to moves on the table
- `coaching`: hints, nudges and the tutor's stops
- `frames`, `news`, `pages` and `sheet`: what is shown
- `launch` and `script`: choosing a driver, and the one for JSON
"""
