"""The player's people.

- `known`: what the rest of the app asks about them
- `page`, `words`: `nerts people`, and the sentences that other screens share
- `home`: their line on the home screen
- `editing`: `rename` and `forget`
"""
