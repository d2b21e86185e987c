"""Workbooks and print-outs with long names, as PDF. To look at them, run this file with `--basetemp FOLDER`.

A new print-out is tested as soon as the page of print-outs links to it.
"""

import re
import shutil
from typing import NamedTuple

import pytest

from scoring.games import GAMES, find_preset
from tests.support.paper import TITLE, LongNames, pages_of, pages_with_a_cut_cell, print_workbooks
from tests.support.server import wait_until

pytestmark = pytest.mark.skipif(
    not (shutil.which("soffice") and shutil.which("pdftohtml")), reason="printing needs LibreOffice and Poppler"
)


class Sample(NamedTuple):
    """A Swiss round, and then a bracket."""

    preset: str
    teams: int
    players: int
    in_bracket: int
    bracket_rounds: int
    language: str = "zh-hans"
    print_outs: str = "slips score-sheets"
    """Those that differ from what an earlier sample prints. Empty for all."""
    boards: int = 1


SAMPLES = {
    "guandan": Sample("jiangsu", 21, 2, 8, 3, print_outs=""),
    "team-event": Sample(
        "jiangsu", 6, 6, 4, 2, "en", "tables slips line-ups standings charts programme score-sheets", boards=3
    ),
    "shengji": Sample("shengji", 4, 2, 2, 1),
    "gouji": Sample("gouji", 14, 4, 8, 3, print_outs="tables slips charts wall-chart score-sheets"),
    "doudizhu": Sample("doudizhu", 6, 1, 3, 1, "en"),
    "kawuxing": Sample("kawuxing", 9, 1, 3, 1),
    "dushi": Sample("dushi", 28, 1, 8, 2, print_outs="tables slips standings charts programme score-sheets"),
    "scores": Sample("scores", 4, 2, 2, 1),
}
ROUND_HEADINGS = {"zh-hans": "第{}轮成绩", "en": "Resultsofround{}"}
BRACKET_HEADINGS = {"zh-hans": "对阵图", "en": "Bracket"}
PAGE_NUMBERS = {"zh-hans": "第{}页,共{}页", "en": "Page{}of{}"}

BROKEN_WORDS = """() => {
    const texts = document.createTreeWalker(document.querySelector(".sheets"), NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/[A-Za-z]\\w+|司马红梅|阿依古丽|买买提明|张三/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


@pytest.fixture(scope="module")
def events(shared_server):
    if not shared_server.is_listening():
        shared_server.start()
    return {name: played(shared_server.organizer, name, sample) for name, sample in SAMPLES.items()}


def played(organizer, name, sample):
    rules = {"rounds": 1} | ({"boards": sample.boards} if sample.boards > 1 else {})
    event = LongNames(organizer.send, f"paper-{name}", sample.teams, sample.preset, players=sample.players, **rules)
    event.play()
    event.do("POST", "stages/", {"format": "knockout", "teams": sample.in_bracket})
    event.play(sample.bracket_rounds)
    event.do("POST", "referees/", {"name": "Christopher Montague"})
    event.do("POST", "finish/", {})
    return event


@pytest.fixture(scope="module")
def books(shared_server, events, tmp_path_factory):
    folder, organizer = tmp_path_factory.mktemp("books"), shared_server.organizer
    jobs = {name: event.do("POST", f"exports/?lang={SAMPLES[name].language}", {}) for name, event in events.items()}
    for name, job in jobs.items():
        path = f"events/{events[name].slug}/jobs/{job['id']}/"
        wait_until(lambda path=path: organizer.get(path)["url"], "the workbook is built")
        (folder / f"{name}.xlsx").write_bytes(organizer.request("GET", path + "file/").body)
    print_workbooks(folder)
    return folder


def assert_no_table_is_split(event, round_number, pages):
    for table in event.do("GET", f"rounds/{round_number}/")["tables"]:
        on_each_page = [found for page in pages if (found := page.teams & set(table["teams"]))]
        assert on_each_page == [set(table["teams"])], f"round {round_number}, table {table['number']}"


def test_every_game_has_a_sample():
    assert {find_preset(sample.preset)[0].key for sample in SAMPLES.values()} == set(GAMES)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_workbook_is_fit_to_sign(events, books, name):
    event, language, pages = events[name], SAMPLES[name].language, pages_of(books / f"{name}.pdf")
    for number, page in enumerate(pages, start=1):
        assert page.smallest_points >= 9, number
        assert TITLE in page.text, number
        assert PAGE_NUMBERS[language].format(number, len(pages)) in page.text
    assert pages_with_a_cut_cell((books / f"{name}.pdf").read_bytes()) == []
    drawn = [page.teams for page in pages if BRACKET_HEADINGS[language] in page.text]
    for table in event.do("GET", "rounds/2/")["tables"] if SAMPLES[name].boards == 1 else ():
        assert any(teams >= set(table["teams"]) for teams in drawn)
    for number in range(1, event.round + 1):
        heading = ROUND_HEADINGS[language].format(number)
        assert_no_table_is_split(event, number, [page for page in pages if heading in page.text])


@pytest.mark.parametrize("name", SAMPLES)
def test_print_outs_are_fit_to_post(events, name, laptop, sign_in, tmp_path):
    event, sample = events[name], SAMPLES[name]
    folder = f"/o/{event.slug}/hall/print/"
    sign_in(laptop).goto(f"{folder}?lang={sample.language}")
    offered = re.findall(rf'class="panel" href="{folder}([\w-]+)/', laptop.content())
    assert {"tables", *sample.print_outs.split()} <= set(offered)
    for key in sample.print_outs.split() or offered:
        assert laptop.goto(f"{folder}{key}/?round=1&tables=1&lang={sample.language}").ok
        assert laptop.evaluate(BROKEN_WORDS) == [], key
        laptop.pdf(path=tmp_path / f"{key}.pdf", prefer_css_page_size=True)
        pages, numbered = pages_of(tmp_path / f"{key}.pdf"), laptop.locator(".sheets.numbered").count()
        for number, page in enumerate(pages, start=1):
            assert page.smallest_points >= 9, (key, number)
            assert TITLE in page.text, (key, number)
            assert not numbered or f"{number}/{len(pages)}" in page.text, (key, number)
        if key == "tables" or (key in ("slips", "score-sheets") and sample.boards == 1):
            assert_no_table_is_split(event, 1, pages)
        if key == "score-sheets":
            assert len(pages) == len(event.do("GET", "rounds/1/")["tables"])
