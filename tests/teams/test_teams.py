from tests.support.contest import expect, generated_team, refusal


def pair_of(*names, unit=""):
    return {"unit": unit, "players": [{"name": name} for name in names]}


def test_a_list_of_teams_is_all_or_nothing(contest):
    event = contest()
    assert "Entry 2: A team has 2 players" in refusal(
        event.call("POST", "teams/", [pair_of(*"甲乙"), pair_of("丙")]), 400
    )
    assert event.get("teams/") == []


def test_names_lose_control_characters_and_stray_spaces(contest):
    [team] = contest().call("POST", "teams/", [pair_of("赵\x07一\u200b", " Mary \n Ten ")]).json()
    assert team["players"] == [{"name": "赵一"}, {"name": "Mary Ten"}]


def test_shared_names_and_quotas_warn_but_never_block(contest):
    event = contest(max_teams=2, teams_per_unit=1)
    teams = [pair_of("李四", "甲", unit="林学院"), pair_of("乙", "丙", unit="林学院"), pair_of("李 四", "丁")]
    first, second, third = (team["warnings"] for team in expect(event.call("POST", "teams/", teams), 201).json())
    assert first == []
    assert second == ["This makes 2 teams from 林学院; the rules allow 1."]
    assert "also in the team 李四 / 甲" in third[0]
    assert third[1] == "This makes 3 teams; the rules allow 2."


def test_correcting_a_name_once_play_has_begun_needs_a_reason_and_warns(contest):
    event = contest(2)
    expect(event.call("PATCH", "teams/1/", pair_of("选手001甲", "替补")), 200)
    event.pair()
    replaced = {"players": pair_of("选手001甲", "再替补")["players"]}
    assert "needs a reason" in refusal(event.call("PATCH", "teams/1/", replaced), 400)
    assert "in every round" in event.call("PATCH", "teams/1/", {**replaced, "reason": "生病"}).json()["warnings"][0]
    assert [player["phone"] for player in event.get("teams/?phones=true")[0]["players"]] == ["19900000001", ""]
    entry = event.get("log/")[-1]
    assert (entry["before"]["players"][1], entry["after"]["players"][1], entry["reason"]) == ("替补", "再替补", "生病")


def test_phones_reach_organizers_only_and_never_the_log(contest):
    event = contest(2)
    expect(event.call("GET", "teams/?phones=true", client=event.stranger), 401)
    assert "1990" not in str([event.get("teams/"), event.get("teams/1/"), [e["after"] for e in event.get("log/")]])


def test_a_late_entry_takes_the_next_number_and_lot(contest):
    [team] = contest(3).call("POST", "teams/", [generated_team(4)]).json()
    assert (team["number"], team["lot"], team["status"]) == (4, 4, "active")


def test_withdrawing_a_seated_team_says_that_its_table_still_needs_a_result(contest):
    event = contest(4)
    event.pair()
    assert "table 2" in event.call("PATCH", "teams/3/", {"status": "withdrawn"}).json()["warnings"][0]


def test_a_team_can_be_removed_only_before_the_draw(contest):
    undrawn = contest(2, drawn=False)
    expect(undrawn.call("DELETE", "teams/1/"), 204)
    assert [team["number"] for team in undrawn.get("teams/")] == [2]
    paired = contest(2)
    paired.draft()
    assert "withdrawn but not removed" in refusal(paired.call("DELETE", "teams/1/"), 409)


def test_a_wrong_list_is_removed_after_the_draw_and_takes_the_draw_with_it(contest):
    event = contest(5)
    event.play()
    expect(event.call("DELETE", "rounds/1/?discard_results=true&reason=导错"), 204)
    expect(event.call("DELETE", "teams/2/"), 204)
    assert [team["lot"] for team in event.get("teams/")] == [1, 3, 4, 5]
    expect(event.api.post("/api/v1/archives/?slug=copy", event.get("archive/")), 201)
    assert "The draw is undone too." in event.visit("teams/clear/").text
    expect(event.call("DELETE", "teams/"), 204)
    assert (event.get("teams/"), event.event.drawn_at) == ([], None)
    assert "Undid the draw" in event.visit("log/").text
    assert event.call("POST", "teams/", [{"players": [{"name": "甲"}, {"name": "乙"}]}]).json()[0]["lot"] is None
