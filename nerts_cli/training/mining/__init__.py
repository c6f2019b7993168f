"""Puzzles from simulated rounds. `run.mine_into` does it all; docs/dev/mining.md says how."""
