"""Rules that change while an event is under way, and those that a stage sets for itself."""

import io
import json

import pytest
from django.utils.http import urlencode

from tests.events.test_rule_pages import PAGE, Filled, confirm, send
from tests.rounds.test_format_pages import confirmation
from tests.support.contest import expect, levels, refusal, seated
from tournament.backups.services.archive_import import import_archive
from tournament.standings.queries.standings import standings_of
from tournament.state.cache import snapshot_of


def change(event, path="", **rules):
    return event.call("PATCH", path, {"rules": rules, "reason": "Agreed by all"})


def in_stage_two(contest, **stage):
    """In stage 1, team 1 drew by three levels."""
    event = contest(4, rounds=1)
    event.play({1: 5, 2: 2}, {3: "A", 4: 2})
    expect(event.call("POST", "stages/", {"teams": 4, **stage}), 201)
    return event


def test_the_events_rules_reach_the_running_stage_and_spare_a_finished_one(contest):
    event = in_stage_two(contest, format="swiss", rounds=1, rules={"minutes": 70})
    first = event.snapshot.stages[0].rules
    expect(change(event, minutes=30, rounds=2, draw_margin=0, passing_ace_wins=True), 200)
    archive = io.BytesIO(json.dumps(event.get("archive/")).encode())
    for snapshot in event.snapshot, snapshot_of(import_archive(event.organizer, "again", archive).slug):
        assert snapshot.stages[0].rules == first
        assert (snapshot.stage.rules.minutes, snapshot.stage.rules.draw_margin, snapshot.planned_rounds) == (30, 0, 3)
    assert event.column("points", "?stage=1")[1] == 1
    stage_one = event.public("rules/").text.partition("Stage 2")[0]
    assert "lasts 45 minutes" in stage_one
    assert "“Widest lead that is a draw” is: 3" in stage_one


def test_taking_a_stage_back_leaves_the_one_before_as_played_and_open_to_change(contest):
    event = in_stage_two(contest, format="knockout")
    change(event, draw_margin=0)
    expect(event.call("DELETE", "stages/2/"), 204)
    assert event.column("points")[1] == 1
    expect(change(event, draw_margin=0), 200)
    assert event.column("points")[1] == 3


def test_the_events_rules_sent_back_as_read_leave_a_stages_own_alone(contest):
    event = in_stage_two(contest, format="swiss", rounds=2, rules={"minutes": 70})
    expect(change(event, **event.get("")["rules"] | {"prizes": 2}), 200)
    assert event.get("stages/2/")["rules"] == {"format": "swiss", "rounds": 2, "minutes": 70}


@pytest.mark.parametrize("path", ["", "stages/2/"])
def test_third_place_can_be_dropped_until_the_final_is_published(contest, path):
    event = in_stage_two(contest, format="knockout", rules={"third_place": True})
    event.play()
    expect(change(event, path, third_place=False), 200)
    assert len(seated(event.pair())) == 1
    assert "Take the round back" in refusal(change(event, path, third_place=True), 409)
    assert "rounds" in refusal(change(event, path, rounds=9), 400)


def test_a_stage_changes_its_own_rules_alone(contest):
    event = in_stage_two(contest, format="swiss", rounds=2)
    event.play({1: 5, 3: 2}, {2: 2, 4: 2})
    points = {"win": 10, "draw": 4, "loss": 0}
    assert change(event, "stages/2/?preview=true", draw_margin=0).json()["rules"]["draw_margin"] == 0
    assert "reason" in refusal(event.call("PATCH", "stages/2/", {"rules": {"points": points}}), 400)
    expect(change(event, "stages/2/", points=points), 200)
    assert (set(event.column("points", "?stage=2").values()), event.event.rules["points"]["win"]) == ({4}, 3)
    assert "rules of stage 2" in event.visit("log/").text
    assert "prizes" in refusal(change(event, "stages/2/", prizes=1), 400)
    expect(change(event, "stages/2/", format="knockout"), 409)
    expect(change(event, "stages/1/", minutes=5), 409)
    expect(change(event, "stages/3/", minutes=5), 404)


def test_a_knock_out_cannot_be_told_to_allow_draws(contest):
    event = in_stage_two(contest, format="knockout")
    assert all(key in refusal(change(event, "stages/2/", draws=True), 400) for key in ("draws", "format"))


def test_the_forms_set_a_stages_rules_of_any_kind(contest):
    event = contest(4, rounds=1)
    event.play()
    edits = {"format": "swiss", "teams": 4, "points-win": 5, "tiebreaks": ["lot"], "third_place": []}
    address = "stages/next/?" + urlencode(Filled(event.visit("stages/next/").text).data | edits, doseq=True)
    event.submit(address, confirmation(event.visit(address)))
    own = {"format": "swiss", "rounds": 1, "points": {"win": 5, "draw": 1, "loss": 0}, "tiebreaks": ["lot"]}
    assert event.get("stages/2/")["rules"] == own
    event.pair()
    preview = send(event, event.visit("stages/2/"), {"minutes": 20}, "stages/2/")
    send(event, preview, {"seen": Filled(preview.text).seen, "reason": "Late"}, "stages/2/")
    assert (event.snapshot.stage.rules.minutes, event.snapshot.rules.minutes) == (20, 45)
    send(event, event.visit("settings/"), {"rounds": 3}, "settings/")
    assert event.snapshot.planned_rounds == 4


@pytest.mark.parametrize(
    ("rules", "status"), [({"rounds": 5}, 409), ({"share_sides": True}, 409), ({"minutes": 9, "prizes": 1}, 200)]
)
def test_a_draft_is_outdated_by_the_rules_that_pairing_may_read(contest, rules, status):
    event = contest(4)
    event.draft()
    change(event, **rules)
    expect(event.call("POST", "rounds/1/publish/"), status)


def test_a_newly_ticked_tie_break_goes_ahead_of_the_lot(contest):
    event = contest(tiebreaks=["wins", "lot"])
    send(event, event.visit(PAGE), {"tiebreaks": ["wins", "lot", "level_score"]})
    assert event.event.rules["tiebreaks"] == ["wins", "level_score", "lot"]


def test_an_extra_hand_counts_only_while_the_margin_calls_for_it(contest):
    event = contest(2, draws=False)
    event.pair()
    expect(event.put(1, {**levels({1: 5, 2: 2}), "decider": 2}), 200)
    preview = send(event, event.visit(PAGE), {"draw_margin": 0})
    assert "no longer counts at round 1 table 1" in preview.text
    confirm(event, preview, reason="Misread")
    assert event.column("points") == {1: 3, 2: 0}
    expect(change(event, draw_margin=3), 200)
    assert event.column("points") == {1: 0, 2: 3}


def test_a_table_that_would_need_an_extra_hand_is_voided_first(contest):
    event = contest(2, draws=False, draw_margin=0)
    event.play({1: 5, 2: 2})
    assert "Void those results" in refusal(change(event, draw_margin=3), 409)
    expect(event.put(1, {"revision": 1, "void": True, "reason": "New margin"}), 200)
    expect(change(event, draw_margin=3), 200)
    expect(event.put(1, {"revision": 2, **levels({1: 5, 2: 2}), "decider": 2}), 200)


def test_a_new_cap_says_which_tables_stay(contest):
    event = contest(6, "kawuxing", players=1)
    event.pair()
    expect(event.put(1, {"hands": [{"winners": [{"team": 1, "patterns": ["qingyise"]}]}]}), 200)
    expect(event.put(2, {"scores": {"4": 8, "5": -4, "6": -4}}), 200)
    preview = change(event, "?preview=true", cap=2).json()
    assert preview["tables_kept"] == [{"round": 1, "table": 2}]
    assert "stay as they are: round 1 table 2." in send(event, event.visit(PAGE), {"cap": 2}).text
    assert change(event, "?preview=true", minutes=30).json()["tables_kept"] == []


def test_a_stage_that_goes_back_to_ranking_by_points_drops_them_as_a_tie_break(contest):
    event = in_stage_two(contest, format="swiss", rounds=1, rules={"rank_by": "wins", "tiebreaks": ["points", "lot"]})
    expect(change(event, "stages/2/", rank_by="points"), 200)
    assert event.snapshot.stage.rules.tiebreaks == ("lot",)


def test_giving_up_the_ladder_turns_a_stages_own_rules_to_scores_too(contest):
    event = contest(4, "jiangsu")
    expect(change(event, "stages/1/", tiebreaks=["levels_climbed"], target="10"), 200)
    expect(change(event, ladder=False), 200)
    rules = event.snapshot.stage.rules
    assert (rules.tiebreaks, rules.target) == (("score",), "A")


def test_a_head_start_from_before_the_ladder_was_given_up_lapses_and_can_be_archived(contest):
    event = contest(4, "jiangsu")
    event.pair()
    ruling = {"kind": "head_start", "teams": [1], "values": {"mark": "3"}, "reason": "对手迟到"}
    expect(event.call("POST", "rulings/", ruling), 201)
    expect(change(event, ladder=False), 200)
    assert "starts from" not in event.public("teams/1/").text
    expect(event.api.post("/api/v1/archives/?slug=copy", event.get("archive/")), 201)


@pytest.mark.parametrize("preset", ["jiangsu", "shengji"])
def test_each_stage_counts_the_passes_of_its_own_target(contest, preset):
    event = contest(4, preset, rounds=1, target="10", tiebreaks=["aces_passed", "lot"])
    event.play({1: "10+", 2: 2}, {3: 5, 4: 2})
    assert "past A" not in event.public("standings/").text
    expect(event.call("POST", "stages/", {"format": "swiss", "teams": 2, "rounds": 1, "rules": {"target": "K"}}), 201)
    event.play({1: "K+", 3: 2})
    assert all(f"Times past {target}" in event.public("standings/").text for target in ("10", "K"))
    assert [one.key for one in standings_of(event.snapshot).tiebreaks] == ["aces_passed", "lot"]


def test_a_draw_never_earns_less_than_a_narrow_loss(contest):
    event = contest(2, "hundred", draws=True)
    event.play({1: 9, 2: 9})
    assert [row["points"] for row in event.rows()] == [50, 50]
