"""A copy of this checkout, with its build, is changed and then run."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from nerts_cli import __version__, engine

ROOT = Path(engine.__file__).parents[2]

pytestmark = pytest.mark.skipif(
    not (engine.COMPILED and (ROOT / "setup.py").exists()), reason="needs a compiled checkout"
)


@pytest.fixture
def checkout(tmp_path):
    copy = tmp_path / "my nerts"
    shutil.copytree(ROOT / "nerts_cli", copy / "nerts_cli")
    shutil.copy(ROOT / "setup.py", copy)
    return copy


def version(checkout, **env):
    command = [sys.executable, "-m", "nerts_cli", "--version"]
    return subprocess.run(
        command, cwd=checkout, env=os.environ | env, capture_output=True, text=True
    )


def rebuild(checkout):
    return shlex.join([sys.executable, "-m", "pip", "install", "-e", str(checkout)])


def test_file_times_mean_nothing(checkout):
    for library in checkout.rglob("compiled__mypyc.*"):
        os.utime(library, (1, 1))
    result = version(checkout)
    assert (result.stdout, result.stderr) == (f"nerts {__version__} (compiled engine)\n", "")


def test_an_edit_is_noticed_though_it_keeps_the_size_and_the_time(checkout):
    name = "nerts_cli/engine/solver/tree.py"
    (checkout / name).write_bytes((ROOT / name).read_bytes().swapcase())
    shutil.copystat(ROOT / name, checkout / name)
    result = version(checkout)
    assert result.returncode == 1
    assert f"{name} has changed" in result.stderr and rebuild(checkout) in result.stderr


@pytest.mark.parametrize("pattern", ["dice.py", "*.sources"])
def test_a_build_is_stale_without_its_source_or_its_checksums(checkout, pattern):
    for file in (checkout / "nerts_cli/engine").glob(pattern):
        file.unlink()
    result = version(checkout)
    assert result.returncode == 1 and rebuild(checkout) in result.stderr


def test_an_install_takes_no_notice_of_a_stray_setup_py_beside_it(checkout):
    (checkout / "nerts_cli/puzzles").mkdir()
    for checksums in checkout.rglob("*.sources"):
        checksums.unlink()
    result = version(checkout)
    assert (result.stdout, result.stderr) == (f"nerts {__version__} (compiled engine)\n", "")


def test_a_stale_build_can_be_set_aside(checkout):
    (checkout / "nerts_cli/engine/dice.py").write_text("")
    result = version(checkout, NERTS_INTERPRETED="1")
    assert "interpreted engine" in result.stdout and "unset NERTS_INTERPRETED" in result.stderr


def test_without_a_build_the_version_says_how_to_get_one(checkout):
    for library in checkout.rglob("compiled__mypyc.*"):
        library.unlink()
    result = version(checkout)
    assert result.stdout == f"nerts {__version__} (interpreted engine: the coach is weaker)\n"
    assert "python3-dev" in result.stderr and rebuild(checkout) in result.stderr
