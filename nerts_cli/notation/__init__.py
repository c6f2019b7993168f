"""Cards, commands and positions, each parsed and written in one place."""
