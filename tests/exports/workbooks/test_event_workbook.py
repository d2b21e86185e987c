from io import BytesIO

import openpyxl

from tests.exports.workbooks.test_standings_workbook import table_of, words_of
from tests.support.contest import expect
from tests.support.cups import groups_played, reach_the_final
from tournament.exports.workbooks import event_workbook
from tournament.exports.workbooks.text import tab_names


def downloaded(event, path):
    return openpyxl.load_workbook(BytesIO(expect(event.call("GET", path), 200).content))


def first_sheets(book):
    """Without those that a wide one runs on in."""
    return [name for name in book.sheetnames if not name.endswith(")")]


def sheets_of_the_book(event):
    return openpyxl.load_workbook(BytesIO(event_workbook(event.snapshot).content)).sheetnames


def test_the_book_of_results_holds_every_stage_group_chart_and_round(contest):
    event = groups_played(contest)
    expect(event.call("POST", "penalties/", {"team": 6, "points": -0.5, "reason": "私下的原因"}), 201)
    event.finish(reach_the_final(event))
    expect(event.call("POST", "rulings/", {"kind": "no_prize", "teams": [1], "reason": "私下的原因"}), 201)
    told = []
    book = openpyxl.load_workbook(BytesIO(event_workbook(event.snapshot, told.append).content))

    assert first_sheets(book) == [
        *("Standings", "Standings Group A", "Standings Group B", "Standings Stage 2 Knock-out", "Unit standings"),
        *("Cross table Group A", "Cross table Group B", "Bracket Stage 2 Knock-out", "Round 1", "Round 2", "Round 3"),
        *("Round 4 · Semi-final", "Round 5 · The final", "Why this pairing", "Rules"),
    ]
    assert told == sorted(told)
    assert told[-1] == 1
    rows = table_of(book["Standings"])
    assert [row["Team no."] for row in rows] == event.order()
    assert [row["Prize"] for row in rows] == [None, "一等奖", "二等奖", None, None, None]
    assert (rows[0]["Remarks"], rows[-1]["Remarks"]) == ("Passed over for a prize", "By ruling: Points -0.5")
    assert [table_of(book["Cross table Group A"])[0][team] for team in "123"] == ["╲", "Win\nA : 2", "Win\nA : 2"]
    *_rounds, last = book["Bracket Stage 2 Knock-out"].iter_cols(values_only=True)
    assert list(filter(None, last)) == ["Champion", "1  选手001甲 / 选手001乙"]
    final, opponent, third, _fourth = table_of(book["Round 5 · The final"])
    assert (final["Match"], third["Match"]) == ("The final", "Third-place match")
    assert {final["Seats"], opponent["Seats"]} == {"North-south", "East-west"}
    assert [row["Got as far as"] for row in rows] == [
        *("Champion", "Runner-up", "Third place", "Fourth place", "Group A, no. 3", "Group B, no. 3")
    ]
    points = next(column for column in book["Standings"].iter_cols(min_row=3) if column[0].value == "Points")
    assert ["—" in cell.number_format for cell in points[2:8]] == [True] * 4 + [False] * 2
    assert "一等奖 × 1" in words_of(book["Rules"])
    assert not any("私下的原因" in words_of(sheet) for sheet in book)


def test_a_groups_workbook_holds_that_group_alone_whatever_it_is_called(contest):
    event = groups_played(contest, names=["甲/乙:'[x]'", "甲?乙*'[X]'"])
    book = downloaded(event, "standings.xlsx?group=甲/乙:'[x]'&after=2")
    assert sorted(row["Team no."] for row in table_of(book.worksheets[0])) == [1, 2, 3]
    assert first_sheets(book) == ["Standings Group 甲 乙 x", "Round 1", "Round 2", "Why this pairing"]
    assert not any("选手004" in words_of(sheet) for sheet in book)
    assert "Standings Group 甲 乙 X (3)" in sheets_of_the_book(event)


def test_sheet_names_are_cut_as_excel_counts_and_stay_different():
    assert tab_names(["𠮷" * 40, "𠮷" * 41, "//", "History"]) == ["𠮷" * 15, "𠮷" * 13 + " (2)", "-", "History (2)"]


def test_the_book_can_be_made_before_anything_is_played(contest):
    event = contest(format="knockout")
    assert sheets_of_the_book(event) == ["Standings", "Rules"]
