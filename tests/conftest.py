import gc
from pathlib import Path

import pytest
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from tests.support.contest import Contest, new_organizer

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

# The folders whose tests start programs or walk every route, the slowest first.
SLOW = [Path(__file__).parent / name for name in ("browser", "startup", "everywhere")]


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help=f"leave out {', '.join(folder.name for folder in SLOW)}")


def pytest_ignore_collect(collection_path, config):
    return True if config.getoption("quick") and collection_path in SLOW else None


def pytest_collection_modifyitems(items):
    """Slow tests start first, so that no worker is left to finish one alone, and each starts Chromium only once."""
    items.sort(key=lambda item: [folder not in item.path.parents for folder in SLOW])


def pytest_collection_finish():
    """What has been imported stays, so Python need not keep looking it over for garbage."""
    gc.freeze()
    gc.set_threshold(20_000, 5, 3)


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language active, which must not reach the next test."""
    with translation.override("en"):
        yield


@pytest.fixture
def organizer(db):
    return new_organizer()


@pytest.fixture
def contest(organizer):
    """Makes events: `contest(8, rounds=3)` has eight generated teams, drawn in number order."""
    return lambda *args, **options: Contest(organizer, *args, **options)
