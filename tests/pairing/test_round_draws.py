import re
from hashlib import sha256

import pytest

from scoring.pairing import draw_order
from tests.backups.test_archives import carried
from tests.support.contest import expect, levels, refusal, seated
from tournament.exports.workbooks.round_worksheet import round_worksheet
from tournament.pairing.queries.seat_explanations import why_seated


def neighbours(order):
    return [list(pair) for pair in zip(order[::2], order[1::2], strict=False)]


def after_one_round(contest, size=8, **rules):
    """The odd numbers have won, and each band stands in number order."""
    event = contest(size, "jiangsu", rounds=3, first_pairing="adjacent", tiebreaks=["lot"], **rules)
    event.play()
    return event


def why(event, team):
    snapshot = event.snapshot
    return " ".join(map(str, why_seated(snapshot, snapshot.current, team)))


def test_bands_are_paired_apart_and_say_so_whatever_the_rules_become(contest):
    event = after_one_round(contest, pairing="slide")
    assert seated(event.pair()) == [[1, 5], [3, 7], [2, 6], [4, 8]]
    expect(event.call("PATCH", "", {"rules": {"pairing": "fold"}, "reason": "规程"}), 200)
    assert "The top half plays the bottom half" in why(event, 6)
    assert why(event, 6).endswith("Among 4, team 2 was in place 1, team 6 was in place 3.")


def test_the_bye_of_a_fold_goes_to_the_lowest_without_one(contest):
    event = contest(5, "jiangsu", pairing="fold", bye={"points": 0, "level_score": 0, "level_difference": 0})
    event.play()
    assert event.order()[-1] == 5
    paired = event.pair()
    assert paired["byes"] != [5]
    assert "the lowest that has not had a bye" in paired["bye_reasons"][0]


def test_the_first_round_uses_the_lots_and_later_ones_their_own_draw(contest):
    event = contest(9, pairing="draw", avoid_rematches=False)
    first = event.pair(seed="unused")
    assert (seated(first), first["seed"]) == (neighbours(range(1, 10)), None)
    event.finish(first)
    second, order = event.pair(seed="第二轮"), draw_order("第二轮", range(1, 10))
    bye = [team for team in order if team != 9][-1]
    assert (second["seed"], second["bands"], second["byes"]) == ("第二轮", [order], [bye])
    assert seated(second) == neighbours([team for team in order if team != bye])
    assert "last in the order drawn" in second["bye_reasons"][0]
    assert "drawn with the seed “第二轮”" in why(event, seated(second)[0][0])
    assert any(entry["after"].get("seed") == "第二轮" for entry in event.get("log/") if entry["after"])


def test_pairing_again_keeps_the_seed_unless_another_is_asked_for(contest):
    event = after_one_round(contest, pairing="band_draw")
    seed = event.draft()["seed"]
    assert seated(event.draft(again=True)) == neighbours(
        draw_order(seed, [1, 3, 5, 7]) + draw_order(seed, [2, 4, 6, 8])
    )
    assert event.draft(again=True, seed="7")["seed"] == "7"
    assert event.draft(again=True, seed="")["seed"] not in ("7", seed, None)


@pytest.mark.parametrize("change", [{"pairing": "fold"}, {"points": {"win": 1, "draw": 1, "loss": 0}}])
def test_another_style_or_other_bands_outdate_a_draft(contest, change):
    event = contest(4, "jiangsu", pairing="slide", tiebreaks=["lot"])
    event.play({1: "A", 4: 2}, {2: 5, 3: 5})
    event.draft()
    expect(event.call("PATCH", "", {"rules": change, "reason": "规程"}), 200)
    assert event.order() == [1, 2, 3, 4]
    assert "Pair it again" in refusal(event.call("POST", "rounds/2/publish/", {}), 409)


@pytest.mark.parametrize(("style", "rests_on_it"), [("draw", False), ("band_draw", True)])
def test_a_correction_warns_only_of_rounds_that_rest_on_results(contest, style, rests_on_it):
    event = after_one_round(contest, pairing=style)
    event.pair()
    preview = event.put(1, {**levels({1: 2, 2: "A"}), "revision": 1}, round=1, query="?preview=true")
    assert ("was paired on the ranks" in expect(preview, 200).content.decode()) is rests_on_it


def test_a_seed_that_would_go_unused_is_refused(contest):
    assert "not drawn" in refusal(after_one_round(contest).call("POST", "rounds/", {"seed": "7"}), 400)
    event = after_one_round(contest, 4, pairing="draw")
    assert "not both" in refusal(event.call("POST", "rounds/", {"seed": "7", "tables": [[1, 3], [2, 4]]}), 400)
    assert "at most 100" in refusal(event.call("POST", "rounds/", {"seed": "7" * 101}), 400)
    assert event.draft(tables=[[1, 3], [2, 4]])["seed"] is None


@pytest.mark.parametrize("key", ["pairing", "first_pairing"])
def test_a_style_that_the_format_cannot_follow_is_refused_only_where_it_is_chosen(contest, key):
    event = contest(8, rounds=1)
    told = refusal(event.call("PATCH", "", {"rules": {"format": "round_robin", key: "fold"}}), 400)
    assert f"({key})" in told
    assert "(format)" in told
    expect(event.call("PATCH", "", {"rules": {key: "slide"}}), 200)
    event.play()
    stage = {"format": "round_robin", "teams": 4}
    assert f"({key})" in refusal(event.call("POST", "stages/", {**stage, "rules": {key: "fold"}}), 400)
    expect(event.call("POST", "stages/", stage), 201)
    assert f"({key})" in refusal(event.call("PATCH", "", {"rules": {key: "fold"}, "reason": "规程"}), 400)
    assert event.pair()["pairing"] == "adjacent"


def test_a_later_stage_draws_its_own_first_round(contest):
    event = contest(16, rounds=1, tiebreaks=["lot"])
    event.play()
    expect(event.call("POST", "stages/", {"format": "swiss", "teams": 8, "rules": {"first_pairing": "draw"}}), 201)
    assert seated(event.pair(seed="8")) == neighbours(draw_order("8", range(1, 17, 2)))


def test_groups_draw_apart_with_one_seed(contest):
    event = contest(12, pairing="draw", avoid_rematches=False)
    expect(event.call("POST", "groups/", {"count": 2}), 200)
    event.play()
    order = draw_order("8", range(1, 13, 2)) + draw_order("8", range(2, 13, 2))
    assert seated(event.pair(seed="8")) == neighbours(order)


def test_tables_of_three_are_dealt_in_a_snake(contest):
    assert seated(contest(9, "kawuxing", players=1, first_pairing="fold").pair()) == [[1, 6, 7], [2, 5, 8], [3, 4, 9]]


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"first_pairing": "fold"}, ["首尾编排", "以后各轮按名次"]),
        ({"pairing": "band_draw"}, ["积分相同的为一档", "各档内重新抽签"]),
    ],
)
def test_the_rules_page_describes_the_style(contest, rules, words):
    page = contest(4, **rules).public("rules/?lang=zh-hans").content.decode()
    assert [word for word in words if word not in page] == []


def test_a_called_seed_reaches_the_draft_the_screen_the_public_and_the_workbook(contest):
    event = after_one_round(contest, pairing="band_draw")
    assert 'name="seed"' in event.visit().content.decode()
    event.submit("rounds/pair/", {"round": 2, "seed": "８８"})
    assert event.snapshot.draft.arrangement.seed == "88"
    event.submit("rounds/2/again/")
    assert event.snapshot.draft.arrangement.seed == "88"
    event.submit("rounds/2/again/", {"seed": "<b>'9"})
    expect(event.public("rounds/2/draw/"), 404)
    assert "&lt;b&gt;" not in event.public("screen/?view=draw").content.decode()
    expect(event.call("POST", "rounds/2/publish/", {}), 200)

    for path in "rounds/2/", "rounds/2/draw/", "screen/":
        page = event.public(path).content.decode()
        assert "&lt;b&gt;&#x27;9" in page
        assert "<b>'9" not in page
    order = draw_order("<b>'9", [1, 3, 5, 7]) + draw_order("<b>'9", [2, 4, 6, 8])
    shown = re.findall('title="([0-9a-f]{64})"', event.public("rounds/2/draw/").content.decode())
    assert shown == [sha256(f"<b>'9:{team}".encode()).hexdigest() for team in order]
    assert "<b>'9" in round_worksheet(event.snapshot, event.snapshot.current).notes[0]

    assert carried(event).snapshot.current.arrangement == event.snapshot.current.arrangement


def test_the_plain_contest_asks_for_no_seed_after_the_draw(contest):
    event = after_one_round(contest)
    assert 'name="seed"' not in event.visit().content.decode()
    event.pair()
    assert 'data-view="draw" data-parts' not in event.public("screen/").content.decode()


def test_seeded_teams_take_the_first_lots_and_are_shown_as_not_drawn(contest):
    event = contest(8, drawn=False)
    page = event.submit("draw/?lang=en", {"seed": "7", "top": "5，2"}).content.decode()
    order = [5, 2, *draw_order("7", [1, 3, 4, 6, 7, 8])]
    assert list(event.snapshot.stage.entrants) == order
    assert "#id_first_pairing" in page
    assert len(re.findall('title="[0-9a-f]{64}"', event.public("draw/").content.decode())) == 6

    expect(event.call("PATCH", "teams/8/", {"status": "withdrawn"}), 200)
    for body, words in [
        ({"top": [9]}, "no team 9"),
        ({"top": [1, 1]}, "more than once"),
        ({"top": [8]}, "no longer playing"),
        ({"top": [1], "order": list(range(1, 8))}, "on paper"),
    ]:
        assert words in refusal(event.call("POST", "draw/", body), 400)
    for team in order[1:]:
        expect(event.call("DELETE", f"teams/{team}/"), 204)
    assert event.get("")["seeded_lots"] == 1
    expect(event.call("POST", "draw/", {}), 200)
    assert event.get("")["seeded_lots"] == 0


@pytest.mark.parametrize(
    ("spread", "wanted"), [({}, {"A": [1, 3], "B": [2, 4]}), ({"spread_units": True}, {"A": [1, 4], "B": [2, 3]})]
)
def test_groups_spread_units_when_asked(contest, spread, wanted):
    event = contest(4, units="甲乙甲乙")
    assert expect(event.call("POST", "groups/", {"count": 2, **spread}), 200).json()["groups"] == wanted
    assert re.search('name="spread_units"[^>]* checked', event.visit("teams/groups/").content.decode())


@pytest.mark.parametrize(
    "rules", [{"margin_points": [[52, 48], [56, 44], [60, 40], [64, 36], [68, 32]]}, {"rank_by": "level_score"}]
)
def test_bands_are_of_wins_where_the_margin_counts(contest, rules):
    event = contest(8, "jiangsu", pairing="fold", tiebreaks=["lot"], **rules)
    event.play({1: 6, 2: 2}, {3: 5, 4: 2}, {5: 4, 6: 2}, {7: 3, 8: 2})
    paired = event.pair()
    assert (paired["bands"], seated(paired)) == ([[1, 3, 5, 7], [8, 6, 4, 2]], [[1, 7], [3, 5], [8, 2], [6, 4]])


def test_the_final_of_a_drawn_knock_out_is_not_said_to_be_drawn(contest):
    event = contest(8, format="knockout", pairing="draw")
    event.play()
    semi_finals = event.pair(seed="7")
    assert "drawn with the seed “7”" in why(event, 1)
    event.finish(semi_finals)
    assert 'name="seed"' not in event.visit().content.decode()
    assert event.pair(seed="8")["seed"] is None
    assert "drawn" not in why(event, 1)
