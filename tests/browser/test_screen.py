import re

import pytest
from playwright.sync_api import expect

from tests.support.contest import lower_number_wins
from tests.support.server import Server
from tournament.public.views.slides import WIDEST_CROSS_TABLE, ScreenView

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
OLD_PROJECTOR = {"viewport": {"width": 1024, "height": 768}}
SLOWLY = {"timeout": 30_000}
ON_SHOW = ".slide:visible .rows li:visible"
SPILLS = """() => {
    const room = document.querySelector("main").getBoundingClientRect();
    const boxes = [...document.querySelectorAll(".rows li")].map((row) => row.getBoundingClientRect());
    return document.documentElement.scrollHeight > innerHeight
        || boxes.some((box) => box.bottom > room.bottom || box.right > room.right);
}"""

# Turns through every page of every slide. Returns the text that left its box, and the rows that never came up.
READ_EVERY_PAGE = """() => {
    const screen = document.getElementById("screen"), cut = new Set();
    dispatchEvent(new Event("resize"));  // The browser's own waits for the next frame.
    const unseen = new Set(screen.querySelectorAll(".slide, .rows li"));
    const onShow = (node) => node.hidden ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT;
    for (let turns = unseen.size; turns && unseen.size; turns -= 1) {
        const nodes = document.createTreeWalker(screen, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, onShow);
        while (nodes.nextNode()) {
            unseen.delete(nodes.currentNode);
            if (!nodes.currentNode.data?.trim()) continue;
            const range = new Range(), holder = nodes.currentNode.parentElement;
            range.selectNode(nodes.currentNode);
            const text = range.getBoundingClientRect(), slack = parseFloat(getComputedStyle(holder).fontSize) / 4;
            if (!text.width || holder.closest(".visually-hidden")) continue;
            for (let frame = holder; frame; frame = frame.parentElement) {
                if (!frame.matches(".fit, li, h1, .slide") && getComputedStyle(frame).overflow === "visible") continue;
                const box = frame.getBoundingClientRect();
                if (text.left < box.left - 1 || text.right > box.right + 1
                    || text.top < box.top - slack || text.bottom > box.bottom + slack) cut.add(holder.textContent);
            }
        }
        if (unseen.size) dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    }
    return [...cut, ...[...unseen].map((one) => `unseen: ${one.textContent}`)];
}"""
COUNT_CHIMES = """window.chimes = 0;
    window.OscillatorNode = class extends OscillatorNode { start(when) { window.chimes += 1; super.start(when); } };"""
LONG_NAMES = ["Christopher Montague", "阿依古丽·买买提明", "Alexandria Featherstonehaugh", "张三", "司马红梅"]
LONG_UNITS = ["人文社会科学学院、生态文明传播学院", "Faculty of Mechanical and Electronic Engineering"]


def round_in_play(organizer, slug, teams):
    """Returns the event's path in the API."""
    event = f"events/{slug}/"
    organizer.post(
        "events/", {"slug": slug, "name": "示例比赛", "preset": "njfu", "rules": {"minutes": 60, "max_teams": None}}
    )
    organizer.post(event + "teams/", [{"players": [{"name": f"甲{n}"}, {"name": f"乙{n}"}]} for n in range(teams)])
    organizer.post(event + "draw/", {"seed": "1"})
    organizer.post(event + "rounds/")
    organizer.post(event + "rounds/1/publish/")
    return event


def test_the_screen_turns_through_every_name_and_fits_both_kinds_of_projector(server, open_page):
    round_in_play(server.organizer, "long", 400)
    screen = open_page(PROJECTOR)
    screen.clock.install()
    screen.goto("/e/long/screen/")
    folio, seen = screen.locator(".folio"), []
    expect(screen.locator("aside .qr")).to_be_visible()
    screen.keyboard.press("Space")
    while len(seen) < 800:
        assert not screen.evaluate(SPILLS)
        seen += screen.locator(f"{ON_SHOW} .fit").all_text_contents()
        before = folio.text_content()
        screen.keyboard.press("ArrowRight")
        expect(folio).not_to_have_text(before, **SLOWLY)
    assert sorted(seen) == sorted(f"{side}{n}" for side in "甲乙" for n in range(400))

    screen.clock.fast_forward(11_000)
    expect(folio).to_have_text(re.compile(r" 1/\d+ +\(1/2\)"))
    screen.keyboard.press("Space")
    screen.clock.fast_forward(11_000)
    expect(folio).to_have_text(re.compile(r" 2/\d+ +\(1/2\)"))

    screen.set_viewport_size(OLD_PROJECTOR["viewport"])
    screen.keyboard.press("2")
    expect(screen.locator("h1")).to_contain_text("抽签", **SLOWLY)
    assert not screen.evaluate(SPILLS)
    screen.reload()
    expect(screen.locator("h1")).to_contain_text("抽签")


def long_named(api, slug, teams, **rules):
    """Returns the path of an event with a long title, and long names if it has teams."""
    event, title = f"events/{slug}/", f"{LONG_UNITS[0]}第十二届教职工掼蛋比赛暨校友邀请赛总决赛"
    api.post("events/", {"slug": slug, "name": title, "preset": "njfu", "rules": {"max_teams": None, **rules}})
    entries = [
        {
            "name": f"{LONG_UNITS[team % 2]} {team}",
            "unit": f"{LONG_UNITS[team % 2]} {team // 8}",
            "players": [
                {"name": f"{LONG_NAMES[(team + seat) % 5]}{team // 2}"} for seat in range(2 * rules.get("boards", 1))
            ],
        }
        for team in range(teams)
    ]
    if entries:
        api.post(event + "teams/", entries)
        api.post(event + "draw/", {"seed": "1"})
        api.post(event + "rounds/")
        api.post(event + "rounds/1/publish/")
    return event


@pytest.mark.parametrize("teams", [12, 256])
def test_no_text_is_cut_on_any_slide_on_either_kind_of_projector(server, open_page, teams):
    api, screen, unread, faults = server.organizer, open_page(PROJECTOR), set(ScreenView), {}

    def read(event, views):
        for view in views.split():
            unread.discard(view)
            screen.goto(f"/e/{event.split('/')[1]}/screen/?view={view}")
            screen.wait_for_selector(".paged #screen:has(.slide :is(.rows, .chart, .clock, .qr)) .qr:visible")
            faults[event, view, screen.viewport_size["width"]] = screen.evaluate(READ_EVERY_PAGE)
            other = OLD_PROJECTOR if screen.viewport_size == PROJECTOR["viewport"] else PROJECTOR
            screen.set_viewport_size(other["viewport"])
            faults[event, view, screen.viewport_size["width"]] = screen.evaluate(READ_EVERY_PAGE)

    swiss = long_named(api, f"uncut-{teams}", teams, rounds=1, first_pairing="draw", prizes=teams // 4)
    api.post(swiss + "rounds/1/clock/", {"action": "start", "minutes": 120})
    api.post(swiss + "announcements/", {"text": "、".join(LONG_NAMES + LONG_UNITS)[:120]})
    read(swiss, "entries draw tables clock out announcements code")
    tables = api.get(swiss + "rounds/1/")["tables"]
    results = [{"table": table["number"], "revision": 0, **lower_number_wins(*table["teams"])} for table in tables]
    api.put(swiss + "rounds/1/results/", results)
    api.post(swiss + "finish/")
    read(swiss, "standings prizes units")

    read(long_named(api, f"uncut-matches-{teams}", teams, format="knockout", boards=2), "matches chart")
    if teams <= WIDEST_CROSS_TABLE:
        read(long_named(api, f"uncut-cross-{teams}", teams, format="round_robin"), "chart")

    by_lot = long_named(api, f"uncut-partners-{teams}", 0)
    people = [{"name": f"{LONG_NAMES[one % 5]}{one}", "unit": LONG_UNITS[0]} for one in range(2 * teams)]
    api.post(by_lot + "partners/", {"seed": "1", "players": people})
    read(by_lot, "partners")
    assert not unread
    assert {slide: found for slide, found in faults.items() if found} == {}


def test_the_clock_chimes_at_five_minutes_and_at_time_only_when_asked_and_the_bar_hides_itself(server, open_page):
    event = round_in_play(server.organizer, "chimes", 4)
    server.organizer.post(event + "rounds/1/clock/", {"action": "start", "minutes": 6})
    screen = open_page(PROJECTOR)
    screen.add_init_script(COUNT_CHIMES)
    screen.clock.install()
    screen.goto("/e/chimes/screen/?view=clock")
    clock = screen.locator(".slide .clock")
    expect(clock).to_have_attribute("data-state", "counting")
    screen.route(
        "**" + clock.get_attribute("data-time-from"), lambda route: route.abort()
    )  # It would correct the time.
    screen.clock.run_for(500)
    assert screen.evaluate("chimes") == 0
    screen.keyboard.press("s")
    for minutes, state, chimes in (0, "counting", 1), (2, "ending", 2), (5, "over", 5):
        screen.clock.fast_forward(minutes * 60_000)
        screen.clock.run_for(1000)
        assert (clock.get_attribute("data-state"), screen.evaluate("chimes")) == (state, chimes)

    expect(screen.locator("#controls")).to_have_css("opacity", "0")
    screen.mouse.move(100, 100)
    expect(screen.locator("#controls")).to_have_css("opacity", "1")


def test_the_clock_keeps_the_servers_time_through_a_restart_and_calls_time(server, open_page, laptop, sign_in):
    event = round_in_play(server.organizer, "timed", 4)
    screen = open_page(PROJECTOR)
    screen.clock.set_system_time("2001-01-01T00:00:00Z")
    screen.goto("/e/timed/screen/?view=clock")

    sign_in(laptop).goto("/o/timed/")
    laptop.fill("[name=minutes]", "4")
    laptop.evaluate("new Promise((done) => document.addEventListener('htmx:afterSettle', () => done()))")
    laptop.keyboard.type("0")
    laptop.keyboard.press("Enter")
    face, nearly_forty = screen.locator(".slide .clock-face"), re.compile(r"^3[6-9]:\d\d$")
    expect(laptop.locator(".clock-face")).to_have_text(nearly_forty, **SLOWLY)
    expect(face).to_have_text(nearly_forty, **SLOWLY)

    server.kill()
    expect(screen.locator("#unreachable")).to_be_visible(**SLOWLY)
    expect(face).not_to_have_text(face.text_content())
    server.start()
    server.organizer.post(event + "announcements/", {"text": "请保持安静"})
    expect(screen.locator("footer")).to_have_text("请保持安静", **SLOWLY)
    expect(screen.locator("#unreachable")).to_be_hidden()
    expect(face).to_have_text(nearly_forty)

    server.manage("shell", "--command", "RoundClock.objects.update(ends_at='2002-01-01T00:00Z')")
    server.organizer.post(event + "announcements/", {"text": "时间到"})
    expect(screen.locator(".slide .clock-over")).to_be_visible(**SLOWLY)
    laptop.click("#add-5")
    expect(face).to_have_text(re.compile(r"^0[34]:\d\d$"), **SLOWLY)


def test_the_connection_page_shows_a_phone_getting_through(tmp_path, laptop, phone, sign_in):
    # With a fixed address, a visitor from this computer counts as a phone.
    server = Server(tmp_path)
    server.environment["TOUYOU_URL"] = server.url("")
    with server:
        server.organizer.post("events/", {"slug": "cup", "name": "示例比赛", "preset": "njfu"})
        sign_in(laptop, server.organizer).goto(server.url("/o/cup/"))
        laptop.click("#to-connect")
        expect(laptop.locator("#waiting")).to_be_visible()
        phone.goto(laptop.text_content("#trial-address"))
        expect(phone.locator("h1")).to_contain_text("连接成功")
        expect(laptop.locator("#reached")).to_be_visible(**SLOWLY)
