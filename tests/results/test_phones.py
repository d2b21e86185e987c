"""Entries as phones send them, and what the records desk then sees."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.contest import Contest, expect, levels, new_organizer, refusal
from tests.support.phones import FIRST_WINS, SECOND_WINS, Phone, at_the_desk, hands, settle, stored


def test_hands_queued_on_one_revision_build_on_each_other(event, referee):
    receipt = {"key": ""}
    for count in (1, 2, 1, 2, 3):
        receipt = referee.send(hands(count), follows=receipt["key"])
    assert (receipt["revision"], stored(event), at_the_desk(event)) == (5, hands(3), [])
    assert set(event.column("points").values()) == {0}


def test_an_old_entry_sent_again_gets_its_old_receipt(event, referee):
    first = referee.send(hands(1))
    referee.send(hands(2), follows=first["key"])
    assert referee.send(hands(1), key=first["key"]) == first
    assert (stored(event), at_the_desk(event)) == (hands(2), [])


def test_a_sheet_that_was_read_out_to_the_desk_meanwhile_leaves_nothing_to_settle(event, referee):
    event.put(1, levels({1: 8, 2: 2}))
    first = referee.send(hands(1))
    assert referee.send(hands(2, finished=True), follows=first["key"])["fate"] == "saved"
    assert at_the_desk(event) == []


def test_a_conflict_keeps_both_versions_until_the_desk_accepts_what_it_saw(event, referee):
    event.put(1, SECOND_WINS)
    receipt = referee.send(FIRST_WINS)
    [report] = event.get("reports/")
    assert [report[version]["result"]["sheet"] for version in ("current", "reported")] == [SECOND_WINS, FIRST_WINS]
    assert "Settle them" in event.visit().text
    expect(settle(event, "accept", revision=0), 409)
    expect(settle(event, "accept", revision=1), 200)
    assert (stored(event), referee.fate_of(receipt)) == (FIRST_WINS, "saved")
    assert "settled" in refusal(event.call("POST", f"reports/{report['id']}/dismiss/"), 409)
    assert "Accepted the entry by Zone 1" in event.visit("log/").text


def test_a_change_to_an_earlier_round_goes_to_the_desk_which_may_dismiss_it(event, referee):
    event.finish(event.paired)
    seen = referee.news()["tables"][0]
    event.pair()
    receipt = referee.send(SECOND_WINS, table=seen, reason="Misread")
    assert (receipt["fate"], stored(event)) == ("earlier_round", levels({1: "A", 2: 2}))
    assert "Dismissed" in event.submit(f"desk/reports/{event.get('reports/')[0]['id']}/dismiss/").text
    assert (referee.fate_of(receipt), stored(event)) == ("dismissed", levels({1: "A", 2: 2}))


def test_an_entry_for_a_reseated_table_is_kept_and_never_lands_on_the_new_one(event, referee):
    expect(event.call("PUT", "rounds/1/seating/", {"tables": [[1, 3], [2, 4]], "reason": "Wrong seats"}), 200)
    assert referee.send(FIRST_WINS)["fate"] == "table_gone"
    assert "no longer sit together" in refusal(settle(event, "accept", revision=0), 409)
    expect(event.call("PUT", "rounds/1/seating/", {"tables": [[1, 2], [3, 4]], "reason": "Right after all"}), 200)
    expect(settle(event, "accept", revision=0), 200)
    assert stored(event) == FIRST_WINS


def test_an_entry_for_a_round_taken_back_shows_at_a_desk_that_has_no_round(event, referee):
    expect(event.call("DELETE", "rounds/1/"), 204)
    referee.send(FIRST_WINS)
    assert "Entered by Zone 1" in event.visit("desk/").text


def test_an_entry_after_the_finish_waits_for_the_event_to_be_reopened(event, referee):
    event.finish(event.paired)
    expect(event.call("POST", "finish/"), 200)
    assert referee.send(SECOND_WINS)["fate"] == "event_finished"
    assert "Reopen" in refusal(settle(event, "accept", revision=1), 409)


@pytest.mark.parametrize(
    "spoilt",
    [{"sheet": None}, {"sheet": []}, {"sheet": levels({1: 9, 2: "Z"})}, {"key": "\0"}, {"reason": "x" * 501}],
)
def test_a_bad_entry_is_refused_and_leaves_no_trace(event, referee, spoilt):
    expect(referee.post(**{"sheet": FIRST_WINS, **spoilt}), 400)
    assert not event.event.reports.exists()


def test_news_is_sent_only_when_it_has_changed(event, referee):
    seen = {"If-None-Match": referee.client.get(referee.link + "entries/")["ETag"]}
    expect(referee.client.get(referee.link + "entries/", headers=seen), 304)
    event.put(1, FIRST_WINS)
    news = expect(referee.client.get(referee.link + "entries/", headers=seen), 200)
    assert news.json()["tables"][0]["revision"] == 1
    assert "no-store" in news["Cache-Control"]


def test_only_the_other_team_can_confirm_and_the_log_names_both(event, teams):
    teams[1].send(FIRST_WINS)
    waiting = teams[1].send(FIRST_WINS)
    assert "sits at" in refusal(teams[3].post(FIRST_WINS, table=teams[1].tables[0]), 403)
    assert (stored(event), at_the_desk(event)) == (None, ["waiting"])
    teams[2].send(teams[2].news()["claims"][0]["result"]["sheet"])
    assert (stored(event), at_the_desk(event), teams[1].fate_of(waiting)) == (FIRST_WINS, [], "saved")
    [actor] = [entry["actor"] for entry in event.get("log/") if entry["action"] == "record_result"]
    assert actor == "#1 选手001甲 / 选手001乙 + #2 选手002甲 / 选手002乙"


def test_accepting_one_side_of_a_dispute_dismisses_the_other(event, teams):
    receipts = [teams[1].send(FIRST_WINS), teams[2].send(SECOND_WINS)]
    assert (stored(event), at_the_desk(event)) == (None, ["disputed", "disputed"])
    expect(settle(event, "accept", revision=0), 200)
    assert [teams[1].fate_of(receipt) for receipt in receipts] == ["saved", "dismissed"]


def test_a_slip_typed_at_the_desk_settles_a_waiting_report_only_if_they_agree(event, teams):
    teams[1].send(FIRST_WINS), teams[3].send(levels({3: 9, 4: 2}))
    event.put(1, FIRST_WINS), event.put(2, levels({3: 2, 4: 9}))
    assert at_the_desk(event) == ["conflict"]


def test_teams_that_agree_still_cannot_change_a_finished_result(event, teams):
    event.put(1, FIRST_WINS)
    seen = teams[1].news()["tables"][0]
    assert [teams[team].send(SECOND_WINS, table=seen, reason="Agreed")["fate"] for team in (1, 2)] == ["conflict"] * 2
    assert stored(event) == FIRST_WINS


def test_a_team_neither_rules_against_another_nor_writes_a_live_sheet(teams):
    for sheet in ({**FIRST_WINS, "offender": 2}, hands(1)):
        assert "only a finished table" in refusal(teams[1].post(sheet), 400)


def test_teams_report_only_while_the_organizer_lets_them(event):
    phone = Phone(f"/k/t/{event.event.teams.get(number=1).token}/")
    assert (phone.news()["closed"], phone.news()["reporting"]) == ("", False)
    assert "not reporting their own results" in refusal(phone.post(FIRST_WINS), 403)
    for enabled in ("true", "false"):
        event.submit("hall/referees/self-reporting/", {"enabled": enabled})
    assert phone.send(FIRST_WINS)["fate"] == "switched_off"


def test_a_referee_cannot_reach_another_table_by_giving_it_their_own_number(event):
    card = event.call("POST", "referees/", {"name": "Zone 1", "tables": [1, 1]}).json()
    phone = Phone(f"/k/r/{card['token']}/")
    forged = {**phone.tables[0], "teams": [{"number": 3}, {"number": 4}]}
    assert "not for table 2" in refusal(phone.post(levels({3: 9, 4: 2}), forged), 403)


def test_invented_teams_and_rounds_never_reach_the_desk(teams):
    table = teams[1].tables[0]
    expect(teams[1].post({"absent": [1]}, {**table, "teams": [{"number": 1}, {"number": 10**30}]}), 400)
    expect(teams[1].post({"absent": [1]}, {**table, "round": 9}), 400)


def test_the_desk_names_the_team_that_objected(event, teams):
    teams[1].send(FIRST_WINS), teams[2].send(None), teams[2].send(None)
    assert event.visit("desk/").text.count("#2 选手002甲 / 选手002乙 objected at") == 1


@pytest.mark.parametrize(
    ("rounds", "path"),
    [
        (2, ""),
        (1, ""),
        (2, "rounds/by-hand/"),
        (2, "rounds/pair-ahead/"),
        (2, "finish/"),
        (1, "stages/next/?format=knockout&teams=2"),
    ],
)
def test_each_step_that_rests_on_results_needs_a_tick_while_an_entry_is_unsettled(contest, rounds, path):
    event = contest(4, rounds=rounds)
    event.pair()
    phone = Phone(f"/k/r/{event.call('POST', 'referees/', {'name': 'Zone 1'}).json()['token']}/")
    event.put(1, FIRST_WINS), event.put(2, levels({3: 9, 4: 2}))
    phone.send(SECOND_WINS)
    forms = re.findall(r"<form.*?</form>", event.visit(path).text, re.DOTALL)
    assert any("settle them first" in form and 'name="understood" required' in form for form in forms)
    expect(settle(event, "dismiss"), 204)
    assert "understood" not in event.visit(path).text


def test_an_objection_outlasts_the_same_result_sent_again(teams):
    teams[1].send(FIRST_WINS)
    teams[2].send(None)
    assert teams[1].send(FIRST_WINS)["fate"] == "disputed"


def test_teams_do_not_overwrite_a_referees_live_sheet_and_a_live_sheet_no_finished_result(event, referee, teams):
    referee.send(hands(2))
    assert teams[1].send(SECOND_WINS)["fate"] == "conflict"
    event.put(1, {**FIRST_WINS, "revision": 1})
    referee.send(hands(3))
    late = event.event.reports.latest("id")
    assert "cannot replace" in refusal(event.call("POST", f"reports/{late.pk}/accept/", {"revision": 2}), 409)


def test_a_teams_old_card_stops_working_once_it_is_replaced(event, teams):
    expect(event.call("POST", "teams/1/new-card/"), 204)
    expect(teams[1].post(FIRST_WINS), 404)


def test_a_referees_entry_takes_the_same_few_queries_at_any_size(contest):
    def queries(size):
        event = contest(size)
        event.pair()
        phone = Phone(f"/k/r/{event.call('POST', 'referees/', {'name': 'Zone 1'}).json()['token']}/")
        with CaptureQueriesContext(connection) as captured:
            assert phone.send(FIRST_WINS)["fate"] == "saved"
        return len(captured)

    assert queries(4) == queries(400) <= 16


def test_a_phone_is_told_of_its_bye_and_of_what_a_knock_outs_table_plays_for(contest):
    event = contest(3, format="knockout")
    event.pair()
    news = {team.number: Phone(f"/k/t/{team.token}/").news() for team in event.event.teams.all()}
    assert (news[1]["bye"], news[1]["tables"]) == (1, [])
    assert (news[2]["bye"], news[2]["tables"][0]["name"]) == (None, "Semi-final")


def test_an_entry_that_arrives_as_the_next_round_is_paired_is_mentioned_on_its_draft(event, referee):
    event.finish(event.paired)
    event.draft()
    assert "Settle them" not in event.visit("rounds/2/").text
    referee.send({"absent": [1]})
    assert "Settle them" in event.visit("rounds/2/").text


def test_the_desk_shows_and_dismisses_as_one_what_several_players_entered_alike(db):
    event = Contest(new_organizer(), 4, "dushi", players=1)
    event.pair()
    expect(event.call("PUT", "self-reporting/", {"enabled": True}), 200)
    phones = [Phone(f"/k/t/{team.token}/") for team in event.event.teams.all()]
    for phone, won in zip(phones, (5, 5, 5, 7), strict=True):
        phone.send({"scores": {"1": won, "2": -won, "3": 0, "4": 0}})
    desk = event.visit("desk/").text
    assert (desk.count("Accept this entry"), desk.count("entered the same")) == (2, 2)
    dismiss = re.search(r'action="([^"]*dismiss/)"', desk)[1]
    event.browser.post(dismiss, {"same": re.findall(r'name="same" value="(\d+)"', desk)})
    assert event.visit("desk/").text.count("Accept this entry") == 1
