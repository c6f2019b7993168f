"""The coach's sentences: plans and facts go in, and text comes out. Nothing reads it back.

For a hint:

- `phrases`: a plan as an instruction, and what it is worth
- `clauses`: a fact as a clause
- `hints`: joins those into the hint, the other options and the nudge

For a review:

- `named_cards`: names cards, and notes them for a picture to mark
- `chances`: a play that the player could have made
- `differences`: a finding's label and lesson
- `reviews`: whole findings, and the figures of a review
"""
