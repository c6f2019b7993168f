"""The coach's only voice: plans and facts go in, and sentences come out. Nothing reads them back.

`phrases` words a plan and `clauses` a fact. `hints` and `reviews` join those up.
"""
