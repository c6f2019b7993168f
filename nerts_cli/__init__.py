"""A trainer for the card game Nerts. Its interface is the command line; modules are internal."""

__version__ = "3.0.0"
