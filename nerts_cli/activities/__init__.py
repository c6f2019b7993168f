"""What a person can do with the program: a folder or file for each command.

Each has an `Activity` (see `ui`), which takes typed lines and ticks of the clock, and gives back a
`Frame` to show. It knows nothing of terminals. Three are not named after their command:

- `home`: `nerts` with no command
- `seeing`: the drills `spot`, `watch` and `flip`
- `shared_table`: `nerts host` and `nerts join`

`progress` has the sentences on a player's progress that several of them show.
"""
