"""Compiles the engine with mypyc. Without a C compiler, the same source runs interpreted."""

import sys
from pathlib import Path

from mypyc.build import mypycify
from setuptools import find_packages, setup

# Plain data and import-time code gain nothing from compiling, and must pickle.
INTERPRETED = {"__init__.py", "rules.py", "view.py"}

sources = [p for p in sorted(Path("nerts_cli/engine").rglob("*.py")) if p.name not in INTERPRETED]
extensions = mypycify([p.as_posix() for p in sources], group_name="nerts_cli.engine.compiled")
for extension in extensions:
    extension.optional = True
    if sys.platform == "linux":
        # Inlining the small methods of a move into the playout loop gains about an eighth.
        extension.extra_compile_args = [*extension.extra_compile_args, "-finline-limit=1000"]

setup(
    packages=[*find_packages(include=["nerts_cli*"]), "nerts_cli.puzzles", "nerts_cli.docs"],
    package_dir={"nerts_cli.puzzles": "puzzles", "nerts_cli.docs": "docs"},
    ext_modules=extensions,
)
