import pytest

from tests.support.contest import expect
from tests.support.signing_up import opened, signed_up


@pytest.fixture(autouse=True)
def own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def event(contest):
    event = contest(4, rounds=1)
    event.pair()
    return event


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def finished(contest):
    """Two teams that have played, and one that is waiting."""
    event = opened(contest(max_teams=2, rounds=1))
    for number in 1, 2, 3:
        signed_up(event, number)
    expect(event.call("POST", "draw/", {"order": [1, 2]}), 200)
    event.play()
    expect(event.call("POST", "finish/", {}), 200)
    return event
