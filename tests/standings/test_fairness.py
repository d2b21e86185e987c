"""Cases in which the wrong team would come out on top."""

from itertools import combinations

import pytest

from tests.support.contest import expect, generated_team, levels, lower_number_wins, refusal, seated
from tournament.exports.queries.certificates import certificates_of
from tournament.models import Event
from tournament.standings.queries.rank_explanations import why_ranked
from tournament.standings.queries.standings import standings_of


def higher_number_wins(*teams):
    return levels({max(teams): "A", min(teams): 2})


def first_seat_wins(*teams):
    return {"scores": dict(zip(map(str, teams), (9, -1, -3, -5), strict=True))}


def set_status(event, team, status="withdrawn"):
    expect(event.call("PATCH", f"teams/{team}/", {"status": status, "reason": "裁定"}), 200)


def ranks(event):
    return [row["rank"] for row in event.rows()]


def why(event, team, other):
    return str(why_ranked(event.snapshot, standings_of(event.snapshot), team, other))


def order_ruling(event, *teams):
    return event.call("POST", "rulings/", {"kind": "order", "teams": teams, "reason": "加赛"})


def test_a_player_who_never_came_is_last_and_wins_nothing_for_herself_or_her_unit(contest):
    event = contest(5, "dushi", players=1, rounds=1, prizes=5)
    set_status(event, 1)
    event.play_out(first_seat_wins)
    assert (event.order(), event.rows()[-1]["prize"]) == ([2, 3, 4, 5, 1], None)
    assert "单位1" not in [row["unit"] for row in event.get("unit-standings/")["rows"]]
    assert (len(certificates_of(event.snapshot)), "has not come to any table" in why(event, 5, 1)) == (4, True)


def test_a_bye_does_not_make_up_for_missing_every_table(contest):
    event = contest(3, rounds=2)
    event.play()
    event.finish(event.pair(tables=[[1, 3]], byes=[2]), lambda *teams: {"absent": [3]})
    assert (event.order(), event.rows()[-1]["points"], event.rows()[-1]["prize"]) == ([1, 2, 3], 3, None)


def test_a_player_cannot_keep_a_net_lead_by_leaving(contest):
    event = contest(4, "dushi", players=1)
    event.finish(event.pair(), first_seat_wins)
    set_status(event, 1)
    assert (event.order(), "left early" in why(event, 1, 4)) == ([2, 3, 4, 1], True)


@pytest.mark.parametrize(
    ("played", "annul", "points"),
    [(3, True, [6, 10, 6, 6, 2, 0]), (2, True, [0, 8, 6, 4, 2, 0]), (2, False, [4, 10, 6, 6, 4, 0])],
)
def test_a_team_that_leaves_a_round_robin_forfeits_and_before_half_counts_for_nobody(contest, played, annul, points):
    event = contest(6, "jiangsu", format="round_robin", annul_leavers=annul)
    for _ in range(played):
        event.finish(event.pair(), higher_number_wins)
    set_status(event, 6)
    forfeited = next(table for table in event.pair()["tables"] if 6 in table["teams"])
    assert forfeited["result"]["finished"]
    event.finish(event.get(f"rounds/{played + 1}/"), higher_number_wins)
    event.play_out(higher_number_wins)
    assert [event.column("points")[team] for team in (6, 5, 4, 3, 2, 1)] == points
    assert (event.order()[-1] == 6) == (annul and played < 3)


@pytest.mark.parametrize("by_reseating", [False, True])
def test_a_newcomer_takes_over_a_leaver_s_schedule_and_keeps_it(contest, by_reseating):
    event = contest(6, format="round_robin")
    first = event.pair()
    set_status(event, 6)
    event.call("POST", "teams/", [generated_team(7)])
    if by_reseating:
        body = {"tables": [[1, 7], [2, 5], [3, 4]], "reason": "替补"}
        first = expect(event.call("PUT", "rounds/1/seating/", body), 200).json()
    event.finish(first)
    rounds = [first, event.pair()]
    event.finish(rounds[-1])
    set_status(event, 6, "active")
    met = [sorted(min(team, 6) for team in teams) for paired in rounds + event.play_out() for teams in seated(paired)]
    assert sorted(map(tuple, met)) == list(combinations(range(1, 7), 2))
    assert event.column("points")[1] == 15


def test_a_leaver_that_is_left_out_of_a_pairing_by_hand_forfeits_to_the_team_with_the_bye(contest):
    event = contest(4, format="round_robin")
    event.play()
    set_status(event, 4)
    assert seated(event.pair(tables=[[1, 2]], byes=[3])) == [[1, 2], [3, 4]]


def test_head_to_head_takes_the_place_of_progressive_scores_in_a_round_robin(contest):
    event = contest(4, rounds=1)
    swiss = event.get("")["rules"]["tiebreaks"]
    for chosen, wanted in ("round_robin", ["head_to_head", *swiss[1:]]), ("swiss", swiss):
        assert event.call("PATCH", "", {"rules": {"format": chosen}}).json()["rules"]["tiebreaks"] == wanted
    event.play()
    expect(event.call("POST", "stages/", {"format": "round_robin", "teams": 3}), 201)
    assert [next(iter(row["tiebreaks"])) for row in event.rows()] == ["head_to_head"] * 3 + [swiss[0]]
    assert contest(format="round_robin", tiebreaks=swiss).get("")["rules"]["tiebreaks"] == swiss


def test_a_smaller_group_is_compared_at_its_own_average(contest):
    event = contest(7, format="round_robin")
    event.call("POST", "groups/", {"groups": {"A": [1, 2, 3, 4], "B": [5, 6, 7]}})
    event.play_out(lambda *teams: levels({1: 5, 4: 5}) if set(teams) == {1, 4} else lower_number_wins(*teams))
    assert [(row["team"], row["points"]) for row in event.rows()[:2]] == [(5, 6), (1, 7)]
    assert [(row["unit"], row["points"]) for row in event.get("unit-standings/")["rows"][:2]] == [
        ("单位5", 9),
        ("单位1", 7),
    ]
    assert "9 against 7" in why(event, 1, 5)
    assert event.call("POST", "stages/", {"format": "knockout", "teams": 4}).json()["teams"] == [5, 1, 2, 6]


@pytest.mark.parametrize(("rule", "wanted"), [(None, [5] * 4), ("seed", [5, 6, 7, 8]), ("tiebreaks", [5, 6, 7, 8])])
def test_teams_that_go_out_together_rank_as_the_rule_says(contest, rule, wanted):
    event = contest(8, format="knockout", same_round=rule, tiebreaks=["level_score"])
    event.play_out(lambda *teams: levels({min(teams): "A", max(teams): max(teams)}))
    assert (ranks(event)[4:], event.order()[4:]) == (wanted, [8, 7, 6, 5] if rule == "tiebreaks" else [5, 6, 7, 8])


def test_an_order_parts_teams_that_share_a_place_and_must_name_them_all(contest):
    event = contest(8, format="knockout")
    event.play_out()
    assert "share rank 5" in why(event, 5, 8)
    assert "all of these: 5 6 7 8" in event.submit("rulings/?kind=order", {"teams": "8 5", "reason": "加赛"}).text
    assert "bracket decides" in refusal(order_ruling(event, 2, 1), 409)
    expect(order_ruling(event, 8, 7, 6, 5), 201)
    assert (event.order()[4:], ranks(event)[4:]) == ([8, 7, 6, 5], [5, 6, 7, 8])


def test_a_final_that_both_miss_has_no_champion(contest):
    event = contest(6, rounds=1)
    event.play()
    event.call("POST", "stages/", {"format": "knockout", "teams": 4})
    event.play()
    final = event.pair()
    event.finish(final, lambda *teams: {"absent": teams} if 1 in teams else lower_number_wins(*teams))
    assert ranks(event) == [row["prize"]["place"] for row in event.rows()] == [2, 2, 3, 4, 5, 6]
    assert "Champion" not in event.public("standings/").text


def test_a_disqualified_winner_loses_its_title_to_the_next(contest):
    event = contest(4, format="knockout")
    event.play_out()
    set_status(event, 1, "disqualified")
    assert ["Champion" in event.public(f"teams/{team}/").text for team in (1, 2)] == [False, True]


def test_the_console_seats_a_corrected_winner_in_the_published_round(contest):
    event = contest(8, format="knockout")
    event.play()
    event.pair()
    event.put(1, {**higher_number_wins(1, 8), "revision": 1, "reason": "录反"}, round=1)
    stranger = {"tables": [[5, 4], [2, 3]], "reason": "录反"}
    assert "bracket decides" in refusal(event.call("PUT", "rounds/2/seating/", stranger), 400)
    assert "Seat 8 in place of 1" in event.visit().text
    assert "Seat 8" not in event.submit("rounds/2/corrected-winner/", {"team": 8}).text
    assert seated(event.get("rounds/2/")) == [[8, 4], [2, 3]]


def test_after_a_corrected_semi_final_the_bracket_says_which_table_is_the_final(contest):
    event = contest(4, format="knockout")
    event.play()
    event.pair()
    event.put(1, {**higher_number_wins(1, 4), "revision": 1, "reason": "录反"}, round=1)
    event.finish(event.call("PUT", "rounds/2/seating/", {"tables": [[3, 1], [4, 2]], "reason": "录反"}).json())
    assert event.order() == [2, 4, 1, 3]


def test_an_order_lapses_for_good(contest):
    event = contest(4, "jiangsu", rounds=3, tiebreaks=["level_score"])
    event.play({1: 14, 3: 2}, {2: 3, 4: 2})
    expect(order_ruling(event, 2, 1), 201)
    event.play({1: 14, 4: 2}, {2: 2, 3: 3})
    event.play({1: 2, 2: 3}, {3: 2, 4: 3})
    assert (event.order("?after=1")[:2], event.order()[:2]) == ([2, 1], [1, 2])
    assert "ordered by a ruling" not in event.public("standings/").text


def test_a_team_reinstated_in_a_later_stage_has_its_rank_back(contest):
    event = contest(6, rounds=1)
    event.play()
    set_status(event, 1, "disqualified")
    event.call("POST", "stages/", {"format": "knockout", "teams": 2})
    assert "started without team 1" in event.get("teams/1/status-preview/?status=active")["warnings"][0]
    set_status(event, 1, "active")
    assert (event.order("?stage=1"), event.order()) == ([1, 3, 5, 2, 4, 6], [3, 5, 1, 2, 4, 6])


def test_a_final_that_somebody_would_sit_out_is_refused(contest):
    event = contest(6, "kawuxing", players=1, rounds=1)
    event.play_out(lambda *teams: {"scores": dict(zip(map(str, teams), (4, -1, -3), strict=True))})
    final = {"format": "swiss", "teams": 4}
    assert "Take 3 or 6" in refusal(event.call("POST", "stages/", {**final, "rounds": 1}), 400)
    expect(event.call("POST", "stages/", {**final, "rounds": 4}), 201)


def test_a_penalty_that_moves_only_the_unit_prize_says_so(contest):
    event = contest(4, rounds=1, prizes=1, units=["甲", "乙", "乙", "甲"])
    event.play()
    preview = event.call("POST", "penalties/?preview=true", {"team": 4, "points": -1}).json()
    assert (preview["prize_changes"], preview["gravity"]) == ([], "grave")
    assert {"unit": "甲", "from": 1, "to": 2} in preview["unit_prize_changes"]


def test_an_event_that_version_1_finished_keeps_its_prizes_until_it_is_reopened(contest):
    event = contest(4, "dushi", players=1, rounds=1)
    event.play_out(first_seat_wins)
    set_status(event, 1)
    Event.objects.filter(slug=event.slug).update(keeps_old_ranking=True)
    event.call("POST", "finish/")
    assert event.order() == [1, 2, 3, 4]
    event.call("POST", "reopen/", {"reason": "申诉"})
    assert event.order() == [2, 3, 4, 1]


@pytest.mark.parametrize(("played", "words"), [(1, "counts for anybody"), (2, "forfeit the rounds to come")])
def test_leaving_a_round_robin_says_what_becomes_of_the_results(contest, played, words):
    event = contest(4, format="round_robin")
    for _ in range(played):
        event.play()
    assert words in event.get("teams/1/status-preview/?status=disqualified")["warnings"][0]
    assert ("counts for anybody" in event.submit("teams/1/status/", {"status": "withdrawn"}).text) == (played == 1)


def test_withdrawing_a_leader_on_net_scores_says_that_it_costs_the_lead(contest):
    event = contest(4, "dushi", players=1, rounds=1)
    event.play_out(first_seat_wins)
    assert "ranking after all who stay" in event.submit("teams/1/status/", {"status": "withdrawn"}).text
