"""What a workbook's page set-up comes to on A4, worked out from the file as a spreadsheet program does."""

from io import BytesIO

import openpyxl
import pytest
from django.utils import translation

from tests.exports.workbooks.test_standings_workbook import table_of, words_of
from tests.support.paper import LongNames
from tournament.exports.workbooks import event_workbook
from tournament.exports.workbooks.layout import Layout
from tournament.exports.workbooks.text import lines_needed, with_names_whole
from tournament.exports.workbooks.worksheets import Column, Worksheet
from tournament.state.cache import snapshot_of

POINTS_IN_A_DIGIT = 5.25


def played(contest, preset, size, players, rounds, /, **rules):
    organizer = contest()

    def send(method, path, body):
        response = getattr(organizer.api, method.lower())(path, body)
        assert response.status_code < 300, response.content
        return response.json()

    LongNames(send, "long", size, preset, players=players, **rules).play(rounds)


def book_of_results():
    return openpyxl.load_workbook(BytesIO(event_workbook(snapshot_of("long")).content))


def room_and_scale(sheet):
    """The height of a page within its margins, and how far the sheet is shrunk to fit."""
    margins, (across, down) = sheet.page_margins, (595, 842)
    if sheet.page_setup.orientation == "landscape":
        across, down = down, across
    across, down = across - 72 * (margins.left + margins.right), down - 72 * (margins.top + margins.bottom)
    width = POINTS_IN_A_DIGIT * sum(
        one.width * (one.max - one.min + 1) for one in sheet.column_dimensions.values() if not one.hidden
    )
    height = sum(row.height for row in sheet.row_dimensions.values())
    return down, min(1, across / width, down / height if sheet.page_setup.fitToHeight else 1)


@pytest.mark.parametrize(
    ("preset", "size", "players", "rounds", "rules", "language"),
    [
        ("jiangsu", 32, 2, 5, {"format": "knockout"}, "zh-hans"),
        ("jiangsu", 4, 16, 1, {"boards": 8}, "en"),
        ("gouji", 16, 4, 1, {}, "en"),
    ],
)
def test_nothing_prints_under_9_pt_and_no_table_is_split(contest, preset, size, players, rounds, rules, language):
    played(contest, preset, size, players, rounds, **rules)
    with translation.override(language):
        book = book_of_results()
    assert next(sheet for sheet in book if sheet.title.startswith(("Round", "第"))).row_breaks.brk
    for sheet in book:
        room, scale = room_and_scale(sheet)
        assert scale * min(cell.font.size for row in sheet for cell in row if cell.value is not None) >= 9, sheet.title
        assert (sheet.print_title_rows, list(sheet.col_breaks.brk)) == ("$1:$5", [])
        assert "&P" in sheet.oddFooter.center.text
        ends = [page_break.id for page_break in sheet.row_breaks.brk]
        for start, end in zip([5, *ends], [*ends, sheet.max_row], strict=True):
            rows = [*range(1, 6), *range(start + 1, end + 1)]
            assert scale * sum(sheet.row_dimensions[row].height for row in rows) <= room, sheet.title
        if sheet.title.startswith(("Round", "第")):
            assert all(sheet.cell(end, 1).value != sheet.cell(end + 1, 1).value for end in ends)


def test_a_large_bracket_is_cut_only_between_its_parts(contest):
    played(contest, "jiangsu", 32, 2, 1, format="knockout")
    first, *_others, last = [sheet for sheet in book_of_results() if sheet.title.startswith("Bracket")]
    tops = [first.cell(page_break.id + 1, 1).value for page_break in first.row_breaks.brk]
    assert tops
    assert all(top.startswith("Last 32 · Part") for top in tops)
    assert ("Champion" in words_of(first), "Champion" in words_of(last)) == (False, True)


def test_standings_that_run_on_give_each_note_once(contest):
    played(contest, "jiangsu", 8, 2, 4, rounds=4)
    totals, rounds = (words_of(sheet) for sheet in book_of_results().worksheets[:2])
    assert [note in totals for note in ("Ranking is by", "In each round", "(continued)")] == [True, False, False]
    assert [note in rounds for note in ("Ranking is by", "In each round", "(continued)")] == [False, True, True]


@pytest.mark.parametrize(("score", "printed"), [(None, []), (8, ["8"])])
def test_goujis_rules_give_a_score_for_a_sweep_only_if_there_is_one(contest, score, printed):
    played(contest, "gouji", 2, 4, 0, sweep_score=score)
    book = book_of_results()
    assert [row["In this event"] for row in table_of(book["Rules"]) if row["Rule"] == "Score for a sweep"] == printed
    assert "Times through a round robin" not in words_of(book["Rules"])


def test_no_row_stands_alone_on_the_last_page():
    for rows in range(30, 45):
        breaks = Layout(Worksheet("", "", "", "", [Column("", [1] * rows)])).page_breaks()
        assert rows - max(breaks, default=0) >= 3
    assert breaks


def test_lines_break_between_names_and_words():
    assert with_names_whole("张三 / 李四 / 司马红梅", 20) == "张三 / 李四 /\n司马红梅"
    assert with_names_whole("张三 / 李四", 20) == "张三 / 李四"
    assert lines_needed("Christopher Featherstone Montgomery", 20) == 3
    assert [lines_needed("Christopher Montague", 24, bold) for bold in (False, True)] == [1, 2]
