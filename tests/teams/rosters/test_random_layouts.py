"""Known teams, written into random layouts with random clutter, come back as those teams or as a question."""

import random

from tests.teams.rosters.building import entries, read

SURNAMES = [*"赵钱孙李周吴郑王冯陈卫蒋沈韩杨朱秦许何吕", "欧阳", "禚"]
GIVEN = "岚远溪冬帆轩欣诺桐航博嘉清鹏所和文明"
UNITS = ["数学学院", "财务处", "圖書館", "市一中", "第三分会", "离退休", "研发", "东区"]


def writer(chance):
    used = set()

    def name():
        while (made := chance.choice(SURNAMES) + "".join(chance.sample(GIVEN, chance.randint(1, 2)))) in used:
            pass
        used.add(made)
        return made

    return name


def as_table(chance, teams, strangers):
    size, pick = len(strangers), chance.choice
    names_in, unit_in = (
        pick(["columns", "columns", "cell", "rows"]),
        pick(["column", "column", "once", "label", "line"]),
    )
    joiner, player = pick(["、", "/", " ", "+", "-", ".", "和", ""]), pick(["选手{}", "隊員{}", "队员{}姓名"])
    players = [player.format(place + 1) for place in range(size)] if names_in == "columns" else [pick(["姓名", "队员"])]
    titles = {
        "unit": [pick(["单位", "院（系）", "處室", "所在部门", "归属"])],
        "names": players,
        "phone": ["手机"],
        "note": ["备注"],
    }
    order = [part for part in chance.sample(list(titles), 4) if part != "unit" or unit_in in ("column", "once")]
    header = [pick(["序号", "队号"]), *(title for part in order for title in titles[part])]

    def rows(number, unit, names, note=""):
        parts = {"columns": [names], "cell": [[joiner.join(names)]], "rows": [[name] for name in names]}[names_in]
        for cells in parts:
            values = {"unit": [unit], "names": cells, "phone": [pick(["", "19900000001"])], "note": [note]}
            yield [str(number), *(value for part in order for value in values[part])]

    lines = chance.sample([["2026年掼蛋比赛报名表"], [], ["附件2"], ["填表人：" + strangers[0]]], chance.randint(0, 3))
    lines += [header] * (unit_in != "label")
    if unit_in != "label" and chance.random() < 0.3:
        lines += rows(pick(["例", "如：", "示例"]), "某某学院", strangers)
    above = None
    for number, (unit, *names) in enumerate(teams, 1):
        if unit != above and unit_in == "label":
            label = pick(["单位", "分会（盖章）", "报送单位"])
            lines += [pick([[f"{label}：{unit}"], [label, unit]]), header]
        lines += [[unit]] * (unit != above and unit_in == "line")
        lines += rows(number, "" if unit == above and unit_in == "once" else unit, names)
        above = unit
        if chance.random() < 0.1:
            lines += pick([[[]], list(rows(90 + number, unit, strangers, pick(["已退赛", "取消", "重复提交"])))])
    if chance.random() < 0.4:
        lines += [[pick(["裁判组", "候补名单", "以下为去年的队伍", "后勤保障"])], *rows("", "校工会", strangers)]
    lines += chance.sample(
        [["注：请于周五前交回。"], ["合计", str(len(teams))], ["领队：" + strangers[0]]], chance.randint(0, 2)
    )
    return "\n".join(map(pick(",\t;").join, lines))


def as_chain(chance, teams, strangers):
    pick = chance.choice
    lines, joiner = (
        chance.sample(["#接龙", "周五晚上掼蛋比赛报名", "例 某某学院 张三 李四"], 2),
        pick(["、", " ", "+", "，"]),
    )
    for unit, *names in teams:
        lines.append(
            "@" + pick(["{0} {1}", "{1} {0}", "{1}（{0}）", "{0}：{1}", "{0}-{1}"]).format(unit, joiner.join(names))
        )
        if chance.random() < 0.15:
            lines.append(pick(["收到", "@收到 谢谢", f"@{strangers[0]} 请假", "@几点 开始", "大家记得带水杯"]))
    numbers = iter(range(1, 99))
    return "\n".join(f"{next(numbers)}. {line[1:]}" if line[0] == "@" else line for line in lines)


def test_known_teams_in_a_random_layout_are_read_as_those_teams_or_asked_about():
    unasked = 0
    for seed in range(600):
        chance = random.Random(seed)
        name, size = writer(chance), chance.choice([1, 2, 2, 2, 3, 4, 6])
        units = [unit for unit in chance.sample(UNITS, chance.randint(1, 3)) for _team in range(chance.randint(1, 3))]
        teams = [(unit, *(name() for _player in range(size))) for unit in units]
        text = chance.choice([as_table, as_table, as_chain])(chance, teams, [name() for _player in range(size)])
        roster = read(text, size)
        assert roster.obstacles or entries(roster) == teams, f"seed {seed}:\n{text}"
        unasked += not roster.obstacles
    assert unasked > 200, "asking about everything would be safe, but of no use"
