"""Draws docs/pictures/ from the real program: `python -m tests.benchmarks.pictures`."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.pictures.phone import phone
from tests.benchmarks.pictures.screens import deck, hint, people

FOLDER = Path(__file__).parents[3] / "docs" / "pictures"
PICTURES = {"hint.svg": hint, "deck.svg": deck, "people.svg": people, "phone.png": phone}


def main() -> None:
    for name, draw in PICTURES.items():
        with TemporaryDirectory() as home:
            os.environ["NERTS_HOME"] = home
            picture = draw()
        (FOLDER / name).write_bytes(picture.encode() if isinstance(picture, str) else picture)


if __name__ == "__main__":
    main()
