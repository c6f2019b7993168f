"""A deprecated call fails the tests today, and not a player on the next Python."""

import subprocess
import sys
import warnings

import pytest


def test_a_deprecation_is_an_error_here():
    with pytest.raises(DeprecationWarning):
        warnings.warn("going", DeprecationWarning, stacklevel=1)


def test_a_deprecation_is_an_error_in_a_process_that_a_test_starts():
    script = "import warnings; warnings.warn('going', DeprecationWarning)"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.returncode == 1 and "DeprecationWarning" in result.stderr
