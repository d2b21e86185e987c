import pytest

from scoring.games import find_preset
from scoring.messages import BadInput
from scoring.points import from_thousandths


def rules_of(preset, **changes):
    game, chosen = find_preset(preset)
    return game, game.read_rules(changes, game.read_rules(chosen.rules))


def judge(preset, sheet, **changes):
    game, rules = rules_of(preset, **changes)
    return game.judge(sheet, (1, 2), rules)


def points(verdict):
    return [from_thousandths(side.points) for side in verdict.sides.values()]


def marks(verdict):
    return [side.mark for side in verdict.sides.values()]


def slip(first, second, **more):
    return {"levels": {"1": first, "2": second}, **more}


def totals(first, second, **more):
    return {"scores": {"1": first, "2": second}, **more}


def hands(won, **more):
    """Takes each hand as winner:partner."""
    return {"hands": [{"winner": int(hand[0]), "partner": int(hand[2])} for hand in won.split()], **more}


@pytest.mark.parametrize(
    ("sheet", "changes", "earned"),
    [
        (slip("K", 5), {}, [84, 16]),
        (slip(2, "A+"), {}, [0, 100]),
        (slip(8, 8, decider=2), {}, [48, 52]),
        (slip(9, 7, decider=2), {"draw_margin": 3, "equal_levels": "extra_hand"}, [48, 52]),
        (slip(9, 7), {"draw_margin": 3}, [60, 40]),
        (slip(8, 8), {"draws": True, "points": {"win": 100, "draw": 50, "loss": 0}}, [50, 50]),
        (slip(9, 4, offender=1), {}, [0, 100]),
        (slip(9, 4, offender=1), {"target": "10"}, [0, 100]),
        (slip(9, 4, offender=1), {"offender_lead": None}, [32, 68]),
        (slip(9, 4, offender=1), {"offender_lead": 0}, [48, 52]),
        (totals(9, 4), {"ladder": False}, [72, 28]),
        ({"absent": [1]}, {"both_absent": 10}, [0, 68]),
        ({"absent": [1, 2]}, {"both_absent": 10}, [10, 10]),
        ({"absent": [1]}, {"forfeit_win": {"points": None, "level_score": 17, "level_difference": 4}}, [0, 52]),
    ],
)
def test_points_go_by_the_winners_lead(sheet, changes, earned):
    assert points(judge("hundred", sheet, **changes)) == earned


@pytest.mark.parametrize(("earns", "outcome"), [(None, "win"), (52, "win"), (51.99, "draw")])
def test_a_bye_is_a_win_if_it_earns_what_the_narrowest_win_does(earns, outcome):
    game, rules = rules_of("hundred", bye={"points": earns, "level_score": 17, "level_difference": 4})
    assert game.bye(rules).outcome == outcome


@pytest.mark.parametrize(
    ("rule", "sheet", "winner"),
    [
        ("last_hand", hands("1:2 2:2"), 2),
        ("first_there", hands("1:2 2:2"), 1),
        ("first_there", hands("2:4 1:2 2:3"), 1),
        # A hand won at A, the partner last, moves nobody.
        ("first_there", hands("1:4 2:4 1:4", start={"1": "K", "2": "K"}), 1),
        ("last_hand", hands("1:4 2:4 1:4", start={"1": "K", "2": "K"}), 1),
        ("first_there", hands("1:2", start={"2": "5"}), 2),
    ],
)
def test_the_hands_settle_equal_levels_and_a_decider_may_only_agree(rule, sheet, winner):
    verdict = judge("hundred", sheet, equal_levels=rule)
    assert (verdict.winner, verdict.decided_by, "decider" in verdict.sheet) == (winner, rule, False)
    assert judge("hundred", {**sheet, "decider": winner}, equal_levels=rule).sides == verdict.sides
    with pytest.raises(BadInput, match=f"is team {winner}, not team {3 - winner}"):
        judge("hundred", {**sheet, "decider": 3 - winner}, equal_levels=rule)


@pytest.mark.parametrize(
    ("rule", "sheet", "question"),
    [
        ("extra_hand", hands("1:2 2:2"), "Who won the extra hand"),
        ("lot", hands("1:2 2:2"), "Who won by lot"),
        ("last_hand", slip(5, 5), "Who won the last hand"),
        ("first_there", slip(5, 5), "Who got there first"),
        ("first_there", hands("1:4", start={"1": "A", "2": "A"}), "Who got there first"),
    ],
)
def test_otherwise_the_decider_is_asked_for_in_the_rules_own_words(rule, sheet, question):
    with pytest.raises(BadInput, match=question) as refusal:
        judge("hundred", sheet, equal_levels=rule)
    assert refusal.value.field == "decider"
    assert judge("hundred", {**sheet, "decider": 2}, equal_levels=rule).winner == 2


def test_the_target_takes_the_place_of_ace():
    passed = judge("jiangsu", hands("1:2 1:2 1:2 1:3"), target="10")
    assert (marks(passed), passed.sides[1].figures["aces_passed"]) == (["10+", "2"], 1)
    assert marks(judge("casual", hands("1:2 1:4"), target="5")) == ["2", "2"]
    assert judge("jiangsu", slip("过 10", 10), target="10", draw_margin=3).winner == 1
    assert marks(judge("jiangsu", slip("10+", 5, offender=1), target="10")) == ["7", "10+"]
    assert marks(judge("jiangsu", slip("过q", "11"), target="Q")) == ["Q+", "J"]


@pytest.mark.parametrize(
    ("sheet", "changes", "cause"),
    [
        *((slip(level, 2), {"target": "10"}, "played to 10, and passing it is 10") for level in ("J", 11, "A+", "9+")),
        (slip("10+", "过10"), {"target": "10"}, "cannot have passed 10"),
        (hands("1:2", start={"1": "10+"}), {"target": "10"}, "start past 10"),
        (hands("1:2 1:2 2:2"), {"target": "5"}, "passed 5 in hand 2"),
        (slip("10+", 2), {}, "is not a level"),
        (slip(9, 2, decider=1), {"equal_levels": "lot"}, "Won by lot"),
        (slip(9, 2), {"ladder": False}, "scores"),
        (totals(-1, 2), {"ladder": False}, "below 0"),
        (hands("1:2", start={"1": "5"}), {"ladder": False}, "start"),
    ],
)
def test_a_sheet_that_these_rules_cannot_give_is_refused_in_their_words(sheet, changes, cause):
    with pytest.raises(BadInput, match=cause):
        judge("jiangsu", sheet, **changes)


def test_where_every_hand_is_at_two_each_scores_what_it_would_climb():
    verdict = judge("fixed-hands", hands("1:2 2:3 2:4 1:4 2:2 2:4"))
    assert (marks(verdict), points(verdict)) == ([4, 7], [0, 2])
    assert verdict.sides[2].figures == {"score": 7, "score_difference": 3}
    assert judge("fixed-hands", totals(9, 2, offender=1)).sides[2].figures == {"score": 2, "score_difference": 4}
    assert judge("fixed-hands", hands("1:2 2:3 2:4"), draws=False, equal_levels="first_there").winner == 1


def test_marks_add_to_their_teams_score_and_being_burned_needs_no_rival():
    marked = [{"kind": "burned", "team": 2, "player": 1}, {"kind": "unopened", "team": 2, "player": 1, "rival": 3}]
    sheet = {"hands": [{"order": [1, 2, 1, 2, 1], "marks": marked}]}
    assert marks(judge("gouji-6", sheet)) == [2, -2]
    assert marks(judge("gouji-6", sheet, mark_points={"burned": -3, "unopened": -1, "stuck_three": -5})) == [2, -6]


@pytest.mark.parametrize(
    ("preset", "changes", "keys"),
    [
        ("fixed-hands", {"target": "10"}, "target.*ladder"),
        ("fixed-hands", {"ace_attempts": 3}, "ace_attempts.*ladder"),
        ("fixed-hands", {"tiebreaks": ["level_score"]}, "tiebreaks.*ladder"),
        ("fixed-hands", {"rank_by": "levels_climbed"}, "rank_by.*ladder"),
        ("jiangsu", {"rank_by": "score"}, "rank_by.*ladder"),
        ("jiangsu", {"tiebreaks": ["points"]}, "tiebreaks.*rank_by"),
        ("njfu", {"target": "4"}, "draw_margin.*target"),
        ("gouji", {"rank_by": "level_score"}, "rank_by"),
        ("gouji", {"mark_points": {"late": -1}}, "mark_points"),
        ("gouji", {"mark_points": {"burned": -0.5}}, "mark_points"),
        *(("jiangsu", {"margin_points": rows}, "margin_points") for rows in ([], [[1, 1]], [[2]], [[2.005, 0]], "2:0")),
    ],
)
def test_rules_that_make_no_sense_are_refused_by_name(preset, changes, keys):
    with pytest.raises(BadInput, match=keys):
        rules_of(preset, **changes)


def test_dropping_the_ladder_brings_the_tie_breaks_of_scores_unless_others_are_named():
    _game, rules = rules_of("njfu", ladder=False)
    assert (rules.tiebreaks, rules.ace_attempts) == (
        ("progressive_from2", "wins", "score_difference", "score", "lot"),
        None,
    )
    assert rules_of("fixed-hands", ladder=True)[1].tiebreaks == ("level_difference", "levels_climbed", "lot")
