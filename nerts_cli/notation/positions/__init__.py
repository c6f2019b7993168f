"""Positions as text."""

from nerts_cli.notation.positions.writing import format_position

__all__ = ["format_position"]
