"""The pads of two sides, opened on seeded random sheets under random rules, must come to the server's verdict."""

import json
import random
from dataclasses import asdict
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scoring.deciders import Decider
from scoring.games import GAMES
from scoring.games.climbing.levels import TARGETS, face_of, read_level
from scoring.games.guandan.ladder import Hand, climb
from scoring.messages import BadInput
from scoring.points import from_thousandths
from tests.browser.test_referees import Hall, open_table, press, status, tap_hands, tap_levels
from tests.scoring.games.random_deals import gouji_deal

TEAMS = (12, 7)
OPEN_EACH = """async (cases) => {
    const tools = { ...(await import("/static/js/referee/dom.js")), ...(await import("/static/js/referee/cards.js")) };
    const teams = [12, 7].map((number) => ({ number, label: "", players: [] }));
    return JSON.stringify(JSON.parse(cases).map(([sheet, rules]) => {
        const root = document.createElement("div");
        let result;
        const offer = (offered) => (result = offered);
        window.touyouPad({ root, teams, rules, sheet, headStarts: {}, mayRule: true, tools, offer });
        const [points] = (result.note || "").match(/胜方积.*/) || [null];
        const count = (tag) => Number((tag.textContent.match(/ (\\d+) 次/) || [0, 0])[1]);
        const failures = sheet.start ? [...root.querySelectorAll("[data-part=failures]")].map(count) : null;
        return { sides: result.sides, decider: result.sheet.decider || null, points, failures };
    }));
}"""


def random_rules(rng, game, **own):
    shared = {
        "draws": rng.random() < 0.3,
        "equal_levels": rng.choice(list(Decider)).value,
        "margin_points": rng.choice([None, [[2 + lead / 4, -lead / 4] for lead in range(11)]]),
        "offender_lead": rng.choice([None, 0, 2, 12]),
    }
    return game.read_rules(shared | own, game.read_rules(game.presets[1].rules))


def random_hand(rng):
    return Hand(rng.choice(TEAMS), rng.choice([2, 3, 4, 4]))


def on_the_ladder(rng, game):
    rules = random_rules(
        rng,
        game,
        target=rng.choice(["A", "A", *list(TARGETS)[2:]]),
        ace_attempts=rng.choice([None, 1, 2, 3]),
        draw_margin=rng.choice([0, 3]),
        **{flag: rng.random() < 0.5 for flag in ("lost_ace_hand_counts", "passing_ace_wins")},
    )
    start = {team: read_level(rng.choice([2, rng.randint(2, rules.top)])) for team in TEAMS}
    hands, length = [], rng.choice([2, 4, rng.randint(1, 40)])
    while len(hands) < length and max(climb(start, hands, rules)[-1].levels.values()) <= rules.top:
        hands.append(random_hand(rng))
    ladder = climb(start, hands, rules)[-1]
    if rng.random() < 0.3:
        return rules, {"levels": {team: face_of(level, rules.top) for team, level in ladder.levels.items()}}, None
    sheet = {"hands": list(map(asdict, hands)), "start": {team: level.face for team, level in start.items()}}
    return rules, sheet, list(ladder.failures.values())


def every_hand_at_two(rng, game):
    rules = random_rules(rng, game, ladder=False, draw_margin=rng.choice([0, 0, 2]))
    if rng.random() < 0.3:
        return rules, {"scores": {team: rng.randint(0, 4) for team in TEAMS}}, None
    return rules, {"hands": [asdict(random_hand(rng)) for _ in range(rng.randint(1, 6))]}, None


def with_marks(rng, game):
    amounts = {mark: rng.randint(-2, 1) for mark in ("unopened", "burned", "revolution") if rng.random() < 0.7}
    rules = random_rules(rng, game, first_out=rng.random() < 0.5, mark_points=amounts)
    deals = [gouji_deal(rng, list(TEAMS), rules.team_size) for _ in range(rng.randint(1, 4))]
    if rng.random() < 0.5:
        deals[-1]["marks"] = [{"kind": "burned", "team": rng.choice(TEAMS), "player": 1}]
    return rules, {"hands": game.score({"hands": deals, "finished": False}, TEAMS, rules).sheet["hands"]}, None


def case(rng, game, table):
    rules, sheet, failures = table(rng, game)
    sheet["offender"] = rng.choice([None, None, None, None, *TEAMS])
    try:
        verdict = game.judge(sheet, TEAMS, rules)
    except BadInput:
        sheet["decider"] = rng.choice(TEAMS)
        verdict = game.judge(sheet, TEAMS, rules)
    sides = {team: {"mark": earned.mark, "outcome": earned.outcome} for team, earned in verdict.sides.items()}
    if verdict.decided_by:
        sides[verdict.winner]["decided_by"] = verdict.decided_by
    loser, winner = sorted(from_thousandths(earned.points) for earned in verdict.sides.values())
    points = f"胜方积 {winner} 分，负方积 {loser} 分。" if rules.margin_points and verdict.winner else None
    expected = {"sides": sides, "decider": sheet.get("decider"), "points": points, "failures": failures}
    return [sheet, game.for_pad(rules)], expected


@pytest.mark.parametrize(("key", "tables"), [("guandan", [on_the_ladder, every_hand_at_two]), ("gouji", [with_marks])])
def test_the_pad_comes_to_the_servers_verdict(server, phone, key, tables):
    rng, game, api = random.Random(2023), GAMES[key], server.organizer
    api.post("events/", {"slug": f"random-{key}", "name": "随机", "preset": game.presets[0].key})
    phone.goto(urlsplit(api.post(f"events/random-{key}/referees/", {"name": "裁判"})["url"]).path)
    cases, expected = zip(*(case(rng, game, table) for table in tables for _ in range(500)), strict=True)
    ways = {side.get("decided_by") for one in expected if not one["decider"] for side in one["sides"].values()}
    assert ways == {None, Decider.LAST_HAND, Decider.FIRST_THERE}
    found = json.loads(phone.evaluate(OPEN_EACH, json.dumps(cases)))
    for given, own, servers in zip(cases, found, json.loads(json.dumps(expected)), strict=True):
        assert own == servers, given[0]


def test_with_no_server_a_referee_plays_to_ten_and_the_last_hand_settles_equal_levels(server, phone):
    rules = {"target": "10", "draws": False, "equal_levels": "last_hand", "margin_points": [[52, 48], [56, 44]]}
    hall = Hall(server, "to-ten", **rules)
    phone.clock.install()
    phone.goto(hall.link)
    open_table(phone, 1)
    phone.context.set_offline(True)
    tap_levels(phone, "10+", "9")
    expect(phone.locator(".confirm [data-mark]")).to_have_text(["过10", "9"])
    tap_levels(phone, "9")
    expect(phone.locator("[data-part=decider]")).to_contain_text("哪一方在台上")
    press(phone, "逐副记录")
    tap_hands(phone, (0, 2), (1, 2))
    press(phone, "到此结束")
    expect(phone.locator(".confirm .outcome")).to_have_text(["负", "台上胜"])
    expect(phone.locator(".confirm")).to_contain_text("胜方积 52 分，负方积 48 分。")
    phone.context.set_offline(False)
    press(phone, "确认成绩")
    expect(status(phone, "saved")).to_be_visible()
    assert [side["points"] for side in hall.table(1)["result"]["sides"]] == [48, 52]
