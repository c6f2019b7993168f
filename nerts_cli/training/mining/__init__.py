"""Puzzles from simulated rounds. `run.mine_into` does it all; docs/mining.md gives the method."""
