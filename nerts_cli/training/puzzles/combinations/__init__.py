"""Checks and explains combinations, the puzzles that ask you to clear Nerts cards without turning.

- `solving`: a player's attempt, which the solver checks after each move
- `proofs`: what the solver can prove about a solution, such as which moves it cannot do without
- `steps`: which steps of a solution make which others possible
- `against_guide`: where a solution breaks a rule of the strategy guide
- `key_idea`: picks the one idea that the hint and the explanation are about
- `words`: puts that idea into words
"""
