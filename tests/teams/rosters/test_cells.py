import pytest

from tournament.teams.rosters.cells import phones_in
from tournament.teams.rosters.names import Person, people_in


@pytest.mark.parametrize(
    "between", [*"、，,/／;；+&\n -—－\u3000和.。_跟", " - ", "  ", " 和 ", "(女)", "（男）、", " 女 "]
)
def test_two_names_in_a_cell_are_told_apart(between):
    assert people_in(f"张山{between}李思远") == [Person("张山"), Person("李思远")]


@pytest.mark.parametrize(
    ("cell", "names"),
    [
        ("张  山", ["张山"]),
        ("张\u3000山 李 思", ["张山", "李思"]),
        ("李 思 远", ["李思远"]),
        ("欧阳 流云", ["欧阳流云"]),
        ("王和平", ["王和平"]),
        ("李 男", ["李男"]),
        ("𠮷田", ["𠮷田"]),
        ("张山（大）/张山（小）", ["张山（大）", "张山（小）"]),
        ("艾力 · 江-Anne-Marie Lee", ["艾力·江", "Anne-Marie Lee"]),
        ("艾力·江 Anne-Marie Lee", ["艾力·江", "Anne-Marie Lee"]),
        ("Tom O'Neil and Ann Lee (F)", ["Tom O'Neil", "Ann Lee"]),
        ("=SUM(A1,B1)+1", ["=SUM(A1,B1)+1"]),
        ("<b>张山</b>", ["<b>张山</b>"]),
        ("张山、待定", ["张山"]),
        ("001 张山/李思", ["张山", "李思"]),
        ("1.张山 2.李思", ["张山", "李思"]),
        ("张山201101", ["张山"]),
        ("Lee, Ann / Roy, René", ["Lee, Ann", "Roy, René"]),
        ("Ann Lee, René Roy", ["Ann Lee", "René Roy"]),
        ("(空)", []),
        ("——", []),
    ],
)
def test_a_name_loses_its_padding_and_marks_and_nothing_else(cell, names):
    assert [person.name for person in people_in(cell)] == names


def test_a_phone_after_a_name_belongs_to_that_name():
    assert people_in("张山 李思（199 0000 0002）") == [Person("张山"), Person("李思", "19900000002")]


@pytest.mark.parametrize("cell", ["199 0000 0001", "+86 199-0000-0001", "19900000001.0", "1.9900000001E+10"])
def test_a_phone_is_read_as_its_digits(cell):
    assert phones_in(cell) == ["19900000001"]


def test_a_phone_that_excel_has_rounded_is_not_guessed():
    assert phones_in("1.99E+10") is None
