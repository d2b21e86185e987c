import json
import random
from dataclasses import asdict

from playwright.sync_api import expect

from scoring.games.kawuxing import KAWUXING
from scoring.games.kawuxing.payments import net_scores, next_dealer, payments_for
from scoring.games.kawuxing.table import read_hand
from scoring.messages import BadInput
from tests.browser.test_score_pads import open_first_table, tap
from tests.scoring.games.kawuxing.random_hands import random_hand
from tests.server import ROOT


def tap_tiles(phone, tiles):
    for tile in tiles.split():
        phone.locator(f".tile-keys [data-tile='{tile}']").tap()


def test_a_referee_enters_hands_by_their_tiles_and_with_no_server_by_their_patterns(phone, server):
    def part(name):
        return phone.locator(f".kawuxing-hand [data-part={name}]")

    result = open_first_table(phone, server, "kawuxing", 3, 1)
    tap(phone, "逐副记录", "选手001", "2 号点炮")
    phone.get_by_text("点出牌面").tap()
    phone.locator(".tile-modes [value=pung]").tap()
    tap_tiles(phone, "9s 1s 2s 3s 4s 6s 7s 8s 9s 2s 2s 5s")
    expect(part("payments")).to_contain_text("共 16 倍，封顶后每份 8 分")

    phone.context.set_offline(True)
    phone.locator(".tile-winning").tap()
    tap_tiles(phone, "5s")
    expect(part("answer")).to_contain_text("连不上服务器")
    tap(phone, "记下这一副", "记为荒庄", "撤销上一副", "选手003", "自摸", "七对", "碰碰胡")
    expect(part("refusal")).to_contain_text("不可能同时成立")
    tap(part("revealed"), "选手003")
    tap(part("kongMakers"), "选手002")
    tap(phone, "1 号点杠")
    part("chain").select_option("2")
    expect(part("nextDealer")).to_contain_text("3 号")
    tap(phone, "记下这一副")
    expect(phone.locator(".running b")).to_have_text(["−4", "−12", "+16"])
    phone.locator("[data-part=end]").tap()
    phone.locator("[data-part=send]").tap()
    phone.context.set_offline(False)
    assert [side["score"] for side in result()["sides"]] == [-4, -12, 16]


def test_the_phones_payments_and_refusals_agree_with_the_servers(phone):
    rng, teams, cases, expected = random.Random(5), [12, 7, 9], [], []
    for _ in range(2000):
        rules = KAWUXING.read_rules({**rng.choice(KAWUXING.presets).rules, "cap": rng.choice([None, 4, 8, 32])})
        given = random_hand(rng, teams)
        cases.append([given, asdict(rules)])
        try:
            hand = read_hand(given, teams)
        except BadInput:
            expected.append(None)
        else:
            expected.append([list(net_scores(payments_for(hand, teams, rules), teams).values()), next_dealer([hand])])
    phone.add_script_tag(path=ROOT / "templates/games/kawuxing/rules.js")
    on_the_phone = """([cases, teams]) => JSON.stringify(JSON.parse(cases).map(([hand, rules]) => {
        if (hand.winners.some(({ patterns }) => impossible(patterns, !hand.discarder))) return null;
        const scores = netScores(paymentsFor(hand, teams, rules), teams);
        return [teams.map((team) => scores[team]), nextDealer([hand])];
    }))"""
    assert json.loads(phone.evaluate(on_the_phone, [json.dumps(cases), teams])) == expected
