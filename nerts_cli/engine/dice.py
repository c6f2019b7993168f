"""The engine's own random numbers, so that a seed means the same deal on every machine.

No product here passes 63 bits: compiled integers would wrap there, and interpreted ones not.
"""

from typing import Final, final

from mypy_extensions import i64

_LOW_32: Final = 0xFFFF_FFFF
# Multiply-with-carry. This times 2**32, less 1, is a safe prime, so the period is about 2**62.
_MULTIPLIER: Final = 1_999_999_335
_STIR: Final = 0x45D9F3B


def _scramble(value: i64) -> i64:
    value &= _LOW_32
    value = (value ^ value >> 16) * _STIR & _LOW_32
    value = (value ^ value >> 16) * _STIR & _LOW_32
    return value ^ value >> 16


def subseed(seed: i64, part: i64) -> i64:
    """A seed for one part of a job, unrelated to the seeds of the other parts."""
    low = _scramble(_scramble(seed + 0x9E37_79B9) + _scramble(seed >> 32) + part)
    high = _scramble((low ^ seed) + _scramble(part >> 32) + 0x7F4A_7C15)
    return high >> 2 << 32 | low


@final
class Dice:
    """A seeded generator of random numbers."""

    def __init__(self, seed: i64) -> None:
        self.state: i64 = subseed(seed, 0) | 1

    def reseed(self, seed: i64) -> None:
        self.state = subseed(seed, 0) | 1

    def below(self, limit: i64) -> i64:
        """A whole number from 0 to `limit` - 1, for a limit under 2**31."""
        self.state = _MULTIPLIER * (self.state & _LOW_32) + (self.state >> 32)
        return (self.state & _LOW_32) * limit >> 32

    def chance(self, percent: i64) -> bool:
        return self.below(100) < percent

    def around(self, mean: i64) -> i64:
        """A random number from half of `mean` to one and a half times it."""
        return (mean >> 1) + self.below(mean + 1)
