import io

import pytest
from django.utils import translation
from openpyxl import load_workbook

from tests.teams.rosters.building import entries, phones, read, saved
from tournament.teams.rosters.blank import blank_roster
from tournament.teams.rosters.roster import Size


@pytest.mark.parametrize("language", ["en", "zh-hans"])
@pytest.mark.parametrize("size", [1, 2, 3, 6])
def test_a_blank_roster_imports_cleanly_once_filled(language, size):
    with translation.override(language):
        workbook = load_workbook(io.BytesIO(blank_roster("工会杯选手报名", Size(size, size)).content))
    names = ["张山", "李思", "王武", "刘琪", "何九", "林石"][:size]
    team_name = ["同花顺"] if size > 1 else []
    row = ["财务处", *team_name, *(cell for name in names for cell in (name, "19900000001"))]
    for column, text in enumerate(row, 2):
        workbook.active.cell(4, column, text)
    roster = read(saved(workbook), size)
    assert (entries(roster), phones(roster)) == ([("财务处", *names)], [("19900000001",) * size])
    assert (roster.teams[0].name, roster.problems) == ("".join(team_name), [])


def test_a_title_stays_text():
    title = load_workbook(io.BytesIO(blank_roster("=1+1", Size(2, 2)).content)).active["A1"]
    assert (title.value, title.data_type) == ("=1+1", "s")
