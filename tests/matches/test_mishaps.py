"""What goes wrong in a team event, put right through the organizer's pages."""

from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.support.contest import expect, generated_team, refusal
from tournament.exports.queries.certificates import certificates_of
from tournament.meets.services.meets import create_meet

LINE_UP = [[7, 1], [3, 4], [5, 6]]
ALL_IN, WAITS = "All results are in", "A level match waits for its decider"


@pytest.fixture
def units(contest):
    def make(size, boards=2, **rules):
        return contest(size, "jiangsu", players=2 * boards + 1, boards=boards, reserves=1, **rules)

    return make


def current(event, ordinal):
    return event.snapshot.current.match(ordinal)


def at_desk(event, match, *winners):
    for table, winner in zip(match.tables, winners, strict=False):
        marks = ["A" if team == winner else "2" for team in table.teams]
        expect(event.submit(f"desk/{match.round}/entry/", {"table": table.number, "mark": marks}), 200)


def confirmed(event, path, data):
    """Send a form, and again with whatever its preview asks for. Return the preview and the answer."""
    preview = answer = event.submit(path, data)
    if asked := not preview.redirect_chain and preview.context["confirmation"]:
        answer = event.submit(path, {**data, "previewed": asked.token, "understood": "on", "typed_out": asked.number})
    assert answer.redirect_chain, answer.context["form"].errors
    return preview, answer


def whole_match(event, match, step):
    path = f"rounds/{match.round}/matches/{match.ordinal}/change/"
    data = {"step": step, "reason": "裁判长决定", "seen": event.visit(path).context["seen"]}
    return confirmed(event, path, data)[0]


def first_pair(event, team, client=None):
    tables = event.get(f"rounds/{len(event.snapshot.rounds)}/", client=client or event.stranger)["tables"]
    return "".join(name[-1] for name in next(one for one in tables if team in one["teams"])["players"][str(team)])


def pair_and_publish(event):
    number = len(event.snapshot.rounds) + 1
    for path in ["rounds/pair/"] * 2 + [f"rounds/{number}/publish/"] * 2:
        expect(event.submit(path, {"round": number}), 200)
    assert (len(event.snapshot.rounds), event.snapshot.draft) == (number, None)


def test_nothing_says_that_all_is_in_while_a_match_is_level(units):
    event = units(2, format="knockout")
    event.pair()
    at_desk(event, current(event, 1), 1, 2)
    desk = event.visit("desk/1/progress/").text
    assert ("rounds/1/matches/1/" in desk, ALL_IN in desk) == (True, False)
    for shown in event.visit("rounds/1/"), *map(event.public, ["rounds/1/", "standings/", "screen/?view=out"]):
        assert (WAITS in shown.text, ALL_IN in shown.text) == (True, False)
    sheet = load_workbook(BytesIO(event.call("GET", "standings.xlsx").getvalue())).active
    assert "Not counted yet" in str(list(sheet.values))
    create_meet(event.organizer, "games", "Spring Games", [event.slug])
    assert "rounds/1/matches/1/" in event.visit("meet/").text
    event.submit("rounds/1/matches/1/", {"winner": 2})
    assert ALL_IN in event.visit("desk/1/progress/").text


def test_a_match_that_is_played_again_needs_a_decider_of_its_own(units):
    event = units(4, format="knockout")
    event.pair()
    match = current(event, 1)
    at_desk(event, match, *match.teams)
    event.submit("rounds/1/matches/1/", {"winner": match.teams[1]})
    expect(event.put(2, {"void": True, "revision": 1, "reason": "重赛"}), 200)
    at_desk(event, match, *match.teams)
    assert current(event, 1).awaits_decider
    assert "drop_decider" in event.actions()


def test_another_winner_of_a_decider_outdates_the_draft_and_is_offered_the_seat_once(units):
    event = units(4, format="knockout", third_place=True)
    event.pair()
    level, other = event.snapshot.current.matches
    at_desk(event, level, *level.teams), at_desk(event, other, *other.teams[:1] * 2)
    first, second = level.teams
    event.submit("rounds/1/matches/1/", {"winner": first})
    event.draft()
    assert "will have to be paired again" in whole_match(event, level, f"winner-{second}").text
    assert "Results, teams or rules changed" in refusal(event.call("POST", "rounds/2/publish/"), 409)
    expect(event.call("DELETE", "rounds/2/"), 204)
    event.pair()
    assert "has already gone on to round 2" in whole_match(event, level, f"winner-{first}").text
    assert [(one.seated, one.due) for one in event.visit().context["wrong_teams"]] == [(second, first)]
    event.submit("rounds/2/corrected-winner/", {"team": first})
    assert set(event.snapshot.current.table_of[first].teams) == {first, other.teams[0]}


def test_pairing_ahead_of_a_level_match_says_so_and_can_be_done_again(units):
    event = units(4, draws=False)
    event.pair()
    at_desk(event, current(event, 1), 1, 2), at_desk(event, current(event, 2), 3, 3)
    assert event.visit("rounds/pair-ahead/").context["waiting"] == [(1, [1, 2])]
    event.draft(outstanding="draw")
    assert "does not wait for table" in event.visit("rounds/2/").text
    event.draft(again=True)


def test_a_leaver_and_a_substitute_are_told_of_the_tables_still_to_play(units):
    event = units(2)
    event.pair()
    at_desk(event, current(event, 1), 1)
    assert event.visit("teams/1/").context["first_round"] == 1
    assert "still seated at table 2." in str(event.call("PATCH", "teams/2/", {"status": "withdrawn"}).json())


def test_two_players_of_one_name_in_a_team_have_a_record_and_a_certificate_each(units):
    event, team = units(0), generated_team(1, 4)
    team["players"][2]["name"] = team["players"][0]["name"]
    expect(event.call("POST", "teams/", [team, generated_team(2, 4)]), 201)
    expect(event.call("POST", "draw/", {"order": [1, 2]}), 200)
    event.play()
    assert [len(row["tables"]) for row in event.get("player-standings/")["rows"]] == [1] * 8
    assert len(certificates_of(event.snapshot, each_player=True)) == 8


def test_tables_that_count_for_nobody_are_in_no_players_record(units):
    event = units(4, format="round_robin", annul_leavers=True)
    event.play()
    expect(event.call("PATCH", "teams/1/", {"status": "withdrawn"}), 200)
    assert len(event.get("player-standings/")["rows"]) == 8


def test_a_swiss_and_a_knock_out_of_three_pairs_a_unit_with_every_mishap(units):
    event = units(6, boards=3, rounds=2)
    pair_and_publish(event)
    event.submit("rounds/1/take-back/", {"reason": "排错了"})
    pair_and_publish(event)

    # A line-up moves with its team, and is still secret.
    expect(event.call("PUT", "rounds/1/lineups/2/", {"boards": LINE_UP}), 200)
    event.submit("rounds/1/reseat/", {"tables": "1 3\n2 4", "reason": "坐错了"})
    assert [match.teams for match in event.snapshot.current.matches] == [(1, 3), (2, 4), (5, 6)]
    assert (first_pair(event, 2), first_pair(event, 2, event.api)) == ("甲乙", "庚甲")

    # A ruling on a whole match that is under way, and its revoking.
    at_desk(event, current(event, 1), 1, 1), at_desk(event, current(event, 1), 1, 1)
    before = [table.verdict for table in current(event, 1).tables]
    whole_match(event, current(event, 1), "against-1")
    assert (current(event, 1).verdict.winner, current(event, 1).verdict.sides[3].mark) == (3, 3)
    whole_match(event, current(event, 1), "revoke")
    assert [table.verdict for table in current(event, 1).tables] == before
    at_desk(event, current(event, 1), 1, 1, 3), at_desk(event, current(event, 2), 2, 4, 4)

    # The wrong side is marked absent, twice.
    for _tap in range(2):
        expect(event.submit("rounds/1/matches/3/", {"absent": 5}), 200)
    stale = event.visit("rounds/1/matches/3/change/").context["seen"]
    whole_match(event, current(event, 3), "void")
    late = event.submit("rounds/1/matches/3/change/", {"step": "absent", "reason": "未到", "seen": stale})
    assert "has changed since the page was shown" in late.text
    event.submit("rounds/1/matches/3/", {"absent": 6})
    confirmed(event, "teams/6/status/", {"status": "withdrawn", "reason": "未到"})

    # A correction turns a match, and a substitute takes over in the line-up that stands.
    turned = {"revision": 1, "mark2": "A", "mark4": "2", "reason": "抄反了"}
    confirmed(event, "rounds/1/tables/5/", turned)
    assert event.column("points") == {1: 2, 2: 2, 5: 2, 3: 0, 4: 0, 6: 0}
    event.submit("teams/2/substitute/", {"position": 7, "name": "替补辛", "reason": "生病"})
    assert first_pair(event, 2) == "庚甲"
    pair_and_publish(event)
    assert first_pair(event, 2) == "辛甲"
    for match in event.snapshot.current.matches:
        at_desk(event, match, *[min(match.teams)] * 3)

    other_shape = {"format": "knockout", "teams": 4, "rules": {"boards": 2}}
    assert event.call("POST", "stages/", other_shape).status_code in (400, 409)
    expect(event.call("POST", "stages/", {"format": "knockout", "teams": 4, "rules": {"third_place": False}}), 201)
    for _round in range(2):
        pair_and_publish(event)
        for match in event.snapshot.current.matches:
            at_desk(event, match, *match.teams, max(match.teams))
    champion = max(current(event, 1).teams)
    expect(event.submit("finish/"), 200)
    assert (event.snapshot.finished, event.order()[0]) == (True, champion)
    for path in "standings/", "standings/charts/", "rulings/", "log/", "hall/print/certificates/":
        expect(event.visit(path), 200)
