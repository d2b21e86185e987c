import openpyxl
from playwright.sync_api import expect

from scoring.pairing import draw_order
from tests.browser.test_whole_contest import click, open_the_desk


def test_an_organizer_takes_a_preset_and_bends_it_to_their_regulation(server, laptop, sign_in):
    page = sign_in(laptop)
    page.goto("/new/")
    page.fill("[name=name]", "春季赛")
    page.check("[value=huaian]")
    expect(page.locator("[name=rounds]")).to_have_value("7")
    page.press("[name=name]", "Enter")
    page.wait_for_url("**/o/*/")
    slug = page.url.split("/")[-2]

    page.goto(f"/o/{slug}/settings/rules/")
    page.fill("[name=points-win]", "3.5")
    expect(page.locator("#examples li").first).to_contain_text("3.5")
    page.uncheck("[name=tiebreaks][value=head_to_head_level_score]")
    page.check("[name=tiebreaks][value=wins]")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    page.click("[data-add]")
    page.keyboard.type("一等奖")
    page.keyboard.press("Tab")
    page.keyboard.type("2\n")
    expect(page.locator(".notice-success")).to_be_visible()

    rules = server.organizer.get(f"events/{slug}/")["rules"]
    assert rules["tiebreaks"] == ["level_score", "wins", "opponents_level_score", "lot"]
    assert (rules["points"]["win"], rules["prize_tiers"]) == (3.5, [{"name": "一等奖", "places": 2}])


def test_a_base_and_a_step_fill_in_points_by_lead_and_keep_a_draw_between_them(server, laptop, sign_in):
    server.organizer.post("events/", {"slug": "by-lead", "name": "按级差计分", "preset": "jiangsu"})
    sign_in(laptop).goto("/o/by-lead/settings/rules/")
    laptop.click("[data-fills] summary")
    for name, value in {"winner": "5", "loser": "4", "gain": "0.1", "loss": "0.1", "widest": "3"}.items():
        laptop.fill(f"[name=fill-{name}]", value)
    laptop.click("[data-fills] button")
    expect(laptop.locator("[name=margin_points]")).to_have_value("5:4 5.1:3.9 5.2:3.8 5.3:3.7")
    expect(laptop.locator("#examples")).to_contain_text("和，得 4.5 分")


def answer_the_questions(page):
    page.goto("/new/")
    page.get_by_label("比赛名称").fill("百分制联谊赛")
    click(page, "创建并对照规程")
    page.get_by_label("轮数", exact=True).fill("2")
    page.get_by_role("radio", name="每轮抽签").check()
    page.get_by_role("radio", name="百分制").check()
    expect(page.locator("#example-scoring")).to_contain_text("K 对 5：胜方 84，负方 16")
    page.get_by_role("radio", name="台上").check()
    expect(page.locator("#example-level")).to_contain_text("A 对 A（台上）：胜方 52，负方 48")
    expect(page.locator("[name=draw_margin]")).to_be_hidden()
    expect(page.locator(".answers :checked")).to_have_count(4)
    click(page, "保存")
    page.wait_for_url("**/o/*/")
    return page.url.split("/")[-2]


def test_a_hundred_point_contest_drawn_each_round_is_set_up_by_questions_and_played(server, laptop, sign_in, tmp_path):
    page = sign_in(laptop)
    event = f"events/{answer_the_questions(page)}/"
    server.organizer.post(event + "teams/", [{"players": [{"name": f"甲{n}"}, {"name": f"乙{n}"}]} for n in range(4)])
    server.organizer.post(event + "draw/", {"order": [1, 2, 3, 4]})
    page.reload()
    points = dict.fromkeys(range(1, 5), 0)
    for number, order in (1, [1, 2, 3, 4]), (2, draw_order("2468", points)):
        if number == 2:
            page.get_by_label("随机种子数").fill("2468")
        click(page, f"编排第 {number} 轮")
        click(page, f"发布第 {number} 轮")
        open_the_desk(page)
        page.keyboard.type("1\nk 5\n2\n7 8\n")
        page.get_by_role("link", name="进行下一步").click()
        for team, earned in zip(order, (84, 16, 44, 56), strict=True):
            points[team] += earned
    click(page, "结束比赛")
    with page.expect_download() as download:
        click(page, "下载 Excel")

    download.value.save_as(tmp_path / "成绩.xlsx")
    rows = list(openpyxl.load_workbook(tmp_path / "成绩.xlsx").worksheets[0].values)
    heading = next(row for row in rows if "积分" in row)
    assert {row[heading.index("队号")]: row[heading.index("积分")] for row in rows if isinstance(row[0], int)} == points
