"""The lists of a team event of three pairs and up to two reserves."""

import io

import pytest
from django.utils import translation
from openpyxl import load_workbook

from tests.teams.rosters.building import entries, read, rows_with, saved, word, xlsx
from tournament.teams.rosters.blank import blank_roster
from tournament.teams.rosters.files import Source, open_sources
from tournament.teams.rosters.inquiry import Inquiry
from tournament.teams.rosters.reading import read_roster
from tournament.teams.rosters.roster import Size
from tournament.teams.rosters.team_event import team_event_size

SIZE = Size(6, 2, 2)
SIX = ["张山", "李思远", "王武", "刘琪", "何九", "林石"]
OTHERS = ["赵柳", "孙青", "钱多", "郑重", "冯程", "褚遂"]
PHONE = "19900000009"


def singly(row, names=SIX):
    return "".join(row.format(n=n, name=name) + "\n" for n, name in enumerate(names, 1))


def in_pairs(row, names=SIX):
    return "".join(row.format(n=n + 1, a=names[2 * n], b=names[2 * n + 1]) + "\n" for n in range(3))


FORMS = {
    "a player to a row": f"单位：财务处,,领队：陈实,电话：{PHONE}\n序号,姓名,性别,备注\n"
    + singly("{n},{name},男,")
    + "7,周七,女,替补",
    "a column of roles": f"单位：财务处\n身份,姓名,电话\n领队,陈实,{PHONE}\n教练,吴八,\n"
    + singly("队员,{name},")
    + "替补,周七,\n替补,,",
    "a pair to a row": f"单位,财务处,领队,陈实,电话,{PHONE}\n台次,选手1,选手2\n"
    + in_pairs("第{n}台,{a},{b}")
    + "替补,周七,",
    "numbered pairs, and the rest below": "单位：财务处\n组别,姓名\n"
    + in_pairs("第{n}组,{a}\n,{b}")
    + f"替补：周七\n领队：陈实 联系电话：{PHONE}",
    "reserves under a subheading": f"领队：陈实 {PHONE}\n单位：财务处\n序号,队员1,队员2\n"
    + in_pairs("{n},{a},{b}")
    + "替补队员\n4,周七,",
    "a team to a row": f"单位,领队,电话,替补,{','.join(f'队员{n}' for n in range(1, 7))}\n"
    f"财务处,陈实,{PHONE},周七,{','.join(SIX)}",
    "all in one cell": f"单位,领队,领队电话,队员\n财务处,陈实,{PHONE},周七（替补）、{'、'.join(SIX)}",
    "a chain": f"#接龙\n1. 财务处 领队：陈实{PHONE} 队员：{'、'.join(SIX)} 替补：周七",
    "in Word": word(f"单位：财务处 领队：陈实 电话：{PHONE}", "序号,姓名\n" + singly("{n},{name}") + "替补,周七"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_units_form_is_one_team_with_its_reserve_last_and_its_leader(form):
    roster = read(FORMS[form], SIZE)
    assert (entries(roster), roster.problems) == ([("财务处", *SIX, "周七")], [])
    (team,) = roster.teams
    assert (team.leader.name, team.leader.phone, team.group, team.name) == ("陈实", PHONE, "", "")


def test_a_summary_gives_a_team_for_each_unit():
    rows = "单位,职务,姓名\n财务处,领队,陈实\n" + singly(",队员,{name}") + ",替补,\n图书馆,领队,吴八\n"
    roster = read(xlsx(rows + singly(",队员,{name}", OTHERS) + ",替补,周七"), SIZE)
    assert (entries(roster), roster.problems) == ([("财务处", *SIX), ("图书馆", *OTHERS, "周七")], [])
    assert [team.leader.name for team in roster.teams] == ["陈实", "吴八"]


def test_a_units_two_teams_are_told_apart_by_name_or_else_asked_about():
    header, both = "单位,队名,选手1,选手2\n", [("财务处", *SIX), ("财务处", *OTHERS)]
    named = read(header + in_pairs("财务处,一队,{a},{b}") + in_pairs("财务处,二队,{a},{b}", OTHERS), SIZE)
    assert (entries(named), [team.name for team in named.teams], named.problems) == (both, ["一队", "二队"], [])
    bare = read(header + in_pairs("财务处,,{a},{b}") + in_pairs("财务处,,{a},{b}", OTHERS), SIZE)
    assert (entries(bare), [question.key for question in bare.obstacles]) == (both, ["ask.in_order"])


def test_two_short_rows_of_one_unit_are_not_made_into_one_team():
    header = "单位," + ",".join(f"队员{n}" for n in range(1, 7))
    roster = read(f"{header}\n财务处,{','.join(SIX[:4])}\n财务处,{','.join(OTHERS[:4])}", SIZE)
    assert (roster.teams, rows_with(roster, "error")) == ([], [2, 3])


def test_a_leader_is_asked_about_where_the_team_is_one_short():
    roster = read("单位：财务处\n身份,姓名\n领队,陈实\n" + singly("队员,{name}", SIX[:5]), SIZE)
    assert (entries(roster), rows_with(roster, "question")) == ([("财务处", "陈实", *SIX[:5])], [3])
    assert roster.teams[0].leader.name == "陈实"


def test_one_rare_name_among_six_is_asked_about_and_the_team_is_likelier_to_play():
    roster = read(f"1. 财务处 {'、'.join(SIX[:5])}、格桑", SIZE)
    assert (entries(roster), rows_with(roster, "question")) == ([("财务处", *SIX[:5], "格桑")], [1])


def test_a_captain_who_is_named_twice_is_no_reserve():
    roster = read(f"单位,队长,队员\n财务处,张山,{'、'.join(SIX)}", SIZE)
    assert (entries(roster), rows_with(roster, "question")) == ([("财务处", *SIX)], [2])


def test_reserves_are_set_aside_with_a_warning_where_the_rules_have_none():
    roster = read(FORMS["a player to a row"], Size(6, 2))
    assert (entries(roster), rows_with(roster, "warning")) == ([("财务处", *SIX)], [9])


@pytest.mark.parametrize("language", ["en", "zh-hans"])
def test_the_blank_roster_imports_cleanly_with_two_of_its_blocks_filled(language):
    with translation.override(language):
        workbook = load_workbook(io.BytesIO(blank_roster("工会杯团体赛", SIZE).content))
    for top, names in (4, ["陈实", *SIX]), (13, ["", *OTHERS, "周七"]):
        workbook.active.cell(top, 2, "财务处")
        for row, name in enumerate(names, top):
            workbook.active.cell(row, 5, name)
    roster = read(saved(workbook), SIZE)
    assert (entries(roster), roster.problems) == ([("财务处", *SIX), ("财务处", *OTHERS, "周七")], [])
    assert [team.leader and team.leader.name for team in roster.teams] == ["陈实", None]


def noticed(content):
    grids = open_sources([Source("名单" if isinstance(content, bytes) else "", content)], 2)
    return team_event_size(grids, read_roster(grids, Size(2, 2), Inquiry({})), 2)


@pytest.mark.parametrize("form", FORMS)
def test_a_team_events_form_is_noticed_in_an_event_of_pairs(form):
    assert noticed(FORMS[form]) == Size(6, 2, 1)


def test_a_units_pairs_and_their_leader_are_no_team_event_unless_the_form_says_so():
    form = "单位：财务处,领队：陈实\n序号,选手1,选手2\n" + in_pairs("{n},{a},{b}")
    assert (noticed(form), noticed("掼蛋团体赛报名表\n" + form)) == (None, Size(6, 2))
