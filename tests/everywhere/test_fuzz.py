"""Sound requests with one part spoiled. None may give a 500. TOUYOU_FUZZ=10 tries ten times as many."""

import copy
import json
import os
import random
from html.parser import HTMLParser
from urllib.parse import quote, urlencode, urljoin

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.everywhere.routes import BusyEvent, all_routes, undone
from tests.support.contest import generated_team
from tests.teams.rosters.building import CSV, xlsx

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
QUERY_KEYS = """after group stage q page part view letters team teams table tables preview reason status next event
    preset referee version unsettled phones versus kind offender order"""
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
STATES = [("njfu", 2, "entering"), ("njfu", 2, "playing"), ("njfu", 2, "between")]
if EFFORT > 2:
    STATES += [("njfu", 2, "draft"), ("gouji", 4, "playing"), ("kawuxing", 1, "playing"), ("dushi", 1, "playing")]


@pytest.fixture(params=STATES, ids=lambda state: f"{state[0]}-{state[2]}")
def event(request, db):
    preset, players, state = request.param
    event = BusyEvent(preset, players, playing=state != "entering")
    if state in ("between", "draft"):
        event.put(1, event.sheet(event.first["teams"]))
    if state == "draft":
        event.draft()
    event.players, event.chance, event.failures = players, random.Random(str(request.param)), {}
    yield event
    assert not event.failures, "\n".join(f"{cause}\n    {sent}" for cause, sent in event.failures.items())


def attempt(event, method, address, data="", content_type="application/json", then=lambda response: None):
    event.browser.raise_request_exception = False
    cookies = copy.deepcopy(event.browser.cookies)
    with undone():
        response = event.browser.generic(method, address, data, content_type)
        if response.status_code >= 500:
            cause = f"{response.resolver_match.view_name} {response.exc_info and response.exc_info[1]!a:.120}"
            event.failures.setdefault(cause, f"{method} {address:.200} {data!a:.400}")
        else:
            then(response)
    event.browser.cookies = cookies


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


def sound_requests(event):
    """As (method, address, body)."""
    team, rules = generated_team(20, event.players, name="Aces", group=""), event.event.rules
    sides = event.snapshot.game.sides
    tables = [list(range(first, first + sides)) for first in range(1, 13, sides)]
    seated = event.snapshot.round(1).tables[0] if event.snapshot.rounds else None
    teams = list(seated.teams) if seated else tables[0]
    result = {"revision": seated.revision if seated else 0, "reason": "Why"}
    hands = HANDS[event.event.preset](*teams) | {"finished": False}
    details = {"name": "Cup", "date": "2030-01-01", "venue": "Hall", "host": "Union", "reason": "Why"}
    below_the_event = [
        *(("PATCH", "", {"rules": {key: rules[key]}, "reason": "Why"}) for key in event.chance.sample(list(rules), 6)),
        ("PATCH", "?preview=true", {"rules": rules}),
        ("PATCH", "", details),
        ("POST", "copy/", {"slug": "copy", "teams": True, **details}),
        ("POST", "teams/", [team]),
        ("PATCH", "teams/1/", {**team, "status": "withdrawn", "fixed_table": 2, "reason": "Why"}),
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
    for token in (f"r/{event.card['token']}", f"t/{event.team_token}") if seated else ():
        yield "POST", f"/k/{token}/entries/", event.entry(seated, teams) | {"sheet": hands}


def test_the_api_refuses_spoiled_bodies(event):
    def read_back(response):
        if response.status_code < 300 and event.chance.random() < 0.2:
            for path in ("/e/{}/standings/", "/e/{}/rules/", "/o/{}/", "/o/{}/log/", "/api/v1/events/{}/sign-up/"):
                attempt(event, "GET", path.format(event.slug))

    for _time in range(2 * EFFORT):
        for method, address, body in sound_requests(event):
            attempt(event, method, address, json.dumps(spoiled(body, event.chance)), then=read_back)


def test_every_route_refuses_spoiled_addresses(event):
    chance, routes = event.chance, [route for route in all_routes() if route.name != "api:schema"]
    for route in chance.choices(routes, k=40 * EFFORT):
        values = event.values(route)
        query = urlencode({key: chance.choice(TEXTS) for key in chance.sample(QUERY_KEYS.split(), 8)})
        attempt(event, "GET", f"{route.address(values)}?{query}")
        if route.blanks:
            values[chance.choice(route.blanks)] = quote(str(chance.choice(chance.choice([NUMBERS, TEXTS]))))
            attempt(event, chance.choice(["GET", "POST", "DELETE"]), route.address(values), "{}")


class Forms(HTMLParser):
    """A page's forms as (method, address, fields), filled in as they stand."""

    def __init__(self, response):
        super().__init__()
        self.address, self.found = response.request["PATH_INFO"], []
        if "html" in response.get("Content-Type", ""):
            self.feed(response.content.decode())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            action = urljoin(self.address, given.get("action") or given.get("hx-post") or "")
            self.found.append(("POST" if "hx-post" in given else given.get("method", "get").upper(), action, {}))
        elif self.found and tag in ("input", "select", "textarea", "button") and given.get("name"):
            self.selecting = given["name"]
            filler = "2" if "required" in given or given["name"] == "reason" else ""
            self.found[-1][2].setdefault(given["name"], given.get("value") or filler)
        elif self.found and tag == "option" and "selected" in given:
            self.found[-1][2][self.selecting] = given.get("value", "")


def test_every_form_refuses_spoiled_fields(event):
    chance = event.chance

    def submit(response, times):
        forms = [form for form in Forms(response).found if "logout" not in form[1]]
        for method, address, fields in chance.choices(forms, k=times) if forms else ():
            names = [name for name in fields if name != "csrfmiddlewaretoken"] or ["reason"]
            data = urlencode(fields | {chance.choice(names): chance.choice(TEXTS)})
            if method == "GET":
                attempt(event, method, f"{address}?{data}")
            else:  # The answer may be a second form, which asks to confirm.
                again = lambda answer: submit(answer, int(times > 1 and answer.status_code == 200))  # noqa: E731
                attempt(event, method, address, data, "application/x-www-form-urlencoded", again)

    # The backups' forms write to the disk, which cannot be undone.
    pages = [route for route in all_routes() if not hasattr(route.view, "cls") and "/backups/" not in route.pattern]
    for route in chance.sample(pages, min(len(pages), 12 * EFFORT)):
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
