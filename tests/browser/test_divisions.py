import secrets

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.support.contest import levels

ROSTER = "组别,单位,选手1,选手2\n" + "".join(
    f"{division},{unit}学院,{surname}{unit}一,{surname}{unit}二\n"
    for division, surname in (("男子组", "张"), ("女子组", "李"))
    for unit in "文理工农"
)


def test_a_day_of_two_divisions_from_one_desk(server, laptop, open_page, sign_in):
    api, men = server.organizer, f"day-{secrets.token_hex(4)}"
    api.post("events/", {"slug": men, "name": "校运会", "preset": "jiangsu", "rules": {"rounds": 1}})
    api.post(f"events/{men}/roster/", {"text": ROSTER})
    sign_in(laptop).goto(f"/o/{men}/")
    laptop.get_by_role("button", name="按组别分开比赛").click()
    expect(laptop.locator("#divisions h2 a")).to_have_text(["男子组", "女子组"])
    meet = api.get(f"events/{men}/meet/")
    women = meet["events"][1]
    for slug in men, women:
        api.post(f"events/{slug}/draw/", {"order": [1, 2, 3, 4]})
        api.post(f"events/{slug}/rounds/")
        api.post(f"events/{slug}/rounds/1/publish/")

    player = open_page(PHONE)
    player.goto(f"/m/{meet['slug']}/?q=lgy")
    player.get_by_role("link", name="李工一").click()
    player.goto(f"/m/{meet['slug']}/")
    expect(player).to_have_url(server.url(f"/e/{women}/teams/3/"))

    laptop.goto(f"/o/{men}/desk/")
    expect(laptop.locator("[name=table]")).to_be_focused()
    laptop.keyboard.type("1 A 2\n2 9 5\n101 ")
    expect(laptop.locator("#answer")).to_contain_text("女子组")
    laptop.keyboard.type("3 K\n")
    expect(laptop.locator(".table-chips button")).to_have_text(["102"])
    assert api.get(f"events/{women}/rounds/1/")["tables"][0]["result"]["sheet"] == levels({1: 3, 2: "K"})

    referee, card = open_page(PHONE), api.post(f"events/{men}/referees/", {"name": "裁判"})
    referee.goto(f"/k/r/{card['token']}/")
    referee.locator("#find").fill("102")
    referee.keyboard.press("Enter")
    expect(referee.locator("#out")).to_contain_text("李工一")

    laptop.goto(f"/m/{meet['slug']}/screen/?view=tables")
    for division in "男子组", "女子组", "男子组":
        expect(laptop.locator("aside .event")).to_contain_text(division)
        laptop.keyboard.press("ArrowRight")
