import pytest

from scoring.messages import BadInput
from tests.teams.rosters.building import CSV, TEAMS, entries, phones, read, rows_with, xlsx


def table(header, row, footer=""):
    """`TEAMS` under a header; `row` may use n, unit, a, b and phone."""
    rows = (row.format(n=n, unit=unit, a=a, b=b, phone=f"1990000000{n}") for n, (unit, a, b) in enumerate(TEAMS, 1))
    return "\n".join([*filter(None, [header]), *rows, footer])


def side_by_side(header, between_names, between_teams):
    first, second, third = (between_names.join(names) for _unit, *names in TEAMS)
    return f"{header}\n数学学院,{first}{between_teams}{second}\n财务处,{third}"


SHAPES = {
    "title rows": table("参赛选手名单\n填表人：陈某,电话：19900000009\n\n单 位,姓 名,姓 名", "{unit},{a},{b}"),
    "footers": table(
        "序号,单位,队员一,队员二",
        "{n},{unit},{a},{b}",
        "4,,,\n5,,,\n合计,,3队,6人\n注：每队两人。\n1.请于周五前交到工会办公室。\n填表人：陈某,,审核：林某\n,,,2026年5月1日",
    ),
    "a footnote under the names": table("选手1,选手2,单位", "{a},{b},{unit}", "备注：每队两人\n共3队"),
    "a two-row header": table("序号,单位,选手1,,选手2,\n,,姓名,电话,姓名,电话", "{n},{unit},{a},{phone},{b},"),
    "a two-row header with a leader": table(
        "单位,领队,,甲,,乙,\n,姓名,电话,姓名,性别,姓名,性别", "{unit},陈某,{phone},{a},男,{b},女"
    ),
    "one heading over both names": table("单位,参赛队员,,电话", "{unit},{a},{b},{phone}"),
    "numbered places under one heading": table("单位,参赛队员,\n,1,2", "{unit},{a},{b}"),
    "a header on every page": table("", "报名表\n单位,选手1,选手2\n{unit},{a},{b}"),
    "leaders and contacts": table(
        "单位,领队姓名,联系电话,选手1,选手2,联系人,替补队员", "{unit},陈某,{phone},{a},{b},林某,何某"
    ),
    "a captain who plays": table("单位,队长,队员", "{unit},{a},{b}"),
    "a captain named twice": table("单位,队长,队员1,队员2", "{unit},{a},{a},{b}"),
    "columns in another order": table("选手2,单位,选手1", "{b},{unit},{a}"),
    "a unit for each player": table("选手1,选手1单位,选手2,选手2单位", "{a},{unit},{b},{unit}"),
    "问卷星": table(
        "序号,提交答卷时间,来源详情,来自IP,1、您所在的单位：,2、您的姓名：,3、您的手机号码,4、您搭档的姓名：,总分",
        "{n},2026/5/1 9:00:00,N/A,192.0.2.1(江苏),{unit},{a},{phone},{b},0",
    ),
    "腾讯文档": table(
        "提交者（自动）,提交时间（自动）,所在部门（必填）,选手A姓名（必填）,选手A工号,选手B姓名（必填）",
        "小太阳,2026-05-01,{unit},{a},100{n},{b}",
    ),
    "金山表单": table(
        "填写ID,提交时间,答题时间,昵称,请填写你的部门,请填写参赛队员姓名（两人，用顿号隔开）",
        "x{n},2026-05-01,9秒,云,{unit},{a}、{b}",
    ),
    "English": table("No.,Department,Team leader,Player 1 Name,E-mail,Partner", "{n},{unit},Sam,{a},a@example.org,{b}"),
    "English as programs write it": table("unit,player1_name,player1_phone,player2_name", "{unit},{a},{phone},{b}"),
    "a row each, numbered on both": table("队号,单位,姓名", "{n},{unit},{a}\n{n},{unit},{b}"),
    "a row each, numbered once": table("序号,单位,姓名,性别", "{n},{unit},{a},男\n,,{b},女"),
    "a row each, by team name": table("队名,单位,姓名", "第{n}队,{unit},{a}\n第{n}队,{unit},{b}"),
    "a row each, with seats": table("单位,序号,姓名", "{unit},1,{a}\n{unit},2,{b}"),
    "a row each, with officials": table("单位,身份,姓名", "{unit},领队,陈某\n{unit},队员,{a}\n{unit},队员,{b}"),
    "a row each, in order": table("单位,姓名", "{unit},{a}\n{unit},{b}"),
    "no header": table("", "{n},{unit},{a},男,{phone},{b},女"),
    "no header but a title": table("掼蛋比赛报名表", "{unit},{a}/{b}"),
    "headings we do not know": table("单位,东,西,电话", "{unit},{a},{b},{phone}"),
    "an example row": table("序号,单位,选手1,选手2\n例,某某学院,张三,李四", "{n},{unit},{a},{b}"),
    "a three-row header": table("单位,参赛选手,,,\n,选手1,,选手2,\n,姓名,电话,姓名,电话", "{unit},{a},{phone},{b},"),
    "subtotals and signatures": table(
        "代表队,比赛选手1,比赛选手2", "{unit},{a},{b}\n{unit}小计,1,", "主席签字：,,（盖章）"
    ),
    "units as lines between teams": table("序号,选手1,选手2", "{unit}\n{n},{a},{b}"),
    "units' forms one below another": table("", "单位：{unit}\n序号,选手1,选手2\n1,{a},{b}"),
    "ditto": CSV.replace("数学学院,王武", "同上,王武"),
    "teams side by side": side_by_side("单位,一队,,二队,\n,姓名,姓名,姓名,姓名", ",", ","),
    "teams side by side, a cell each": side_by_side("单位,队员（A队）,队员（B队）", " ", ","),
    "names right under team headings": side_by_side("单位,第一队,第二队", "、", ","),
    "tables side by side": side_by_side("单位,姓名,姓名,,单位,姓名,姓名", ",", ",,数学学院,"),
    "a row each, by delegation": table("代表队,单位,姓名", "{unit}队,{unit},{a}\n{unit}队,{unit},{b}"),
}
ASKED_ABOUT = {"a row each, with officials", "a row each, in order", "a row each, by delegation"}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_teams(shape):
    roster = read(SHAPES[shape])
    assert rows_with(roster, "error") == []
    assert (entries(roster), len(roster.obstacles)) == (TEAMS, shape in ASKED_ABOUT)


def test_merged_cells_are_read_as_they_look_and_raise_no_doubt():
    rows = "报名表\n单位,选手1,,选手2,\n,姓名,电话,姓名,电话\n数学学院,张山,,李思远\n,王武,,欧阳流云"
    roster = read(xlsx(rows, merge=["A1:E1", "A2:A3", "B2:C2", "D2:E2", "A4:A5"]))
    assert (entries(roster), roster.problems) == (TEAMS[:2], [])


def test_an_empty_unit_is_a_question():
    text = CSV.replace("数学学院,王武", ",王武")
    (question,) = read(text).problems
    assert (question.rows, entries(read(text, accept=True))) == ((3,), TEAMS)
    assert entries(read(text, answers={question.key: "none"}))[1] == ("", "王武", "欧阳流云")


def test_a_units_own_form_names_the_unit_above_the_table():
    assert entries(read("单位（盖章）：财务处,,领队：陈某\n序号,选手1,选手2\n1,张山,李思")) == [
        ("财务处", "张山", "李思")
    ]


def test_instructions_examples_and_hidden_sheets_are_passed_over():
    other = "单位,选手1,选手2\n某学院,张三,李四"
    before = [("旧名单", other, "hidden"), ("填写示例", other, "visible"), ("Sheet1", "每队两人。", "visible")]
    roster = read(xlsx(CSV, before=before))
    assert (entries(roster), roster.problems) == (TEAMS, [])


def test_a_second_list_is_a_question():
    content = xlsx(CSV, after=[("补报", "选手1,选手2\n何九,林石", "visible")])
    (question,) = read(content).problems
    assert entries(read(content, answers={question.key: "all"})) == [*TEAMS, ("", "何九", "林石")]
    assert entries(read(content, answers={question.key: "1"})) == [("", "何九", "林石")]


def test_a_sheet_for_each_unit_needs_no_question():
    sheets = [
        (unit, f"选手1,选手2\n{names}", "visible") for unit, names in (("图书馆", "何九,林石"), ("机关", "周七,吴八"))
    ]
    roster = read(xlsx("", after=sheets))
    assert (entries(roster), roster.problems) == ([("图书馆", "何九", "林石"), ("机关", "周七", "吴八")], [])


def test_of_two_forms_from_one_unit_the_later_is_offered_first():
    form = "单位：财务处\n选手1,选手2\n张山,"
    files = {"旧.csv": form + "李思", "新.csv": form + "王武"}
    assert (len(read(files).obstacles), entries(read(files, accept=True))) == (1, [("财务处", "张山", "王武")])


def test_team_names_and_groups_are_kept():
    (team,) = read("组别,队名,选手1,选手2\n甲组,同花顺,张山,李思").teams
    assert (team.group, team.name) == ("甲组", "同花顺")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("选手1,选手2,手机1,手机2\n张山,李思,,19900000002", ("", "19900000002")),
        ("选手1,选手2,联系电话\n张山,李思,19900000001", ("19900000001", "")),
        ("选手1,选手2,选手2手机\n张山,李思,19900000002", ("", "19900000002")),
        ("选手2,电话,选手1,电话\n李思,19900000002,张山,", ("", "19900000002")),
        ("队员,电话\n张山、李思,19900000001/19900000002", ("19900000001", "19900000002")),
        ("领队,电话,选手1,选手2\n陈某,19900000009,张山,李思", ("", "")),
    ],
)
def test_a_phone_goes_to_its_owner(text, wanted):
    assert phones(read(text)) == [wanted]


def test_partners_far_apart_are_joined_by_their_team_number():
    roster = read("队号,姓名\n1,张山\n2,王武\n1,李思\n2,刘琪")
    assert (entries(roster), roster.problems) == ([("", "张山", "李思"), ("", "王武", "刘琪")], [])


def test_a_missing_player_does_not_shift_the_teams_below():
    for text in (
        "队号,姓名\n1,张山\n1,李思\n2,王武\n3,刘琪\n3,何九",
        "单位,姓名\n工会,张山\n工会,李思\n工会,王武\n机关,刘琪\n机关,何九",
    ):
        roster = read(text)
        assert rows_with(roster, "error") == [4]
        assert entries(roster)[-1][1:] == ("刘琪", "何九")


@pytest.mark.parametrize(
    "row", ["张山,,", ",李思,", "张山、王武,李思,", ",,19900000001", "张山,#REF!,", "长" * 101 + ",李思,"]
)
def test_a_faulty_team_is_an_error_in_its_row(row):
    roster = read(f"选手1,选手2,手机\n刘琪,何九,\n{row}\n林石,陈实,")
    assert (rows_with(roster, "error"), len(roster.teams)) == ([3], 2)


def test_an_empty_partner_column_is_not_taken_for_a_list_of_single_players():
    assert rows_with(read("选手1,选手2\n张山,\n李思,"), "error") == [2, 3]


def test_a_row_that_gives_no_team_is_accounted_for():
    assert read(CSV + "图书馆,,").sheets[0].rows == {1: "heading", 2: "entry", 3: "entry", 4: "entry", 5: "unit"}


@pytest.mark.parametrize("size", range(1, 7))
def test_teams_may_have_one_to_six_players(size):
    names = ["张山", "李思", "王武", "刘琪", "何九", "林石"][:size]
    across = "单位," + ",".join(f"选手{n + 1}" for n in range(size)) + "\n工会," + ",".join(names)
    down = "单位,姓名\n" + "".join(f"工会,{name}\n" for name in names)
    together = "单位,队员\n工会," + "、".join(names)
    assert (
        entries(read(across, size)) == entries(read(down, size)) == entries(read(together, size)) == [("工会", *names)]
    )


def test_the_organizers_layout_overrules_the_detected_one():
    roster = read(
        "甲,乙,丙\n张山,李思,王武",
        answers={"0.header": "1", "0.column.0": "player", "0.column.1": "unit", "0.column.2": "player"},
    )
    assert entries(roster) == [("李思", "张山", "王武")]


@pytest.mark.parametrize("correction", [{"0.cell.9.0": "x"}, {"0.header": "9"}, {"0.column.0": "coach"}])
def test_a_layout_that_does_not_fit_the_sheet_is_refused(correction):
    with pytest.raises(BadInput):
        read(CSV, answers=correction)


def test_numbered_teams_of_the_wrong_size_are_errors_and_never_regrouped():
    assert rows_with(read("队号,姓名\n1,张山\n1,李思\n1,王武\n2,刘琪\n2,何九\n2,林石"), "error") == [2, 5]


def test_a_second_table_with_other_columns_is_read_by_its_own_header_after_a_question():
    roster = read(CSV + "选手1,选手2,单位\n何九,林石,图书馆")
    assert (rows_with(roster, "question"), entries(roster)) == ([6], [*TEAMS, ("图书馆", "何九", "林石")])


def test_groups_of_one_team_each_are_team_numbers():
    roster = read(table("组别,单位,姓名", "第{n}组,{unit},{a}\n第{n}组,{unit},{b}"))
    assert (entries(roster), {team.group for team in roster.teams}, roster.problems) == (TEAMS, {""}, [])


def test_first_and_last_names_are_not_taken_for_partners():
    assert read("Unit,First name,Last name\nLibrary,Ann,Lee").teams == []


def test_a_team_above_the_header_is_a_question():
    assert rows_with(read("图书馆,何九,林石\n" + CSV), "question") == [1]


@pytest.mark.parametrize("header", ["", "单位,选手1,选手2\n"])
def test_stand_in_names_are_not_taken_for_a_header(header):
    teams = [(f"第{n}分会", f"选手{n}甲", f"选手{n}乙") for n in range(4)]
    assert entries(read(header + "\n".join(map(",".join, teams)))) == teams
