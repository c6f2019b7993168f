"""What the program does: an `Activity` for each thing that a person does.

An activity takes typed lines and ticks of the clock, and gives back a `Frame` to show. It knows
nothing of terminals, and reaches the store only through the store's own functions.
"""
