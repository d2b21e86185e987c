"""Lists of each awkward kind: read right with no question, or right once one question has its likeliest answer."""

import pytest

from tests.teams.rosters.building import entries, read

PAIRS = [("", "张山", "李思远"), ("", "王武", "刘琪"), ("", "何九", "林石")]
OF_ONE_UNIT = [("财务处", *names) for _unit, *names in PAIRS]
OF_UNITS = [(unit, *names) for unit, (_unit, *names) in zip(("数学学院", "数学学院", "财务处"), PAIRS, strict=True)]
SINGLES = [("市一中", "张山"), ("市二中", "李思远"), ("实验学校", "王武")]


def rows(row, teams=OF_UNITS):
    return "".join(row.format(n=n, unit=unit, a=a, b=b) + "\n" for n, (unit, a, b) in enumerate(teams, 1))


HEADER = "序号,单位,选手一,选手二,备注\n"
BODY = rows("{n},{unit},{a},{b},")
FORM = "序号,选手一,选手二\n" + rows("{n},{a},{b}")
CHAIN = "#接龙\n周五掼蛋\n" + rows("{n}. {a} {b}")

READ = {
    "a sample marked in its number": (HEADER + "例1,图书馆,周七,吴八,\n" + BODY, OF_UNITS),
    "a sample marked in its remarks": (HEADER + "0,图书馆,周七,吴八,此行为样例\n" + BODY, OF_UNITS),
    "a sample marked in a name": (HEADER + ",图书馆,如：周七,吴八,\n" + BODY, OF_UNITS),
    "a sample of a made-up unit": (HEADER + "0,XX学院,张三,李四,\n" + BODY, OF_UNITS),
    "a withdrawal": (HEADER + BODY + "4,图书馆,周七,吴八,已退赛", OF_UNITS),
    "a withdrawal by yes or no": (
        "单位,选手1,选手2,是否参赛\n" + rows("{unit},{a},{b},是") + "机关,周七,吴八,否",
        OF_UNITS,
    ),
    "referees below": (HEADER + BODY + "\n裁判员名单\n,工会,周七,吴八,", OF_UNITS),
    "referees under their own header": (FORM + "工作人员\n姓名,电话\n周七,\n吴八,", PAIRS),
    "a waiting list": (HEADER + BODY + "以下为候补队伍：\n4,图书馆,周七,吴八,", OF_UNITS),
    "a bye": (FORM + "4,轮空,轮空", PAIRS),
    "a leader's row": (FORM + "领队,周七,", PAIRS),
    "a leader beside the names": (FORM + ",领队：周七,电话：19900000001", PAIRS),
    "rules between the rows": ("选手1,选手2\n每队两人，比赛采用积分编排制。\n" + rows("{a},{b}"), PAIRS),
    "chatter": (CHAIN + "4. 周七 求搭档\n收到\n5. 收到 谢谢\n6. 吴八 请假\n7. 周七 吴八 取消", PAIRS),
    "a leader first in the line": (rows("{n}. 领队：周七 队员：{a} {b}"), PAIRS),
    "reserves in a chain": (CHAIN + "候补：\n4. 周七 吴八", PAIRS),
    "a name that ends like a unit": ("1. 张山 李建所\n2. 王武 刘琪", [("", "张山", "李建所"), PAIRS[1]]),
    "a unit run into a name": (rows("{n}、{unit}{a}、{b}"), OF_UNITS),
    "a partner by that word": (rows("{n}. {unit}-{a} 搭档：{b}"), OF_UNITS),
    "name and unit either way round": ("1. 张山 市一中\n2. 市二中 李思远\n3. 王武（实验学校）", SINGLES),
    "a number before the names": ("单位,队员\n" + rows("{unit},10{n}.{a}\\{b}"), OF_UNITS),
    "a leader who plays": ("单位,领队（兼队员）,队员\n" + rows("{unit},{a},{b}"), OF_UNITS),
    "a leader in brackets": ("单位,队员\n" + rows("{unit},周七（领队）、{a}、{b}"), OF_UNITS),
    "first and last names": ("Last name,First name\nLee,Ann\nRoy,Tom", [("", "Ann Lee"), ("", "Tom Roy")]),
    "姓 and 名": ("单位,姓,名\n市一中,张,山\n市二中,李,思远\n实验学校,王,武", SINGLES),
    "traditional headings": ("序號,處室,隊員一,隊員二\n" + rows("{n},{unit},{a},{b}"), OF_UNITS),
    "an unknown heading over units": ("选手1,选手2,归属\n" + rows("{a},{b},{unit}"), OF_UNITS),
    "units in brackets": ("队员\n" + rows("{a}（{unit}）、{b}（{unit}）"), OF_UNITS),
    "a label above": ("参赛单位（公章）：,财务处,领队：,周七\n" + FORM, OF_ONE_UNIT),
    "a label in a cell of its own": ("院（系）,财务处,队长,周七\n" + FORM, OF_ONE_UNIT),
    "a label below": (FORM + "填报部门：财务处 联系人：周七", OF_ONE_UNIT),
    "a label with its seal": ("二级工会（盖章）财务处\n" + FORM, OF_ONE_UNIT),
    "a sealed label and a date": ("单位：财务处（盖章） 填表日期：5月1日\n" + FORM, OF_ONE_UNIT),
    "a team in each column": ("单位,数学学院,数学学院,财务处\n选手1,张山,王武,何九\n选手2,李思远,刘琪,林石", OF_UNITS),
    "labels beside the names": ("单位,财务处,领队,周七\n" + rows("队员1,{a},队员2,{b}"), OF_ONE_UNIT),
    "units over teams side by side": (
        "数学学院,,财务处,\n选手1,选手2,选手1,选手2\n张山,李思远,何九,林石\n王武,刘琪,,",
        [OF_UNITS[0], OF_UNITS[2], OF_UNITS[1]],
    ),
    "the host alone": ("校工会\n" + FORM, PAIRS),
    "the host is no unit": ("主办单位：校工会\n" + FORM, PAIRS),
    "a club left empty": (
        "俱乐部,选手1,选手2\n东城社团,张山,李思远\n,王武,刘琪\n东城社团,何九,林石",
        [("东城社团", "张山", "李思远"), PAIRS[1], ("东城社团", "何九", "林石")],
    ),
}
ASKED = {
    "an unmarked sample": (HEADER + "1,图书馆,张三,李四,\n" + BODY, OF_UNITS),
    "an unclear remark": (HEADER + BODY[:-1] + "原搭档退赛已换人", OF_UNITS),
    "a fee paid back": (HEADER + BODY[:-1] + "已退费", OF_UNITS),
    "a change of player in the remarks": (HEADER + BODY[:-1] + "由周七代替林石", OF_UNITS),
    "a chat word that begins with a surname": (CHAIN + "4. 许诺 方便", PAIRS),
    "names run together": ("单位,队员\n" + rows("{unit},{a}{b}"), OF_UNITS),
    "names joined by a dot": ("单位,队员\n" + rows("{unit},{a}·{b}"), OF_UNITS),
    "a partner in brackets": ("单位,队员\n" + rows("{unit},{a}（{b}）"), OF_UNITS),
    "a unit under an unknown label": ("推荐方,财务处\n" + FORM, OF_ONE_UNIT),
    "a committee below": ("单位,选手1,选手2\n" + rows("{unit},{a},{b}").replace("财", "组委会\n财"), OF_UNITS),
    "a group that only some have": (FORM.replace("3,", "赛务组\n3,"), PAIRS),
    "a row below the total": ("选手1,选手2\n" + rows("{a},{b}").replace("何", "合计,2\n何"), PAIRS),
    "the only row without a number": (FORM.replace("3,", ","), PAIRS),
    "a name and an excuse": (CHAIN + "4. 周七 陪同", PAIRS),
    "a leader who may play": ("单位,领队,队员\n" + rows("{unit},{a},{b}"), OF_UNITS),
    "nicknames": ("1. 晴天 张山+李思远\n2. Sunny 王武 刘琪\n3. 何九 林石", PAIRS),
    "unknown chatter": (CHAIN + "4. 几点 开始", PAIRS),
    "swapped cells": ("姓名,学校\n张山,市一中\n市二中,李思远\n王武,实验学校", SINGLES),
    "a unit in the title": ("财务处掼蛋比赛报名表\n" + FORM, OF_ONE_UNIT),
    "an unknown subheading": (FORM.replace("\n", "\n研发\n", 1), [("研发", *names) for _unit, *names in PAIRS]),
    "unknown words in brackets": ("队员\n" + rows("{a}（研发）、{b}"), [("研发", *names) for _unit, *names in PAIRS]),
    "a line of rules among the names": ("选手1,选手2\n" + rows("{a},{b}") + "每队两人,", PAIRS),
    "a row that has slipped": (HEADER + BODY + "4,,,,周七 吴八", OF_UNITS),
}


@pytest.mark.parametrize("kind", [*READ, *ASKED])
def test_an_awkward_list_is_read_right_or_asked_about_once(kind):
    text, teams = (READ | ASKED)[kind]
    roster = read(text, len(teams[0]) - 1)
    assert (entries(roster), [problem.level for problem in roster.obstacles]) == (teams, ["question"] * (kind in ASKED))


RESAVED = [
    lambda text: text.encode("gb18030"),
    lambda text: text.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    lambda text: text.replace(",", ";").encode("utf-8-sig"),
    lambda text: text.replace(",", " , ").replace("\n", "\u3000\n"),
    lambda text: text.replace("\n", "\n\n"),
    lambda text: "2026年教职工掼蛋比赛报名汇总表\n制表日期：2026年5月1日\n\n" + text,
]


@pytest.mark.parametrize("kind", [*READ, *ASKED])
def test_saved_another_way_it_is_never_misread_in_silence(kind):
    text, teams = (READ | ASKED)[kind]
    for resave in RESAVED:
        roster = read(resave(text), len(teams[0]) - 1)
        assert roster.obstacles or entries(roster) == teams, resave(text)
