from io import BytesIO
from random import Random

import pytest
from django.test import Client
from openpyxl import load_workbook

from tests.support.contest import expect, levels, refusal
from tests.support.phones import Phone

SWAPPED = [[5, 1], [3, 4]]
ENGLISH = {"Accept-Language": "en"}


@pytest.fixture
def teams(contest):
    def make(size, **rules):
        return contest(size, "jiangsu", players=5, boards=2, reserves=1, tiebreaks=["tables_won", "lot"], **rules)

    return make


def seated_players(event, team, client=None):
    tables = event.get(f"rounds/{event.round}/", client=client or event.stranger)["tables"]
    return ["".join(name[-1] for name in table["players"][str(team)]) for table in tables if team in table["teams"]]


def line_up(event, team, boards=SWAPPED):
    return event.call("PUT", f"rounds/{event.round}/lineups/{team}/", {"boards": boards})


def from_card(event, team, boards=SWAPPED):
    data = {f"{team}-{board}-{place}": one for board, two in enumerate(boards, 1) for place, one in enumerate(two)}
    token = event.event.teams.get(number=team).token
    return Client().post(f"/k/t/{token}/line-up/", {**data, f"{team}-round": event.round})


def test_a_match_earns_its_points_once_all_its_tables_are_in_and_a_bye_wins_every_table(teams):
    event = teams(3)
    assert [match["tables"] for match in event.pair()["matches"]] == [[1, 2]]
    expect(event.put(1, levels({1: 9, 2: 2})), 200)
    assert event.get("rounds/1/")["matches"][0]["result"] is None
    assert "1 : 0" in event.public("teams/1/").text
    expect(event.put(2, levels({1: 5, 2: 5})), 200)
    rows = {row["team"]: (row["points"], row["tiebreaks"]["tables_won"]) for row in event.rows()}
    assert rows == {1: (2, 3), 2: (0, 1), 3: (2, 4)}


def test_a_match_by_level_scores_can_go_to_the_side_that_won_no_more_tables(teams):
    event = teams(2, match_by="level_score")
    event.pair()
    event.put(1, levels({1: 4, 2: 2})), event.put(2, levels({1: 2, 2: "K"}))
    assert [(side["score"], side["outcome"]) for side in event.get("rounds/1/")["matches"][0]["result"]["sides"]] == [
        (17, "loss"),
        (35, "win"),
    ]


@pytest.mark.parametrize(
    "reveal",
    [
        lambda event: from_card(event, 2, [[1, 2], [3, 4]]),
        lambda event: event.put(2, levels({1: 9, 2: 2})),
        lambda event: event.call("POST", "rounds/1/clock/", {"action": "start", "minutes": 50}),
    ],
    ids=["both are in", "a result", "the clock"],
)
def test_a_line_up_is_secret_until_both_are_in_or_play_begins(teams, reveal):
    event = teams(2)
    event.pair()
    expect(from_card(event, 1), 302)
    assert (seated_players(event, 1), seated_players(event, 1, event.api)) == (["甲乙", "丙丁"], ["戊甲", "丙丁"])
    assert "选手001戊 / 选手001甲" not in event.public("teams/2/").text
    assert "line-ups are not out yet" in event.public("teams/2/").text
    assert reveal(event).status_code < 400
    assert "line-ups are not out yet" not in event.public("teams/2/").text
    assert seated_players(event, 1) == ["戊甲", "丙丁"]
    assert "选手001戊 / 选手001甲" in event.public("teams/2/").text
    expect(from_card(event, 1, [[1, 2], [3, 4]]), 400)


def test_the_last_line_up_stands_and_a_substitute_takes_only_the_seats_still_to_play(teams):
    event = teams(2, avoid_rematches=False)
    paired = event.pair()
    assert "选手001甲" in refusal(line_up(event, 1, [[1, 2], [1, 3]]), 400)
    expect(line_up(event, 1), 200)
    event.finish(paired)
    expect(line_up(event, 1, [[1, 2], [3, 4]]), 409)
    event.pair()
    expect(
        event.call("POST", "teams/1/substitutions/", {"position": 5, "player": {"name": "替补己"}, "reason": "生病"}),
        201,
    )
    assert seated_players(event, 1) == ["己甲", "丙丁"]
    event.round = 1
    assert seated_players(event, 1) == ["戊甲", "丙丁"]


def test_a_level_match_of_a_knock_out_waits_for_a_decider_that_counts_only_while_it_is_level(teams):
    event = teams(2, format="knockout")
    event.pair()
    expect(event.call("PUT", "rounds/1/matches/1/decider/", {"team": 2}), 409)
    event.put(1, levels({1: 9, 2: 2})), event.put(2, levels({1: 2, 2: 9}))
    assert "rounds/1/matches/1/" in event.visit().text
    expect(event.call("POST", "finish/"), 409)
    expect(event.submit("rounds/1/matches/1/", {"winner": 2}), 200)
    assert event.order() == [2, 1]
    expect(event.call("PUT", "rounds/1/matches/1/decider/", {"team": 1}), 400)
    expect(event.put(2, {**levels({1: 9, 2: 2}), "revision": 1, "reason": "抄反了"}), 200)
    assert event.order() == [1, 2]


def test_a_whole_team_forfeits_with_one_button_and_a_swap_moves_whole_matches(teams):
    event = teams(4)
    event.pair()
    expect(event.call("PUT", "rounds/1/seating/", {"tables": [[1, 3], [2, 4]], "reason": "坐错了"}), 200)
    event.submit("rounds/1/matches/2/", {"absent": 4})
    matches = event.get("rounds/1/")["matches"]
    assert [(match["teams"], match["tables"]) for match in matches] == [([1, 3], [1, 2]), ([2, 4], [3, 4])]
    assert [(side["outcome"], side["absent"]) for side in matches[1]["result"]["sides"]] == [
        ("win", False),
        ("loss", True),
    ]


def test_a_side_that_came_to_one_table_wins_a_match_that_the_other_did_not_come_to(teams):
    event = teams(2)
    event.pair()
    event.put(1, {"absent": [1, 2]}), event.put(2, {"absent": [2]})
    assert [(row["team"], row["points"]) for row in event.rows()] == [(1, 2), (2, 0)]


def test_a_head_start_is_for_one_table_or_the_whole_match_and_teams_report_each_table(teams):
    event = teams(2)
    event.pair()
    ruling = {"kind": "head_start", "reason": "迟到"}
    expect(event.call("POST", "rulings/", {**ruling, "teams": [1], "values": {"mark": "4", "table": 3}}), 400)
    expect(event.call("POST", "rulings/", {**ruling, "teams": [1], "values": {"mark": "4", "table": 2}}), 201)
    expect(event.call("POST", "rulings/", {**ruling, "teams": [2], "values": {"mark": "3"}}), 201)
    expect(event.call("PUT", "self-reporting/", {"enabled": True}), 200)
    phones = [Phone(f"/k/t/{team.token}/") for team in event.event.teams.all()]
    tables = phones[0].news()["tables"]
    assert [table["head_starts"] for table in tables] == [{"2": "3"}, {"1": "4", "2": "3"}]
    for phone in phones:
        phone.post(levels({1: 9, 2: 3}), tables[1])
    assert [table["result"] is not None for table in event.get("rounds/1/")["tables"]] == [False, True]
    expect(event.visit("rulings/"), 200)
    expect(event.api.post("/api/v1/archives/?slug=copy", event.get("archive/")), 201)


def test_each_player_has_a_record_and_a_table_of_their_own(teams):
    event = teams(2)
    event.pair()
    line_up(event, 1)
    event.put(1, levels({1: "A", 2: 2})), event.put(2, levels({1: 2, 2: 5}))
    rows = event.get("player-standings/")["rows"]
    assert [(row["rank"], row["name"][-4:]) for row in rows[:3]] == [(1, "001戊"), (1, "001甲"), (3, "002丁")]
    assert rows[0]["tables"] == [
        {"round": 1, "table": 1, "partners": ["选手001甲"], "opponents": ["选手002甲", "选手002乙"], "outcome": "win"}
    ]
    listed = event.visit("hall/print/names/").text
    assert ("选手001戊" in listed, "选手001乙" in listed) == (True, False)


@pytest.mark.parametrize("seed", range(6))
def test_random_team_events_end_show_on_every_page_and_survive_an_archive(teams, seed):
    chance = Random(seed)
    event = teams(chance.randint(3, 7), format=["swiss", "round_robin", "knockout"][seed % 3], rounds=2)
    while len(event.snapshot.rounds) < event.snapshot.planned_rounds:
        paired = event.pair()
        for match in paired["matches"]:
            seats = chance.sample(range(1, 6), 4)
            line_up(event, chance.choice(match["teams"]), [seats[:2], seats[2:]])
        event.finish(
            event.get(f"rounds/{event.round}/"),
            lambda *two: levels(dict(zip(two, chance.sample(range(2, 14), 2), strict=True))),
        )
        for match in event.snapshot.current.undecided:
            expect(
                event.call("PUT", f"rounds/{event.round}/matches/{match.ordinal}/decider/", {"team": match.teams[1]}),
                200,
            )
        if event.round == 1 and len(event.snapshot.active) > 3:
            expect(event.call("PATCH", "teams/2/", {"status": "withdrawn"}), 200)
    for path in "", "teams/1/", "standings/", "standings/players/", "screen/?view=matches", "screen/?view=tables":
        expect(event.public(path), 200)
    for path in (
        "",
        "rounds/1/",
        "rounds/1/matches/1/",
        "rounds/1/tables/2/",
        "desk/",
        "log/",
        "hall/print/slips/",
        "hall/print/line-ups/",
    ):
        expect(event.visit(path), 200)
    book = load_workbook(BytesIO(expect(event.call("GET", "standings.xlsx"), 200).getvalue()))
    assert sum(name.startswith("Round") for name in book.sheetnames) == event.round
    assert {"Standings", "Players records"} <= set(book.sheetnames)
    before = event.rows(), event.get("rounds/")
    expect(event.api.post("/api/v1/archives/?slug=copy", event.get("archive/")), 201)
    event.slug = "copy"
    assert (event.rows(), event.get("rounds/")) == before


def test_the_console_lists_missing_line_ups_and_one_button_saves_both_sides_from_paper(teams):
    event = teams(2)
    event.pair()
    assert "Line-ups not in yet: 2." in event.visit("").text
    shown = {f"{team}-{seat // 2 + 1}-{seat % 2}": seat + 1 for team in (1, 2) for seat in range(4)}
    page = {**shown, **{f"initial-{name}": one for name, one in shown.items()}, "1-round": 1, "2-round": 1}
    from_card(event, 2)
    assert "round 1 is sent" in Client().get(f"/k/t/{event.event.teams.get(number=2).token}/", headers=ENGLISH).text
    assert "Line-ups not in yet: 1." in event.visit("").text
    event.submit("rounds/1/matches/1/", {**page, "line_up": 1})
    assert seated_players(event, 2) == ["戊甲", "丙丁"]  # The page was older than the leader's line-up.
    event.submit("rounds/1/matches/1/", {**page, "line_up": 1, "1-1-0": 5, "2-2-1": 5})
    assert (seated_players(event, 1), seated_players(event, 2)) == (["戊乙", "丙丁"], ["甲乙", "丙戊"])
    assert "Line-ups not in yet" not in event.visit("").text


def test_the_big_screen_shows_a_match_won_by_forfeit_as_a_win(teams):
    event = teams(2)
    event.pair()
    event.submit("rounds/1/matches/1/", {"absent": 2})
    assert "</span><b>Win</b>" in event.public("screen/?view=matches").text


def test_a_team_that_qualifies_again_with_another_reserve_is_entered_once(teams):
    station, final = teams(2, rounds=1), teams(0)
    station.pair()
    station.submit("rounds/1/matches/1/", {"absent": 2})
    expect(station.call("POST", "finish/"), 200)
    best = station.snapshot.teams[1]
    entry = {"unit": best.unit, "players": [{"name": name} for name in (*best.players[:4], "新替补")]}
    expect(final.call("POST", "teams/", [entry]), 201)
    expect(final.call("POST", "qualifiers/", {"event": station.slug, "top": 1}), 201)
    assert len(final.get("teams/")) == 1
