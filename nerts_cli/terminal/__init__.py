"""Draws what an activity shows, and hands it what was typed. Rich and prompt_toolkit live here."""
