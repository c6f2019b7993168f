import pytest

from tests.net.phones import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
