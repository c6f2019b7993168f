"""What a round cost the player, split into judgement, speed and luck.

The hint decides what was better. The review only names the difference, and measures it.
`rounds.review_round` goes through these files in order:

- `moments`: each of the player's moves, with the tables on which they could have chosen it
- `faults`: what is wrong with a move beside the hint's plan; one predicate for each label
- `hints`: what the hint said there, and whether any hint could have given the move
- `charges`: the moves with a fault, and what each cost; a chance left open is one charge
- `findings`: the clear mistakes, and the points lost to each theme
- `speed` and `luck`: the other two parts
- `sightings`: how quickly each pattern was seen, and the plays that were overlooked

`focus` says what to work on after several rounds.
"""
