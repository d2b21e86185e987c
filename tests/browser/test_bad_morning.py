"""The reference contest on a morning when everything goes wrong, from the first-run link to the certificates.

Whatever goes wrong is mended on the pages, in Chinese. Only routine results and look-ups use the API. Names are
generated.
"""

import re
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass

import pytest
from playwright.sync_api import Page, expect

from tests.browser.conftest import PHONE
from tests.browser.test_participants import find
from tests.browser.test_referees import SOON, open_table, status, tap_levels
from tests.browser.test_whole_contest import create_event
from tests.support.contest import levels, lower_number_wins
from tests.support.server import DATABASE, Organizer, Server, free_port
from tests.teams.rosters.building import xlsx

OURS, SUBSTITUTED, LEAVER, LATECOMER, NO_SHOWS = 1, 20, 33, 62, (63, 64)
CROWDED_WIFI = {"offline": False, "latency": 150, "downloadThroughput": 100_000, "uploadThroughput": 30_000}


def test_a_volunteer_gets_through_a_bad_morning(morning):
    morning.one_pair_signs_up_by_phone()
    morning.the_rest_come_in_a_roster_with_a_name_missing()
    morning.sixty_one_pairs_turn_up()
    morning.a_player_is_replaced()
    morning.the_referee_gets_a_card_and_lots_are_drawn()

    morning.publish(round=1, tables=30)
    morning.the_desk_types_a_slip_the_wrong_way_round()
    morning.the_referee_enters_a_table_while_the_wifi_is_gone()
    morning.the_other_results_come_in()
    morning.a_pair_comes_after_round_one()

    morning.publish(round=2, tables=31)
    morning.two_teams_play_at_each_others_tables()
    morning.the_desk_and_the_referee_enter_one_table_differently()
    morning.the_other_results_come_in()
    morning.a_pair_leaves_after_round_two()

    morning.publish(round=3, tables=30)
    morning.the_reversed_slip_is_found()
    morning.the_server_dies_and_comes_back_at_another_address()
    morning.the_other_results_come_in()

    morning.publish(round=4, tables=30)
    morning.the_other_results_come_in()
    eighth = morning.eighth_place_is_challenged()
    morning.the_certificates_are_printed(eighth)


@pytest.fixture
def server(unused_server):
    return unused_server


@pytest.fixture
def morning(server, laptop, open_page):
    create_event(laptop, server)
    api = Organizer(server, "工会", token_for_the_only_account(server))
    [event] = api.get("events/")
    return Morning(server, api, event["slug"], laptop, on_wifi(open_page(PHONE)), on_wifi(open_page(PHONE)))


def token_for_the_only_account(server):
    with closing(sqlite3.connect(server.data / DATABASE)) as database, database:
        database.execute(
            "INSERT INTO authtoken_token (key, user_id, created) SELECT 'routine', id, datetime() FROM tournament_user"
        )
    return "routine"


def on_wifi(phone):
    network = phone.context.new_cdp_session(phone)
    network.send("Network.enable")
    network.send("Network.emulateNetworkConditions", CROWDED_WIFI)
    return phone


@contextmanager
def dropped(phone):
    """As in a hall, the phone still believes that it is online."""
    phone.route("**", lambda route: route.abort())
    yield
    phone.unroute_all(behavior="wait")


def look_at(phone):
    """A phone taken out of the pocket asks for news at once."""
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    return phone


def click(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).or_(
            page.get_by_role("link", name=name, exact=True)
        ).first.click()
        page.wait_for_load_state()


def confirm(page, button):
    """Goes through whatever the page asks, which depends on how much would change."""
    asked = page.locator(".consequences")
    expect(asked).to_be_visible()
    for box in asked.get_by_role("checkbox").all():
        box.check()
    for box in asked.get_by_role("textbox").all():
        box.fill(re.search(r"\d+", box.get_attribute("pattern"))[0])
    click(page, button)


@dataclass
class Morning:
    server: Server
    api: Organizer
    slug: str
    laptop: Page
    referee: Page
    player: Page
    round: int = 0

    def get(self, path):
        return self.api.get(f"events/{self.slug}/{path}")

    def tables(self, round=None):
        return self.get(f"rounds/{round or self.round}/")["tables"]

    def teams_at(self, table, round=None):
        return self.tables(round)[table - 1]["teams"]

    def sheet_of(self, table, round=None):
        return self.tables(round)[table - 1]["result"]["sheet"]

    def open_team(self, number):
        click(self.laptop, "队伍", f"甲{number:02}号 / 乙{number:02}号")

    def type_slip(self, table, *reached):
        click(self.laptop, "记录台")
        expect(self.laptop.locator("[name=table]")).to_be_focused()
        self.laptop.keyboard.type(f"{table} {' '.join(reached)}\n")
        expect(self.laptop.locator("#answer")).to_contain_text("已保存")

    def tap_slip(self, table, *reached):
        expect(look_at(self.referee).locator("#count")).to_contain_text(f"第 {self.round} 轮", **SOON)
        open_table(self.referee, table)
        tap_levels(self.referee, *reached)
        click(self.referee, "确认成绩")

    def the_referee_sees_it_saved(self, table):
        expect(status(look_at(self.referee), "saved").filter(has_text=f"{table} 号台")).to_be_visible(**SOON)

    def hand_the_referee_the_card(self):
        self.laptop.get_by_text("显示二维码", exact=True).click()
        self.referee.goto(self.laptop.locator("details[open] a").inner_text())
        click(self.laptop, "打印全部裁判卡")
        self.laptop.go_back()

    def the_player_sees_their_table(self):
        table = next((table["number"] for table in self.tables() if OURS in table["teams"]), "轮空")
        seat = look_at(self.player).locator("#seat")
        expect(seat.locator("h2")).to_have_text(f"第 {self.round} 轮", **SOON)
        expect(seat.locator(".seat-table strong, .seat-bye")).to_have_text(str(table))
        expect(seat.locator(".seat-table, .seat-bye")).to_be_in_viewport(ratio=1)

    def publish(self, round, tables):
        self.round = round
        click(self.laptop, "控制台", f"编排第 {round} 轮", f"发布第 {round} 轮")
        assert len(self.tables()) == tables
        self.the_player_sees_their_table()

    def the_other_results_come_in(self):
        out = [table for table in self.tables() if not table["result"]]
        results = [{"table": t["number"], "revision": t["revision"], **lower_number_wins(*t["teams"])} for t in out]
        self.api.put(f"events/{self.slug}/rounds/{self.round}/results/", results)

    # Before the start

    def one_pair_signs_up_by_phone(self):
        click(self.laptop, "让各队自己报名")
        self.laptop.check("[name=is_open]")
        click(self.laptop, "保存")
        self.player.goto(self.laptop.locator(".link-text").inner_text())
        for field, text in {"player1": "张三", "phone1": "19900000001", "player2": "李四", "unit": "图书馆"}.items():
            self.player.fill(f"[name={field}]", text)
        self.player.locator("main form .btn-primary").tap()
        expect(self.player.locator("h1")).to_contain_text(f"{OURS} 号队")

    def the_rest_come_in_a_roster_with_a_name_missing(self):
        rows = "".join(f"学院{number // 3},甲{number:02}号,乙{number:02}号\n" for number in range(2, 65))
        roster = xlsx("单位,选手1,选手2\n" + rows.replace("乙40号", ""))
        click(self.laptop, "队伍", "导入名单")
        self.laptop.set_input_files("[type=file]", {"name": "报名表.xlsx", "mimeType": "text/plain", "buffer": roster})
        expect(self.laptop.locator(".roster-error")).to_contain_text("40")
        click(self.laptop, "在这里改第 40 行")
        self.laptop.keyboard.type("乙40号")
        self.laptop.keyboard.press("Enter")
        click(self.laptop, "导入这些队伍")
        assert [player["name"] for player in self.get("teams/40/")["players"]] == ["甲40号", "乙40号"]

    def sixty_one_pairs_turn_up(self):
        click(self.laptop, "签到")
        expect(self.laptop.locator("[name=q]")).to_be_focused()  # Autofocus may come after the page has loaded.
        self.laptop.keyboard.type("zs\n" + "".join(f"{number}\n" for number in range(2, LATECOMER)))
        expect(self.laptop.locator(".check-in-count")).to_have_text("61 / 64", **SOON)
        click(self.laptop, "剔除未到队伍", "剔除未到队伍")
        assert self.get("check-in/")["left_out"] == [LATECOMER, *NO_SHOWS]

    def a_player_is_replaced(self):
        self.open_team(SUBSTITUTED)
        self.laptop.fill("[name=player2]", "王五")
        click(self.laptop, "保存")
        expect(self.laptop.get_by_role("link", name="甲20号 / 王五")).to_be_attached()

    def the_referee_gets_a_card_and_lots_are_drawn(self):
        click(self.laptop, "赛场")
        self.laptop.get_by_role("link", name="手机报成绩").click()
        self.laptop.fill("[name=name]", "一区裁判")
        click(self.laptop, "生成裁判卡")
        self.hand_the_referee_the_card()
        self.player.goto(f"/e/{self.slug}/")
        find(self.player, "zs")
        click(self.laptop, "控制台")
        self.laptop.get_by_label("种子数").fill("1230")
        click(self.laptop, "开始抽签")

    # Round 1

    def the_desk_types_a_slip_the_wrong_way_round(self):
        self.type_slip(7, "3", "K")

    def the_referee_enters_a_table_while_the_wifi_is_gone(self):
        expect(look_at(self.referee).locator("#count")).to_contain_text("第 1 轮", **SOON)
        with dropped(self.referee), dropped(self.player):
            self.tap_slip(2, "Q", "5")
            expect(status(self.referee, "unsent")).to_be_visible()
            expect(look_at(self.player).locator(".stale")).to_be_visible(**SOON)
            self.the_player_sees_their_table()
        self.the_referee_sees_it_saved(2)
        first, second = self.teams_at(2)
        assert self.sheet_of(2) == levels({first: "Q", second: 5})

    def a_pair_comes_after_round_one(self):
        click(self.laptop, "队伍", "签到")
        expect(self.laptop.locator("[name=q]")).to_be_focused()
        self.laptop.keyboard.type(f"{LATECOMER}\n")
        expect(self.laptop.locator(".check-in-count")).to_have_text("62 / 62")

    # Round 2

    def two_teams_play_at_each_others_tables(self):
        (a, b), (c, d) = self.teams_at(10), self.teams_at(11)
        click(self.laptop, "对阵", "调整台次")
        for field, text in {"first": b, "second": d, "reason": "两队坐错了台，已经开打"}.items():
            self.laptop.fill(f"[name=swap-{field}]", str(text))
        click(self.laptop, "对调这两队")
        assert (set(self.teams_at(10)), set(self.teams_at(11))) == ({a, d}, {c, b})

    def the_desk_and_the_referee_enter_one_table_differently(self):
        expect(look_at(self.referee).locator("#count")).to_contain_text("第 2 轮", **SOON)
        with dropped(self.referee):
            self.tap_slip(3, "J", "6")
            self.type_slip(3, "J", "9")
        expect(status(look_at(self.referee), "held")).to_contain_text("已交记录台", **SOON)
        expect(self.laptop.locator("#reports .mark-level")).to_have_text(["J", "9", "J", "6"], **SOON)
        expect(self.laptop.get_by_role("button", name="采纳，替换现有成绩")).to_be_in_viewport(ratio=1)
        confirm(self.laptop, "采纳，替换现有成绩")
        self.the_referee_sees_it_saved(3)
        first, second = self.teams_at(3)
        assert self.sheet_of(3) == levels({first: "J", second: 6})

    def a_pair_leaves_after_round_two(self):
        self.open_team(LEAVER)
        click(self.laptop, "退赛")
        assert self.get(f"teams/{LEAVER}/")["status"] == "withdrawn"

    # Round 3

    def the_reversed_slip_is_found(self):
        seated, (first, second) = [table["teams"] for table in self.tables()], self.teams_at(7, round=1)
        click(self.laptop, "对阵")
        self.laptop.locator(".chips [href$='/rounds/1/']").click()
        self.laptop.locator("[href$='/rounds/1/tables/7/']").click()
        self.laptop.fill(f"[name=mark{first}]", "K")
        self.laptop.fill(f"[name=mark{second}]", "3")
        self.laptop.get_by_label("原因").fill("记分单录反了")
        click(self.laptop, "保存")
        confirm(self.laptop, "确认并保存")
        assert self.sheet_of(7, round=1) == levels({first: "K", second: 3})
        assert [table["teams"] for table in self.tables()] == seated

    def the_server_dies_and_comes_back_at_another_address(self):
        self.tap_slip(4, "A", "8")
        self.the_referee_sees_it_saved(4)
        before = self.get("standings/")
        self.server.kill()
        self.tap_slip(5, "10", "4")
        expect(self.referee.locator("#unreachable")).to_be_visible(**SOON)
        expect(look_at(self.player).locator(".stale")).to_be_visible(**SOON)

        self.server.port = free_port()
        self.server.start()
        assert self.get("standings/") == before
        self.laptop.goto(self.server.url(f"/o/{self.slug}/"))
        expect(self.laptop.get_by_text("已打印的二维码失效了")).to_be_in_viewport()

        # What the phone holds belongs to the old address, so the referee reads it out before scanning a new card.
        self.type_slip(5, *self.referee.locator(".entry:has([data-status=unsent]) [data-mark]").all_inner_texts())
        click(self.laptop, "赛场")
        self.laptop.get_by_role("link", name="手机报成绩").click()
        self.hand_the_referee_the_card()
        self.tap_slip(6, "9", "2")
        self.the_referee_sees_it_saved(6)
        for table, reached in {4: ("A", 8), 5: (10, 4), 6: (9, 2)}.items():
            assert self.sheet_of(table) == levels(dict(zip(self.teams_at(table), reached, strict=True)))
        self.player.goto(self.server.url(f"/e/{self.slug}/"))
        find(self.player, "zs")
        self.the_player_sees_their_table()

    # The end

    def eighth_place_is_challenged(self):
        """Returns the challenger, who wins the extra hand."""
        rows = self.get("standings/")["rows"]
        eighth, ninth = rows[7]["team"], rows[8]["team"]
        assert rows[7]["points"] == rows[8]["points"]
        self.player.goto(self.server.url(f"/e/{self.slug}/teams/{ninth}/"))
        expect(self.player.locator("#versus .team-number")).to_contain_text(str(eighth))
        why_behind = self.player.locator("#versus .answer").inner_text()
        assert "积分" in why_behind

        click(self.laptop, "控制台")
        expect(self.laptop.locator("#last-prize")).to_contain_text(why_behind)
        self.laptop.locator("#last-prize a").click()
        self.laptop.fill("[name=teams]", f"{ninth} {eighth}")
        self.laptop.get_by_label("原因").fill("加赛一副")
        click(self.laptop, "作出裁定")
        expect(self.laptop.locator(".consequences")).to_contain_text("9 → 8")
        confirm(self.laptop, "确认裁定")
        expect(look_at(self.player).locator(".headline-figures strong").first).to_have_text("8", **SOON)
        return ninth

    def the_certificates_are_printed(self, eighth):
        click(self.laptop, "控制台", "结束比赛", "打印获奖证书")
        certificates = self.laptop.locator(".certificate")
        expect(certificates).to_have_count(8)
        expect(certificates.last).to_contain_text(self.get(f"teams/{eighth}/")["players"][0]["name"])
        expect(look_at(self.player).locator("#prize")).to_be_visible(**SOON)
