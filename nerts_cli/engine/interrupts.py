"""Never compiled: that is its whole use."""


def allow_interrupt() -> None:
    """Lets Ctrl-C and other threads in, which Python does only on entering interpreted code."""
