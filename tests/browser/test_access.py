"""Every kind of page, for readers with a screen reader, large text or only a keyboard."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.contest import generated_team
from tests.support.server import Server

AXE = Path(__file__).parent / "vendor/axe.min.js"
AXE_FAULTS = """async () => (await axe.run({ resultTypes: ["violations"], preload: false })).violations
    .filter(({ impact }) => impact !== "minor")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""
FAULTS_AT_DOUBLE_SIZE = """() => {
    const root = document.documentElement;
    root.style.fontSize = "200%";
    const squeezed = (names) => names.checkVisibility() && names.getBoundingClientRect().width < 48;
    const faults = [
        root.scrollWidth > root.clientWidth && "scrolls sideways",
        [...document.querySelectorAll(".team-names")].some(squeezed) && "has a name one character wide",
    ];
    root.style.fontSize = "";
    return faults.filter(Boolean);
}"""
# Backwards, as that is how the focus gets under a bar at the top.
FOCUS_FAULTS = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
    .reverse()
    .filter((stop) => {
        stop.focus({ focusVisible: true });
        if (!stop.matches(":focus-visible")) return false;
        const { left, top, width, height } = stop.getClientRects()[0];
        const bar = document.elementFromPoint(left + width / 2, top + height / 2)?.closest(".sticky-bar, .save-bar");
        return getComputedStyle(stop).outlineStyle === "none" || (bar && !bar.contains(stop));
    })
    .map((stop) => `hides the focus: ${stop.outerHTML}`)"""
NARROW = {"viewport": {"width": 360, "height": 740}}

# The smaller samples wherever any will do, as axe's time grows with the page.
GUANDAN, GOUJI, DUSHI = "touyou-demo", "touyou-demo-gouji", "touyou-demo-dushi"
ORGANIZERS = ["", "teams/", "teams/import/", "teams/check-in/", "rounds/1/", "rounds/1/tables/1/", "desk/"]
ORGANIZERS += ["rulings/", "settings/rules/", "settings/questions/", "hall/referees/"]
ORGANIZERS += ["hall/print/slips/", "hall/print/standings/"]
PUBLIC = ["", "standings/", "teams/1/", "screen/"]
PAGES = ["/", "/new/", "/backups/", "/e/open/sign-up/", "/desk/guandan/compare/", "/desk/kawuxing/", "/no-such-page/"]
PAGES += ["/e/cup/standings/charts/"]
PAGES += [*(f"/o/{GOUJI}/{page}" for page in ORGANIZERS), *(f"/e/{DUSHI}/{page}" for page in PUBLIC)]


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("demo"), "--demo") as running:
        yield running


def test_every_kind_of_page_passes_axe_fits_at_double_size_and_keeps_the_keyboards_place(server, open_page, sign_in):
    page, api, faults = open_page(NARROW), server.organizer, []
    page.add_init_script(path=AXE)

    def check():
        # The big screen sizes its text by the window, whatever the reader's settings.
        scripts = [AXE_FAULTS] if "/screen/" in page.url else [AXE_FAULTS, FOCUS_FAULTS, FAULTS_AT_DOUBLE_SIZE]
        faults.extend(f"{page.url} {fault}" for script in scripts for fault in page.evaluate(script))

    sign_in(page).goto(server.private_link)
    check()
    page.click("main .btn-primary")
    api.post("events/", {"slug": "open", "name": "报名中的比赛", "preset": "njfu"})
    api.patch("events/open/sign-up/", {"open": True})
    api.post("events/", {"slug": "cup", "name": "淘汰赛", "preset": "njfu", "rules": {"format": "knockout"}})
    api.post("events/cup/teams/", [generated_team(number) for number in range(1, 17)])
    api.post("events/cup/draw/")
    api.post("events/cup/rounds/")
    page.goto("/o/cup/rounds/1/")
    check()
    api.post("events/cup/rounds/1/publish/")
    for path in PAGES:
        assert page.goto(path).ok != (path == "/no-such-page/"), path
        check()

    page.goto("/o/cup/")
    link = page.locator("#console a:not([id])").last
    link.focus()
    page.evaluate("htmx.ajax('GET', location.href, { target: '#console', select: '#console', swap: 'outerHTML' })")
    expect(link).to_be_focused()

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
