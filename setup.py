"""Compiles the engine with mypyc. Without a C compiler, the same source runs interpreted."""

import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from zlib import crc32

from mypyc.build import mypycify
from setuptools import find_packages, setup
from setuptools.command.build_ext import build_ext

ENGINE = Path("nerts_cli/engine")
# Plain data and import-time code gain nothing from compiling, and must pickle.
# `interrupts.py` works by being interpreted.
INTERPRETED = {"__init__.py", "interrupts.py", "rules.py", "view.py"}

sources = [p for p in sorted(ENGINE.rglob("*.py")) if p.name not in INTERPRETED]
checksums = "".join(f"{crc32(p.read_bytes())} {p.as_posix()}\n" for p in sources)
extensions = mypycify([p.as_posix() for p in sources], group_name="nerts_cli.engine.compiled")
for extension in extensions:
    extension.optional = True
    if sys.platform == "linux":
        # Inlining the small methods of a move into the playout loop gains about an eighth.
        extension.extra_compile_args = [*extension.extra_compile_args, "-finline-limit=1000"]


class BuildEngine(build_ext):
    """In a checkout, notes what was compiled, so that the engine can tell when it is stale."""

    def run(self):
        if self.inplace:
            # If the compiler fails, the last build must not pass for this one.
            for old in ENGINE.rglob(f"*{EXTENSION_SUFFIXES[0]}"):
                old.unlink()
            library = ENGINE / f"compiled__mypyc{EXTENSION_SUFFIXES[0]}"
            library.with_suffix(".sources").write_text(checksums, "utf-8")
        super().run()


setup(
    cmdclass={"build_ext": BuildEngine},
    packages=[*find_packages(include=["nerts_cli*"]), "nerts_cli.puzzles", "nerts_cli.docs"],
    package_dir={"nerts_cli.puzzles": "puzzles", "nerts_cli.docs": "docs"},
    ext_modules=extensions,
)
