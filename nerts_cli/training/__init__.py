"""Puzzles, mining, the daily schedule, lessons and progress."""
