import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.contest import levels
from tournament.results.services.results import Submission, record_result
from tournament.standings.queries.standings import standings_of
from tournament.state.loading import load


def test_an_unchanged_event_costs_one_query(contest, django_assert_num_queries):
    event = contest(4)
    kept = event.snapshot
    with django_assert_num_queries(1):
        assert event.snapshot is kept


def test_loading_takes_the_same_queries_at_any_size(contest):
    def queries(size, rounds):
        event = contest(size)
        for _round in range(rounds):
            event.play()
        stored = event.event
        with CaptureQueriesContext(connection) as captured:
            load(stored)
        return len(captured)

    assert queries(4, 1) == queries(1200, 2)


def test_a_result_of_the_current_round_leaves_the_settled_standings_alone(contest):
    event = contest(6)
    event.play()
    teams = event.pair()["tables"][0]["teams"]
    settled = standings_of(event.snapshot, after=1)
    event.put(1, levels(dict(zip(teams, (2, 9), strict=True))))
    assert standings_of(event.snapshot, after=1) is settled
    assert standings_of(event.snapshot).rows == standings_of(load(event.event)).rows


def test_the_last_result_of_a_round_and_its_voiding_both_renew_the_play_stamp(contest):
    event = contest(4)
    event.pair()
    stamps = [event.event.play_stamp]
    for table, result in [
        (1, {"absent": [1]}),
        (2, {"absent": [3]}),
        (2, {"void": True, "revision": 1, "reason": "x"}),
    ]:
        event.put(table, result)
        stamps.append(event.event.play_stamp)
    assert stamps[0] == stamps[1] != stamps[2] != stamps[3]


def test_publishing_a_round_keeps_the_earlier_rounds_and_their_standings(contest):
    event = contest(6)
    event.play()
    event.play()
    before = event.snapshot
    standings = [standings_of(before, after) for after in (1, 2)]
    event.pair()
    assert event.snapshot.rounds[:2] == before.rounds
    assert [standings_of(event.snapshot, after) for after in (1, 2)] == standings


CORRECTION = {"revision": 1, "reason": "记错", **levels({1: 2, 2: "A"})}


@pytest.mark.parametrize(
    "changes",
    [
        [("PUT", "rounds/1/tables/1/result/", CORRECTION)],
        [("PUT", "rounds/2/tables/1/result/", {"revision": 1, "reason": "记错", "void": True})],
        [("PATCH", "", {"rules": {"points": {"win": 2, "draw": 1, "loss": 0}}, "reason": "照规程"})],
        [("PATCH", "teams/1/", {"status": "disqualified", "reason": "作弊"})],
        [("POST", "penalties/", {"team": 1, "points": -1, "reason": "超时"})],
        [
            ("POST", "penalties/", {"team": 1, "points": -1, "reason": "超时"}),
            ("DELETE", "rounds/2/?discard_results=true&reason=replay"),
        ],
        [("POST", "finish/", {"reason": "闭馆"})],
    ],
    ids=["correction", "void", "rules", "disqualification", "penalty", "penalty in a round taken back", "finish"],
)
def test_what_is_taken_over_from_an_earlier_snapshot_equals_a_fresh_load(contest, changes):
    def everything(snapshot):
        standings = [standings_of(snapshot, after) for after in range(len(snapshot.rounds) + 1)]
        return [played.tables for played in snapshot.rounds], [(one.rows, one.final) for one in standings]

    event = contest(6, rounds=2)
    event.play()
    event.play()
    for change in changes:
        before = everything(event.snapshot)
        assert event.call(*change).status_code < 300
        assert before != everything(event.snapshot) == everything(load(event.event))


def test_live_standings_follow_each_result_correction_and_void_as_if_ranked_afresh(contest):
    event = contest(8)
    event.play()
    one, other = event.pair()["tables"][0]["teams"]
    sheets = [levels({one: "A", other: 2}), levels({one: 3, other: "K"}), None, levels({one: 5, other: 5})]
    seen = [standings_of(event.snapshot).rows]
    for revision, sheet in enumerate(sheets):
        record_result(event.event, event.actor, 2, Submission(1, revision, sheet, "记错了"))
        seen.append(standings_of(event.snapshot).rows)
        assert seen[-2] != seen[-1] == standings_of(load(event.event)).rows
