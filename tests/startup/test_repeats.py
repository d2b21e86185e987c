"""What the gateway answers without Django is what Django would have answered."""

import gzip
import json
from urllib.parse import urlencode, urlsplit

import pytest

from tests.support.sample_events import SampleEvent
from tests.support.server import Server
from tournament.startup import crowd

PHONE = {"Accept-Encoding": "gzip"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("repeats")) as running:
        yield running


@pytest.fixture
def event(server, request):
    started = SampleEvent(server.organizer.send, f"cup-{request.node.name[5:30].replace('_', '-')}x", 4)
    started.pair()
    return started


def ask(server, path, **headers):
    return server.request("GET", path, headers={**PHONE, **headers})


def whole(reply):
    return reply.status, {name: value for name, value in reply.headers.items() if name != "date"}, reply.body


def test_a_repeat_has_the_same_headers_and_body_for_each_kind_of_reader(server, event):
    path, bodies = f"/e/{event.slug}/teams/1/", set()
    for reader in ({}, {"Cookie": "django_language=en"}, {"Accept-Encoding": "identity"}):
        first = ask(server, path, **reader)
        assert whole(ask(server, path, **reader)) == whole(first)
        unchanged = ask(server, path, **reader, **{"If-None-Match": first.headers["ETag"]})
        assert (unchanged.status, unchanged.body, unchanged.headers["X-Frame-Options"]) == (304, b"", "DENY")
        bodies.add(first.body)
    assert len(bodies) == 3
    for _visit in range(2):
        assert "django_language=en" in ask(server, path + "?lang=en").headers["Set-Cookie"]


def test_a_change_shows_at_the_very_next_poll(server, event):
    paths = [f"/e/{event.slug}/teams/1/", f"/e/{event.slug}/standings/"]
    tags = {path: ask(server, path).headers["ETag"] for path in paths * 2}
    event.finish_round()
    assert [ask(server, path, **{"If-None-Match": tag}).status for path, tag in tags.items()] == [200, 200]
    event.do("DELETE", "?" + urlencode({"name": f"样例 {event.slug}"}))
    assert [ask(server, path).status for path in paths] == [404, 404]


def test_revoking_a_card_stops_its_very_next_poll(server, event):
    card = event.do("POST", "referees/", {"name": "裁判"})
    path = urlsplit(card["url"]).path + "entries/"
    for _poll in range(2):
        reply = ask(server, path)
        assert len(json.loads(gzip.decompress(reply.body))["tables"]) == 2
        assert "no-store" in reply.headers["Cache-Control"]
    event.do("DELETE", f"referees/{card['id']}/")
    assert ask(server, path, **{"If-None-Match": reply.headers["ETag"]}).status == 403


def test_in_a_crowd_the_first_keep_their_connections_until_they_go(monkeypatch):
    monkeypatch.setattr(crowd, "MOST_KEPT", 2)
    hall = crowd.Crowd()
    assert [hall.may_stay(phone) for phone in "abcabc"] == [True, True, False] * 2
    monkeypatch.setattr(crowd, "SECONDS_UNTIL_GONE", -1)
    assert hall.may_stay("c")
