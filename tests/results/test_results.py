from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.messages import Refusal
from tests.support.contest import expect, levels, refusal, seated
from tournament.models import Result
from tournament.results.services.results import Submission, record_result
from tournament.standings.queries.standings import standings_of

WON, LOST = levels({1: "A", 2: 3}), levels({1: 3, 2: "A"})


@pytest.fixture
def event(contest):
    event = contest(4)
    event.pair()
    return event


def test_a_retry_is_harmless(event):
    assert [event.put(1, WON).json()["revision"] for _try in range(2)] == [1, 1]
    assert event.actions().count("record_result") == 1


def test_a_conflict_gives_the_table_as_it_stands(event):
    stored = event.put(1, WON).json()
    assert expect(event.put(1, LOST), 409).json()["current"] == stored


def test_a_correction_is_appended_and_leaves_published_rounds_alone(event):
    event.put(1, WON)
    event.put(2, levels({3: 9, 4: 2}))
    second = seated(event.pair())
    assert "needs a reason" in refusal(event.put(1, {**LOST, "revision": 1}, round=1), 400)
    expect(event.put(1, {**LOST, "revision": 1, "reason": "抄反"}, round=1), 200)
    assert event.column("points") == {1: 0, 2: 3, 3: 3, 4: 0}
    assert seated(event.get("rounds/2/")) == second
    versions = Result.objects.filter(table__number=1).order_by("revision")
    assert [version.sheet for version in versions] == [WON, LOST]


def test_a_batch_is_all_or_nothing_and_names_the_table(event):
    batch = [{"table": 1, "revision": 0, **WON}, {"table": 2, "revision": 0, **levels({3: "Z", 4: 2})}]
    assert refusal(event.call("PUT", "rounds/1/results/", batch), 400).startswith("Table 2: “Z” is not a level")
    assert not Result.objects.exists()


def test_a_draft_takes_no_results(contest):
    event = contest(2)
    event.draft()
    assert "still a draft" in refusal(event.put(1, WON, round=1), 409)


def test_a_preview_lists_the_ranks_that_would_move_and_saves_nothing(event):
    changes = event.put(1, LOST, query="?preview=true").json()["changes"]
    assert {change["team"]: (change["from"], change["to"]) for change in changes} == {2: (2, 1), 1: (1, 2)}
    assert event.order() == [1, 2, 3, 4]


def test_standings_after_an_earlier_round(contest):
    event = contest(4)
    event.play()
    event.play()
    assert event.column("points", "?after=1") == {1: 3, 2: 0, 3: 3, 4: 0}
    assert "not been played" in refusal(event.call("GET", "standings/?after=3"), 400)


def test_saving_a_result_takes_the_same_queries_at_any_size(contest):
    def queries(size):
        event = contest(size)
        event.pair()
        with CaptureQueriesContext(connection) as captured:
            expect(event.put(1, WON), 200)
        return len(captured)

    assert queries(4) == queries(400) < 20


@pytest.mark.django_db(transaction=True)
def test_of_eight_different_results_at_once_one_is_kept(event):
    stored = event.event

    def enter(level):
        try:
            return record_result(stored, event.actor, 1, Submission(1, 0, levels({1: level, 2: 2}))).revision
        except Refusal:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert [revision for revision in pool.map(enter, range(5, 13)) if revision] == [1]
    assert Result.objects.count() == 1


def test_a_disqualified_team_is_below_the_prize_line_however_small_the_field(event):
    event.call("PATCH", "teams/1/", {"status": "disqualified"})
    assert (event.order()[-1], standings_of(event.snapshot).prize_winners) == (1, 3)
