"""The programme, the wall chart, score sheets, notices of rulings, and points on the list of tables."""

import re

import pytest

from tests.exports.test_print_outs import html, paper
from tests.support.contest import expect, levels, refusal
from tests.support.cups import groups_played, reach_the_final
from tournament.models import Referee

PAPERS = ["programme/", "wall-chart/", "score-sheets/", "notice/"]


def titles(event, path):
    return re.findall("<h2>(.*?)</h2>", html(event, path).split("print-preview")[1])


def plan(event, **parts):
    expect(event.call("PUT", "plan/", {"stages": [], **parts}), 200)


def rule(event, kind, *teams, reason="迟到", **more):
    expect(event.call("POST", "rulings/", {"kind": kind, "teams": teams, "reason": reason, **more}), 201)
    return f"notice/?ruling={event.event.rulings.latest('id').pk}"


def test_the_list_of_print_outs_folds_them_away(contest):
    folded = html(contest(), "").split("<details")[-1]
    assert re.findall(r"hall/print/([\w-]+/)", folded) == PAPERS


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout", "double_elimination"])
@pytest.mark.parametrize("size", [0, 1, 5])
def test_they_can_be_printed_before_the_draw_however_few_have_entered(contest, format, size):
    event = contest(size, drawn=False, format=format)
    assert all("教职工掼蛋比赛" in paper(event, path) for path in PAPERS)


@pytest.mark.parametrize("format", ["swiss", "round_robin", "knockout"])
def test_a_draft_changes_none_of_them(contest, format):
    event = contest(4, format=format)
    before = [paper(event, path) for path in PAPERS]
    event.draft(tables=[[1, 3], [2, 4]])
    assert [paper(event, path) for path in PAPERS] == before


def test_the_programme_follows_the_plan_and_the_referees_cards(contest):
    event = contest(8, rounds=2, units=["图书馆", "林学院"] * 4)
    plan(event, starts_at="08:30", stages=[{"format": "knockout", "teams": 4}])
    Referee.objects.create(event=event.event, name="司马红梅")
    Referee.objects.create(event=event.event, name="已停用", revoked_at=event.event.created_at)
    expect(event.call("PATCH", "teams/8/", {"status": "withdrawn"}), 200)
    text = paper(event, "programme/")
    assert re.search("9:25–10:10 Round 2 · Swiss.* 10:20–11:05 Round 3 · Semi-final 11:15–12:00 Round 4", text)
    assert "Referees 司马红梅 教职工" in text
    assert re.search("Units: 2 · Players: 14 .* 林学院 2 选手002甲.*Lot 2 .* 图书馆 1 选手001甲", text)
    assert "选手008" not in text
    assert titles(event, "programme/")[-2:] == ["Stage 1 · Results by round", "Stage 2 · Bracket"]


def test_the_organizers_timetable_and_officials_are_kept_logged_copied_and_printed_as_text(contest):
    event = contest(2)
    own = {"timetable": "5月16日 8:00 - 8:20签到，8:25 截止\n<i>颁奖", "officials": "仲裁委员会\n主任：张三"}
    assert expect(event.call("PATCH", "programme/", own), 200).json() == own
    page = html(event, "programme/")
    assert "<td>5月16日 8:00 - 8:20</td><td>签到，8:25 截止</td></tr><tr><td></td><td>&lt;i&gt;颁奖" in page
    assert '<th colspan="2">仲裁委员会</th></tr><tr><td>主任</td><td>张三</td>' in page
    assert "at most 5000" in refusal(event.call("PATCH", "programme/", {"officials": "人" * 5001}), 400)
    expect(event.call("POST", "copy/", {"slug": "next-year", "name": "明年"}), 201)
    assert event.api.get("/api/v1/events/next-year/programme/").json() == own
    assert event.actions().count("edit_programme") == 1


def test_a_timetable_that_is_saved_untouched_goes_on_following_the_plan(contest):
    event = contest(4, rounds=2)
    expect(
        event.submit(
            "settings/programme/",
            {"timetable": "Round 1\r\nRound 2", "initial-timetable": "Round 1\r\nRound 2", "officials": "裁判长：李四"},
        ),
        200,
    )
    assert event.get("programme/") == {"timetable": "", "officials": "裁判长：李四"}


def test_a_wide_chart_runs_on_and_only_its_end_has_the_ranks(contest):
    text = paper(contest(2, rounds=7), "wall-chart/")
    assert re.search("1/2 Team Round 1 .*Round 4 Opp.* 2/2 Team Round 5 .*Round 7 Tie-breaks Rank", text)
    assert text.count("Rank") == 1


def test_groups_that_are_still_to_be_dealt_have_empty_cross_tables(contest):
    event = contest(7, format="round_robin")
    plan(event, groups=2)
    assert titles(event, "wall-chart/") == ["Group A · Cross table", "Group B · Cross table"]
    assert html(event, "wall-chart/").count('class="itself"') == 7
    assert "选手" not in paper(event, "wall-chart/")


def test_a_bracket_names_lots_before_the_draw_and_never_shows_a_result(contest):
    assert "Lot 1 Lot 4" in paper(contest(4, drawn=False, format="knockout"), "wall-chart/")
    event = groups_played(contest)
    reach_the_final(event)
    text = paper(event, "wall-chart/")
    assert text.count("选手001甲") == 1
    assert re.search("Round 4 .*Round 5 Match 3 Winner of table 1", text)
    assert titles(event, "wall-chart/?stage=1") == [f"Stage 1 · Group {name} · Cross table" for name in "AB"]
    assert "There is no stage 3" in html(event, "wall-chart/?stage=3", 404)


def test_the_list_of_tables_has_the_points_that_each_round_began_with(contest):
    def points(query=""):
        return re.findall(r"选手00(\d)乙 单位\d Points (\S+)", paper(event, f"tables/{query}"))

    event = contest(4)
    event.play({1: "A", 2: 2}, {3: 5, 4: 4})
    expect(event.call("POST", "penalties/", {"team": 1, "points": -0.5, "reason": "迟到"}), 201)
    event.pair(tables=[[1, 3], [4, 2]])
    expect(event.put(1, levels({1: 2, 3: "A"})), 200)
    assert points() == [("1", "2.5"), ("3", "1"), ("4", "1"), ("2", "0")]
    assert points("?round=1") == []
    event.pair(outstanding="draw")
    assert dict(points()) == {"1": "2.5", "3": "4", "4": "1*", "2": "0*"}
    assert "An earlier result is still to come" in paper(event, "tables/")


@pytest.mark.parametrize(
    ("preset", "players", "heading", "hands"),
    [
        ("njfu", 2, "Failed at A", 16),
        ("fixed-hands", 2, "First out", 6),
        ("shengji", 2, "Trumps", 16),
        ("gouji", 4, "Out 8 -3", 16),
        ("dushi", 1, "Soloist", 16),
        ("kawuxing", 1, "Kongs", 16),
        ("doudizhu", 1, "Landlord", 16),
        ("scores", 2, "Hand Team 1 Team 2", 16),
    ],
)
def test_a_score_sheet_has_its_games_columns_and_a_row_for_each_hand(contest, preset, players, heading, hands):
    event = contest(4, preset, players=players)
    event.pair()
    assert heading in paper(event, "score-sheets/?table=1")
    assert re.findall(r"<tr><td>(\d+)</td>", html(event, "score-sheets/?table=1"))[-1] == str(hands)
    assert "选手" not in paper(event, "score-sheets/?blank")


def test_a_series_has_sheets_for_each_game_and_many_hands_run_on(contest):
    event = contest(2, best_of=3, max_hands=20)
    event.pair()
    assert re.findall(r"table 1 · Game (\d)", paper(event, "score-sheets/")) == list("112233")


def test_a_notice_gives_the_reason_only_if_asked_and_never_a_phone_number(contest):
    event = contest(4)
    rule(event, "warning", 2)
    notice = rule(event, "warning", 2, reason="2026-05-16 10:30 迟到，电话 199 0000 0002、025-85427000")
    assert re.search("选手002甲.*Warning no. 2 .*Chief referee's signature", paper(event, notice))
    assert "迟到" not in html(event, notice)
    assert "2026-05-16 10:30 迟到，电话 …、… " in paper(event, f"{notice}&reason=yes")
    assert "no such ruling" in html(contest(), notice, 404)


def test_every_ruling_in_the_list_has_a_notice_and_a_revoked_one_says_so(contest):
    event = contest(8)
    event.pair()
    rule(event, "head_start", 7, values={"mark": "5"})
    expect(event.put(1, {"absent": [2]}), 200)
    expect(event.put(2, {**levels({3: 5, 4: 4}), "offender": 3, "reason": "作弊"}), 200)
    expect(event.put(3, levels({5: 5, 6: 5})), 200)
    expect(event.put(4, levels({7: 5, 8: 5})), 200)
    rule(event, "order", 6, 5)
    expect(event.call("POST", "penalties/", {"team": 1, "points": -1, "reason": "迟到"}), 201)
    expect(event.call("DELETE", f"rulings/{event.event.rulings.latest('id').pk}/?reason=误判"), 204)
    expect(event.call("PATCH", "teams/3/", {"status": "disqualified", "reason": "作弊"}), 200)
    links = re.findall(r'hall/print/(notice/[^"]+)', event.visit("rulings/").content.decode())
    expected = [
        "选手003甲.*Disqualified: plays no further",
        "Round 1, table 2.*选手003甲.*ruled to have lost",
        "is revoked.*Points −1.*no longer counts",
        "Order: 1 6 .*Order: 2 5 ",
        "选手007甲.*round 1: starts from 5",
        "Round 1, table 1.*选手002甲.*by forfeit",
    ]
    for link, words in zip(links, expected, strict=True):
        assert re.search(words, paper(event, link.replace("&amp;", "&"))), link
    assert all("no such ruling" in html(event, f"notice/?{query}", 404) for query in ["team=1", "table=3"])
