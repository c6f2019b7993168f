"""The error for bad input, which every layer may raise."""


class InputError(ValueError):
    """Something the user typed or gave cannot be used. The message names the cause.

    The command line prints it to standard error and exits with 2.
    """
