import pytest
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from tests.support.contest import Contest, new_organizer

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_english(settings):
    """Tests read messages in the language of the source. A real server still speaks Chinese."""
    settings.LANGUAGE_CODE = "en"
    with translation.override("en"):
        yield


@pytest.fixture
def organizer(db):
    return new_organizer()


@pytest.fixture
def contest(organizer):
    """Makes events: `contest(8, rounds=3)` has eight generated teams, drawn in number order."""
    return lambda *args, **options: Contest(organizer, *args, **options)
