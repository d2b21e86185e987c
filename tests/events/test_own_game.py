"""The organizer's own game, whose rules decide how many sit at a table."""

import pytest

from tests.support.contest import expect, refusal, seated
from tournament.models import Event
from tournament.state.cache import snapshot_of

ANSWERS = {"preset": "scores", "name": "工会杯", "rounds": 3, "game_name": "跑得快", "team_size": 1, "zero_sum": "true"}


def in_seat_order(*teams):
    return {"scores": {str(team): 30 - 10 * seat for seat, team in enumerate(teams)}}


def test_the_new_event_page_asks_what_the_game_is(client, organizer):
    client.force_login(organizer)
    refused = expect(client.post("/new/", {**ANSWERS, "sides": 3, "format": "round_robin"}), 400)
    assert list(refused.context["form"].errors) == ["format"]
    expect(client.post("/new/", {**ANSWERS, "sides": 3}), 302)
    snapshot = snapshot_of(Event.objects.get().slug)
    assert (snapshot.game.sides, snapshot.team_size, snapshot.game.slip.zero_sum) == (3, 1, True)
    assert "跑得快" in client.get("/").text


def test_its_name_stays_text(contest):
    page = contest(0, "scores", game_name="<b>100%(x)s").public("rules/").text
    assert "&lt;b&gt;100%(x)s" in page


def test_the_number_of_sides_can_change_until_a_round_is_paired(contest):
    event = contest(6, "scores", format="round_robin", prizes=2)
    expect(event.call("PATCH", "", {"rules": {"sides": 3, "format": "swiss"}}), 200)
    rules = event.get("")["rules"]
    assert (rules["prizes"], rules["tiebreaks"], "points" in rules) == (2, ["wins", "lot"], False)
    expect(event.visit("log/"), 200)
    assert seated(event.pair()) == [[1, 2, 3], [4, 5, 6]]
    assert "number of sides" in refusal(event.call("PATCH", "", {"rules": {"sides": 2}, "reason": "改"}), 409)


def test_the_log_of_two_sided_play_outlasts_a_change_of_sides(contest):
    event = contest(6, "scores", draws=False)
    event.pair()
    expect(event.put(1, {"scores": {"1": 5, "2": 5}, "decider": 2}), 200)
    expect(event.call("DELETE", "rounds/1/?discard_results=true&reason=again"), 204)
    expect(event.call("PATCH", "", {"rules": {"sides": 3}}), 200)
    expect(event.visit("log/"), 200)


def test_a_penalty_in_scores_keeps_the_number_of_sides(contest):
    event = contest(6, "scores")
    ruling = {"kind": "penalty", "teams": [1], "values": {"score_difference": -2}, "reason": "迟到"}
    expect(event.call("POST", "rulings/", ruling), 201)
    assert "penalty" in refusal(event.call("PATCH", "", {"rules": {"sides": 3}}), 409)


def test_points_by_place_are_typed_on_one_line_and_move_the_standings(contest):
    event = contest(6, "scores", sides=3)
    event.finish(event.pair(), in_seat_order)
    assert event.column("points")[1] == 30
    form = event.visit("settings/rules/").context["form"]
    shown = {name: value for name in form.fields if (value := form[name].value()) not in (None, False)}
    typed = {**shown, **{f"initial-{name}": value for name, value in shown.items()}, "reason": "规程"}
    typed |= {"table_points": "３，1.5，0", "tiebreaks": ["wins", "lot"]}
    seen = event.submit("settings/rules/", typed).context["preview"]["seen"]
    event.submit("settings/rules/", {**typed, "seen": seen})
    assert event.column("points") == {1: 3, 2: 1.5, 3: 0, 4: 3, 5: 1.5, 6: 0}


@pytest.mark.parametrize(
    ("rules", "points", "score"),
    [
        ({}, 20, 20),
        ({"table_points": [3, 1, 0]}, 1.33, 20),
        ({"table_points": [3, 1, 0], "sit_out_points": 0}, 0, 20),
        ({"sit_out_points": 15.5}, 15.5, 20),
    ],
)
def test_sitting_out_earns_the_average_unless_the_rules_say_otherwise(contest, rules, points, score):
    event = contest(7, "scores", sides=3, tiebreaks=["score", "wins"], **rules)
    event.finish(event.pair(), in_seat_order)
    assert [event.column(key)[7] for key in ("points", "score", "wins")] == [points, score, 0]


def test_the_average_for_sitting_out_waits_for_the_round_and_follows_a_correction(contest):
    event = contest(7, "scores", sides=3)
    event.pair()
    expect(event.put(1, in_seat_order(1, 2, 3)), 200)
    assert event.column("points")[7] == 0
    expect(event.put(2, in_seat_order(4, 5, 6)), 200)
    assert "Points earned: 20." in event.public("teams/7/").text
    expect(event.put(2, {"scores": {"4": 31, "5": 20, "6": 10}, "revision": 1, "reason": "录错"}), 200)
    assert event.column("points")[7] == 20.17
    assert "Points earned: 20.17." in event.public("teams/7/").text
    assert "average score" in event.public("rules/").text


def test_a_bye_in_a_knock_out_earns_no_average(contest):
    event = contest(7, "scores", sides=3, format="knockout")
    paired = event.pair()
    event.finish(paired, in_seat_order)
    assert [event.column("points")[team] for team in paired["byes"]] == [0]


def test_a_game_with_no_rules_desk_offers_none(contest):
    event = contest(2, "shengji")
    assert "/desk/" not in event.public().text
    assert "/desk/shengji/" not in event.browser.get("/desk/guandan/").text
    expect(event.public("desk/", follow=True), 404)


def test_teams_at_a_table_of_four_go_through_a_knock_out_a_workbook_and_an_archive(contest):
    event = contest(9, "scores", players=3, sides=4, team_size=3, table_points=[3, 2, 1, 0], format="knockout")
    event.play_out(in_seat_order)
    assert "Points earned: 3." in event.public(f"teams/{event.order()[0]}/").text
    expect(event.call("GET", "standings.xlsx"), 200)
    archive = event.get("archive/")
    expect(event.api.post("/api/v1/archives/?slug=copy", archive), 201)
    assert event.api.get("/api/v1/events/copy/standings/").json()["rows"] == event.rows()
