import hashlib
import json

import jsonschema
import pytest
from django.core.management import call_command

from scoring.fields import write_fields
from scoring.games import GAMES
from tests.support.contest import Contest, expect, generated_team, levels, new_organizer, refusal, seated


def test_an_event_keeps_its_own_full_copy_of_the_rules(contest):
    rules = contest(minutes=50).get("")["rules"]
    assert (rules["minutes"], rules["draw_margin"], rules["points"]) == (50, 3, {"win": 3, "draw": 1, "loss": 0})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"slug": "a b"}, "letters, digits"),
        ({"preset": "bridge"}, "no preset called"),
        ({"name": "长" * 101}, "at most 100"),
        ({"rules": {"round": 4}}, "no rule called"),
        ({"date": "soon"}, "date: "),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(contest, change, cause):
    body = {"slug": "new", "name": "x", "preset": "njfu", **change}
    assert cause in refusal(contest().api.post("/api/v1/events/", body), 400)


def test_an_address_belongs_to_one_event(contest):
    event = contest()
    body = {"slug": event.slug, "name": "x", "preset": "njfu"}
    assert "already an event" in refusal(event.api.post("/api/v1/events/", body), 400)


def test_an_organizer_manages_only_their_own_events(contest):
    mine, rival = contest(2), new_organizer()
    rival.is_superuser = True
    theirs = Contest(rival)
    assert "not an organizer" in refusal(mine.call("POST", "rounds/", {}, client=theirs.api), 403)
    expect(theirs.browser.get(f"/o/{mine.slug}/"), 403)
    expect(mine.call("POST", "rounds/", {}, client=mine.stranger), 401)
    assert [event["slug"] for event in theirs.api.get("/api/v1/events/").json()] == [theirs.slug]


def test_the_draw_can_be_checked_and_leaves_out_a_withdrawn_team(contest):
    event = contest(7, drawn=False)
    event.call("PATCH", "teams/7/", {"status": "withdrawn"})
    wanted = sorted(range(1, 7), key=lambda number: hashlib.sha256(f"体育馆:{number}".encode()).hexdigest())
    assert event.call("POST", "draw/", {"seed": "体育馆"}).json() == {"seed": "体育馆", "order": wanted}
    assert event.call("PATCH", "teams/7/", {"status": "active"}).json()["lot"] == 7
    assert [team for table in seated(event.draft()) for team in table] == wanted
    assert "take that round back" in refusal(event.call("POST", "draw/", {}), 409)


@pytest.mark.parametrize(("order", "cause"), [([1, 2], "3 is left out"), ([1, 2, 2], "2 appears"), ([9], "no team 9")])
def test_a_paper_draw_names_every_team_once(contest, order, cause):
    assert cause in refusal(contest(3, drawn=False).call("POST", "draw/", {"order": order}), 400)


def test_finishing_locks_whatever_could_move_a_rank(contest):
    event = contest(2)
    assert "No round" in refusal(event.call("POST", "finish/"), 409)
    event.pair()
    assert "table 1" in refusal(event.call("POST", "finish/"), 409)
    event.put(1, levels({1: 9, 2: 2}))
    expect(event.call("POST", "finish/"), 200)
    assert event.get("standings/")["final"]
    correction = {**levels({1: 2, 2: 9}), "revision": 1, "reason": "申诉"}
    for refused in [
        event.put(1, correction),
        event.call("POST", "rounds/", {}),
        event.call("POST", "teams/", [generated_team(3)]),
        event.call("PATCH", "teams/1/", {"status": "disqualified"}),
        event.call("PATCH", "", {"rules": {"draw_margin": 9}, "reason": "x"}),
        event.call("DELETE", "rounds/1/?discard_results=true&reason=x"),
    ]:
        assert "finished and locked" in refusal(refused, 409)
    expect(event.put(1, levels({1: 9, 2: 2})), 200)  # a retry that arrives late is still harmless
    expect(event.call("PATCH", "", {"venue": "新体育馆"}), 200)

    assert "needs a reason" in refusal(event.call("POST", "reopen/", {}), 400)
    expect(event.call("POST", "reopen/", {"reason": "申诉"}), 200)
    expect(event.put(1, correction), 200)


def test_a_round_can_be_added_at_the_end(contest):
    event = contest(4, rounds=1)
    event.play()
    assert "add a round" in refusal(event.call("POST", "rounds/", {}), 409)
    expect(event.call("PATCH", "", {"rules": {"rounds": 2}}), 200)
    assert event.draft()["number"] == 2
    assert "paired already" in refusal(event.call("PATCH", "", {"name": "改名", "rules": {"rounds": 1}}), 400)
    assert event.get("")["name"] != "改名"


def test_openapi_describes_each_games_rules_by_their_fields(client):
    schemas = client.get("/api/v1/schema/?format=json").json()["components"]["schemas"]
    for game in GAMES.values():
        described = schemas[f"{game.key.title()}Rules"]
        for preset in game.presets:
            rules = write_fields(game.read_rules(preset.rules))
            jsonschema.validate({key: value for key, value in rules.items() if _has_no_null(value)}, described)
            assert rules.keys() <= described["properties"].keys()
    assert "#/components/schemas/Rules" in str(schemas["Event"]["properties"]["rules"])
    assert schemas["GuandanRules"]["properties"]["first_pairing"]["enum"][-2:] == ["draw", None]
    assert {"table_points", "margin_points"} <= schemas["ScoresRules"]["properties"].keys()
    assert {"target", "ladder"} & schemas["GuandanStageRules"]["properties"].keys() == {"target"}


def _has_no_null(value):
    """JSON Schema itself does not know OpenAPI's `nullable`."""
    return "null" not in json.dumps(value)


def test_openapi_describes_every_route_without_a_warning(tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yaml")
    assert "/api/v1/events/{slug}/rounds/{number}/seating/" in (tmp_path / "schema.yaml").read_text("utf-8")
