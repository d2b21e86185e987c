import re

import pytest

from tests.support.contest import expect, lower_number_wins
from tests.support.cups import groups_played, reach_the_final
from tournament.public.views import slides


def showing(event, query=""):
    return re.findall(r'class="slide" data-view="(\w+)"', expect(event.public(f"screen/{query}"), 200).text)


def places(event, query=""):
    page = event.public(f"screen/{query}").text
    return re.findall(r'<span class="fit">([^<]+).*?<b class="(?:number|bye)">(\w+)</b>', page)


def first_table(paired):
    return lower_number_wins(*paired["tables"][0]["teams"])


def test_the_screen_follows_the_event_from_the_entry_list_to_the_prizes(contest):
    event = contest(6, drawn=False, rounds=2, minutes=60, prizes=2)
    assert showing(event) == ["entries"]
    event.call("POST", "draw/", {"order": [1, 2, 3, 4, 5, 6]})
    event.draft()
    assert showing(event) == ["draw"]
    assert not places(event, "?view=tables")
    event.call("DELETE", "rounds/1/")
    paired = event.pair()
    event.put(3, {"absent": paired["tables"][2]["teams"][:1]})
    assert showing(event) == ["tables"]
    event.call("POST", "rounds/1/clock/", {"action": "start"})
    assert showing(event) == ["clock", "tables"]
    event.put(1, first_table(paired))
    assert showing(event) == ["clock", "out"]
    event.put(2, lower_number_wins(*paired["tables"][1]["teams"]))
    assert showing(event) == ["standings"]
    paired = event.pair()
    event.put(1, first_table(paired))
    assert showing(event) == ["out", "standings"]
    assert "After round 1" in event.public("screen/").text
    event.finish(paired)
    assert "选手" not in event.public("screen/?view=prizes").text
    event.call("POST", "finish/")
    assert showing(event) == ["prizes"]
    assert list(map(int, re.findall(r"选手(\d+)甲", event.public("screen/").text))) == event.order()[:2]


@pytest.fixture
def named(contest):
    event = contest()
    pairs = [("张伟", "曾敏"), ("安娜", "单强"), ("张伟", "李军")]
    teams = [{"unit": f"单位{n}", "players": [{"name": name} for name in pair]} for n, pair in enumerate(pairs, 1)]
    expect(event.call("POST", "teams/", teams), 201)
    event.call("POST", "draw/", {"order": [1, 2, 3]})
    event.pair(tables=[[1, 2]], byes=[3])
    return event


def test_players_are_listed_in_pinyin_order_and_namesakes_are_told_apart(named):
    assert places(named) == [
        ("安娜", "1"),
        ("李军", "Bye"),
        ("单强", "1"),
        ("曾敏", "1"),
        ("张伟", "1"),
        ("张伟", "Bye"),
    ]
    assert re.findall(r'class="namesake">([^<]+)', named.public("screen/").text) == ["Team 1 单位1", "Team 3 单位3"]


def test_several_screens_can_share_the_alphabet(named):
    assert places(named, "?letters=a-l") + places(named, "?letters=M-Z") == places(named)
    assert len(places(named, "?letters=a-l")) == 2


def test_a_long_list_comes_in_parts_that_leave_nobody_out(named, monkeypatch):
    everyone = places(named)
    monkeypatch.setattr(slides, "ROWS_IN_A_PART", 4)
    assert [places(named, f"?part={part}") for part in range(3)] == [everyone[:4], everyone[4:], everyone[:4]]


@pytest.mark.parametrize("size", [0, 4])
def test_every_view_can_be_pinned_whether_or_not_it_has_anything_to_show(contest, size):
    event = contest(size)
    if size:
        event.play()
    for view in slides.ScreenView:
        assert showing(event, f"?view={view}") == [view]


@pytest.mark.parametrize("query", ["view=scores", "letters=Z-A", "letters=张", "part=next"])
def test_a_wrong_address_names_what_is_wrong(contest, query):
    assert query.partition("=")[2] in expect(contest(4).public(f"screen/?{query}"), 400).text


def test_the_page_holds_the_clocks_end_and_stays_the_same_until_the_clock_is_touched(named):
    named.call("POST", "rounds/1/clock/", {"action": "start", "minutes": 30})
    page = named.public("screen/")
    assert '<strong class="clock-face"></strong>' in page.text
    assert re.search(r"Ends at \d\d:\d\d", page.text)
    expect(named.public("screen/", HTTP_IF_NONE_MATCH=page["ETag"]), 304)
    named.call("POST", "rounds/1/clock/", {"action": "pause"})
    assert "Clock paused" in expect(named.public("screen/", HTTP_IF_NONE_MATCH=page["ETag"]), 200).text


def test_groups_take_turns_and_a_knock_out_shows_its_bracket_and_then_named_prizes(contest):
    event = groups_played(contest)
    assert showing(event) == ["standings", "standings", "chart", "chart"]
    final = reach_the_final(event)
    assert event.public("screen/").text.count("North-south") == 4
    event.put(1, first_table(final))
    assert showing(event) == ["out", "chart"]
    assert "Third-place match" in event.public("screen/").text
    event.put(2, lower_number_wins(*final["tables"][1]["teams"]))
    event.call("POST", "finish/")
    assert re.findall(r'class="number">(\w+)<', event.public("screen/").text) == ["一等奖", "二等奖"]
