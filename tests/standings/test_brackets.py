"""Brackets as they are drawn, what lies ahead of a team, and the qualifying line."""

import re
from io import BytesIO
from itertools import pairwise

import openpyxl
import pytest

from scoring.formats import FORMATS, Group
from scoring.formats.bracket import Winner
from tests.rounds.test_format_pages import words
from tests.support.contest import Contest, expect, lower_number_wins
from tournament.exports.workbooks.books import event_workbook
from tournament.standings.queries.bracket_layout import pieces_of
from tournament.standings.queries.bracket_parts import bracket_parts
from tournament.standings.queries.charts import charted_stages


def drawn(contest):
    """The latest bracket's boxes as text, part by part."""
    snapshot = contest.snapshot
    return [
        [
            " v ".join(str(slot.team.number if slot.team else slot.name) for slot in box.slots)
            for column in part.columns
            for box in column.boxes
        ]
        for part in bracket_parts(snapshot, charted_stages(snapshot)[-1])
    ]


def in_groups(organizer, size, count, **next_stage):
    contest = Contest(organizer, size, format="round_robin")
    contest.submit("teams/groups/", {"count": count})
    expect(contest.call("PUT", "plan/", {"stages": [{"format": "knockout", **next_stage}]}), 200)
    return contest


@pytest.mark.parametrize(
    "own", [{}, {"places": 16}, {"third_place": False}, {"format": "double_elimination"}, {"pairing": "draw"}]
)
def test_every_match_is_drawn_in_a_piece_that_fits_and_lines_lead_to_the_winners_match(organizer, own):
    rules = Contest(organizer, **{"format": "knockout", **own}).snapshot.rules
    for size in range(2, 71):
        bracket = FORMATS[rules.format].bracket(Group(rules, 2, range(1, size + 1)))
        pieces = pieces_of(bracket, 3)
        assert {position for piece in pieces for position in piece.spots} == set(dict(bracket.matches()))
        for piece in pieces:
            assert len(piece.rounds) <= 3
            assert piece.rows <= (12 if piece.wraps else 4)
            middles = sorted((position.round, spot.middle) for position, spot in piece.spots.items())
            assert all(one[0] < other[0] or other[1] - one[1] > 1 for one, other in pairwise(middles))
            for position, spot in piece.spots.items():
                assert spot.leads_to is None or Winner(position) in bracket.match_at(spot.leads_to).sources


def test_slots_are_named_by_table_or_by_match_and_a_bye_passes_its_team_on(organizer):
    contest = Contest(organizer, 7, format="knockout", places=8)
    contest.pair()
    main, places = drawn(contest)
    assert main[4:] == [
        "1 v Winner of table 1",
        "Winner of table 2 v Winner of table 3",
        "Winner of match 4 v Winner of match 5",
        "Loser of match 4 v Loser of match 5",
    ]
    assert places == [
        "Bye v Loser of table 1",
        "Loser of table 2 v Loser of table 3",
        "Loser of table 1 v Winner of match 6",
    ]


def test_a_team_sees_both_ways_on_and_other_tables_leave_its_page_alone(organizer):
    contest = Contest(organizer, 4, format="page")
    contest.pair()
    assert (
        "If you winRound 3, The final, against: Winner of match 3"
        "If you loseRound 2, Semi-final, against: Winner of table 2"
    ) in words(contest.public("teams/1/"))
    before = words(contest.public("teams/3/"))
    assert "If you loseYou are out" in before
    contest.put(1, lower_number_wins(1, 2))
    assert "Your next matchRound 2, Semi-final, against: Winner of table 2" in words(contest.public("teams/2/"))
    assert words(contest.public("teams/3/?again")) == before
    contest.put(2, lower_number_wins(3, 4))
    contest.pair()
    waiting = words(contest.public("teams/1/"))
    assert "You are still in, and play again in round 3." in waiting
    assert "against: Winner of table 1If you winChampionIf you loseRunner-up" in waiting
    assert "not in this round" not in waiting


@pytest.mark.parametrize(
    ("count", "stage", "first_round"),
    [
        (2, {"teams": 4}, ["Group A, no. 1 v Group B, no. 2", "Group B, no. 1 v Group A, no. 2"]),
        (
            3,
            {"teams": 3, "bracket": ["C1", None, "a1", "B1"]},
            ["Group C, no. 1 v Bye", "Group A, no. 1 v Group B, no. 1"],
        ),
        (3, {"teams": 4}, ["A group's no. 1 v A best no. 2 of the groups", "A group's no. 1 v A group's no. 1"]),
        (3, {"teams": 2, "take": "overall"}, ["No. 1 in the standings v No. 2 in the standings"]),
    ],
)
def test_a_planned_bracket_names_a_group_only_where_no_result_can_change_it(organizer, count, stage, first_round):
    contest = in_groups(organizer, 9, count, **stage)
    assert drawn(contest)[0][: len(first_round)] == first_round


def test_the_qualifying_line_takes_in_the_best_runner_up_on_page_screen_paper_and_workbook(organizer):
    contest = in_groups(organizer, 9, 3, teams=4)
    contest.pair()
    assert "Qualifying" not in words(contest.public("standings/"))
    contest.finish(contest.get("rounds/1/"))
    contest.play_out()
    best = contest.order()[3]
    page = words(contest.public("standings/"))
    assert re.search(rf"单位{best} Qualifying as a best no. 2 [^选]* Qualifying line", page)
    assert "Prize line" not in page
    for shown in contest.public("screen/").text, contest.visit("hall/print/standings/").text:
        assert (shown.count("last-through"), shown.count("In a qualifying place")) == (3, 3)
    assert "Planned bracket" in contest.public("screen/").text
    book = openpyxl.load_workbook(BytesIO(event_workbook(contest.snapshot).content))
    assert sum("In a qualifying place" in row for row in book.active.values) == 3
    assert any("A best no. 2 of the groups" in row for sheet in book for row in sheet.values)
    contest.call("PATCH", "teams/1/", {"status": "withdrawn"})
    assert "单位1 In a qualifying" not in words(contest.public("standings/"))


def test_the_groups_of_a_later_stage_are_listed_apart(organizer):
    contest = Contest(organizer, 10, rounds=1)
    contest.play()
    expect(contest.call("POST", "stages/", {"format": "round_robin", "teams": 8, "sections": [4, 4]}), 201)
    contest.play()
    assert re.findall(r"(Group \w) · Standings", contest.public("screen/").text) == ["Group A", "Group B"]
    printed = contest.visit("hall/print/standings/").text
    assert re.findall(r"<h2>\s*(.*?)Standings", printed) == ["Stage 2 · Group A · ", "Stage 2 · Group B · ", ""]
    assert "Group B" in words(contest.public(f"teams/{contest.snapshot.stage.entrants[-1]}/"))
