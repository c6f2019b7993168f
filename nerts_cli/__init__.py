"""A trainer for the card game Nerts. Its interface is the command line; modules are internal."""

__version__ = "2.0.0"
