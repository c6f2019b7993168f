"""A link as a QR code, for a phone's camera."""

from collections.abc import Sequence
from functools import cache

from rich.text import Text

from nerts_cli.terminal.look import Look

_BORDER = 2  # modules; four are usual, but would not fit 24 rows


@cache  # the lobby is drawn again each second
def draw_code(link: str, look: Look) -> Sequence[Text]:
    """Two modules to a character. Without colour it suits a dark screen, and ASCII has none."""
    import segno  # only the host needs it

    if look.ascii:
        return []
    rows = [*map(list, segno.make_qr(link, error="l").matrix_iter(border=_BORDER))]
    rows.append([0] * len(rows[0]))  # there is an odd number
    return [
        Text.assemble(*(_cell(high, low, look) for high, low in zip(*pair, strict=True)))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    ]


def _cell(high: int, low: int, look: Look) -> tuple[str, str]:
    """The upper module is the background, which alone fills any gap between a terminal's rows."""
    if not look.colour:
        return "█▀▄ "[2 * high + low], "plain"
    return " " if high == low else "▄", "code.dark" if high else "code.light"
