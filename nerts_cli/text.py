"""From the bytes of a file that a person saved, to its text."""

from nerts_cli.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def decode(data: bytes) -> str:
    return read_text(data)[0]


def read_text(data: bytes) -> tuple[str, bool]:
    """As its byte-order mark says, else UTF-8 if it is valid, else Windows-1252; and whether it
    was Unicode, and so cannot have been misread.

    Raises `InputError` for what is not text.
    """
    from charset_normalizer import from_bytes  # slow to import

    # Cards look nothing like prose, so the library is given no sample of the text to judge.
    found = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if found is None or "\0" in (text := str(found)):
        raise InputError(
            "This is binary data, or UTF-16 without its byte-order mark. "
            "Save it as plain text, in UTF-8."
        )
    return text, found.encoding.startswith("utf")
