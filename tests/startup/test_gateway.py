"""A request reaches Django only when it is whole."""

import asyncio
import errno
import http.client
import json
import socket
from contextlib import ExitStack
from unittest.mock import Mock
from urllib.parse import urlencode

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse

from tests.support.server import FORM, Server, wait_until
from tournament.startup import gateway
from tournament.web.bodies import ARCHIVE_ROUTES, LIST_LIMIT, LIST_ROUTES, MEGABYTE

TEAMS = "/api/v1/events/cup/teams/"
TEAM = json.dumps([{"players": [{"name": "Ann"}, {"name": "Bo"}]}]).encode()
CHUNKED = {"Transfer-Encoding": "chunked"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("gateway")) as running:
        running.organizer.post("events/", {"slug": "cup", "name": "Cup", "preset": "njfu"})
        yield running


def headers_of(organizer):
    return {"Authorization": f"Token {organizer.token}", "Content-Type": "application/json"}


def begin(server, path, headers, start=b""):
    phone = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    lines = [f"POST {path} HTTP/1.1", "Host: localhost", *(f"{name}: {value}" for name, value in headers.items())]
    phone.sendall("\r\n".join([*lines, "", ""]).encode() + start)
    return phone


def answer_to(phone):
    with phone, http.client.HTTPResponse(phone) as response:
        response.begin()
        return response.status, response.read().decode()


def test_phones_that_stall_while_sending_stop_nobody(server):
    with ExitStack() as phones:
        for _phone in range(5 * gateway.THREADS):
            phones.enter_context(begin(server, TEAMS, {**headers_of(server.organizer), "Content-Length": 300}, b"["))
        assert answer_to(begin(server, TEAMS, {}))[0] == 401


@pytest.mark.parametrize(
    ("slug", "framing", "start"),
    [("cut", {"Content-Length": len(TEAM) + 1}, TEAM), ("chunk", CHUNKED, b"%x\r\n%s\r\n" % (len(TEAM), TEAM))],
)
def test_a_body_cut_short_is_logged_and_not_saved_though_its_start_makes_sense(server, slug, framing, start):
    server.organizer.post("events/", {"slug": slug, "name": "Cup", "preset": "njfu"})
    path = f"/api/v1/events/{slug}/teams/"
    with begin(server, path, {**headers_of(server.organizer), **framing, "Expect": "100-continue"}) as phone:
        assert b"100 Continue" in phone.recv(100)
        phone.sendall(start)
    wait_until(lambda: f"'{path}' did not arrive whole" in server.output, "the cut is logged")
    assert server.organizer.get(f"events/{slug}/teams/") == []


@pytest.mark.parametrize("padding", [0, 3 * MEGABYTE])
def test_a_chunked_body_is_read(server, padding):
    team = json.dumps([{"players": [{"name": f"Ann {padding}"}, {"name": f"Bo {padding}"}]}]).encode()
    pieces = iter([team[:5], team[5:-1], b" " * padding, team[-1:]])
    assert server.request("POST", TEAMS, pieces, headers_of(server.organizer)).status == 201
    assert server.organizer.get("events/cup/teams/")[-1]["players"][1]["name"] == f"Bo {padding}"


def test_the_limit_follows_route_and_sender_and_is_told_before_any_body_is_sent(server):
    organizer, other = headers_of(server.organizer), headers_of(server.add_organizer("other"))
    for path, headers, length, sentence in [
        ("/accounts/login/", {}, MEGABYTE + 1, "at most 1 MB"),
        ("/nowhere/", {}, MEGABYTE + 1, "at most 1 MB"),
        ("/api/v1/events/cup/draw/", organizer, MEGABYTE + 1, "at most 1 MB"),
        (TEAMS, organizer, LIST_LIMIT + 1, "at most 32 MB"),
        (TEAMS, other, MEGABYTE + 1, "Only an organizer"),
        (TEAMS, {"Authorization": "Token wrong"}, MEGABYTE + 1, "Only an organizer"),
        ("/import/", {}, MEGABYTE + 1, "Only an organizer"),
        ("/api/v1/archives/", other, 2**60, "at most"),
    ]:
        status, text = answer_to(begin(server, f"{path}?lang=en", {**headers, "Content-Length": length}))
        assert (status, sentence in text) == (413, True), path


def test_a_signed_in_browser_may_send_an_archive_larger_than_any_list(server):
    headers = {"Cookie": f"touyou_session={server.organizer.session}", "Expect": "100-continue"}
    with begin(server, "/import/", {**headers, "Content-Length": 2 * LIST_LIMIT}) as browser:
        assert b"100 Continue" in browser.recv(100)


@pytest.mark.parametrize("framed", [bytes, lambda body: iter([body])])
def test_a_client_that_sends_everything_before_it_listens_still_hears_the_refusal(server, framed):
    assert server.request("POST", "/accounts/login/", framed(b"a" * 20 * MEGABYTE)).status == 413


def test_a_strangers_endless_upload_is_broken_off(server):
    chunk = b"%x\r\n%s\r\n" % (MEGABYTE, b"a" * MEGABYTE)
    with begin(server, "/accounts/login/", CHUNKED) as stranger, pytest.raises(ConnectionError):
        stranger.sendall(chunk * 80)


def test_a_very_long_user_name_is_just_a_wrong_one(server):
    headers = {"Cookie": f"csrftoken={'x' * 32}", "X-CSRFToken": "x" * 32, "Content-Type": FORM}
    form = urlencode({"username": "a" * 60_000, "password": "x"})
    reply = server.request("POST", "/accounts/login/?lang=en", form, headers)
    assert (reply.status, "the password is wrong" in reply.text) == (400, True)


def test_the_routes_that_take_large_bodies_exist():
    for name in LIST_ROUTES:
        assert reverse(name, args=["cup", 1] if name == "api:results" else ["cup"])
    assert all(map(reverse, ARCHIVE_ROUTES))


def status_in_process(piece, pause):
    """Of a body that goes on for ever, with this pause before each piece."""
    address, sent = ("127.0.0.1", 80), []
    scope = {"method": "POST", "raw_path": TEAMS.encode(), "query_string": b"", "scheme": "http", "http_version": "1.1"}
    scope |= {"server": address, "client": address, "headers": [(b"transfer-encoding", b"chunked")]}

    async def receive():
        await asyncio.sleep(pause)
        return {"type": "http.request", "body": piece, "more_body": True}

    async def send(message):
        sent.append(message)

    asyncio.run(asyncio.wait_for(gateway.Gateway(WSGIHandler())(scope, receive, send), 30))
    return sent[0]["status"]


@pytest.mark.parametrize("pause", [60, 0.01])
def test_a_body_that_stops_or_trickles_is_given_up(monkeypatch, pause):
    monkeypatch.setattr(gateway, "MAX_SILENCE_SECONDS", 0.1)
    assert status_in_process(b" ", pause) == 408


def test_a_body_for_which_the_disk_has_no_room_is_refused_as_such(monkeypatch):
    monkeypatch.setattr("tempfile.TemporaryFile", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    assert status_in_process(b" " * MEGABYTE, 0) == 507
