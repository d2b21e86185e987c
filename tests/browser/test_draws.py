"""A draw in front of the hall."""

from playwright.sync_api import expect

from scoring.pairing import draw_order
from tests.browser.test_screen import PROJECTOR, SPILLS
from tests.support.contest import lower_number_wins

STILL_HIDDEN = "() => document.getAnimations().filter((one) => one.effect.target.matches('.drawn-tables li')).length"


def test_a_called_seed_is_revealed_on_the_screen_table_by_table(server, open_page, laptop, sign_in):
    organizer, event = server.organizer, "events/called/"
    rules = {"pairing": "draw", "first_pairing": "adjacent", "avoid_rematches": False}
    organizer.post("events/", {"slug": "called", "name": "示例比赛", "preset": "njfu", "rules": rules})
    organizer.post(event + "teams/", [{"players": [{"name": f"甲{n}"}, {"name": f"乙{n}"}]} for n in range(1, 9)])
    organizer.post(event + "draw/", {"seed": "1"})
    tables = organizer.post(event + "rounds/")["tables"]
    organizer.post(event + "rounds/1/publish/")
    for table in tables:
        result = {"revision": 0, **lower_number_wins(*table["teams"])}
        organizer.put(f"{event}rounds/1/tables/{table['number']}/result/", result)
    screen = open_page(PROJECTOR)
    screen.goto("/e/called/screen/")

    sign_in(laptop).goto("/o/called/")
    laptop.get_by_label("随机种子数").fill("2468")
    laptop.keyboard.press("Enter")
    expect(laptop.get_by_text("本轮抽签决定对阵，随机种子数为“2468”")).to_be_visible()
    organizer.post(event + "rounds/2/publish/")

    screen.wait_for_function(STILL_HIDDEN)
    expect(screen.locator(".seed strong")).to_have_text("2468")
    expect(screen.locator(".drawn-tables .fit")).to_have_text(
        [f"甲{n} / 乙{n}" for n in draw_order("2468", range(1, 9))]
    )
    assert not screen.evaluate(SPILLS)
