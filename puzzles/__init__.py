"""The puzzle catalogue and the daily schedule, as text."""
