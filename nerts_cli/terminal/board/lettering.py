"""Ranks and suits in large block letters, to be read from across a table."""

_SHAPES = {
    "A": ".#. #.# ### #.# #.#",
    "1": ".#. ##. .#. .#. ###",
    "2": "### ..# ### #.. ###",
    "3": "### ..# .## ..# ###",
    "4": "#.# #.# ### ..# ..#",
    "5": "### #.. ### ..# ###",
    "6": "### #.. ### #.# ###",
    "7": "### ..# ..# .#. .#.",
    "8": "### #.# ### #.# ###",
    "9": "### #.# ### ..# ###",
    "10": "#.### #.#.# #.#.# #.#.# #.###",
    "J": "..# ..# ..# #.# ###",
    "Q": ".###. #...# #.#.# #..#. .##.#",
    "K": "#.# #.# ##. #.# #.#",
    "♠": "...#... ..###.. .#####. ####### ##.#.## ..###..",
    "♥": ".##.##. ####### ####### .#####. ..###.. ...#...",
    "♦": "...#... ..###.. .#####. .#####. ..###.. ...#...",
    "♣": "..###.. ..###.. ##.#.## ####### ##.#.## ..###..",
}
_HALVES = {("#", "#"): "█", ("#", "."): "▀", (".", "#"): "▄", (".", "."): " "}
WIDEST, ROWS = 7, 3  # the most columns and rows of any sign, at scale 1


def large(sign: str, scale: int) -> list[str]:
    """Draws a rank or a suit. Each row of text holds two rows of dots, which makes them square."""
    dots = ["".join(dot * scale for dot in row) for row in _SHAPES[sign].split()]
    dots = [row for row in dots for _ in range(scale)]
    dots += ["." * len(dots[0])] * (2 * ROWS * scale - len(dots))
    pairs = zip(dots[::2], dots[1::2], strict=True)
    return ["".join(_HALVES[both] for both in zip(*pair, strict=True)) for pair in pairs]
