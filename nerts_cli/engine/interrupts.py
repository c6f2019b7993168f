"""A function that lets Ctrl-C into compiled loops. It works only because it is never compiled."""


def allow_interrupt() -> None:
    """Lets Ctrl-C and other threads in, which Python does only on entering interpreted code."""
