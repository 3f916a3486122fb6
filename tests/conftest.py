import gc
from itertools import count

import pytest
from filelock import FileLock

from app.services import collector
from tests.fakes import new_repo
from tests.ui.hand import Hand

LONGEST_FIRST = (
    "tests/browser/",
    "tests/ui/event/test_whole_weekend.py",
    "tests/ui/test_monkey.py",
    "tests/tabard_build/",
    "tests/ui/",
    "",
)


def pytest_collection_modifyitems(items):
    """Files are dealt to the workers in this order, so that the short ones even out the end."""
    items.sort(key=lambda item: [*map(item.nodeid.startswith, LONGEST_FIRST)].index(True))


@pytest.fixture(scope="session", autouse=True)
def _quickly():
    gc.freeze()
    collector.collect_seldom()


@pytest.fixture(scope="session")
def build_once(tmp_path_factory, worker_id):
    """Builds a site for all the workers of this run. No test may change it."""
    from tabard_build import site  # slow to import, and most runs need no site

    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent

    def build(name, entry=None):
        folder, draft = shared / name, shared / f"{name}.draft"
        with FileLock(shared / f"{name}.lock"):
            if not folder.exists():
                site.build(draft, entry=entry)
                draft.rename(folder)
        return folder

    return build


@pytest.fixture(scope="session")
def built(build_once):
    return build_once("site")


@pytest.fixture
def hand(caplog):
    """Makes devices, and fails the test if any screen or handler crashed on one."""
    seeds = count(1)
    yield lambda repo=None, **options: Hand(repo or new_repo(next(seeds)), **options)
    records = caplog.get_records("setup") + caplog.get_records("call")
    crashes = [record.exc_info[1] for record in records if record.exc_info]
    if crashes:
        raise crashes[0]
