"""The organizer's forms, sent as a hurried person sends them: twice, from an old page, or wrong."""

import re

from tests.support.contest import expect, generated_team, levels, seated
from tournament.models import Event


def test_the_new_event_form_sent_twice_makes_one_event(contest):
    browser = contest().browser
    form = {"name": "元旦赛", "rounds": 5, "minutes": "50", "passing_ace_wins": "true"}
    assert browser.post("/new/", form).url == browser.post("/new/", form).url
    rules = Event.objects.get(name="元旦赛").rules
    assert (rules["rounds"], rules["minutes"], rules["passing_ace_wins"]) == (5, 50, True)


def test_the_console_always_names_the_next_step(contest):
    assert "Enter the teams" in contest().visit().text
    event = contest(2, drawn=False, rounds=1)
    assert "Draw lots for the 2 teams" in event.visit().text
    assert "Pair round 1" in event.submit("draw/").text
    event.submit("rounds/pair/", {"round": 1})
    assert "Look over round 1" in event.visit().text
    assert "Enter the results of round 1" in event.submit("rounds/1/publish/").text
    event.put(1, {"absent": [1]}, round=1)
    assert "Add another round" in event.visit().text
    assert "The event is finished" in event.submit("finish/").text


def test_a_double_click_draws_once_adds_one_team_and_one_round(contest):
    event = contest(4, drawn=False, rounds=1)
    for path, form, complaint in [
        ("draw/", {}, "already been made"),
        ("teams/new/", {"player1": "甲", "player2": "乙", "last_seen": 4}, "just entered, as team 5"),
        ("add-round/", {"round": 2}, "2 rounds are planned already"),
    ]:
        event.submit(path, form)
        logged = event.actions()
        assert complaint in event.submit(path, form).text
        assert event.actions() == logged


def test_a_swap_warns_of_a_rematch_and_is_not_undone_by_a_second_click(contest):
    event = contest(4)
    event.play()
    event.draft()
    form = {"teams": [3, 2], "seen": event.snapshot.draft.fingerprint}
    assert "The teams at table 1, 2 have met before" in event.submit("rounds/2/swap/", form).text
    assert "has changed since" in event.submit("rounds/2/swap/", form).text
    assert "has changed since" in event.submit("rounds/2/publish/", {"seen": form["seen"]}).text
    assert seated(event.get("rounds/2/")) == [[1, 2], [3, 4]]


def test_absentees_are_listed_before_pairing(contest):
    event = contest(6)
    event.finish(event.pair(), lambda first, second: {"absent": [second]} if second > 2 else levels({1: 2, 2: 9}))
    assert [team.number for team in event.visit().context["absentees"]] == [4, 6]
    event.submit("rounds/pair/", {"round": 2, "withdraw": [6]})
    assert event.snapshot.draft.teams == {1, 2, 3, 4, 5}


def test_reseating_takes_only_the_changed_tables_and_keeps_what_was_typed(contest):
    event = contest(8)
    event.pair()
    refused = expect(event.submit("rounds/1/reseat/", {"tables": "３，５", "reason": "坐错"}), 400)
    assert "Team 4, 6 is left out" in refused.text
    assert "３，５" in refused.text
    event.submit("rounds/1/reseat/", {"tables": "３，５\r\n4-6", "reason": "坐错"})
    assert seated(event.get("rounds/1/")) == [[1, 2], [3, 5], [4, 6], [7, 8]]


def test_a_late_entry_is_offered_the_seat_against_the_bye(contest):
    event = contest(3)
    event.pair()
    assert (
        "A new table with 选手003甲 / 选手003乙, who would lose the bye"
        in event.submit("teams/new/", {"player1": "甲", "player2": "乙"}).text
    )
    event.submit("rounds/1/latecomer/", {"team": 4, "reason": "堵车"})
    paired = event.get("rounds/1/")
    assert (seated(paired), paired["byes"]) == ([[1, 2], [3, 4]], [])


def test_taking_back_asks_again_if_a_result_came_in_meanwhile(contest):
    event = contest(4)
    event.pair()
    seen = event.snapshot.current.fingerprint_with_results
    event.put(1, {"absent": [1]})
    refused = expect(event.submit("rounds/1/take-back/", {"seen": seen, "reason": "重排"}), 400)
    assert "the 1 results entered" in refused.text
    event.submit("rounds/1/take-back/", {"seen": event.snapshot.current.fingerprint_with_results, "reason": "重排"})
    assert event.snapshot.rounds == ()


def test_a_correction_from_an_old_page_shows_both_versions(contest):
    event = contest(2)
    event.play()
    form = {"mark1": "2", "mark2": "9", "reason": "抄反"}
    refused = expect(event.submit("rounds/1/tables/1/", {**form, "revision": 0}), 400)
    assert "Stored now" in refused.text
    assert "Your entry" in refused.text
    previewed = refused.context["confirmation"].token
    event.submit("rounds/1/tables/1/", {**form, "revision": 1, "previewed": previewed, "understood": "on"})
    assert event.order() == [2, 1]
    assert "<del>Team 1 A Win, Team 2 2 Loss</del> → Team 1 2 Loss, Team 2 9 Win" in event.visit("log/").text


def test_every_page_keeps_names_as_text(contest):
    event = contest(2)
    event.call("POST", "teams/", [{"unit": "<i>", "players": [{"name": "<b id=x>"}, {"name": "乙"}]}])
    event.play()
    event.draft()
    for path in ["", "teams/", "teams/3/", "draw/", "rounds/1/", "rounds/2/", "rounds/1/reseat/", "standings/", "log/"]:
        text = expect(event.visit(path), 200).text
        assert "&lt;b id=x&gt;" in text
        assert "<b id=x>" not in text


def test_a_form_from_an_old_page_saves_only_what_was_changed_on_it(contest):
    event = contest(2)
    shown = {"player1": "选手001甲", "player2": "选手001乙", "phone1": "19900000001", "unit": "单位1"}
    form = {**shown, **{f"initial-{name}": value for name, value in shown.items()}, "phone1": "19900000099"}
    assert 'name="initial-unit" value="单位1"' in event.visit("teams/1/").text
    event.call("PATCH", "teams/1/", {"unit": "图书馆"})
    event.submit("teams/1/", form)
    team = event.get("teams/?phones=true")[0]
    assert (team["unit"], team["players"][0]["phone"]) == ("图书馆", "19900000099")


def test_teams_that_are_ticked_but_not_swapped_stop_the_publishing(contest):
    event = contest(4)
    event.draft()
    assert "not swapped" in event.submit("rounds/1/publish/", {"teams": [1, 3]}).text
    assert event.snapshot.draft


def test_the_console_names_a_team_that_the_round_in_play_lacks(contest):
    event = contest(3)
    event.pair()
    event.call("POST", "teams/", [generated_team(4)])
    assert "Team 4 has no table in round 1" in event.visit().text


def test_the_page_of_a_round_that_was_taken_back_leads_to_the_console(contest):
    shown = contest(2).visit("rounds/1/")
    assert "There is no round 1." in shown.text
    assert "To the console" in shown.text


def test_a_step_says_whom_it_concerned(contest):
    event = contest(5)
    event.draft()
    assert "Team 5 has the bye." in event.visit("rounds/1/").text
    event.submit("rounds/1/publish/")
    swap = {"swap": "", "swap-first": 2, "swap-second": 3, "swap-reason": "坐错了台"}
    assert "Table 1 is now teams 1, 3. Table 2 is now teams 2, 4." in event.submit("rounds/1/reseat/", swap).text
    assert "Team 5, 选手005甲 / 选手005乙: " in event.submit("teams/5/status/", {"status": "withdrawn"}).text


def test_the_console_sends_a_latecomer_to_check_in_if_teams_were_left_out(contest):
    event = contest(5)
    for team in range(1, 5):
        event.submit("teams/check-in/", {"arrive": team})
    event.submit("teams/check-in/leave-out/", {"seen": 5})
    event.pair()
    for page in ("check-in", "new"):
        assert f'id="mishap-late" href="/o/{event.slug}/teams/{page}/"' in event.visit().text
        event.submit("teams/check-in/", {"arrive": 5})


def test_the_new_event_form_is_ready_for_the_title(contest):
    assert re.search(r'<input[^>]* name="name"[^>]* autofocus', contest().browser.get("/new/").text)


def test_a_draft_names_the_tables_that_depart_from_plain_order(contest):
    event = contest(6)
    event.draft()
    page = event.submit("rounds/1/swap/", {"teams": [4, 5], "seen": event.snapshot.draft.fingerprint}).text
    assert "each for the reason under it: 2, 3." in page
    assert "2、3 号台没有按顺序编排，原因写在各台下方。如需" in event.visit("rounds/1/?lang=zh-hans").text


def test_the_console_pairs_an_outdated_draft_again_and_asks_first_if_it_was_changed_by_hand(contest):
    event = contest(4)
    again = f"/o/{event.slug}/rounds/1/again/"
    event.draft()
    assert again not in event.visit().text
    expect(event.call("POST", "teams/", [generated_team(5)]), 201)
    console = event.visit().text
    assert f'action="{again}"' in console
    assert f'href="{again}"' not in console
    event.submit("rounds/1/again/", {"seen": re.search(r'name="seen" value="(\w+)"', console)[1]})
    assert 5 in event.snapshot.draft.teams

    event.submit("rounds/1/swap/", {"teams": [2, 3], "seen": event.snapshot.draft.fingerprint})
    expect(event.call("POST", "teams/", [generated_team(6)]), 201)
    assert f'href="{again}"' in event.visit().text


def test_a_round_for_everyone_is_not_worded_like_a_play_off_for_the_last_prize(contest):
    event = contest(4, rounds=1, prizes=1)
    event.play()
    console = event.visit("?lang=zh-hans").text
    assert "这两队如需加赛" in console
    assert console.count("加赛") == 1


def test_the_console_names_the_rounds_of_a_knock_out_that_are_still_to_come(contest):
    event = contest(8, format="knockout")
    for _round in range(3):
        names = re.findall(r"Quarter-final|Semi-final|The final", event.visit().text)
        assert names[:3] == ["Quarter-final", "Semi-final", "The final"]
        event.play()
