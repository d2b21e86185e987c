from datetime import date
from io import BytesIO

import openpyxl
import pytest
from django.utils import translation
from python_calamine import CalamineWorkbook

from tests.support.contest import expect, levels
from tournament.exports.workbooks import standings_workbook
from tournament.models import Event
from tournament.standings.queries.standings import standings_of


def built(event, after=None):
    snapshot = event.snapshot
    return standings_workbook(snapshot, standings_of(snapshot, after))


def opened(event, after=None):
    return openpyxl.load_workbook(BytesIO(built(event, after).content))


def table_of(sheet):
    """The rows under the frozen headings, each keyed by its heading, or by "group/heading" within a group."""
    first = sheet[sheet.freeze_panes].row
    upper, lower, *rows = sheet.iter_rows(min_row=first - 2, values_only=True)
    keys, group = [], None
    for top, bottom in zip(upper, lower, strict=True):
        group = top or group
        keys.append(f"{group}/{bottom}" if bottom else top)
    return [dict(zip(keys, row, strict=True)) for row in rows[: rows.index((None,) * len(keys))]]


def standings_in(book):
    """The rows of the standings, with the columns that run on in further sheets."""
    parts = [table_of(sheet) for sheet in book if sheet.title.partition(" (")[0] == "Standings"]
    return [{key: value for part in row for key, value in part.items()} for row in zip(*parts, strict=True)]


def words_of(sheet):
    return "\n".join(str(value) for row in sheet.values for value in row if value is not None)


def round_of(row, number):
    return [row[f"Round {number}/{heading}"] for heading in ("Opponent", "Level", "Points")]


@pytest.fixture
def eventful(contest):
    """Five teams: a win, a draw and a bye; then a forfeit, a table still out and another bye."""
    event = contest(5, prizes=2)
    event.play({1: "A+", 2: 9}, {3: 7, 4: 5}, byes=[5])
    paired = event.pair(tables=[[1, 5], [3, 2]], byes=[4])
    forfeited = next(table["number"] for table in paired["tables"] if 5 in table["teams"])
    expect(event.put(forfeited, {"absent": [5]}), 200)
    return event


def test_the_first_sheet_holds_the_standings_as_real_numbers(contest):
    event = contest(9, points={"win": 1, "draw": 0.5, "loss": 0})
    event.finish(event.pair(), lambda team, other: levels({team: 5, other: 6 if team < 4 else "K"}))
    event.play()

    rows = table_of(opened(event).worksheets[0])

    assert [(row["Rank"], row["Team no."], row["Points"], row["Level score"]) for row in rows] == [
        (row["rank"], row["team"], row["points"], row["tiebreaks"]["level_score"]) for row in event.rows()
    ]
    first = next(row for row in rows if row["Team no."] == 1)
    assert (first["Players"], first["Unit"]) == ("选手001甲 / 选手001乙", "单位1")
    assert standings_in(opened(event))[rows.index(first)]["Round 1/Points"] == 0.5


def test_each_round_shows_the_opponent_the_levels_with_ones_own_first_and_the_points(eventful):
    rows = {row["Team no."]: row for row in standings_in(opened(eventful))}
    assert [round_of(rows[team], 1) for team in (1, 2, 5)] == [[2, "A+ : 9", 3], [1, "9 : A+", 0], ["Bye", "—", 3]]
    assert [round_of(rows[team], 2) for team in (1, 5, 2)] == [
        [5, "Walkover", 3],
        [1, "Forfeit", 0],
        [3, "No result", None],
    ]


def test_a_withdrawn_team_is_marked_and_the_round_it_missed_is_a_dash(contest):
    event = contest(4)
    event.play()
    expect(event.call("PATCH", "teams/4/", {"status": "withdrawn"}), 200)
    event.play()
    [row] = [row for row in standings_in(opened(event)) if row["Remarks"]]
    assert (row["Team no."], row["Remarks"], round_of(row, 2)) == (4, "Withdrawn", ["—"] * 3)


def test_a_rounds_sheet_has_a_row_for_each_side_and_the_reasons_have_their_own(eventful):
    book = opened(eventful)
    assert [list(row.values()) for row in table_of(book["Round 1"])] == [
        [1, 1, "选手001甲 / 选手001乙", "单位1", "A+", "Win", 3],
        [1, 2, "选手002甲 / 选手002乙", "单位2", 9, "Loss", 0],
        [2, 3, "选手003甲 / 选手003乙", "单位3", 7, "Draw", 1],
        [2, 4, "选手004甲 / 选手004乙", "单位4", 5, "Draw", 1],
        ["Bye", 5, "选手005甲 / 选手005乙", "单位5", None, "Bye", 3],
    ]
    assert (1, "Bye", "5", "Seated by hand by the organizer.") in book["Why this pairing"].values


def test_the_notes_name_tables_still_out_and_explain_every_tie_break(eventful):
    words = words_of(opened(eventful)["Standings"])
    assert "Standings during round 2 (provisional)" in words
    assert "for lack of a result: round 2, table 2." in words
    assert all(str(tiebreak.explanation) in words for tiebreak in standings_of(eventful.snapshot).tiebreaks)


def test_the_prize_line_is_drawn_under_the_last_prize_place(eventful):
    sheet = opened(eventful)["Standings"]
    ranks = [cell for cell in sheet["A"] if isinstance(cell.value, int)]
    assert [cell.border.bottom.style for cell in ranks] == ["thin", "thick", "thin", "thin", "thin"]
    assert [cell.fill.patternType for cell in ranks] == ["solid", "solid", None, None, None]


def test_it_says_provisional_in_chinese_until_the_event_is_finished(contest):
    event = contest(4)
    event.play()
    with translation.override("zh-hans"):
        assert built(event).filename == "教职工掼蛋比赛 第 1 轮后排名（暂定）.xlsx"
        assert all("暂定" in words_of(sheet) for sheet in opened(event))
        expect(event.call("POST", "finish/"), 200)
        assert built(event).filename == "教职工掼蛋比赛 最终排名.xlsx"
        assert not any("暂定" in words_of(sheet) for sheet in opened(event))
        assert opened(event).sheetnames == ["排名", "第 1 轮"]


def test_it_holds_no_draft_no_later_round_and_no_phone_number(contest):
    event = contest(8)
    event.play()
    event.play()
    event.draft()
    assert opened(event).sheetnames == ["Standings", "Standings (2)", "Round 1", "Round 2"]
    assert opened(event, after=1).sheetnames == ["Standings", "Round 1"]
    assert not any("1990" in words_of(sheet) for sheet in opened(event))


@pytest.mark.parametrize("size", [0, 3])
def test_it_can_be_made_before_the_draw(contest, size):
    sheet = opened(contest(size, drawn=False))["Standings"]
    assert [row["Lot"] for row in table_of(sheet)] == [None] * size
    assert "prize" not in words_of(sheet)


def test_every_sheet_is_titled_signed_and_set_up_for_a4(contest):
    event = contest(64)
    Event.objects.filter(slug=event.slug).update(host="校工会", venue="体育馆", date=date(2023, 5, 20))
    event.play()
    for sheet in opened(event):
        assert sheet["A1"].value == "教职工掼蛋比赛"
        assert sheet["A3"].value.split("      ") == ["Organized by: 校工会", "Date: May 20, 2023", "Venue: 体育馆"]
        assert "Chief referee (signature): ____" in sheet.cell(sheet.max_row, 1).value
        assert (sheet.freeze_panes, sheet.print_title_rows) == ("A6", "$1:$5")
        assert sheet.page_setup.paperSize == int(sheet.PAPERSIZE_A4)
        assert sheet.sheet_properties.pageSetUpPr.fitToPage
        assert sheet.column_dimensions["C"].width > len("选手001甲 / 选手001乙") + 6


def test_many_rounds_run_on_over_several_sheets_without_cutting_one_in_two(contest):
    event = contest(4, rounds=12)
    for _ in range(12):
        event.play()
    totals, *rest = [table_of(sheet)[0] for sheet in opened(event) if sheet.title.startswith("Standings")]
    assert "Points" in totals
    assert all(list(row)[:3] == ["Rank", "Team no.", "Players"] and len(row) % 3 == 0 for row in rest)
    assert [key for row in rest for key in row if key.endswith("/Points")] == [
        f"Round {n}/Points" for n in range(1, 13)
    ]


@pytest.mark.parametrize("text", ["=1+1", "#N/A", "007", "<b>&amp;", "𠮷堃", "_x0041_"])
def test_names_stay_text(contest, text):
    event = contest()
    expect(
        event.call("POST", "teams/", [{"name": text, "unit": text, "players": [{"name": text}, {"name": "乙"}]}]), 201
    )
    rows = CalamineWorkbook.from_filelike(BytesIO(built(event).content)).get_sheet_by_index(0).to_python()
    assert [row[2:5] for row in rows if row[0] == 1] == [[text, f"{text} / 乙", text]]


def test_control_characters_and_slashes_in_a_title_spoil_neither_the_file_nor_its_name(contest):
    event = contest(2)
    Event.objects.filter(slug=event.slug).update(name='../春\x07季\uffff"赛"\n')
    event.play()
    assert built(event).filename == "春 季 赛 Standings after round 1 (provisional).xlsx"
    assert opened(event)["Standings"]["A1"].value == '../春 季 "赛"\n'
