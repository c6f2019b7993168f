"""The commands that print something and end, such as `history`, `config` and `export`."""
