import pytest

from tournament.state.search import find_teams, pinyin_order


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("张", {1}),
        ("zhangsan", {1}),
        ("ZS", {1}),
        ("ｚｈ ｓ", {1}),
        ("zengxian", {2}),
        ("mary-ann", {2}),
        ("图书", {2}),
        ("2", {2}),
        ("wang", set()),
    ],
)
def test_teams_are_found_by_characters_pinyin_initials_unit_and_number(contest, query, found):
    event = contest()
    teams = [("林学院", "张三", "李四"), ("图书馆", "曾贤", "Mary-Ann Ten")]
    event.call("POST", "teams/", [{"unit": unit, "players": [{"name": n} for n in names]} for unit, *names in teams])
    assert find_teams(event.snapshot, query) == found


def test_names_sort_by_pinyin_with_surnames_read_as_surnames():
    assert sorted(["曾贤", "张三", "单雄", "陈二", "李四"], key=pinyin_order) == [
        "陈二",
        "李四",
        "单雄",
        "曾贤",
        "张三",
    ]
