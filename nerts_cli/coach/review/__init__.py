"""What a round cost the player, split into judgement, speed and luck.

`rounds.review_round` goes through these files in order:

- `moments`: each of the player's moves, with the table as they could know it
- `questions`: the real decisions among them; a chance left open is one question
- `grading`: playouts choose the better plan, and fresh playouts measure it
- `findings`: the clear mistakes, and the points lost to each theme
- `speed` and `luck`: the other two parts

`causes` finds what made a finding a mistake, and `focus` what to work on after several rounds.
"""
