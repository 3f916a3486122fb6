from pathlib import Path

import pytest

from tests.browser.phone import Installed, Phone, phones


@pytest.fixture(scope="session", autouse=True)
def _no_optimising():
    """A test is over before V8's optimising compilers have paid for their own work."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(Phone, "flags", ["--js-flags=--liftoff-only --no-turbofan"])
        yield


@pytest.fixture(scope="session")
def built_probe(build_once):
    return build_once("probe", Path(__file__).with_name("probe.py"))


@pytest.fixture(scope="session")
def installed(built, tmp_path_factory):
    return Installed.make(built, tmp_path_factory.mktemp("installed"))


@pytest.fixture
def phone(installed):
    """Makes phones with the app installed and open. tests/browser/phone.py says how to use them."""
    with phones(installed) as make:
        yield make
