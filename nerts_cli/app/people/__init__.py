"""The player's people: `known` is what the rest of the app asks, and `page` shows them."""
