"""The people at the player's real table: their score sheets, and what those say of them.

- `names`, `sheet`, `entries`: who played, what they scored, and whether that could be so
- `typed`, `spreadsheet`: rounds as they are typed on the pad, and as a file holds them
- `habits`: the style that somebody showed at a hosted table
- `evenings`: the player against each person, evening by evening, and who is next to catch
- `worth`: what speed and a Nerts card are worth
- `form`, `deck_form`, `fit`: how well the player plays, typing and with real cards, and the rest do
"""
