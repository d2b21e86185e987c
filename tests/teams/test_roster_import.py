from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from scoring.messages import BadInput
from tests.teams.rosters.building import CSV, TEAMS
from tournament.teams.queries import phones_of
from tournament.teams.services import rosters


def bring_in(event, text, answers=None, **options):
    grids = rosters.open_roster(event.event, (), text)
    return rosters.import_roster(event.event, event.actor, grids, answers or {}, **options)


def numbers(report):
    return [team.number for team in report.teams]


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
    assert (numbers(report), report.skipped, [problem.row for problem in report.warnings]) == ([4], 2, [2, 4])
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
            return len(bring_in(event, CSV).teams)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(click, range(2))) == [0, 3]
    assert entered(event) == TEAMS


NUMBERED = "队号,选手1,选手2\n105,张山,李思\n,王武,刘琪\n2,何九,林石"


def test_the_lists_own_numbers_are_kept_and_the_rest_follow_them(contest):
    event = contest()
    bring_in(event, NUMBERED)
    assert {number: team.players[0] for number, team in event.snapshot.teams.items()} == {
        2: "何九",
        105: "张山",
        106: "王武",
    }


@pytest.mark.parametrize(("answer", "wanted"), [("clashing", [105, 106, 107]), ("all", [3, 4, 5])])
def test_a_number_that_is_taken_is_a_question(contest, answer, wanted):
    event = contest(2)
    (question,) = bring_in(event, NUMBERED).obstacles
    assert (question.rows, len(entered(event))) == ((4,), 2)
    assert numbers(bring_in(event, NUMBERED, {question.key: answer})) == wanted


def test_a_number_that_a_spreadsheet_has_spoilt_is_restored_or_asked_about(contest):
    report = bring_in(contest(), NUMBERED.replace("105", "1.05E+02").replace("\n,", "\n#REF!,"))
    assert (numbers(report), [question.rows for question in report.obstacles]) == ([105, 106, 2], [(3,)])


def test_warnings_of_one_kind_are_given_once(contest):
    event, text = contest(), CSV + "图书馆,何九,林石\n图书馆,周七,吴八"
    bring_in(event, text)
    assert [warning.rows for warning in bring_in(event, text).warnings] == [(2, 3, 4, 5, 6)]


FORM = "单位：财务处\n选手1,选手2,电话\n"
FIRST = FORM + "张山,李思,19900000001\n王武,刘琪,\n何九,林石,"
CORRECTED = FORM + "张山,陈实,\n王武,刘琪,\n周七,吴八,"


def test_a_corrected_form_replaces_its_units_entries_after_showing_the_difference(contest):
    event = contest(teams_per_unit=3)
    bring_in(event, FIRST)
    report = bring_in(event, CORRECTED)
    (question,) = report.obstacles
    assert list(map(str, report.differences[question.key].lines())) == [
        "Goes: no. 3, 何九 / 林石",
        "Changes: no. 1, from 张山 / 李思 to 张山 / 陈实",
        "Comes: 周七 / 吴八",
    ]
    report = bring_in(event, CORRECTED, {question.key: "replace"})
    assert [team.label for team in event.snapshot.teams.values()] == ["张山 / 陈实", "王武 / 刘琪", "周七 / 吴八"]
    assert (phones_of(event.event)[1], [warning.row for warning in report.warnings]) == (["19900000001", ""], [4])
    assert bring_in(event, CORRECTED).obstacles == []


def test_a_further_form_may_only_add_and_an_answer_holds_only_for_the_difference_shown(contest):
    event = contest()
    bring_in(event, FIRST)
    (question,) = bring_in(event, CORRECTED).obstacles
    bring_in(event, FORM + "赵柳,孙奇,", accept=True)
    assert len(bring_in(event, CORRECTED, {question.key: "replace"}).obstacles) == 1
    assert len(entered(event)) == 4


def test_once_play_has_begun_a_corrected_form_needs_a_reason_and_withdraws_who_goes(contest):
    event = contest(1, drawn=False)
    bring_in(event, FIRST)
    event.call("POST", "draw/", {})
    event.play()
    with pytest.raises(BadInput, match="reason"):
        bring_in(event, CORRECTED, accept=True)
    bring_in(event, CORRECTED, accept=True, reason="单位更正")
    assert [team.active for team in event.snapshot.teams.values()] == [True, True, True, False, True]
    assert event.snapshot.teams[2].former_players == ("李思",)
