import pytest

from tournament.state.search import find_teams, matches, pinyin_order, unit_order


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
        ("2号", {2}),
        ("Team 2", {2}),
        ("9号", set()),
        ("张三 李四", {1}),
        ("李四 / 张三", {1}),
        ("zs、lisi", {1}),
        ("张三 曾贤", set()),
        ("·", set()),
    ],
)
def test_teams_are_found_by_characters_pinyin_initials_unit_and_number(contest, query, found):
    event = contest()
    teams = [("林学院", "张三", "李四"), ("图书馆", "曾贤", "Mary-Ann Ten")]
    event.call("POST", "teams/", [{"unit": unit, "players": [{"name": n} for n in names]} for unit, *names in teams])
    assert find_teams(event.snapshot, query) == found


@pytest.mark.parametrize(
    ("query", "player", "found"),
    [
        ("阿依古丽买买提", "阿依古丽·买买提明", True),
        ("阿依古丽.买买提", "阿依古丽·买买提明", True),
        ("yunfei", "赵云飞", True),
        ("yunfei", "欧阳云飞", True),
        ("yf", "赵云飞", False),
        *((typed, "吕布", True) for typed in ("lubu", "lvbu", "lübu", "lyubu")),
        ("muller", "Jörg Müller", True),
        ("Müller, Jorg", "Jörg Muller", True),
        ("obrien", "Pat O’Brien", True),
        ("yuchigong", "尉迟恭", True),
    ],
)
def test_a_name_is_found_as_people_type_it(query, player, found):
    assert matches(query, [player], "", "") is found


def test_a_name_is_filed_under_its_surnames_own_initial():
    names = ["阚泽", "尉迟恭", "尉健", "万俟明", "万里", "长孙明", "单于明", "单", "Émile"]
    assert "".join(pinyin_order(name)[0][0] for name in names) == "kywmwzcse"


def test_names_sort_by_pinyin_with_surnames_read_as_surnames():
    assert sorted(["曾贤", "张三", "单雄", "陈二", "李四"], key=pinyin_order) == [
        "陈二",
        "李四",
        "单雄",
        "曾贤",
        "张三",
    ]


def test_units_sort_by_their_everyday_readings():
    units = ["长江学院", "重庆分公司", "单位一", "解放路支行", "会计学院", "区政府", "厦门分部", "重点实验室"]
    assert sorted(units[4:] + units[:4], key=unit_order) == units
