import pytest

from tests.support.contest import expect
from tests.support.phones import Phone


@pytest.fixture
def event(contest):
    event = contest(4)
    event.paired = event.pair()
    return event


@pytest.fixture
def referee(event):
    return Phone(f"/k/r/{event.call('POST', 'referees/', {'name': 'Zone 1'}).json()['token']}/")


@pytest.fixture
def teams(event):
    expect(event.call("PUT", "self-reporting/", {"enabled": True}), 200)
    return {team.number: Phone(f"/k/t/{team.token}/") for team in event.event.teams.all()}
