import pytest

from tests.teams.rosters.building import CSV, TEAMS, entries, phones, read, rows_with

PAIRS = [("", "张山", "李思"), ("", "王武", "刘琪")]


def test_a_wechat_chain_is_read_without_its_preamble():
    roster = read(
        "#接龙\n周五晚上掼蛋，两人一队\n例 某学院 张三 李四\n\n"
        "1. 数学学院 张山 李思远 19900000001\n2. 王武、欧阳流云（数学学院）\n3.财务处：刘琪+Anne-Marie Lee🌹\n4. "
    )
    assert (entries(roster), roster.problems) == (TEAMS, [])
    assert phones(roster)[0] == ("", "19900000001")


def test_chatter_in_a_chain_is_set_aside_and_a_lone_name_is_an_error():
    roster = read("1. 张山 李思\n收到\n2. 何九\n3. 王武，刘琪")
    assert (entries(roster), roster.sheets[0].rows[2], rows_with(roster, "error")) == (PAIRS, "chatter", [3])


@pytest.mark.parametrize(
    "text",
    ["张山\n李思\n\n王武\n刘琪", "张山、李思、王武、刘琪", "张山,李思,王武,刘琪", "1、张山\n2、李思\n3、王武\n4、刘琪"],
)
def test_bare_names_are_paired_in_order_after_a_question(text):
    roster = read(text)
    assert entries(roster) == PAIRS
    assert [question.key for question in roster.obstacles] == ["ask.in_order"]


def test_the_odd_one_out_of_a_bare_list_is_an_error():
    assert rows_with(read("张山\n李思\n王武"), "error") == [3]


@pytest.mark.parametrize("text", ["张山 李思\n王武 刘琪", "张山\t李思\n王武\t刘琪", "参赛名单\n张山，李思\n王武，刘琪"])
def test_a_pair_on_each_line_is_a_team(text):
    assert entries(read(text)) == PAIRS


def test_a_word_too_many_on_every_line_may_be_the_unit():
    text = "研发 张山 李思\n市场 王武 刘琪"
    (question,) = read(text).obstacles
    assert entries(read(text, answers={question.key: "unit"})) == [("研发", "张山", "李思"), ("市场", "王武", "刘琪")]


def test_a_table_lined_up_with_spaces_keeps_names_with_spaces_whole():
    assert entries(read(CSV.replace(",", "  "))) == TEAMS


def test_the_name_wechat_puts_before_an_entry_is_not_a_third_player():
    assert entries(read("#接龙\n1. 张山 张山 李思\n2. 刘琪 王武+刘琪")) == PAIRS


def test_a_unit_on_a_line_of_its_own_holds_for_the_lines_below():
    assert entries(read("数学学院\n张山 李思远\n王武 欧阳流云\n财务处\n刘琪 Anne-Marie Lee")) == TEAMS


def test_a_lone_nickname_that_ends_like_a_unit_is_asked_about():
    text = "1. 张山 李思\n2. 快乐小站 王武 刘琪\n3. 何九 周七"
    (question,) = read(text).obstacles
    assert entries(read(text, answers={question.key: "ignore"})) == [*PAIRS, ("", "何九", "周七")]


@pytest.mark.parametrize("word", ["家属", "同左", "随机分配"])
def test_a_word_in_place_of_a_partner_is_asked_about_under_a_heading_too(word):
    assert [question.row for question in read(f"{CSV}图书馆,何九,{word}").obstacles] == [5]


def test_the_numbers_of_a_units_two_pairs_are_not_groups():
    roster = read("组别,姓名\n第一组,张山\n,李思\n第二组,王武\n,刘琪")
    assert (entries(roster), [team.group for team in roster.teams]) == (PAIRS, ["", ""])
