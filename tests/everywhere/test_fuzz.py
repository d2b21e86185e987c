"""Sound requests with one part spoiled. TOUYOU_FUZZ=10 tries ten times as many.

What is only odd may be taken, and what is impossible must be refused. A refusal says why and changes nothing.
"""

import copy
import json
import os
import random
import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import quote, urlencode, urljoin

import pytest
from django.contrib import messages
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.everywhere.routes import BusyEvent, all_routes, everything_stored, noting_writes, undone
from tests.support.contest import expect, generated_team
from tests.support.server import FORM
from tests.teams.rosters.building import CSV, xlsx
from tournament.models import LoginAttempt

JSON = "application/json"
EFFORT = int(os.environ.get("TOUYOU_FUZZ", "1"))
NUMBERS = [0, -1, 1, 2, 3, 65, 2**15, 2**31, 2**63, -(2**63) - 1, 10**400, 0.3, 1e308]
TEXTS = [
    *("", " ", "a\x00b", "²", "٣", "１２", "nan", "inf", "1e999", "-", "1 1", "1,2;3", "%(x)s{0}", "<b>'\"", "a\r\nb"),
    *("😀", "名" * 101, "9" * 5000, "0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00", "0001-01-01T00:00"),
    *("[]", "{}", "null", "[" * 2000, "http://[", "../x", *map(str, NUMBERS)),
]
VALUES = [
    *NUMBERS,
    *TEXTS,
    "\ud800",
    None,
    True,
    [],
    {},
    [[]],
    [None],
    [{}],
    {"": []},
    {"\udfff\x00": 1},
    [1, 1],
    ["x"],
]
IMPOSSIBLE_LISTS = [[[None]], [{"": []}]]
IMPOSSIBLE_TEXT = "a\x00b"
SIGNS_OF_A_REASON = ("notice-error", "field-error", "That did not work", "This link no longer works")
QUERY_KEYS = """after group stage q page part view letters team teams table tables preview reason status next event
    preset referee version unsettled phones versus kind offender order turn"""
DESK = {
    "guandan/play": {"level": "2", "cards": ["10H", "10S"], "preset": "njfu"},
    "guandan/compare": {"level": "2", "play": {"cards": ["AS"], "type": "single"}, "over": {"cards": ["3S"]}},
    "guandan/tribute": {"level": "2", "order": [1, 3, 2, 4], "hands": {"2": ["BJ"], "4": ["AS"]}},
    "gouji/play": {"cards": ["10H", "10S"]},
    "dushi/compare": {"play": {"cards": ["AS"]}, "over": {"cards": ["5S"]}},
    "kawuxing/hand": {
        "hand": ["1p", "2p", "3p", "4p", "6p", "1s", "1s", "1s", "RD", "RD"],
        "melds": [{"kind": "pung", "tile": "GD"}],
    },
}
HANDS = {
    "njfu": lambda a, b: {"hands": [{"winner": a, "partner": 2}], "start": {str(a): "3"}},
    "gouji": lambda a, b: {"hands": [{"order": [a, b] * 4}]},
    "dushi": lambda *teams: {"hands": [{"order": list(teams)}, {"solo": teams[0], "outcome": "big", "forced": False}]},
    "kawuxing": lambda a, b, c: {
        "hands": [
            {"winners": [{"team": a, "patterns": ["qingyise"]}], "discarder": b, "revealed": [a]},
            {"kongs": [{"team": c, "kind": "direct", "from": b, "chain": 1}]},
        ]
    },
}
STATES = [("njfu", 2, "entering"), ("njfu", 2, "playing"), ("njfu", 2, "between"), ("njfu", 4, "matches")]
STATES += [("njfu", 2, "series")]
if EFFORT > 2:
    STATES += [("njfu", 2, "draft"), ("gouji", 4, "playing"), ("kawuxing", 1, "playing"), ("dushi", 1, "playing")]


@pytest.fixture(params=STATES, ids=lambda state: f"{state[0]}-{state[2]}")
def event(request, db):
    preset, players, state = request.param
    rules = {"matches": {"boards": 2, "draws": False}, "series": {"best_of": 3}}.get(state, {})
    event = BusyEvent(preset, players, playing=state != "entering", **rules)
    if state == "matches":  # The second is level, and the first has not begun.
        turned = event.sheet(event.snapshot.round(1).match(2).teams[::-1])
        expect(event.put(4, {**turned, "revision": 1, "reason": "Why"}), 200)
    if state in ("between", "draft"):
        event.put(1, event.sheet(event.first["teams"]))
    if state == "draft":
        event.draft()
    event.players, event.chance, event.failures = players, random.Random(str(request.param)), {}
    yield event
    assert not event.failures, "\n".join(f"{cause}\n    {sent}" for cause, sent in event.failures.items())


def is_refusal(response):
    """A button's refusal is a message on the page that it leads back to."""
    told = messages.get_messages(response.wsgi_request)
    return response.status_code >= 400 or any(message.level == messages.ERROR for message in told)


def says_why(response):
    if response.status_code in (302, 405):
        return True
    if response["Content-Type"] == JSON:
        return bool(response.json().get("detail"))
    return any(sign in response.text for sign in SIGNS_OF_A_REASON)


def fault_in(response, must_refuse):
    if response.status_code >= 500:
        return f"{response.exc_info and response.exc_info[1]!a:.120}"
    if is_refusal(response):
        return None if says_why(response) else "refused without saying why"
    return f"answered {response.status_code} and did not refuse" if must_refuse else None


def attempt(event, method, address, data="", content_type=JSON, *, must_refuse=False, then=lambda response: None):
    """Sends a request and undoes it, noting any fault. Before the undoing, `then` gets an answer that is no refusal."""
    event.browser.raise_request_exception = False
    cookies, left_by_refusal = copy.deepcopy(event.browser.cookies), None
    with undone():
        with noting_writes() as writes:
            response = event.browser.generic(method, address, data, content_type)
        fault = fault_in(response, must_refuse)
        if not is_refusal(response):
            then(response)
        elif writes and not fault:
            left_by_refusal = everything_stored(but=LoginAttempt)
    if left_by_refusal and left_by_refusal != everything_stored(but=LoginAttempt):
        fault = "refused, and yet changed something"
    if fault:
        route = response.wsgi_request.resolver_match
        event.failures.setdefault(f"{route and route.view_name} {fault}", f"{method} {address:.200} {data!a:.600}")
    event.browser.cookies = cookies


def made_impossible(value, chance):
    """A copy with one value replaced by a kind of thing that cannot stand there."""
    if value and isinstance(value, dict | list) and chance.random() < 0.9:
        value, key = copy.copy(value), chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = made_impossible(value[key], chance)
        return value
    words = [] if value is None or isinstance(value, str) else ["x", "nan"]
    return chance.choice([*IMPOSSIBLE_LISTS, {"": [{}]}, *words])


def spoiled(value, chance):
    """A copy with one value replaced, or one key added or dropped."""
    if not value or not isinstance(value, dict | list) or chance.random() < 0.1:
        return chance.choice(VALUES)
    value, key = copy.copy(value), chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.9:
        value[key] = spoiled(value[key], chance)
    elif isinstance(value, dict):
        value[chance.choice([*TEXTS, "\ud800"])] = value.pop(key)
    else:
        del value[key]
    return value


def of_matches(event):
    if event.snapshot.is_team_event:
        yield "PUT", "rounds/1/lineups/1/", {"boards": [[4, 1], [3, 2]], "reason": "Why"}
        yield "PUT", "rounds/1/matches/2/decider/", {"team": event.snapshot.round(1).match(2).teams[0], "reason": "Why"}
        yield (
            "POST",
            "rulings/",
            {"kind": "head_start", "teams": [1], "values": {"mark": "3", "table": 2}, "reason": "Why"},
        )


def sound_requests(event):
    """As (method, address, body)."""
    team, rules = generated_team(20, event.players, name="Aces"), event.event.rules
    sides = event.snapshot.game.sides
    tables = [list(range(first, first + sides)) for first in range(1, 13, sides)]
    seated = event.snapshot.round(1).tables[0] if event.snapshot.rounds else None
    teams = list(seated.teams) if seated else tables[0]
    result = {"revision": seated.revision if seated else 0, "reason": "Why"}
    hands = HANDS[event.event.preset](*teams) | {"finished": False}
    if event.event.rules.get("best_of", 1) > 1:
        hands = {"games": [event.sheet(teams)["games"][0], hands]}
    details = {"name": "Cup", "date": "2030-01-01", "venue": "Hall", "host": "Union"}
    below_the_event = [
        *(("PATCH", "", {"rules": {key: rules[key]}, "reason": "Why"}) for key in event.chance.sample(list(rules), 6)),
        ("PATCH", "?preview=true", {"rules": rules}),
        ("PATCH", "", {**details, "reason": "Why"}),
        ("POST", "copy/", {"slug": "copy", "teams": True, **details}),
        ("POST", "divisions/", {"name": "Women", "own_name": "Men", "slug": "women"}),
        ("POST", "qualifiers/", {"event": event.slug, "top": 2}),
        ("POST", "teams/", [{**team, "group": ""}]),
        ("PATCH", "teams/1/", {**team, "group": "", "status": "withdrawn", "fixed_table": 2, "reason": "Why"}),
        ("POST", "sign-ups/", {**team, "key": "k" * 22}),
        ("POST", "sign-ups/admit/", {"ids": [event.waiting["id"]]}),
        ("PATCH", "sign-up/", {"open": True, "deadline": "2030-01-01T00:00", "note": "Welcome"}),
        ("PUT", "sign-up/units/", {"units": [{"name": "Library", "quota": 2}]}),
        ("POST", "roster/", {"text": CSV, "sheet": 0, "header_row": 1, "roles": ["unit", "player", "player"]}),
        ("POST", "draw/", {"seed": "1234"}),
        ("POST", "groups/", event.chance.choice([{"count": 2}, {"groups": {"A": tables[0], "B": tables[1]}}])),
        ("POST", "stages/", {"format": "swiss", "teams": 4, "rounds": 2, "rules": {"minutes": 30}}),
        ("POST", "rounds/", {"tables": tables, "byes": [], "withdraw": [], "outstanding": "draw"}),
        ("PUT", "rounds/1/seating/", {"tables": tables, "byes": [], "reason": "Why"}),
        ("PUT", "rounds/1/tables/1/result/", result | event.sheet(teams)),
        ("PUT", "rounds/1/tables/1/result/", result | hands),
        ("PUT", "rounds/1/results/", [result | {"table": 1, "absent": teams[:1], "teams": teams}]),
        *of_matches(event),
        ("POST", "rounds/1/clock/", {"action": "start", "minutes": 5, "revision": 0}),
        ("POST", "referees/", {"name": "Zone 3", "tables": [1, 2]}),
        ("POST", "penalties/", {"team": 1, "points": -1, "level_score": 0, "reason": "Why"}),
        ("POST", "rulings/", {"kind": "penalty", "teams": [1], "values": {"points": 1}, "reason": "Why"}),
        ("POST", "rulings/", {"kind": "head_start", "teams": [1], "values": {"mark": "3"}, "reason": "Why"}),
        ("POST", f"reports/{event.ids['report_id']}/accept/", {"revision": 1, "reason": "Why"}),
    ]
    yield from ((method, f"/api/v1/events/{event.slug}/{path}", body) for method, path, body in below_the_event)
    yield from (("POST", f"/api/v1/desk/{question}/", body) for question, body in DESK.items())
    yield "POST", "/api/v1/events/", {"slug": "new", "preset": event.event.preset, "rules": rules, **details}
    meet, placing = {"name": "League", "events": [event.slug], "place_points": [3, 1], "best": 2}, f"{event.slug}/1/x"
    yield "POST", "/api/v1/meets/", {"slug": "league", **meet}
    yield "PATCH", f"/api/v1/meets/{event.meet}/", meet
    yield "POST", f"/api/v1/meets/{event.meet}/people/join/", {"placings": [placing, f"{placing}y"]}
    yield "POST", f"/api/v1/meets/{event.meet}/people/part/", {"placing": placing}
    for token in (f"r/{event.card['token']}", f"t/{event.team_token}") if seated else ():
        yield "POST", f"/k/{token}/entries/", event.entry(seated, teams) | {"sheet": hands}


def test_the_api_refuses_spoiled_bodies(event):
    def read_back(response):
        if event.chance.random() < 0.2:
            for path in ("/e/{}/standings/", "/e/{}/rules/", "/o/{}/", "/o/{}/log/", "/api/v1/events/{}/sign-up/"):
                attempt(event, "GET", path.format(event.slug))

    for _time in range(2 * EFFORT):
        for method, address, body in sound_requests(event):
            attempt(event, method, address, json.dumps(spoiled(body, event.chance)), then=read_back)
            attempt(event, method, address, json.dumps(made_impossible(body, event.chance)), must_refuse=True)


def test_a_finished_season_refuses_spoiled_bodies_and_forms(contest):
    event, other = stations = [contest(2, rounds=1, units=[unit, unit]) for unit in "甲乙"]
    for station in stations:
        station.play()
        expect(station.call("POST", "finish/"), 200)
    meet = {"name": "League", "events": [event.slug, other.slug], "place_points": [3, 1.5], "best": 1}
    expect(event.api.post("/api/v1/meets/", {"slug": "league", **meet}), 201)
    placings, chance, event.failures = [f"{one.slug}/1/选手001甲" for one in stations], random.Random(1), {}
    sound = [
        ("PATCH", "meets/league/", meet),
        ("POST", "meets/league/people/join/", {"placings": placings}),
        ("POST", "meets/league/people/part/", {"placing": placings[0]}),
        ("POST", f"events/{contest().slug}/qualifiers/", {"event": event.slug, "top": 1}),
    ]

    def read_back(response):
        for path in "/m/league/standings/", f"/o/{event.slug}/meet/namesakes/":
            attempt(event, "GET", path)

    for method, path, body in sound * 6 * EFFORT:
        attempt(event, method, f"/api/v1/{path}", json.dumps(spoiled(body, chance)), then=read_back)
        attempt(event, method, f"/api/v1/{path}", json.dumps(made_impossible(body, chance)), must_refuse=True)
    for key in ["join", "part"] * 4 * EFFORT:
        data = urlencode({key: [placings[0], chance.choice(TEXTS)]}, doseq=True)
        attempt(event, "POST", f"/o/{event.slug}/meet/namesakes/", data, FORM, must_refuse=True)
    assert not event.failures


def test_every_route_refuses_spoiled_addresses(event):
    chance, routes = event.chance, [route for route in all_routes() if route.name != "api:schema"]
    for route in chance.choices(routes, k=40 * EFFORT):
        values = event.values(route)
        query = urlencode({key: chance.choice(TEXTS) for key in chance.sample(QUERY_KEYS.split(), 8)})
        attempt(event, "GET", f"{route.address(values)}?{query}")
        if route.blanks:
            blank = quote(str(chance.choice(chance.choice([NUMBERS, TEXTS]))))
            address = route.address(values | {chance.choice(route.blanks): blank})
            may_exist = blank in ("1", "2", "3")
            attempt(event, chance.choice(["GET", "POST", "DELETE"]), address, "{}", must_refuse=not may_exist)


@dataclass
class Form:
    method: str
    address: str
    fields: dict = field(default_factory=dict)
    """Filled in as they stand."""
    buttons: dict = field(default_factory=dict)
    typed: list = field(default_factory=list)
    """The names of the fields in which a person types or chooses."""


class Forms(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.address, self.found = response.request["PATH_INFO"], []
        if "html" in response.get("Content-Type", ""):
            self.feed(response.content.decode())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        if tag == "form":
            action = urljoin(self.address, given.get("action") or given.get("hx-post") or "")
            self.found.append(Form("POST" if "hx-post" in given else given.get("method", "get").upper(), action))
        elif self.found and tag == "button" and name:
            self.found[-1].buttons.setdefault(name, given.get("value", ""))
        elif self.found and tag in ("input", "select", "textarea") and name:
            self.selecting = name
            filler = "2" if "required" in given or name == "reason" else ""
            self.found[-1].fields.setdefault(name, given.get("value") or filler)
            if given.get("type") not in ("hidden", "checkbox", "file"):
                self.found[-1].typed.append(name)
        elif self.found and tag == "option" and "selected" in given:
            self.found[-1].fields[self.selecting] = given.get("value", "")


def test_every_form_refuses_spoiled_fields(event):
    chance = event.chance

    def submit(response, times):
        forms = [form for form in Forms(response).found if "logout" not in form.address]
        for form in chance.choices(forms, k=times) if forms else ():
            fields = form.fields | form.buttons
            names = [name for name in fields if name != "csrfmiddlewaretoken"] or ["reason"]
            data = urlencode(fields | {chance.choice(names): chance.choice(TEXTS)})
            if form.method == "GET":
                attempt(event, "GET", f"{form.address}?{data}")
                continue
            # The answer may be a second form, which asks to confirm.
            again = lambda answer: submit(answer, int(times > 1 and answer.status_code == 200))  # noqa: E731
            attempt(event, "POST", form.address, data, FORM, then=again)
            if form.typed:  # Sent with no button, as one such as "reset" makes what is typed beside the point.
                data = urlencode(form.fields | {chance.choice(form.typed): IMPOSSIBLE_TEXT})
                attempt(event, "POST", form.address, data, FORM, must_refuse=True)

    # The backups' forms write to the disk, which cannot be undone.
    pages = [route for route in all_routes() if not hasattr(route.view, "cls") and "/backups/" not in route.pattern]
    own = [route for route in pages if event.snapshot.is_team_event and re.search("/matches/|/line-up/", route.pattern)]
    for route in own * 2 or chance.sample(pages, min(len(pages), 12 * EFFORT)):
        attempt(event, "GET", route.address(event.values(route)), then=lambda page: submit(page, 1 + EFFORT))


def test_a_damaged_roster_is_read_or_refused(contest):
    event, chance = contest(), random.Random(1)
    texts = [CSV.encode(encoding) for encoding in ("utf-8", "gb18030", "utf-16")]
    for sound in (texts * 20 + [xlsx(CSV)] * 2) * EFFORT:
        content = bytearray(sound)
        for _cut in range(chance.randint(1, 4)):
            start = chance.randrange(len(content) + 1)
            patch = chance.choice([chance.randbytes(2), chance.choice(TEXTS).encode(), b'"', b"\n", b",", b"\t"])
            content[start : start + chance.choice([0, 1, len(patch)])] = patch
        with undone():
            upload = {"file": SimpleUploadedFile("teams", bytes(content))}
            assert event.call("POST", "roster/", upload, format="multipart").status_code in (201, 400)
