"""The review of a round: what it cost the player, split into judgement, speed and luck.

The hint decides what was better. The review only names the difference, and measures it.

- A moment is one of the player's moves, with the table as they could know it when they chose.
- A difference is how that move differs from the hint: a chance passed over, or harm done. A move
  with no difference that can be named is never blamed.
- A suspect is a move that has a difference, and so may be a mistake, but has not been measured.
- A finding is a suspect whose loss playouts have measured. It is a mistake if the loss is clear,
  and only mistakes are listed for the player.

`rounds.review_round` is the way in. It goes through these files in order:

- `moments`: replays the record into moments
- `differences`: names the difference between a move and the hint
- `hints`: what the hint said at a moment, and whether any hint could have given the move
- `suspects`: picks the suspects, and measures one
- `findings`: the mistakes, and the points lost to each theme
- `speed` and `luck`: the other two parts
- `sightings`: how quickly each pattern was seen, and the plays that were overlooked

`focus` adds up several reviews, and says what to work on.

Reviews are stored, so raise `rounds.REVIEW_VERSION` after any change to what they find.
"""
