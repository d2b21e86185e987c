from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.contest import levels
from tournament.queries.loading import load
from tournament.queries.standings import standings_of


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
