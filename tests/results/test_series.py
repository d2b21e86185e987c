from io import BytesIO

import pytest

from tests.support.contest import expect, levels, refusal
from tests.support.phones import FIRST_WINS, SECOND_WINS, at_the_desk, hands, stored
from tournament.backups.services.archive_import import import_archive
from tournament.exports.workbooks.round_worksheet import round_worksheet
from tournament.plans.services.rehearsals import rehearse
from tournament.state.cache import snapshot_of


@pytest.fixture
def event(contest):
    event = contest(4, "jiangsu", best_of=3)
    event.paired = event.pair()
    return event


def games(*sheets):
    return {"games": list(sheets)}


def enter(event, game, *marks, table=1, **more):
    return event.submit(f"desk/{event.round}/entry/", {"table": table, "game": game, "mark": marks, **more})


def rows(*marks, revision=0, **more):
    boxes = {f"game{game}-mark{team}": pair[team - 1] for game, pair in enumerate(marks, 1) for team in (1, 2)}
    return {**boxes, "revision": revision, **more}


def test_the_desk_takes_a_game_at_a_time_and_the_same_one_twice(event):
    assert 'name="game"' in event.visit("desk/1/").text
    assert "Game 1 9:2" in expect(enter(event, 1, 9, 2), 200).text
    assert "already stored" in expect(enter(event, 1, 9, 2), 200).text
    assert "Games entered so far: 1" in expect(enter(event, "", 9, 2), 400).text
    assert "Game 2 has no result yet" in expect(enter(event, 3, 9, 2), 400).text
    expect(enter(event, 2, 9, 2), 200)
    assert "over after game 2" in expect(enter(event, 3, 2, 9), 400).text
    assert stored(event) == games(FIRST_WINS, FIRST_WINS)
    assert event.column("points")[1] == 2


def test_the_desk_asks_before_it_replaces_a_game(event):
    enter(event, 1, 9, 2)
    assert "Which stands?" in expect(enter(event, 1, 2, 9), 409).text
    expect(enter(event, 1, 2, 9, revision=1, reason="2 1 9"), 409)
    expect(enter(event, 1, 2, 9, revision=1, reason="以记分单为准"), 200)
    assert stored(event) == games(SECOND_WINS)


def test_a_forfeit_with_no_game_is_of_those_that_are_left(event):
    enter(event, 1, 9, 2)
    for _again in range(2):
        expect(enter(event, "", "x", ""), 200)
    assert stored(event) == games(FIRST_WINS, {"absent": [1]}, {"absent": [1]})
    expect(enter(event, "", "x", "", table=2), 200)
    assert event.column("points") == {1: 0, 2: 2, 3: 0, 4: 2}
    assert event.visit("rulings/").text.count("· Game") == 2


def test_the_desk_asks_for_a_games_decider_and_then_for_that_of_the_series(contest):
    event = contest(2, "jiangsu", format="knockout", best_of=2)
    event.pair()
    enter(event, 1, 9, 2)
    assert 'type="radio" name="decider"' in expect(enter(event, 2, 7, 7), 400).text
    assert 'type="radio" name="series_decider"' in expect(enter(event, 2, 7, 7, decider=2), 400).text
    expect(enter(event, 2, 7, 7, decider=2, series_decider=1), 200)
    assert event.order() == [1, 2]


def test_the_tables_page_corrects_one_game_and_keeps_the_hands_of_the_others(event):
    event.put(1, games(FIRST_WINS, hands(2)))
    assert "Game 1 already has a result" in event.submit("rounds/1/tables/1/", rows((2, 9), revision=1)).text
    event.submit("rounds/1/tables/1/", rows((2, 9), revision=1, reason="以记分单为准"))
    assert stored(event) == games(SECOND_WINS, hands(2))


def test_the_tables_page_takes_a_whole_series_but_no_gap(event):
    assert "Game 2 has no result yet" in event.submit("rounds/1/tables/1/", rows((9, 2), ("", ""), (9, 2))).text
    event.submit("rounds/1/tables/1/", rows((9, 2), (2, 9), (9, 2)))
    assert stored(event) == games(FIRST_WINS, SECOND_WINS, FIRST_WINS)


def test_a_ruling_needs_its_reason_once_and_that_of_a_series_can_be_revoked(event):
    ruled = {**FIRST_WINS, "offender": 1}
    assert "needs a reason" in refusal(event.put(1, games(ruled)), 400)
    expect(event.put(1, {**games(ruled), "reason": "传递信息"}), 200)
    expect(event.put(1, {**games(ruled, FIRST_WINS), "revision": 1}), 200)
    assert "one game" in refusal(event.call("DELETE", "rounds/1/tables/1/ruling/?reason=误判"), 409)
    expect(event.put(1, {**games(ruled, FIRST_WINS), "offender": 2, "revision": 2, "reason": "罢赛"}), 200)
    assert event.column("points")[1] == 2
    expect(event.call("DELETE", "rounds/1/tables/1/ruling/?reason=误判"), 200)
    assert stored(event) == games(ruled, FIRST_WINS)


def test_a_ruling_on_the_series_outlasts_the_correction_of_a_game(event):
    expect(event.put(1, {**games(FIRST_WINS, FIRST_WINS), "offender": 1, "reason": "冒名顶替"}), 200)
    expect(enter(event, 1, 10, 2, revision=1, reason="以记分单为准"), 200)
    assert stored(event) == {**games(levels({1: 10, 2: 2}), FIRST_WINS), "offender": 1}
    assert event.column("points")[2] == 2


def test_a_referees_games_and_the_desks_go_together_unless_they_differ(event, referee):
    event.put(1, games(FIRST_WINS))
    assert referee.send(games(FIRST_WINS, SECOND_WINS))["fate"] == "saved"
    late = referee.send(games(FIRST_WINS))
    assert (late["fate"], stored(event)) == ("saved", games(FIRST_WINS, SECOND_WINS))
    assert referee.send(games(FIRST_WINS, FIRST_WINS), follows=late["key"])["fate"] == "conflict"


def test_teams_confirm_game_by_game(event, teams):
    assert teams[1].send(games(FIRST_WINS))["fate"] == "waiting"
    assert teams[2].send(games(FIRST_WINS, SECOND_WINS))["fate"] == "waiting"
    assert stored(event) == games(FIRST_WINS)
    assert teams[1].send(games(FIRST_WINS, SECOND_WINS))["fate"] == "saved"
    assert at_the_desk(event) == []
    assert teams[1].send(games(FIRST_WINS, FIRST_WINS))["fate"] == "conflict"
    assert stored(event) == games(FIRST_WINS, SECOND_WINS)


def test_teams_go_on_from_a_referees_ruling_but_make_none(event, teams):
    ruled = {**FIRST_WINS, "offender": 1}
    event.put(1, {**games(ruled), "reason": "传递信息"})
    assert "only a referee" in refusal(teams[1].post(games(ruled, ruled)), 400)
    assert [teams[team].send(games(ruled, FIRST_WINS))["fate"] for team in (1, 2)] == ["waiting", "saved"]


def test_everyone_sees_the_running_score_and_each_games_marks(event):
    event.put(1, games(FIRST_WINS))
    assert "<b>0:1</b>" in event.public("teams/2/").text
    assert "<b>1:0</b>" in event.public("screen/").text
    assert "Game 3" in event.visit("hall/print/slips/").text
    assert "Each table is a best of 3" in event.public("rules/").text
    result = expect(event.put(1, {**games(FIRST_WINS, levels({1: 15, 2: 3})), "revision": 1}), 200).json()["result"]
    assert [(side["level"], side["running_score"]) for side in result["sides"]] == [(None, 2), (None, 0)]
    assert [game["sides"][0]["level"] for game in result["games"]] == ["9", "A+"]
    own_page = event.public("teams/2/").text
    assert "Game 2 3:A+" in own_page
    assert "replaces an earlier entry" not in own_page
    assert "Game 2 (Team 1 A+ Win" in event.visit("log/").text
    assert "A+:3" in str(round_worksheet(event.snapshot, event.snapshot.current))


def test_a_change_of_rules_cannot_reopen_a_series(event):
    event.put(1, games(FIRST_WINS, FIRST_WINS))
    for best_of in 1, 5:
        assert "table 1" in refusal(event.call("PATCH", "", {"rules": {"best_of": best_of}, "reason": "改"}), 409)


def test_a_bye_is_worth_the_games_that_win_a_series(contest):
    event = contest(3, "jiangsu", best_of=3, tiebreaks=["tables_won", "level_score"])
    event.pair()
    assert (event.column("points")[3], event.column("tables_won")[3], event.column("level_score")[3]) == (2, 4, 34)


def test_each_table_of_a_team_event_can_be_a_series(contest):
    event = contest(2, "jiangsu", players=4, boards=2, best_of=3, tiebreaks=["tables_won"])
    event.pair()
    event.put(1, games(FIRST_WINS, FIRST_WINS))
    event.put(2, games(FIRST_WINS, SECOND_WINS, SECOND_WINS))
    assert (event.column("points"), event.column("tables_won")) == ({1: 1, 2: 1}, {1: 6, 2: 4})
    assert "Game 3 9:2" in event.public("teams/2/").text


def test_the_draft_of_a_final_says_how_many_games_it_has(contest):
    event = contest(4, "jiangsu", format="knockout", final_best_of=3)
    event.play()
    event.draft()
    assert event.visit("rounds/2/").text.count("Best of 3") == 1


def test_the_final_alone_is_a_series_though_chosen_late_and_through_an_archive(contest):
    event = contest(4, "jiangsu", format="knockout")
    event.play()
    event.pair()
    expect(event.call("PATCH", "stages/1/", {"rules": {"final_best_of": 3}, "reason": "按规程"}), 200)
    assert "game by game" in refusal(event.put(1, FIRST_WINS), 400)
    assert "one game" in refusal(event.put(2, games(levels({3: 9, 4: 2}))), 400)
    expect(enter(event, "", 9, 2, table=2), 200)
    expect(event.put(1, games(SECOND_WINS, SECOND_WINS)), 200)
    assert event.order() == [2, 1, 3, 4]
    assert "The final is a best of 3" in event.public("rules/").text
    copy = import_archive(event.organizer, "copied-final", BytesIO(event.call("GET", "archive/").getvalue()))
    assert snapshot_of(copy.slug).current.table(1).verdict == event.snapshot.current.table(1).verdict


@pytest.mark.parametrize(
    "rules",
    [
        {"format": "knockout", "pairing": "draw"},
        {"format": "double_elimination"},
        {"format": "page", "best_of": 2},
        {"format": "knockout", "boards": 2},
    ],
)
def test_a_rehearsal_plays_the_final_of_any_bracket_as_a_series(contest, rules):
    event = contest(4, "jiangsu", players=2 * rules.get("boards", 1), final_best_of=5, **rules)
    played = snapshot_of(rehearse(event.event, event.organizer).slug).rounds
    long = [(one.number, table.number) for one in played for table in one.tables if len(table.verdict.games) > 2]
    assert long == [(len(played), table + 1) for table in range(rules.get("boards", 1))]
