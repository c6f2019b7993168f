"""Puzzles from simulated rounds. `run.Miner` does it all; docs/dev/mining.md gives the method."""
