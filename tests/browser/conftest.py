from pathlib import Path

import pytest

from tests.browser.phone import phones


@pytest.fixture(scope="session")
def built_probe(build_once):
    return build_once("probe", Path(__file__).with_name("probe.py"))


@pytest.fixture
def phone(built):
    """Makes phones with the app open. tests/browser/phone.py says how to use them."""
    with phones(built) as make:
        yield make
