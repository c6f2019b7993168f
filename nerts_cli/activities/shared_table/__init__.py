"""A seat at a shared table, in a terminal: `nerts join`, and the host's own in `nerts host`.

- `received`: checks what the host sends
- `guest_screen`: shows that, and sends the player's moves
- `history`: stores each finished round
- `host_screen`: adds the `invitation`, and the `orders` that only the host may give
- `resuming`: the offer to resume a game, before a table opens
"""
