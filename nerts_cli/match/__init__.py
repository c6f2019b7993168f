"""Rivals, a round on its clock, a game of rounds, the record and the arena."""
