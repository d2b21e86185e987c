import re

from tests.browser.test_public import Hall

A4, A4_ON_ITS_SIDE = (595, 842), (842, 595)
SPILLS = """() => [...document.querySelectorAll(".sheets, .sheets section, .sheets td")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1).length"""
SMALLEST_POINTS = """() => Math.min(...[...document.querySelectorAll(".sheets *")]
    .filter((box) => [...box.childNodes].some((node) => node.data?.trim()))
    .map((box) => parseFloat(getComputedStyle(box).fontSize) * 0.75))"""


def sheets(page):
    """The size of each page of the PDF, in points."""
    boxes = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", page.pdf(prefer_css_page_size=True))
    return [(round(float(width)), round(float(height))) for width, height in boxes]


def test_print_outs_fill_whole_a4_sheets_and_the_longest_names_stay_in_their_boxes(server, laptop, sign_in):
    hall = Hall(server.organizer, 12)
    hall.record(hall.publish())
    server.organizer.post(hall.api + "finish/")
    sign_in(laptop).emulate_media(media="print")
    expected = {"tables": 1, "names": 1, "slips": 2, "signs": 6, "check-in": 1, "team-cards": 2, "standings": 1}
    expected |= {
        "hall-poster": 1,
        "sign-up-poster": 1,
        "certificates": 8,
        "wall-chart": 1,
        "score-sheets": 6,
        "notice": 1,
    }
    for key, count in expected.items():
        laptop.goto(f"/o/{hall.slug}/hall/print/{key}/")
        assert sheets(laptop) == [A4_ON_ITS_SIDE if key in ("certificates", "wall-chart") else A4] * count, key
        assert laptop.locator(".masthead").is_hidden()

    longest = {"name": "队" * 100, "unit": "院" * 100, "players": [{"name": "𠮷" * 100}, {"name": "W" * 100}]}
    server.organizer.post(hall.api + "reopen/", {"reason": "改名"})
    server.organizer.patch(hall.api + "teams/1/", {**longest, "reason": "改名"})
    server.organizer.patch(hall.api, {"name": "赛" * 100, "host": "会" * 100})
    server.organizer.post(hall.api + "finish/")
    for key in [*expected, "programme"]:
        assert laptop.goto(f"/o/{hall.slug}/hall/print/{key}/").ok
        assert laptop.evaluate(SPILLS) == 0, key
        assert laptop.evaluate(SMALLEST_POINTS) >= 9, key


def test_the_standings_of_64_teams_take_two_sheets_with_room_for_remarks(server, laptop, sign_in):
    hall = Hall(server.organizer, 66)
    hall.record(hall.publish())
    sign_in(laptop).goto(f"/o/{hall.slug}/hall/print/standings/")
    assert sheets(laptop) == [A4, A4]


def test_a_phone_shows_the_whole_width_of_a_print_out(server, phone, sign_in):
    hall = Hall(server.organizer, 4)
    hall.record(hall.publish())
    server.organizer.post(hall.api + "finish/")
    sign_in(phone)
    for key in ("standings", "certificates"):
        phone.goto(f"/o/{hall.slug}/hall/print/{key}/")
        assert phone.locator(".print-preview").evaluate("box => box.scrollWidth <= box.clientWidth"), key
