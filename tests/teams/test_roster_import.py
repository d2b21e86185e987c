from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.teams.rosters.building import CSV, TEAMS
from tournament.teams.rosters.layout import LayoutCorrection
from tournament.teams.services import rosters


def bring_in(event, text):
    return rosters.import_roster(
        event.event, event.actor, rosters.open_roster(event.event, None, text), LayoutCorrection()
    )


def entered(event):
    return [(team.unit, *team.players) for team in event.snapshot.teams.values()]


def test_one_error_keeps_every_team_out(contest):
    event = contest()
    assert [problem.row for problem in bring_in(event, CSV + "图书馆,何九,").errors] == [5]
    assert entered(event) == []


def test_a_longer_version_of_the_list_adds_only_its_new_teams(contest):
    event = contest()
    bring_in(event, CSV)
    report = bring_in(event, "单位,选手1,选手2\n数学院,李思远,张 山\n图书馆,何九,林石\n图书馆,林石,何九")
    assert (report.numbers, report.skipped, [problem.row for problem in report.warnings]) == ([4], 2, [2, 4])
    assert entered(event) == [*TEAMS, ("图书馆", "何九", "林石")]


def test_shared_names_and_the_rules_limits_warn_by_row_and_refuse_nobody(contest):
    event = contest(max_teams=2, teams_per_unit=1)
    report = bring_in(event, CSV + "图书馆,张山,何九")
    assert len(entered(event)) == 4
    assert [problem.row for problem in report.warnings] == [3, 4, 5]


def test_a_roster_that_would_overfill_the_event_is_refused_at_the_first_team_too_many(contest, monkeypatch):
    monkeypatch.setattr(rosters, "MAX_TEAMS", 4)
    event = contest(2)
    assert [problem.row for problem in bring_in(event, CSV).errors] == [4]
    assert len(entered(event)) == 2


@pytest.mark.django_db(transaction=True)
def test_two_imports_at_once_add_nobody_twice(contest):
    event = contest()

    def click(_):
        try:
            return len(bring_in(event, CSV).numbers)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(click, range(2))) == [0, 3]
    assert entered(event) == TEAMS
