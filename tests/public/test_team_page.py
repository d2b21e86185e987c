import re

import pytest
from django.urls import reverse
from django.utils.html import escape, strip_tags

from tests.support.contest import expect, levels
from tournament.public.views.rank_chart import BOTTOM, LEFT, MOST_LABELS, RIGHT, TOP, plot


def html(event, path):
    return expect(event.public(path), 200).content.decode()


def words(event, path):
    return " ".join(strip_tags(html(event, path)).split())


@pytest.fixture
def event(contest):
    """After round 1 the order is 1, 3, 4, 2."""
    played = contest(4)
    played.play({1: "A", 2: 2}, {3: 9, 4: 2})
    return played


def test_the_first_opponent_is_explained_by_the_draw(contest):
    event = contest(4)
    event.pair()
    assert "order of the draw: team 3 was in place 3, team 4 was in place 4. Neighbours" in words(event, "teams/4/")


def test_a_later_opponent_is_explained_by_the_places_it_was_paired_on(event):
    event.pair()
    expect(event.put(1, {**levels({1: 2, 2: "A"}), "revision": 1, "reason": "录反了"}, round=1), 200)
    assert "order of rank: team 1 was in place 1, team 3 was in place 2. Neighbours" in words(event, "teams/3/")


def test_an_opponent_further_down_is_explained_by_who_was_passed_over(contest):
    event = contest(4)
    event.play({1: 5, 2: 5}, {3: 4, 4: 4})
    event.pair()
    page = words(event, "teams/1/")
    assert "team 3 was in place 3. Team 1 passes over team 2: they met in round 1." in page
    assert "Neighbours" not in page


def test_a_table_seated_by_hand_is_not_put_down_to_rank(event):
    event.pair(tables=[[1, 4], [2, 3]])
    assert "Why this opponent? Seated by hand by the organizer." in words(event, "teams/4/")


def test_a_team_is_compared_with_the_one_above_and_the_leader_with_the_one_below(event):
    answer = "Team 1 (rank 1) is ahead of team 3 (rank 2): they are level on points (3)"
    assert re.search(f"Why are we behind them.*{re.escape(answer)}.*25 against 20", words(event, "teams/3/"))
    assert re.search(f"Why are we ahead of them.*{re.escape(answer)}", words(event, "teams/1/"))


@pytest.mark.parametrize("query", ["1", "１", "选手001"])
def test_any_other_team_is_compared_on_request(event, query):
    assert "team 2 (rank 4): it has more points, 3 against 0" in words(event, f"teams/2/?versus={query}")


def test_a_comparison_that_fits_several_teams_or_none_says_so(event):
    assert re.findall(r"\?versus=(\d)", html(event, "teams/2/?versus=选手")) == ["1", "3", "4"]
    assert "No other team matches “2”" in html(event, "teams/2/?versus=2")
    assert "No other team matches “&lt;i&gt;”" in html(event, "teams/2/?versus=<i>")


def test_a_disqualified_team_is_told_so(event):
    expect(event.call("PATCH", "teams/1/", {"status": "disqualified", "reason": "冒名"}), 200)
    assert "team 1 was disqualified" in words(event, "teams/1/")


def test_a_table_that_a_team_has_left_is_told_whom_to_ask_until_it_has_a_result(event):
    event.pair()
    expect(event.call("PATCH", "teams/3/", {"status": "withdrawn"}), 200)
    assert "no longer playing" in words(event, "teams/1/")
    assert "no longer playing" not in words(event, "teams/2/")
    expect(event.put(1, {"absent": [3]}), 200)
    assert "no longer playing" not in words(event, "teams/1/")


def test_one_round_makes_no_chart(event):
    assert "rank-chart" not in html(event, "teams/1/")


def test_the_chart_gives_the_rank_after_each_complete_round(event):
    event.play({1: 2, 3: "A"}, {2: "A", 4: 2})
    event.pair()
    ranks = [event.order(f"?after={after}").index(2) + 1 for after in (1, 2)]
    assert list(map(int, re.findall(r'class="chart-rank"[^>]*>(\d+)', html(event, "teams/2/")))) == ranks == [4, 2]


def test_the_chart_puts_the_best_rank_on_top_and_thins_out_its_labels():
    assert [(point.x, point.y) for point in plot([4096, 1]).points] == [(LEFT, BOTTOM), (RIGHT, TOP)]
    assert all(TOP < point.y < BOTTOM for point in plot([3, 3]).points)
    labelled = [point.round for point in plot(range(1, 65)).points if point.labelled]
    assert (len(labelled), labelled[-1]) == (MOST_LABELS, 64)


def test_another_tables_result_changes_no_byte_of_the_page(event):
    event.pair()
    before = event.public("teams/1/?versus=4")
    expect(event.put(2, levels({4: "A", 2: 2})), 200)
    expect(event.public("teams/1/?versus=4", HTTP_IF_NONE_MATCH=before["ETag"]), 304)
    # An address that was never asked for is built afresh.
    assert words(event, "teams/1/?versus=4&again") == words(event, "teams/1/?versus=4")


@pytest.mark.parametrize("path", ["", "rounds/1/", "standings/", "draw/", "rules/", "teams/1/"])
def test_every_page_carries_the_clock_and_the_announcements(event, path):
    event.pair()
    assert "data-ends" not in html(event, path)
    expect(event.call("POST", "rounds/2/clock/", {"action": "start"}), 200)
    expect(event.call("POST", "announcements/", {"text": "请保持安静"}), 201)
    assert [html(event, path).count(part) for part in ("data-ends", "请保持安静")] == [1, 1]


def test_the_rank_says_which_round_it_waits_for_and_leads_to_the_live_standings(event):
    assert "live standings" not in words(event, "teams/1/")
    paired = event.pair()
    assert "Round 2 counts here once all its results are in" in words(event, "teams/1/")
    assert f'href="/e/{event.slug}/standings/?q=1"' in html(event, "teams/1/")
    event.finish(paired)
    assert "live standings" not in words(event, "teams/1/")


def test_only_a_prize_winner_is_congratulated_and_only_at_the_end(contest):
    event = contest(2, prizes=1)
    event.play()
    assert "won a prize" not in words(event, "teams/1/")
    expect(event.call("POST", "finish/"), 200)
    assert "won a prize" in words(event, "teams/1/")
    assert "won a prize" not in words(event, "teams/2/")


def test_what_users_typed_stays_text_and_each_page_has_its_own_title(contest):
    event, typed = contest(0), "<i>{{ 7*7 }}%(x)s<!-- x -->"
    expect(event.call("PATCH", "", {"name": typed}), 200)
    teams = [{"name": typed, "unit": typed, "players": [{"name": f"{n}{p}{typed}"} for p in "ab"]} for n in range(1, 5)]
    expect(event.call("POST", "teams/", teams), 201)
    expect(event.call("POST", "draw/", {"order": [1, 2, 3, 4]}), 200)
    event.play()
    event.pair()
    for team, query in ((1, ""), (2, ""), (2, "?versus=<i>"), (2, "?versus=<i>nobody")):
        page = expect(event.public(f"teams/{team}/{query}"), 200).text
        assert "<i>" not in page
        assert f"<title>{team}a{escape(typed)} / {team}b{escape(typed)} · {escape(typed)}</title>" in page
        assert ("?versus=%3Ci%3E" in page) == bool(query)


def test_a_team_is_shown_as_on_every_other_page(event):
    event.pair()
    expect(event.call("PATCH", "teams/3/", {"name": "<b>队", "unit": "A&B", "status": "withdrawn"}), 200)

    def team_3(path):
        shown = re.findall(r'<span class="team">.*?</small>', " ".join(html(event, path).split()))
        return next(one for one in shown if "/teams/3/" in one)

    assert team_3("teams/1/") == team_3("standings/")
    assert "&lt;b&gt;队 A&amp;B" in team_3("teams/1/")


def test_a_corrected_result_says_so_to_its_two_teams_alone(event):
    event.pair()
    expect(event.put(1, {**levels({1: 2, 2: "A"}), "revision": 1, "reason": "录反了"}, round=1), 200)
    assert [team for team in range(1, 5) if "replaces an earlier entry" in words(event, f"teams/{team}/")] == [1, 2]
    assert "录反了" not in html(event, "teams/1/")


def test_a_table_kept_hand_by_hand_is_not_taken_for_a_corrected_one(contest):
    event = contest(2)
    event.pair()
    hand = {"winner": 1, "partner": 2}
    expect(event.put(1, {"hands": [hand], "finished": False}), 200)
    expect(event.put(1, {"hands": [hand, hand], "revision": 1}), 200)
    assert "earlier entry" not in words(event, "teams/1/")


def test_chinese_sentences_follow_one_another_with_no_space(event):
    event.pair()
    page = html(event, "teams/1/?lang=zh-hans")
    assert "不必刷新。如果" in page
    assert not re.search(r"。 +[^\s<]", page)


HANDS = {"hands": [{"winner": 1, "partner": 2}, {"winner": 1, "partner": 2}]}
SO_FAR, VOID = {**HANDS, "finished": False}, {"void": True}


@pytest.mark.parametrize(
    ("versions", "corrected"),
    [
        ([SO_FAR, levels({1: "K", 2: 5})], False),
        ([SO_FAR, VOID, levels({1: "K", 2: 5})], False),
        ([HANDS, levels({1: 8, 2: 2})], False),
        ([levels({1: 9, 2: 2}), VOID, levels({1: 9, 2: 2})], False),
        ([levels({1: 9, 2: 2}), VOID, levels({1: 2, 2: 9})], True),
        ([levels({1: 2, 2: 9}), HANDS], True),
        ([HANDS, {"hands": [{"winner": 2, "partner": 2}]}], True),
    ],
)
def test_only_a_finished_result_that_came_to_something_else_counts_as_replaced(contest, versions, corrected):
    event = contest(2)
    event.pair()
    for revision, sheet in enumerate(versions):
        expect(event.put(1, {**sheet, "revision": revision, "reason": "更正"}), 200)
    assert ("replaces an earlier entry" in words(event, "teams/1/")) is corrected


def test_a_team_that_is_out_is_promised_no_table(contest):
    event = contest(3)
    expect(event.call("PATCH", "teams/3/", {"status": "withdrawn"}), 200)
    assert "will appear here" in words(event, "teams/1/")
    assert "will appear here" not in words(event, "teams/3/")
    assert "will not be given a table" in words(event, "teams/3/")


def test_a_head_start_is_on_the_slip_and_on_both_teams_pages_until_it_is_revoked(contest):
    event, note = contest(4), "team 2 starts from 4."
    event.pair()
    ruling = {"kind": "head_start", "teams": [2], "values": {"mark": "4"}, "reason": "迟到"}
    made = expect(event.call("POST", "rulings/", ruling), 201).json()
    assert [words(event, f"teams/{team}/").count(note) for team in range(1, 5)] == [1, 1, 0, 0]
    assert event.browser.get(reverse("printing:slips", args=[event.slug])).text.count(note) == 1
    expect(event.call("DELETE", f"rulings/{made['id']}/?reason=误判"), 204)
    assert note not in words(event, "teams/1/")
