"""What to play and why. Everything but `words` deals in cards, and only `words` in sentences.

- `steps`, `plans` and `situation`: what moves do, and the sensible plans in a position
- `facts`: what can be claimed. `purposes`, `flaws`, `wants`, `memory` and `endings` find them
- `reasons`: the one fact behind a plan, or behind preferring it to another
- `cases`: the guide's plan, and the exceptions that might replace it
- `essentials` and `weighing`: what playouts start from, and the values that they give
- `choosing` and `advice`: the hint; with it, what the other plans lose
- `watch` and `review`: the nudge and the tutor; a round looked back on
"""
