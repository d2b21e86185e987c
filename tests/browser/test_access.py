"""Every kind of page, for readers with a screen reader, large text or only a keyboard."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.server import Server

AXE = Path(__file__).parent / "vendor/axe.min.js"
GRAVE_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""
SPILL_AT_DOUBLE_SIZE = """() => {
    const root = document.documentElement;
    root.style.fontSize = "200%";
    const spill = root.scrollWidth - root.clientWidth;
    root.style.fontSize = "";
    return spill;
}"""
NARROW = {"viewport": {"width": 640, "height": 800}}

# The smaller samples wherever any will do, as axe's time grows with the page.
GUANDAN, GOUJI, DUSHI = "touyou-demo", "touyou-demo-gouji", "touyou-demo-dushi"
ORGANIZERS = ["", "teams/", "teams/import/", "teams/check-in/", "rounds/1/", "rounds/1/tables/1/", "desk/"]
ORGANIZERS += ["rulings/", "settings/rules/", "hall/referees/", "hall/print/slips/", "hall/print/standings/"]
PUBLIC = ["", "standings/", "teams/1/", "screen/"]
PAGES = ["/", "/new/", "/backups/", "/e/open/sign-up/", "/desk/guandan/compare/", "/desk/kawuxing/", "/no-such-page/"]
PAGES += [*(f"/o/{GOUJI}/{page}" for page in ORGANIZERS), *(f"/e/{DUSHI}/{page}" for page in PUBLIC)]


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("demo"), "--demo") as running:
        yield running


def test_every_kind_of_page_passes_axe_fits_at_double_size_and_keeps_the_keyboards_place(server, open_page, sign_in):
    page, api, faults = open_page(NARROW), server.organizer, []
    page.add_init_script(path=AXE)

    def check():
        faults.extend(f"{page.url} {fault}" for fault in page.evaluate(GRAVE_FAULTS))
        # The big screen sizes its text by the window, whatever the reader's settings.
        if "/screen/" not in page.url and page.evaluate(SPILL_AT_DOUBLE_SIZE):
            faults.append(f"{page.url} scrolls sideways")

    sign_in(page).goto(server.private_link)
    check()
    page.click("main .btn-primary")
    api.post("events/", {"slug": "open", "name": "报名中的比赛", "preset": "njfu"})
    api.patch("events/open/sign-up/", {"open": True})
    for path in PAGES:
        assert page.goto(path).ok != (path == "/no-such-page/"), path
        check()

    for slug in (GUANDAN, GOUJI):
        page.goto(urlsplit(api.post(f"events/{slug}/referees/", {"name": "一区裁判"})["url"]).path)
        page.locator(".table-link").first.press("Enter")
        expect(page.locator("#one-table :focus")).to_be_visible()
        check()
    page.get_by_role("button", name="逐副记录").press("Enter")
    expect(page.get_by_role("button", name="逐副记录")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("[data-place='1']")).to_be_focused()
    check()
    assert faults == []
