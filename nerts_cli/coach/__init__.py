"""The coach: what to play and why, and what a finished round cost the player.

To make a hint, the coach lists the sensible plans on the table. It starts from the one that the
guide would play, which is the list of rules in docs/strategy.md. Another plan may challenge that
one only if something on the cards speaks for it. If there are challengers, they and the guide's
plan are played out many times, and the guide's plan stays unless another clearly does better.
Last, the reason for the winner is put into words. `advice.advise` is the way in.

- A step is what one card move does: where the card comes from, and what it covers or uncovers.
- A plan is a few moves that belong together, such as a merge and then the Nerts card into the
  space. Turning the stock is a plan too. A plan that scores, makes a space or plays the Nerts
  card is called a chance.
- A fact is a claim about the cards that a sentence can be made from, such as "this is a race".
- A flaw is a fact that counts against a plan: harm that can be pointed to on the cards.
- A theme is the named lesson that a plan shows, such as "merging piles".
- A playout makes a plan and then plays the round to its end at full speed. It does so in a world,
  which is the table with its unknown cards dealt at random. The error of a result is always its
  standard error.

The files, from the bottom up:

- `steps`, `plans`, `themes` and `facts`: the types above, and the list of sensible plans
- `situation`: a position with its plans, and the questions that can be asked of them
- `purposes`, `flaws` and `endings`: find what a plan gains, harms, and does to the game
- `wants`: finds what to watch for when there is nothing to play
- `reasons`: picks the one fact that explains a plan, or why it beats another
- `cases`: the guide's plan and its challengers, each with its reason
- `essentials`: strips a table of the details that must not change a hint
- `weighing`: compares plans by playouts
- `choosing`: picks the hint
- `advice`: the hint, with what each other plan would lose
- `patterns`: the seven kinds of play that the drills and the review look for
- `review`: goes back over a round
- `tutor`: speaks up during play, about a missed play or a costly move
- `words`: makes the sentences about a position; the other files deal in cards
"""
