import copy

import pytest

from tests.support.contest import expect, generated_team, levels, new_organizer
from tournament.state.changes import Actor
from tournament.teams.services.group_names import group_key, usual_spellings
from tournament.teams.services.rosters import import_roster, open_roster, preview_roster

ROSTER = """组别,单位,选手1,选手2
男子组,甲院,张一,张二
女子组,甲院,李一,李二
男子组,乙院,王一,王二
女子组,乙院,赵一,赵二
"""


def beside(event, slug):
    division = copy.copy(event)
    division.slug = slug
    return division


@pytest.fixture
def day(contest):
    """Two divisions of four teams, in their first rounds."""
    men = contest(4)
    women = beside(
        men, expect(men.call("POST", "divisions/", {"name": "女子组", "own_name": "男子组"}), 201).json()["slug"]
    )
    expect(women.call("POST", "teams/", [generated_team(number) for number in range(11, 15)]), 201)
    expect(women.call("POST", "draw/", {"order": [1, 2, 3, 4]}), 200)
    men.pair()
    women.pair()
    return men, women


def numbers(event):
    return [table.number for table in event.snapshot.current.tables]


def test_a_new_division_has_the_same_organizers_and_its_own_tables(day):
    men, women = day
    assert (men.event.name, women.event.name) == ("教职工掼蛋比赛 男子组", "教职工掼蛋比赛 女子组")
    assert (numbers(men), numbers(women)) == ([1, 2], [101, 102])
    assert "<strong>102</strong>" in women.visit("hall/print/signs/").text
    assert f"/m/{men.event.meet_id}/" in women.visit("hall/print/hall-poster/").text
    expect(men.call("POST", "divisions/", {"name": "女子组"}), 409)
    men.event.organizers.add(colleague := new_organizer())
    third = expect(men.call("POST", "divisions/", {"name": "老年组"}), 201).json()
    assert third["rules"]["first_table"] == 201
    assert colleague.events.filter(slug=third["slug"]).exists()


def test_clashing_tables_are_numbered_apart(day):
    men, women = day
    expect(women.call("PATCH", "", {"rules": {"first_table": 2}, "reason": "换场地"}), 200)
    assert "both have a table 2" in men.visit("?lang=en").text
    assert "both have a table" not in men.submit("meet/number-tables/").text
    assert (men.snapshot.rules.first_table, women.snapshot.rules.first_table) == (1, 3)


def test_a_table_that_is_still_being_played_at_goes_to_no_other_division(contest):
    men = contest(4)
    women = beside(men, expect(men.call("POST", "divisions/", {"name": "女子组"}), 201).json()["slug"])
    men.pair()
    expect(men.put(1, {"absent": [1]}), 200)
    expect(men.call("PATCH", "teams/1/", {"status": "withdrawn"}), 200)
    men.submit("meet/number-tables/")
    assert women.snapshot.rules.first_table == 3


def test_a_team_moves_to_no_division_that_has_no_room_for_its_reserves(contest):
    men = contest(0, "jiangsu", boards=2, reserves=1)
    women = beside(men, expect(men.call("POST", "divisions/", {"name": "女子组"}), 201).json()["slug"])
    expect(women.call("PATCH", "", {"rules": {"reserves": 0}}), 200)
    expect(men.call("POST", "teams/", [generated_team(1, 5, group="女子组")]), 201)
    assert "女子组" in expect(men.call("POST", "divisions/from-groups/"), 409).json()["detail"]


def test_a_rosters_groups_fill_the_divisions_and_a_second_import_adds_only_the_new(contest):
    men = contest()
    expect(men.call("POST", "roster/", {"text": ROSTER}), 201)
    card = men.event.teams.get(number=2).token
    assert "meet/divide/" in men.visit().text
    men.submit("meet/divide/")
    expect(men.call("POST", "roster/", {"text": ROSTER + "女子组,丙院,周一,周二\n"}), 201)
    _men, slug = expect(men.call("POST", "divisions/from-groups/"), 200).json()["events"]
    women = beside(men, slug)

    def entered(event):
        return [(team.number, team.players[0], team.unit, team.group) for team in event.snapshot.teams.values()]

    assert entered(men) == [(1, "张一", "甲院", ""), (2, "王一", "乙院", "")]
    assert entered(women) == [(1, "李一", "甲院", ""), (2, "赵一", "乙院", ""), (3, "周一", "丙院", "")]
    assert men.event.name.endswith("男子组")
    assert women.event.teams.get(number=1).token == card
    expect(men.call("POST", "divisions/from-groups/"), 409)


def import_by_page(event, text, button="import"):
    preview = event.submit("teams/import/", {"text": text})
    return preview.text, event.submit("teams/import/", {button: "", "shown": preview.context["shown"].packed()})


def test_the_preview_makes_one_division_of_each_group_however_it_is_spelt(contest):
    men = contest()
    preview, console = import_by_page(men, ROSTER + "男,丙院,周一,周二\n女双,丙院,吴一,吴二\n", "divide")
    assert all(words in preview for words in ("Units: 3", "男子组 · 3", "女子组 · 3", 'name="divide"'))
    _men, women = (beside(men, slug) for slug in men.get("meet/")["events"])
    assert [(one.event.name[-3:], len(one.snapshot.teams)) for one in (men, women)] == [("男子组", 3), ("女子组", 3)]
    assert f'href="/o/{women.slug}/"' in console.text


def test_a_late_form_enters_each_pair_in_its_own_division_only(day):
    late = "组别,选手1,选手2\n男,周一,周二\n女子,吴一,吴二\n"
    for division, player in zip(day, ("周一", "吴一"), strict=True):
        preview, _console = import_by_page(division, late)
        assert "Skipped as another division's: 1." in preview
        assert [(team.players[0], team.group) for team in division.snapshot.teams.values()][4:] == [(player, "")]


@pytest.mark.parametrize("names", [("男单", "男双"), ("男子甲组", "男子乙组"), ("学生组", "学组"), ("组", "")])
def test_groups_that_differ_stay_apart(names):
    assert len(set(map(group_key, names))) == 2


def test_a_card_works_in_the_other_division_only_while_that_gives_nobody_more(day):
    men, women = day
    card = expect(men.call("POST", "referees/", {"name": "裁判", "tables": [2, 101]}), 201).json()
    men.stranger.credentials(HTTP_AUTHORIZATION=f"Referee {card['token']}")
    page = f"/k/r/{card['token']}/in/{women.slug}/"
    assert page in men.stranger.get(f"/k/r/{card['token']}/").text
    assert [table["number"] for table in men.stranger.get(page + "entries/").json()["tables"]] == [101]
    expect(women.put(101, levels({1: 9, 2: 2}), client=men.stranger), 200)
    expect(women.put(102, levels({3: 9, 4: 2}), client=men.stranger), 403)

    men.event.organizers.add(outsider := new_organizer())
    expect(men.stranger.get(page + "entries/"), 403)
    women.event.organizers.add(outsider)
    expect(men.stranger.get(page + "entries/"), 200)
    expect(women.call("PATCH", "", {"date": "2030-01-01"}), 200)
    expect(men.stranger.get(page + "entries/"), 403)
    expect(women.call("PATCH", "", {"date": None}), 200)
    expect(men.call("DELETE", f"referees/{card['id']}/"), 204)
    expect(men.stranger.get(page + "entries/"), 403)


def test_the_desk_takes_another_divisions_slip_only_from_its_organizers(day):
    men, women = day
    assert "女子组" in expect(men.submit("desk/1/entry/", {"table": "101", "mark": ["9", "2"]}), 200).text
    women.event.organizers.set([new_organizer()])
    expect(men.submit("desk/1/entry/", {"table": "102", "mark": ["9", "2"]}), 404)
    assert [table.finished for table in women.snapshot.current.tables] == [True, False]


def test_the_screen_shows_the_running_divisions_in_turn(day):
    men, _women = day

    def shown():
        pages = (men.stranger.get(f"/m/{men.event.meet_id}/screen/?turn={turn}").text for turn in range(3))
        return ["女子组" in page for page in pages]

    assert shown() == [False, True, False]
    men.finish(men.get("rounds/1/"))
    expect(men.call("POST", "finish/"), 200)
    assert shown() == [True, True, True]


def test_matches_of_several_tables_are_numbered_from_the_first_table_too(contest):
    event = contest(4, "jiangsu", players=4, boards=2, first_table=20)
    paired = event.pair()
    assert [(match["number"], match["tables"]) for match in paired["matches"]] == [(1, [20, 21]), (2, [22, 23])]


@pytest.fixture
def undrawn(contest):
    men = contest()
    import_by_page(men, ROSTER, "divide")
    return men, beside(men, men.get("meet/")["events"][1])


def send_form(division, *rows):
    """Import 甲院's corrected form, and move whoever waits for another division. Return the warnings."""
    text = "\n".join(["单位：甲院", "组别,选手1,选手2", *rows])
    grids = open_roster(division.event, [], text)
    answers = dict.fromkeys(preview_roster(division.event, grids, {}).differences, "replace")
    report = import_roster(division.event, Actor("记录台"), grids, answers)
    division.call("POST", "divisions/from-groups/")
    return [warning.message.values.get("division") for warning in report.warnings]


def pairs_of_the_unit(division):
    return ["".join(team.players) for team in division.snapshot.teams.values() if team.unit == "甲院"]


@pytest.mark.parametrize(
    ("rows", "of_men", "of_women"),
    [
        (["男,张一,张二", "女,李一,李三"], ["张一张二"], ["李一李三"]),
        (["男,张一,张二", "女,周一,周二"], ["张一张二"], ["周一周二"]),
        (["男,张一,张二", "男,李一,李二"], ["张一张二", "李一李二"], []),
    ],
)
def test_a_corrected_form_leaves_no_old_entry_in_another_division(undrawn, rows, of_men, of_women):
    men, women = undrawn
    assert "女子组" in send_form(men, *rows)
    assert pairs_of_the_unit(women) == ["李一李二"]
    send_form(women, *rows)
    assert (pairs_of_the_unit(men), pairs_of_the_unit(women)) == (of_men, of_women)


def test_a_corrected_form_calls_back_a_pair_that_waits_to_be_moved(undrawn):
    men, women = undrawn
    expect(men.call("POST", "roster/", {"text": "组别,单位,选手1,选手2\n女,甲院,周一,周二\n女,丙院,吴一,吴二"}), 201)
    send_form(men, "男,张一,张二", "男,周一,周二")
    assert (pairs_of_the_unit(men), pairs_of_the_unit(women)) == (["张一张二", "周一周二"], ["李一李二"])


def test_a_group_that_the_event_has_keeps_its_name():
    assert usual_spellings(["男子", "男双"], ["男子", "男双"]) == {"男子": "男子", "男双": "男双"}
