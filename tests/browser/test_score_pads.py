import json
import random
import secrets
from dataclasses import asdict
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scoring.games.dushi import DUSHI
from scoring.games.gouji import GOUJI
from scoring.games.gouji.reading import read_deal
from scoring.games.kawuxing import KAWUXING
from scoring.games.kawuxing.payments import net_scores, payments_for
from scoring.games.kawuxing.table import read_hand
from scoring.messages import BadInput
from tests.scoring.games.kawuxing.random_hands import random_hand
from tests.scoring.games.random_deals import dushi_deal, gouji_deal
from tests.support.contest import generated_team
from tests.support.pad_rules import next_dealer, tribute_after
from tests.support.server import ROOT, wait_until

SHORT = {"width": 360, "height": 640}
FOCUS_IS_CLEAR = """() => {
    const { left, bottom, width } = document.activeElement.getBoundingClientRect();
    return document.activeElement.contains(document.elementFromPoint(left + width / 2, bottom - 4));
}"""
LINES = """(elements) => elements.map((element) => {
    const text = document.createRange();
    text.selectNodeContents(element);
    return text.getClientRects().length;
})"""


def pair_one_table(server, preset, teams, players, slug=None, **rules):
    """Returns a function that gives the table's result once it is finished."""
    api, path = server.organizer, f"events/{slug or preset}/"
    api.post("events/", {"slug": slug or preset, "name": "示例比赛", "preset": preset, "rules": rules})
    api.post(path + "teams/", [generated_team(number, players) for number in range(1, teams + 1)])
    api.post(path + "draw/", {"order": list(range(1, teams + 1))})
    api.post(path + "rounds/")
    api.post(path + "rounds/1/publish/")

    def stored():
        return api.get(path + "rounds/1/")["tables"][0]["result"] or {}

    def finished():
        wait_until(lambda: stored().get("finished"), "the result to arrive")
        return stored()

    return finished


def open_first_table(phone, server, preset, teams, players, **rules):
    slug = f"table-{secrets.token_hex(4)}"
    finished = pair_one_table(server, preset, teams, players, slug, **rules)
    phone.goto(urlsplit(server.organizer.post(f"events/{slug}/referees/", {"name": "一区裁判"})["url"]).path)
    phone.locator(".table-link").first.tap()
    return finished


def tap(within, *names):
    for name in names:
        within.get_by_role("button", name=name).first.tap()


def test_a_game_scored_from_the_slip_has_a_pad_with_only_the_slip(phone, server):
    result = open_first_table(phone, server, "shengji", 2, 2, draws=False, equal_levels="last_hand")
    phone.context.set_offline(True)
    expect(phone.locator(".level-keys")).to_have_count(2)
    expect(phone.locator("[data-part=modes]")).to_be_hidden()
    for keys in phone.locator(".level-keys").all():
        tap(keys, "9")
    tap(phone.locator("[data-part=deciders]"), "选手002甲")
    phone.locator("[data-part=send]").tap()
    phone.context.set_offline(False)
    assert result()["sheet"] == {"levels": {"1": "9", "2": "9"}, "decider": 2}

    result = open_first_table(phone, server, "scores", 3, 2, sides=3, zero_sum=True)
    expect(phone.locator(".totals-row input")).to_have_count(3)
    for box, digits in zip(phone.locator(".totals-row input").all(), ["12000", "-5000", "7000"], strict=True):
        box.fill(digits)
    expect(phone.locator("[data-part=problem]")).to_contain_text("+14000")
    phone.locator(".totals-row button").last.tap()
    phone.locator("[data-part=send]").tap()
    assert result()["sheet"] == {"scores": {"1": 12000, "2": -5000, "3": -7000}}


def test_a_referee_taps_in_gouji_and_dushi_tables(phone, server):
    result = open_first_table(phone, server, "gouji-6", 2, 3)
    phone.context.set_offline(True)
    tap(phone, "逐副记录", "选手002甲", "选手002乙", "选手002丙", "记下这一副", "撤销上一副")
    tap(phone, "革命", "选手002丙", "不开点", "选手002甲", "选手001乙")
    tap(phone, "选手001甲", "选手002甲", "选手001乙", "选手002乙", "记下这一副")
    expect(phone.locator(".running b")).to_have_text(["+2", "−2"])
    due = ["二落：选手001丙 向 选手002甲 进贡", "不开点：选手002甲 向 选手001乙 进贡"]
    expect(phone.locator(".gouji-tribute li")).to_have_text(due)
    phone.locator("[data-part=end]").tap()
    phone.locator("[data-part=send]").tap()
    phone.context.set_offline(False)
    assert [side["score"] for side in result()["sides"]] == [2, -2]
    assert result()["sheet"]["hands"][0]["players"] == [1, 1, 2, 2, 3, 3]

    result = open_first_table(phone, server, "dushi", 4, 1)
    tap(phone, "逐副记录", "选手003", "选手001", "选手004", "记下这一副", "有人独食", "选手001", "小炒")
    tap(phone.locator("[data-part=seconds]"), "选手003")
    expect(phone.locator("[data-part=record]")).to_be_in_viewport(ratio=1)
    tap(phone, "记下这一副")
    expect(phone.locator(".running b")).to_have_text(["+14", "−12", "+4", "−6"])
    phone.locator("[data-part=modes] button").first.tap()
    for box, digits in zip(phone.locator(".totals-row input").all(), ["14", "12", "4", "-6"], strict=True):
        box.fill(digits)
    expect(phone.locator("[data-part=problem]")).to_contain_text("+24")
    expect(phone.locator("[data-part=send]")).to_be_hidden()
    phone.locator(".totals-row button").nth(1).tap()
    phone.locator(".totals-row input").last.press("Enter")
    expect(phone.locator(".confirm")).to_be_in_viewport(ratio=1)
    expect(phone.locator("#one-table")).to_contain_text("1 号选手（选手001甲）")
    phone.locator("[data-part=send]").tap()
    assert result()["sheet"] == {"scores": {"1": 14, "2": -12, "3": 4, "4": -6}}


@pytest.mark.parametrize(
    ("table", "hand"),
    [
        (("gouji-6", 2, 3), ["选手002甲", "选手002乙", "选手002丙"]),
        (("kawuxing", 3, 1), ["选手001", "自摸"]),
        (("dushi", 4, 1), ["有人独食", "选手001", "通关"]),
    ],
)
def test_ending_a_table_warns_of_a_hand_that_was_tapped_in_but_not_recorded(phone, server, table, hand):
    open_first_table(phone, server, *table)
    warning = phone.locator(".confirm [data-part=warning]")
    tap(phone, "逐副记录", *hand, "记下这一副", *hand, "到此结束")
    expect(warning).to_contain_text("第 2 副还没记下")
    expect(warning).to_be_in_viewport(ratio=1)
    tap(phone, "继续打", "记下这一副", "到此结束")
    expect(phone.locator("[data-part=next]")).to_contain_text("共打 2 副")
    expect(warning).to_be_hidden()


def test_the_next_keys_come_into_view_on_a_short_screen(phone, server):
    phone.set_viewport_size(SHORT)
    open_first_table(phone, server, "gouji", 2, 4)
    tap(phone, "逐副记录")
    for _hand in range(2):
        expect(phone.locator(".tap-shield")).to_have_count(0)
        for place in (0, 4, 1, 5, 2, 6, 3):
            phone.locator(".players button").nth(place).tap()
        expect(phone.locator("[data-part=record]")).to_be_in_viewport(ratio=1)
        tap(phone, "记下这一副")

    open_first_table(phone, server, "kawuxing", 3, 1)
    tap(phone, "逐副记录", "选手001", "自摸")
    last_pattern = phone.locator(".pattern-keys button").last.bounding_box()
    assert last_pattern["y"] + last_pattern["height"] <= phone.locator(".record-bar").bounding_box()["y"]
    phone.locator(".pattern-keys button").last.focus()
    for _stop in range(8):
        phone.keyboard.press("Tab")
        assert phone.evaluate(FOCUS_IS_CLEAR)


def test_double_size_text_breaks_no_number_and_squeezes_no_name(phone, server):
    def open_large(*table):
        open_first_table(phone, server, *table)
        phone.evaluate("document.documentElement.style.fontSize = '200%'")

    open_large("njfu", 2, 2)
    assert set(phone.locator(".level-keys button").evaluate_all(LINES)) == {1}

    open_large("dushi", 4, 1)
    assert phone.locator(".totals-row .team-names").evaluate_all(LINES) == [1] * 4
    tap(phone, "逐副记录", "有人独食", "选手001", "通关", "记下这一副")
    assert phone.locator(".running b").evaluate_all(LINES) == [1] * 4

    open_large("kawuxing", 3, 1)
    tap(phone, "逐副记录")
    tap(phone.locator("[data-part=kongMakers]"), "选手002")
    tap(phone, "暗杠")
    assert phone.locator(".kong-line span").evaluate_all(LINES) == [1]
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def test_the_records_desk_offers_the_last_score_of_a_table_that_adds_up_to_zero(sign_in, laptop, server):
    result = pair_one_table(server, "kawuxing-shiyan", 3, 1)
    sign_in(laptop).goto("/o/kawuxing-shiyan/desk/")
    expect(laptop.locator("[name=table]")).to_be_focused()
    laptop.keyboard.type("1 12 -4 ")
    expect(laptop.locator("[name=mark]").last).to_have_value("-8")
    laptop.keyboard.press("Enter")
    assert result()["sheet"] == {"scores": {"1": 12, "2": -4, "3": -8}}


def sides_of(verdict):
    decided = {verdict.winner: {"decided_by": verdict.decided_by}} if verdict.decided_by else {}
    return {
        team: {"mark": earned.mark, "outcome": earned.outcome} | decided.get(team, {})
        for team, earned in verdict.sides.items()
    }


def gouji_table(rng):
    teams, flags = [12, 7], {flag: rng.random() < 0.3 for flag in ("first_out", "draws")}
    rules = GOUJI.read_rules({**rng.choice(GOUJI.presets).rules, **flags})
    deals = [gouji_deal(rng, teams, rules.team_size) for _ in range(rng.randint(1, 4))]
    sheet = {"hands": deals, "offender": rng.choice([None, None, None, *teams])}
    try:
        verdict = GOUJI.judge(sheet, teams, rules)
    except BadInput:
        verdict = GOUJI.judge({**sheet, "decider": rng.choice(teams)}, teams, rules)
    tribute = [tribute_after(read_deal(deal, teams, rules.team_size)) for deal in deals]
    return [teams, verdict.sheet, GOUJI.for_pad(rules)], [sides_of(verdict), "decider" in verdict.sheet, tribute]


def dushi_table(rng):
    teams, rules = [3, 5, 9, 1], DUSHI.read_rules(DUSHI.presets[0].rules)
    verdict = DUSHI.judge({"hands": [dushi_deal(rng, teams) for _ in range(rng.randint(1, 4))]}, teams, rules)
    return [teams, verdict.sheet, asdict(rules)], [sides_of(verdict), False, None]


def test_the_phones_scores_and_tribute_agree_with_the_servers(phone):
    rng = random.Random(324)
    shared = (ROOT / "tournament/static/js/referee/scores.js").read_text(encoding="utf-8").replace("export ", "")
    for game, random_table, scores, tribute in [
        ("gouji", gouji_table, "scoresOf(deal, rules)", "sheet.hands.map(tributeAfter)"),
        ("dushi", dushi_table, "scoresOf(deal, teams)", "null"),
    ]:
        tables, expected = zip(*(random_table(rng) for _ in range(400)), strict=True)
        own = (ROOT / f"templates/games/{game}/deals.js").read_text(encoding="utf-8")
        on_the_phone = f"""tables => {{ {shared} {own}
            return JSON.stringify(JSON.parse(tables).map(([teams, sheet, rules]) => {{
                const totals = addUp(teams, sheet.hands.map((deal) => {scores}));
                const {{ sides, undecided }} = judge(teams, totals, sheet, rules);
                return [sides, undecided, {tribute}];
            }}));
        }}"""
        assert json.loads(phone.evaluate(on_the_phone, json.dumps(tables))) == json.loads(json.dumps(expected))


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
    tap_tiles(phone, "9s 1s 2s 3s 4s 6s 7s 8s 9s 2s 2s 1s")
    expect(part("problem")).to_contain_text("不能胡")
    expect(part("record")).to_be_disabled()
    phone.locator(".tile-winning").tap()
    tap_tiles(phone, "5s")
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
    expect(phone.locator("[data-part=record]")).to_be_in_viewport(ratio=1)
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
            KAWUXING.judge({"hands": [given]}, teams, rules)
        except BadInput:
            expected.append(None)
        else:
            hand = read_hand(given, teams)
            expected.append([list(net_scores(payments_for(hand, teams, rules), teams).values()), next_dealer([hand])])
    phone.add_script_tag(path=ROOT / "templates/games/kawuxing/rules.js")
    on_the_phone = """([cases, teams]) => JSON.stringify(JSON.parse(cases).map(([hand, rules]) => {
        if (hand.winners.some(({ patterns }) => impossible(patterns, !hand.discarder))) return null;
        const scores = netScores(paymentsFor(hand, teams, rules), teams);
        return [teams.map((team) => scores[team]), nextDealer([hand])];
    }))"""
    assert json.loads(phone.evaluate(on_the_phone, [json.dumps(cases), teams])) == expected
