"""What to play and why. Everything but `words` deals in cards, and only `words` in sentences.

- `steps` and `plans`: what moves do, and the sensible plans in a position
- `weighing`: their values, from playouts
- `facts`: what can be claimed of a plan. `situation`, `purposes` and `drawbacks` find those
- `advice` and `reasons`: a hint, and the facts that it rests on
- `watch` and `review`: the nudge and the tutor; a round looked back on
"""
