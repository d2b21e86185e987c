import re

from playwright.sync_api import expect

from tests.support.server import Server

PROJECTOR = {"viewport": {"width": 1920, "height": 1080}}
SLOWLY = {"timeout": 30_000}
ON_SHOW = ".slide:visible .rows li:visible"
SPILLS = """() => {
    const room = document.querySelector("main").getBoundingClientRect();
    const boxes = [...document.querySelectorAll(".rows li")].map((row) => row.getBoundingClientRect());
    return document.documentElement.scrollHeight > innerHeight
        || boxes.some((box) => box.bottom > room.bottom || box.right > room.right);
}"""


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

    screen.set_viewport_size({"width": 1024, "height": 768})
    screen.keyboard.press("2")
    expect(screen.locator("h1")).to_contain_text("抽签", **SLOWLY)
    assert not screen.evaluate(SPILLS)
    screen.reload()
    expect(screen.locator("h1")).to_contain_text("抽签")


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
