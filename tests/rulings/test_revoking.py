"""Revoking restores what was."""

import pytest

from tests.rulings.test_ruling_pages import confirm
from tests.support.contest import expect, levels, refusal

HANDS = {"hands": [{"winner": 1, "partner": 2}]}
RULING = "rounds/1/tables/1/ruling/?reason=申诉成立"


def table_of(event):
    return event.get("rounds/1/")["tables"][0]


def enter(event, sheet):
    expect(event.put(1, {**sheet, "revision": table_of(event)["revision"], "reason": "违规"}), 200)


@pytest.mark.parametrize("status", ["active", "withdrawn"])
@pytest.mark.parametrize("by_page", [False, True])
def test_a_disqualified_team_has_its_status_back(contest, status, by_page):
    event = contest(4)
    event.play()
    for step in status, "disqualified":
        expect(event.call("PATCH", "teams/1/", {"status": step}), 200)
    if by_page:
        confirm(event, "rulings/?kind=reinstate&team=1", {"reason": "申诉成立"})
        event.submit("rulings/?kind=reinstate&team=1", {"reason": "申诉成立"})
    else:
        assert event.call("DELETE", "teams/1/disqualification/?preview=true").json()["changes"]
        expect(event.call("DELETE", "teams/1/disqualification/"), 204)
        expect(event.call("DELETE", "teams/1/disqualification/"), 409)
    assert (event.get("teams/1/")["status"], event.order()[0]) == (status, 1)


@pytest.mark.parametrize("before", [None, {**HANDS, "finished": False}, levels({1: 9, 2: 2})])
@pytest.mark.parametrize("rulings", [[{**HANDS, "offender": 1}], [{"absent": [1]}, {"absent": [1, 2]}]])
def test_a_table_has_back_what_it_had(contest, before, rulings):
    event = contest(2)
    event.pair()
    if before:
        enter(event, before)
    was = table_of(event)["result"]
    for ruling in rulings:
        enter(event, ruling)
    assert event.call("DELETE", RULING + "&preview=true").json()["result"] == was != table_of(event)["result"]
    assert expect(event.call("DELETE", RULING), 200).json()["result"] == was == table_of(event)["result"]
    assert "no ruling or forfeit" in refusal(event.call("DELETE", RULING), 409)


@pytest.mark.parametrize("step", [1, -1])
def test_revoking_a_ruling_and_a_forfeit_in_turn_brings_neither_back(contest, step):
    event = contest(2)
    event.pair()
    was = []
    for sheet in [{**HANDS, "finished": False}, *[{**HANDS, "offender": 1}, {"absent": [2]}][::step]]:
        enter(event, sheet)
        was.append(table_of(event)["result"])
    assert [expect(event.call("DELETE", RULING), 200).json()["result"] for _ in range(2)] == was[1::-1]


def test_a_forfeit_is_listed_and_revoked_once_however_often_the_form_is_sent(contest):
    event = contest(2, "gouji", players=4)
    event.pair()
    enter(event, {"scores": {"1": 3, "2": 1}, "offender": 1})
    enter(event, {"absent": [2]})
    assert all(words in event.visit("rulings/").text for words in ("<b>Forfeit</b>", "rounds/1/tables/1/revoke/"))
    for _click in range(2):
        confirm(event, "rounds/1/tables/1/revoke/", {"revision": 2, "reason": "到场了"})
    assert table_of(event)["result"]["sheet"]["offender"] == 1


def test_lifting_a_ruling_on_the_tables_own_page_does_not_finish_the_table(contest):
    event = contest(2)
    event.pair()
    enter(event, {"hands": [], "finished": False})
    enter(event, {**levels({1: 2, 2: 2}), "offender": 1})
    confirm(event, "rounds/1/tables/1/", {"mark1": "2", "mark2": "2", "offender": "", "revision": 2, "reason": "误判"})
    assert table_of(event)["result"]["finished"] is False
