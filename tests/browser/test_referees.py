from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support.contest import generated_team, levels

# A phone asks for news every few seconds, and a busy machine adds to that.
SOON = {"timeout": 30_000}
LONGEST_PAUSE_MS = 4500


class Hall:
    """An event of eight teams whose first round is published: 1 against 2, 3 against 4, and so on."""

    def __init__(self, server, slug, **rules):
        self.api, self.slug, self.path = server.organizer, slug, f"events/{slug}/"
        self.api.post("events/", {"slug": slug, "name": "教职工掼蛋比赛", "preset": "njfu", "rules": rules})
        self.api.post(self.path + "teams/", [generated_team(number) for number in range(1, 9)])
        self.api.post(self.path + "draw/", {"order": list(range(1, 9))})
        self.api.post(self.path + "rounds/")
        self.api.post(self.path + "rounds/1/publish/")
        self.card = self.api.post(self.path + "referees/", {"name": "一区裁判", "tables": [1, 3]})
        self.link = urlsplit(self.card["url"]).path

    def table(self, number):
        return self.api.get(self.path + "rounds/1/")["tables"][number - 1]

    def sheet(self, number):
        result = self.table(number)["result"]
        return result and result["sheet"]


def open_table(phone, number):
    phone.locator(".table-link").filter(has=phone.locator(f".table-number :text-is('{number}')")).tap()


def tap_levels(phone, *faces):
    for side, face in enumerate(faces):
        phone.locator(".level-keys").nth(side).locator(f"[data-mark='{face}']").tap()


def tap_hands(phone, *hands):
    for side, partner in hands:
        phone.locator(f"[data-partner='{partner}']").nth(side).tap()
        phone.clock.fast_forward(700)  # Past the moment in which a second tap is ignored.


def at_next_poll(phone):
    """Spares the wait for it. The phone's clock must be installed."""
    phone.clock.fast_forward(LONGEST_PAUSE_MS)
    return phone


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def status(phone, kind):
    return phone.locator(f".status[data-status={kind}]:visible")


def test_a_head_start_reaches_a_table_that_is_open_and_has_no_hands(server, phone):
    hall = Hall(server, "waiting")
    phone.clock.install()
    phone.goto(hall.link)
    open_table(phone, 1)
    ruling = {"kind": "head_start", "teams": [1], "values": {"mark": "5"}, "reason": "对手迟到"}
    hall.api.post(hall.path + "rulings/", ruling)
    expect(at_next_poll(phone).locator("#one-table")).to_contain_text("从 5 打起", **SOON)
    phone.clock.fast_forward(700)
    press(phone, "逐副记录")
    phone.clock.fast_forward(700)
    tap_hands(phone, (0, 2))
    expect(status(phone, "saved")).to_be_visible(**SOON)
    assert [side["level"] for side in hall.table(1)["result"]["sides"]] == ["8", "2"]


def test_a_referee_enters_levels_a_decider_a_forfeit_and_a_correction(server, phone):
    hall = Hall(server, "entry", draws=False)
    phone.clock.install()
    phone.goto(hall.link)
    expect(phone.locator(".table-link")).to_have_count(3)
    hall.api.post(hall.path + "announcements/", {"text": "<b>午饭</b>在二楼"})
    hall.api.post(hall.path + "rounds/1/clock/", {"action": "start", "minutes": 50})
    expect(at_next_poll(phone).locator("#announcements")).to_contain_text("<b>午饭</b>在二楼", **SOON)
    expect(phone.locator(".clock[data-state=counting]")).to_be_visible(**SOON)
    phone.locator("#find").evaluate("box => (box.value = '1')")  # The box shows only on a longer list.
    open_table(phone, 1)
    tap_levels(phone, "A+", "9")
    expect(phone.locator(".confirm")).to_contain_text("1 号队（选手001甲 / 选手001乙）胜")
    expect(phone.locator(".confirm [data-mark]")).to_have_text(["过A", "9"])
    assert hall.sheet(1) is None
    press(phone, "确认成绩")
    expect(status(phone, "saved")).to_contain_text("已保存")
    assert hall.sheet(1) == levels({1: "A+", 2: 9})
    expect(phone.locator("#find")).to_have_value("")

    open_table(phone, 2)
    tap_levels(phone, "8", "5")
    expect(phone.locator(".confirm")).to_be_hidden()
    expect(phone.locator("[data-part=decider]")).to_contain_text("相差 3 级")
    phone.locator("[data-part=deciders] button").nth(1).tap()
    expect(phone.locator(".confirm .outcome")).to_have_text(["负", "加赛胜"])
    press(phone, "确认成绩")
    open_table(phone, 3)
    phone.get_by_text("弃权：哪队没到？").tap()
    phone.locator("[data-part=absentees] button").first.tap()
    press(phone, "确认成绩")

    phone.get_by_text("已录入的台").tap()
    open_table(phone, 1)
    tap_levels(phone, "K")
    phone.get_by_label("原因").fill("看错了")
    press(phone, "确认成绩")
    expect(status(phone, "saved")).to_contain_text("1 号台")
    expected = [levels({1: "K", 2: 9}), {**levels({3: 8, 4: 5}), "decider": 4}, {"absent": [5]}]
    assert [hall.sheet(number) for number in (1, 2, 3)] == expected


def test_entries_made_while_the_server_is_stopped_arrive_once_and_a_conflict_reaches_the_desk(
    server, phone, laptop, sign_in
):
    hall = Hall(server, "stopped", ace_attempts=1)
    phone.clock.install()
    phone.goto(hall.link)
    open_table(phone, 1)
    press(phone, "逐副记录")
    phone.get_by_text("起始级数").tap()
    phone.locator("[data-part=starts] select").first.select_option("Q")
    expect(phone.locator("[data-part=next]")).to_contain_text("第 1 副：打 2")
    phone.locator("[data-partner='3']").first.dblclick()
    expect(phone.locator("[data-part=next]")).to_have_text("第 2 副：打 1 号队的 A。")
    expect(status(phone, "saved")).to_be_visible()
    assert hall.table(1)["result"]["finished"] is False

    server.kill()
    tap_hands(phone, (1, 2))
    expect(phone.locator("[data-part=event]")).to_contain_text("退回 2")
    line, table = phone.locator("#unreachable-line"), phone.locator("#one-table")
    expect(line).to_contain_text("不要刷新")
    assert line.bounding_box()["y"] + line.bounding_box()["height"] <= table.bounding_box()["y"]
    expect(phone.locator("#unreachable")).to_be_hidden()
    press(phone, "撤销上一副")
    tap_hands(phone, (0, 2))
    press(phone, "确认成绩")
    open_table(phone, 2)
    tap_levels(phone, "9", "2")
    press(phone, "确认成绩")
    expect(status(phone, "unsent")).to_have_count(2)
    expect(status(phone, "saved")).to_have_count(0)
    expect(phone.locator("#unreachable")).to_contain_text("不要刷新")
    phone.clock.fast_forward(61_000)
    expect(phone.locator("#read-out")).to_be_visible(**SOON)

    phone.goto("about:blank")
    server.start()
    hall.api.put(hall.path + "rounds/1/tables/2/result/", {"revision": 0, **levels({3: 2, 4: 9})})
    second_tab = phone.context.new_page()
    second_tab.goto(hall.link, wait_until="commit")
    phone.goto(hall.link)
    for tab in (phone, second_tab):
        expect(status(tab, "held")).to_contain_text("已交记录台", **SOON)
    assert hall.sheet(1) == {"hands": [{"winner": 1, "partner": 3}, {"winner": 1, "partner": 2}], "start": {"1": "Q"}}
    assert hall.table(1)["revision"] == 6
    expect(phone.locator(".entry .stored [data-mark]")).to_have_text(["2", "9"], **SOON)

    sign_in(laptop).goto(f"/o/{hall.slug}/")
    laptop.locator("#reports-hint a").click()
    expect(laptop.locator("#reports .mark-level")).to_have_text(["2", "9", "9", "2"])
    press(laptop, "采纳，替换现有成绩")
    expect(status(at_next_poll(phone), "saved")).to_contain_text("2 号台", **SOON)
    assert hall.sheet(2) == levels({3: 9, 4: 2})


def test_a_lost_reply_raises_no_conflict_and_a_revoked_card_keeps_its_entry_in_sight(server, phone):
    hall = Hall(server, "lost")
    phone.goto(hall.link)

    def deliver_and_lose_the_reply(route):
        server.request("POST", hall.link + "entries/", route.request.post_data, {"Content-Type": "application/json"})
        route.abort()

    phone.route("**/entries/", deliver_and_lose_the_reply)
    open_table(phone, 1)
    tap_levels(phone, "9", "2")
    press(phone, "确认成绩")
    expect(phone.locator("#unreachable")).to_be_visible()
    hall.api.put(hall.path + "rounds/1/tables/1/result/", {"revision": 1, "reason": "改判", **levels({1: 2, 2: 9})})
    phone.unroute_all(behavior="wait")
    expect(status(phone, "lost")).to_contain_text("后来被更正", **SOON)
    assert (hall.sheet(1), hall.api.get(hall.path + "reports/")) == (levels({1: 2, 2: 9}), [])

    open_table(phone, 2)
    tap_levels(phone, "K", "3")
    hall.api.delete(f"{hall.path}referees/{hall.card['id']}/")
    press(phone, "确认成绩")
    expect(status(phone, "held")).to_be_visible()
    expect(phone.locator("#closed")).to_contain_text("已停用")
    assert phone.reload().status == 403
    expect(phone.locator(".entry:has([data-status=held]) [data-mark]")).to_have_text(["K", "3"])
    assert [report["fate"] for report in hall.api.get(hall.path + "reports/")] == ["card_revoked"]


def test_hands_played_on_outlast_a_reload_and_a_conflict_shows_above_a_later_saved_entry(server, phone):
    hall = Hall(server, "playing-on")
    hand = {"winner": 1, "partner": 2}
    hall.api.put(hall.path + "rounds/1/tables/1/result/", {"revision": 0, "hands": [hand]})
    phone.clock.install()
    phone.goto(hall.link)
    phone.get_by_text("已录入的台").tap()
    open_table(phone, 1)
    press(phone, "继续打")
    tap_hands(phone, (0, 2))
    press(phone, "返回列表")
    phone.reload()
    expect(phone.locator("#out .table-link").first).to_contain_text("改动尚未确认")
    open_table(phone, 1)
    press(phone, "到此结束")
    phone.get_by_label("原因").fill("又打了一副")
    press(phone, "确认成绩")
    expect(status(phone, "saved")).to_be_visible()
    assert hall.sheet(1) == {"hands": [hand, hand]}

    phone.context.set_offline(True)
    hall.api.put(hall.path + "rounds/1/tables/2/result/", {"revision": 0, **levels({3: 2, 4: 9})})
    for table in (2, 3):
        open_table(phone, table)
        tap_levels(phone, "9", "2")
        press(phone, "确认成绩")
    phone.context.set_offline(False)
    expect(at_next_poll(phone).locator("#entries .status strong")).to_have_text(["已交记录台", "✓ 已保存"], **SOON)


def test_an_entry_that_the_server_refuses_is_removed_only_with_a_tick(server, phone):
    phone.goto(Hall(server, "refused").link)
    phone.route("**/entries/", lambda route: route.fulfill(status=404, json={"detail": "链接无效", "field": None}))
    open_table(phone, 2)
    tap_levels(phone, "K", "3")
    press(phone, "确认成绩")
    expect(phone.locator(".entry [data-part=advice]")).to_have_text("请把这份成绩口头报给记录台。")
    phone.locator("[data-part=forget] button").tap()
    expect(phone.locator(".entry")).to_have_count(1)
    phone.locator("[name=understood]").tap()
    phone.locator("[data-part=forget] button").tap()
    expect(phone.locator(".entry")).to_have_count(0)


def test_a_referee_goes_on_from_anothers_sheet_to_the_hand_limit_and_rules_against_a_team(server, phone):
    hall = Hall(server, "limit", max_hands=2)
    phone.clock.install()
    phone.goto(hall.link)
    open_table(phone, 1)
    tap_levels(phone, "9", "2")
    hands = [{"winner": 1, "partner": 2}, {"winner": 1, "partner": 4}]
    hall.api.put(hall.path + "rounds/1/tables/1/result/", {"revision": 0, "hands": hands[:1], "finished": False})
    expect(at_next_poll(phone).locator(".confirm").get_by_text("别人改动了本台成绩")).to_be_in_viewport(**SOON)
    press(phone, "改用这份，接着记")
    tap_hands(phone, (0, 4))
    expect(phone.locator("[data-part=next]")).to_have_text("已打满 2 副。")
    phone.get_by_text("判某队负").tap()
    phone.locator("[data-part=offenders] button").first.tap()
    expect(phone.locator(".confirm [data-mark]")).to_have_text(["6", "10"])
    phone.get_by_label("原因").fill("藏牌")
    press(phone, "确认成绩")
    expect(phone.locator("#entries [data-status=saved]")).to_be_visible()
    assert hall.sheet(1) == {"hands": hands, "offender": 1}


def test_news_of_a_changed_table_takes_no_tap_meant_for_a_key_and_stays_while_a_hand_is_unsent(server, phone):
    hall = Hall(server, "news")
    phone.goto(hall.link)
    open_table(phone, 1)
    press(phone, "逐副记录")
    hall.api.put(hall.path + "rounds/1/tables/1/result/", {"revision": 0, **levels({1: "K", 2: 3})})
    as_the_news_comes = """() => new Promise((resolve) => {
        const news = document.querySelector("#one-table [data-part=changed]");
        const look = () => news.hidden || resolve(document.elementFromPoint(180, 500).className);
        new MutationObserver(look).observe(news, { attributes: true });
        look();
    })"""
    assert phone.evaluate(as_the_news_comes) == "tap-shield"

    phone.context.set_offline(True)
    phone.locator("[data-partner='2']").first.tap()
    expect(status(phone, "unsent")).to_be_visible()
    expect(phone.get_by_text("别人改动了本台成绩")).to_be_visible()


def phones_of_table_1(server, hall, open_page):
    hall.api.put(hall.path + "self-reporting/", {"enabled": True})
    teams = f"Team.objects.filter(event__slug='{hall.path.split('/')[1]}').order_by('number')"
    tokens = server.manage("shell", "--command", f"print(*{teams}.values_list('token', flat=True)[:2])").split()[-2:]
    phones = open_page(PHONE), open_page(PHONE)
    for phone, token in zip(phones, tokens, strict=True):
        phone.clock.install()
        phone.goto(f"/k/t/{token}/")
    return phones


def test_a_team_whose_entry_is_with_the_desk_can_still_confirm_the_same_from_the_other(server, open_page):
    hall = Hall(server, "switched")
    phones = phones_of_table_1(server, hall, open_page)
    for phone in phones:
        phone.get_by_text("上报本台成绩").first.tap()
        tap_levels(phone, "A", "3")
    for phone, enabled, fate in zip(phones, (False, True), ("held", "waiting"), strict=True):
        hall.api.put(hall.path + "self-reporting/", {"enabled": enabled})
        press(phone, "提交，请对方确认")
        expect(status(phone, fate)).to_be_visible(**SOON)
        expect(phone.locator("[data-part=notReporting]")).to_be_visible(visible=not enabled)
        expect(phone.locator("#closed")).to_be_hidden()
    press(at_next_poll(phones[0]), "没错，确认")
    expect(at_next_poll(phones[1]).get_by_text("成绩已生效")).to_be_visible(**SOON)


def test_a_table_reports_itself_and_counts_once_the_other_team_confirms(server, open_page):
    hall = Hall(server, "teams")
    winner, loser = phones_of_table_1(server, hall, open_page)
    winner.get_by_text("上报本台成绩").first.tap()
    tap_levels(winner, "A", "3")
    press(winner, "提交，请对方确认")
    expect(status(winner, "waiting")).to_be_visible()
    expect(winner.locator("[data-part=awaited]")).to_contain_text("还差 2 号队", **SOON)
    press(at_next_poll(loser), "不对，有异议")
    expect(status(at_next_poll(winner), "held")).to_contain_text("说法不一致", **SOON)
    expect(loser.locator(".own-table .btn-primary:visible")).to_have_text(["上报本台成绩"], **SOON)
    expect(loser.locator(".matchup:visible")).to_have_count(1)
    referee = open_page(PHONE)
    referee.goto(hall.link)
    expect(referee.locator("[data-part=disputed]:visible")).to_have_count(1)
    assert hall.sheet(1) is None

    winner.get_by_role("link", name="修改本队的上报").tap()
    tap_levels(winner, "A", "5")
    press(winner, "提交，请对方确认")
    expect(at_next_poll(loser).locator(".claim [data-mark]")).to_have_text(["A", "5"], **SOON)
    press(loser, "没错，确认")
    for phone in (loser, winner):
        expect(at_next_poll(phone).get_by_text("成绩已生效")).to_be_visible(**SOON)
    assert hall.sheet(1) == levels({1: "A", 2: 5})
