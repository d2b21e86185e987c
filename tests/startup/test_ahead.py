"""Pages that are built while a round is a draft."""

from unittest.mock import Mock

import pytest
from django.test import Client

from tests.support.contest import expect, levels
from tournament.startup import ahead
from tournament.web import kept_pages


def prepare(event):
    """Pair, build ahead, and return what phones ask for."""
    expect(event.call("PUT", "self-reporting/", {"enabled": True}), 200)
    expect(event.call("POST", "rounds/", {}), 201)
    ahead.build_pages(event.slug, event.snapshot.ranks_stamp_once_published)
    teams = event.event.teams.values_list("number", "token")
    return [path for team, token in teams for path in (f"/e/{event.slug}/teams/{team}/", f"/k/t/{token}/entries/")]


def read(paths):
    return [expect(Client().get(path), 200).text for path in paths]


def built_anew(paths):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("tournament.web.page_cache.kept_page", lambda *_: None)
        return read(paths)


def publish(event):
    expect(event.call("POST", f"rounds/{event.snapshot.draft.number}/publish/", {}), 200)


@pytest.mark.parametrize("played", [0, 2])
@pytest.mark.parametrize(
    ("size", "options"), [(7, {}), (6, {"best_of": 3, "share_sides": True}), (5, {"players": 4, "boards": 2})]
)
def test_they_show_nothing_until_it_is_published_and_are_then_as_if_new(contest, monkeypatch, played, size, options):
    event = contest(size, **options)
    for _round in range(played):
        for table in event.pair()["tables"]:
            expect(event.put(table["number"], {"absent": table["teams"][1:]}), 200)
    paths = prepare(event)
    before = read(paths)
    assert before == built_anew(paths)
    publish(event)
    with monkeypatch.context() as patch:
        patch.setattr(kept_pages, "_built", Mock(side_effect=AssertionError))
        after = read(paths)
    assert after == built_anew(paths) != before


def swap(event):
    (a, b), (c, d), *rest = (table.teams for table in event.snapshot.draft.tables)
    expect(event.call("PUT", "rounds/2/seating/", {"tables": [[a, d], [c, b], *rest], "byes": []}), 200)
    publish(event)


def rename(event):
    expect(event.call("PATCH", "teams/1/", {"name": "改名"}), 200)
    publish(event)


def announce(event):
    expect(event.call("POST", "announcements/", {"text": "请入座"}), 201)
    publish(event)


def withdraw_afterwards(event):
    publish(event)
    expect(event.call("PATCH", "teams/1/", {"status": "withdrawn"}), 200)


def result_afterwards(event):
    publish(event)
    first, second = event.snapshot.current.tables[0].teams
    expect(event.call("PUT", "rounds/2/tables/1/result/", {"revision": 0, **levels({first: "A", second: 2})}), 200)


@pytest.mark.parametrize("meanwhile", [swap, rename, announce, withdraw_afterwards, result_afterwards])
def test_none_is_given_out_that_a_later_change_has_outdated(contest, meanwhile):
    event = contest(6)
    event.play()
    paths = prepare(event)
    meanwhile(event)
    assert read(paths) == built_anew(paths)


def test_a_start_reads_the_large_event_that_is_in_play(contest, monkeypatch, django_assert_num_queries):
    event = contest(6)
    event.play()
    monkeypatch.setattr(ahead, "FEWEST_TEAMS", 6)
    ahead.warm_up()
    with django_assert_num_queries(1):
        expect(event.public("teams/1/"), 200)
