"""`nerts play`: one activity, whether it is run live, line by line or as JSON.

`activity` holds the state, and is the only file that changes it. `setup` and `pacing` say what game
to deal, `races` and `quick` turn typing into moves, `coach` advises, and the rest is what is shown.
"""
