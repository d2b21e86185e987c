"""A field that its route does not know is refused by name."""

import re

import pytest

from tests.everywhere.routes import BusyEvent, all_routes, everything_stored
from tests.support.contest import expect, generated_team, levels, refusal


def test_every_route_refuses_an_unknown_field_and_changes_nothing(db):
    event = BusyEvent()
    before = everything_stored()
    for route in all_routes():
        if not route.name.startswith("api:") or route.name == "api:schema":
            continue
        address = route.address(event.values(route))
        for method in {"get", "post", "put", "patch", "delete"} & set(dir(route.view.cls)):
            send, where = getattr(event.api, method), f"{method} {address}"
            # Where the route parses its body first, an empty one may be what it refuses.
            in_query = send(f"{address}?ordre=1")
            assert in_query.status_code == 400, where
            if method != "get" and route.name not in ("api:archives", "api:restore", "api:second-folder"):
                listed = method != "delete" and route.name in ("api:teams", "api:results")
                body = {"ordre": 1} | ({"revision": 0, "table": 1} if route.name.startswith("api:result") else {})
                if route.name == "api:result":
                    del body["table"]
                assert "ordre" in refusal(send(address, [body] if listed else body), 400), where
    assert everything_stored() == before


def test_a_nested_field_is_named_with_its_path(contest):
    team = generated_team(1)
    team["players"][1]["fone"] = "1"
    assert expect(contest().call("POST", "teams/", [team]), 400).json()["field"] == "0.players.1.fone"


@pytest.mark.parametrize(
    "sheet",
    [
        {**levels({1: 9, 2: 2}), "ordre": 1},
        {"hands": [{"winner": 1, "partner": 2, "ordre": 1}]},
        {"void": True, "ordre": 1},
    ],
)
def test_a_sheet_names_its_unknown_key(contest, sheet):
    event = contest(2)
    event.pair()
    assert "ordre" in refusal(event.put(1, sheet), 400)


@pytest.mark.parametrize(("kind", "values"), [("warning", {}), ("penalty", {"points": 1}), ("head_start", {"mark": 3})])
def test_so_do_a_rulings_values(contest, kind, values):
    event = contest(2)
    event.pair()
    ruling = {"kind": kind, "teams": [1], "values": {**values, "ordre": 0}, "reason": "Late"}
    assert "ordre" in refusal(event.call("POST", "rulings/", ruling), 400)


def test_a_route_without_a_preview_refuses_to_pretend(contest):
    event = contest(2)
    assert "preview" in refusal(event.call("PATCH", "teams/1/?preview=true", {"status": "withdrawn"}), 400)
    assert event.snapshot.active == (1, 2)


def test_any_write_takes_a_reason_and_any_route_a_language(contest):
    event = contest(2, drawn=False)
    expect(event.call("POST", "copy/?lang=en", {"slug": "copy", "name": "Copy", "reason": "Next year"}), 201)
    expect(event.call("DELETE", "teams/2/", {"reason": "Entered twice"}), 204)
    assert "Entered twice" in [entry["reason"] for entry in event.get("log/")]


def test_the_link_to_the_workbook_leaves_out_what_only_the_page_reads(contest):
    event = contest(2)
    event.play()
    link = re.search(r'href="([^"]*standings.xlsx[^"]*)"', event.public("standings/?after=1&q=1&view=units").text)[1]
    assert link.endswith("standings.xlsx?after=1")
