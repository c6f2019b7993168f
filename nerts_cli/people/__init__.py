"""The people at the player's real table: their score sheets, and how strong those show them to be.

- `names`, `sheet`, `entries`: who played, what they scored, and whether a score is possible
- `typed`, `spreadsheet/`: rounds as they are typed on the score pad, and as a file holds them
- `habits`: the style that somebody showed at a hosted table
- `evenings`: the player against each person, evening by evening, and who is next to catch
- `strength`: what speed, judgement and a Nerts card are worth
- `form`, `deck_form`: how well the player plays, on the screen and with real cards
- `fit`: how strong everybody else is, and the handicaps that make a game even
"""
