import gzip
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
from unittest.mock import Mock

import pytest
from django.db import OperationalError, connection
from django.http import HttpResponse
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.support.contest import expect, levels
from tournament.public.views import pages, team
from tournament.web import kept_pages, page_cache
from tournament.web.page_store import SizedStore

PAGES = ["", "rounds/1/", "standings/", "draw/", "teams/1/"]
WIN_AT_TABLE_1, WIN_AT_TABLE_2 = levels({1: "A", 2: 2}), levels({3: "A", 4: 2})


@pytest.fixture
def event(contest):
    started = contest(6)
    started.pair(tables=[[1, 2], [3, 4], [5, 6]])
    return started


def etags(event):
    return {path: event.public(path)["ETag"] for path in PAGES}


def changed(event, before):
    return [path for path in PAGES if event.public(path, HTTP_IF_NONE_MATCH=before[path]).status_code != 304]


@pytest.mark.parametrize("path", PAGES)
def test_an_unchanged_page_takes_one_query_even_when_signed_in(event, path, django_assert_num_queries):
    first = event.public(path)
    with django_assert_num_queries(1):
        assert event.browser.get(f"/e/{event.slug}/{path}").content == first.content
    with django_assert_num_queries(1):
        assert expect(event.public(path, HTTP_IF_NONE_MATCH=first["ETag"]), 304)["ETag"] == first["ETag"]


@pytest.mark.parametrize("path", PAGES)
def test_building_a_page_takes_as_many_queries_for_a_large_event_as_for_a_small(contest, path):
    def queries(size):
        event = contest(size)
        event.play()
        event.pair()
        with CaptureQueriesContext(connection) as made:
            expect(event.public(path), 200)
        return len(made)

    assert queries(4) == queries(40)


@pytest.mark.parametrize(
    ("header", "status"), [("{}", 304), ("W/{}", 304), ('"other", W/{}, "more"', 304), ('"other"', 200), ("", 200)]
)
def test_strong_weak_and_listed_etags_match(event, header, status):
    tag = event.public()["ETag"].removeprefix("W/")
    expect(event.public(HTTP_IF_NONE_MATCH=header.format(tag)), status)


@pytest.mark.parametrize(
    ("accepted", "zipped"),
    [("gzip, deflate", True), ("br, gzip;q=0.5", True), ("gzip;q=0, br", False), ("identity", False)],
)
def test_only_those_who_accept_gzip_get_it(event, accepted, zipped):
    response = event.public(HTTP_ACCEPT_ENCODING=accepted)
    assert response.has_header("Content-Encoding") is zipped
    assert (gzip.decompress(response.content) if zipped else response.content) == event.public().content
    assert int(response["Content-Length"]) == len(response.content)


def test_stored_and_unchanged_pages_have_the_security_headers_of_any_other(event):
    usual, built = Client().get("/health/"), event.public()
    for response in (built, event.public(), event.public(HTTP_IF_NONE_MATCH=built["ETag"])):
        for header in ("X-Frame-Options", "X-Content-Type-Options", "Referrer-Policy"):
            assert response[header] == usual[header]


@pytest.mark.parametrize("failing", ["Moment", "new_page"])
def test_a_failure_is_explained_in_the_readers_language_with_the_security_headers(event, monkeypatch, failing):
    monkeypatch.setattr(page_cache, failing, Mock(side_effect=OperationalError))
    reader = Client(raise_request_exception=False, HTTP_COOKIE="django_language=zh-hans")
    response = expect(reader.get(f"/e/{event.slug}/"), 500)
    assert '<html lang="zh-hans">' in response.text
    assert (response["X-Frame-Options"], response["X-Content-Type-Options"]) == ("DENY", "nosniff")


def test_a_stored_page_is_refused_under_a_host_name_that_is_not_ours(event, settings):
    settings.ALLOWED_HOSTS = ["testserver"]
    expect(event.public(), 200)
    expect(event.public(HTTP_HOST="other.test"), 400)


def test_a_teams_page_follows_its_own_table_and_the_end_of_the_round_only(event):
    before = etags(event)
    expect(event.put(2, WIN_AT_TABLE_2), 200)
    assert changed(event, before) == ["", "rounds/1/", "standings/"]

    before = etags(event)
    expect(event.put(1, WIN_AT_TABLE_1), 200)
    assert changed(event, before) == ["", "rounds/1/", "standings/", "teams/1/"]

    before = etags(event)
    expect(event.put(3, levels({5: 2, 6: 2})), 200)
    assert changed(event, before) == PAGES


def test_another_tables_result_would_change_no_byte_of_a_teams_page(event, monkeypatch):
    monkeypatch.setattr(kept_pages.pages, "get", lambda *_: None)
    before = event.public("teams/1/").content
    expect(event.put(2, WIN_AT_TABLE_2), 200)
    assert event.public("teams/1/").content == before


def test_every_page_rests_on_the_notices(event):
    before = etags(event)
    expect(event.call("POST", "announcements/", {"text": "请保持安静"}), 201)
    assert changed(event, before) == list(before)


def test_the_etag_covers_query_language_and_release(event, monkeypatch):
    tags = [event.public(), event.public("?q=1"), event.public(HTTP_COOKIE="django_language=zh-hans")]
    monkeypatch.setattr("tournament.public.views.pages.release", lambda: "next")
    monkeypatch.setattr(kept_pages, "pages", SizedStore(capacity=2**20))
    assert len({response["ETag"] for response in [*tags, event.public()]}) == 4


def test_a_stored_page_still_remembers_the_choice_of_language(event):
    for _visit in range(2):
        response = event.public("?lang=zh-hans")
        assert response.cookies["django_language"].value == "zh-hans"
        assert b'<html lang="zh-hans">' in response.content
    assert b'<html lang="en">' in event.public().content


def test_a_result_saved_while_a_page_is_built_shows_at_the_next_poll(event, monkeypatch):
    history_of = team.history_of

    def overtaken(*arguments):
        expect(event.put(1, WIN_AT_TABLE_1), 200)
        return history_of(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(team, "history_of", overtaken)
        stale = event.public("teams/1/")
    assert b"Your result is in" not in stale.content
    assert b"Your result is in" in expect(event.public("teams/1/", HTTP_IF_NONE_MATCH=stale["ETag"]), 200).content


def test_a_page_is_built_without_knowing_who_asks(event, monkeypatch):
    def prying(request, *_arguments):
        return HttpResponse(str([hasattr(request, private) for private in ("user", "session", "_messages")]))

    monkeypatch.setattr(pages, "render", prying)
    assert event.browser.get(f"/e/{event.slug}/").text == "[False, False, False]"


@pytest.mark.django_db(transaction=True)
def test_readers_who_arrive_together_share_one_build(event, monkeypatch):
    readers, builds = 4, []
    together, render = Barrier(readers), pages.render

    def read(_reader):
        together.wait(timeout=60)
        try:
            return expect(event.public(), 200).content
        finally:
            connection.close()

    monkeypatch.setattr(pages, "render", lambda *arguments: builds.append(1) or render(*arguments))
    with ThreadPoolExecutor(readers) as pool:
        assert len(set(pool.map(read, range(readers)))) == 1
    assert len(builds) == 1


def test_a_change_that_a_page_does_not_show_leaves_its_etag_alone(event):
    before = event.public("standings/")["ETag"]
    expect(event.put(2, {"hands": [], "finished": False}), 200)
    expect(event.public("standings/", HTTP_IF_NONE_MATCH=before), 304)


def test_a_withdrawal_from_a_swiss_rebuilds_only_the_pages_that_name_the_team(contest, monkeypatch):
    event = contest(16)
    event.play()
    event.pair()
    before = {number: event.public(f"teams/{number}/").text for number in range(1, 17)}
    built, history_of = [], team.history_of
    monkeypatch.setattr(team, "history_of", lambda snapshot, own: built.append(own) or history_of(snapshot, own))
    expect(event.call("PATCH", "teams/5/", {"status": "withdrawn"}), 200)
    kept = {number: event.public(f"teams/{number}/").text for number in before}
    assert built == [number for number in before if kept[number] != before[number]]
    assert 2 <= len(built) <= 4

    monkeypatch.setattr(kept_pages.pages, "get", lambda _address: None)
    assert kept == {number: event.public(f"teams/{number}/").text for number in before}
