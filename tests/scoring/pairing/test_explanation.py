import json
from random import Random

import pytest

from scoring.pairing import Pairing, Reason, ReasonCode, explain
from tests.scoring.pairing.fields import Field, random_field


def worded(field, pairing=None, by_hand=()):
    reasons = field.explain(pairing or field.pair(), by_hand)
    return {team: [str(reason.message()) for reason in found] for team, found in reasons.items()}


def test_plain_tables_need_no_reason():
    assert worded(Field([4, 3, 2, 1], {}, {})) == {}


def test_both_tables_changed_by_a_past_meeting_say_why():
    assert worded(Field([1, 2, 3, 4, 5, 6], {2: {1: 3}}, {})) == {
        1: ["Team 1 passes over team 2: they met in round 3."],
        2: ["Teams 1, 3, near team 2 in the order, are already at tables above."],
    }


def test_a_table_that_gives_way_to_one_below_says_so():
    assert worded(Field([1, 2, 3, 4], {3: {4: 1}}, {}))[1] == [
        "Team 1 passes over team 2: pairing them would force an extra rematch further down."
    ]


def test_a_bye_from_the_middle_explains_itself_and_the_table_around_it():
    assert worded(Field([1, 2, 3], {}, {3: 1})) == {
        1: ["Team 2, near team 1 in the order, has the bye."],
        2: ["The number of teams is odd, and team 2 is the lowest that has not had a bye."],
    }


def test_a_rematch_made_by_hand_warns_and_names_the_round():
    field = Field([1, 2, 3, 4, 5], {1: {3: 2}}, {})
    pairing = Pairing([(1, 3), (2, 5)], 4)
    assert worded(field, pairing, by_hand={2, 3, 4, 5}) == {
        1: ["Seated by hand by the organizer.", "Rematch: teams 1 and 3 met in round 2."],
        2: ["Seated by hand by the organizer."],
        4: ["Seated by hand by the organizer."],
    }
    assert [reason.warns for reason in field.explain(pairing, {2, 3, 4, 5})[1]] == [False, True]


def test_a_latecomer_missing_from_the_ranking_counts_as_seated_by_hand():
    assert explain([1, 2, 3], [(1, 2), (3, 9)], [], met_in={}, byes_before={}) == {3: [Reason(ReasonCode.BY_HAND)]}


def test_reasons_stay_short_when_thousands_of_teams_are_passed_over():
    field = Field(list(range(4096)), {}, {}, {team: "AB"[team >= 2048] for team in range(4096)})
    reasons = worded(field)
    assert reasons[0][-1] == "Team 0 passes over 2039 more teams for reasons like these."
    assert max(map(len, reasons.values())) <= 10


def claims(field, pairing, by_hand, table, reason):
    """What each kind of reason asserts, to be checked against every pairing there is."""
    team, other = reason.values.get("team"), reason.values.get("other")
    place = field.ranking.index
    above = [earlier for earlier in pairing.tables if place(earlier[0]) < place(table[0])]
    seated_above = {seated for earlier in above for seated in earlier}
    rematches, same_unit = field.rematches(pairing.tables), field.same_unit(pairing.tables)
    fewest_byes = min(field.byes.get(anyone, 0) for anyone in field.ranking)
    due = [anyone for anyone in field.ranking if field.byes.get(anyone, 0) == fewest_byes][-1]

    def instead():
        kept = {(team, other), *above, *(moved for moved in pairing.tables if moved[0] in by_hand)}
        found = [p.tables for p in field.every_pairing() if p.bye == pairing.bye and kept <= set(p.tables)]
        assert found
        return found

    def met():
        return field.round_met(team, other) == reason.values["round"]

    return {
        ReasonCode.ALREADY_MET: lambda: met() and place(other) < place(table[1]),
        ReasonCode.SAME_UNIT: lambda: field.same_unit([(team, other)]) and place(other) < place(table[1]),
        ReasonCode.REMATCH_BELOW: lambda: all(field.rematches(tables) > rematches for tables in instead()),
        ReasonCode.SAME_UNIT_BELOW: lambda: all(field.same_unit(tables) > same_unit for tables in instead()),
        ReasonCode.CLASH_BELOW: lambda: all(
            field.rematches(tables) > rematches or field.same_unit(tables) > same_unit for tables in instead()
        ),
        ReasonCode.SEATED_ABOVE: lambda: other in seated_above,
        ReasonCode.SEVERAL_SEATED_ABOVE: lambda: set(reason.values["others"]) <= seated_above,
        ReasonCode.NEIGHBOUR_HAS_BYE: lambda: other == pairing.bye,
        ReasonCode.NEIGHBOUR_BY_HAND: lambda: other in by_hand,
        ReasonCode.REMATCH: met,
        ReasonCode.REMATCH_ALLOWED: lambda: met() and not field.avoid_rematches,
        ReasonCode.REMATCH_UNAVOIDABLE: lambda: met() and all(field.rematches(p.tables) for p in field.every_pairing()),
        ReasonCode.SAME_UNIT_UNAVOIDABLE: lambda: field.same_unit([table]),
        ReasonCode.BYE_LOWEST: lambda: team == field.ranking[-1],
        ReasonCode.BYE_LOWEST_WITHOUT: lambda: team == due and fewest_byes == 0,
        ReasonCode.BYE_FEWEST: lambda: team == due and fewest_byes > 0,
        ReasonCode.BYE_AVOIDS_REMATCH: lambda: (
            other == due
            and all(
                field.rematches(p.tables) > field.rematches(field.pair().tables)
                for p in field.every_pairing()
                if p.bye == due
            )
        ),
        ReasonCode.BY_HAND: lambda: table[0] in by_hand,
    }


def with_two_teams_swapped(field, pairing, random):
    first, second = random.sample(pairing.tables, 2)
    swapped = [tuple(sorted(table, key=field.ranking.index)) for table in zip(first, second, strict=True)]
    kept = [table for table in pairing.tables if table not in (first, second)]
    return Pairing(sorted(kept + swapped, key=lambda table: field.ranking.index(table[0])), pairing.bye), first + second


@pytest.mark.parametrize("size", range(2, 10))
def test_every_departure_rematch_and_bye_has_a_reason_and_every_reason_is_true(size):
    for seed in range(100 if size < 9 else 25):
        random = Random(seed)
        field = random_field(random, size)
        pairing, by_hand = field.pair(), ()
        if size >= 6 and seed % 3 == 0:
            pairing, by_hand = with_two_teams_swapped(field, pairing, random)
        reasons = field.explain(pairing, by_hand)
        plain = set(zip(field.ranking[::2], field.ranking[1::2], strict=False))

        for table in pairing.tables:
            found = reasons.get(table[0], [])
            assert any(reason.warns for reason in found) == bool(field.round_met(*table)), seed
            assert table in plain or any(not reason.warns for reason in found), seed
        assert pairing.bye is None or reasons[pairing.bye], seed
        for table in [*pairing.tables, (pairing.bye,)]:
            for reason in reasons.get(table[0], []):
                assert claims(field, pairing, by_hand, table, reason)[reason.code](), (seed, reason)
                assert str(Reason.from_json(json.loads(json.dumps(reason.to_json()))).message()) == str(
                    reason.message()
                )


@pytest.mark.parametrize("code", ReasonCode)
def test_every_reason_has_words_and_survives_storage(code):
    reason = Reason(code, {"team": 1, "other": 2, "others": [2, 3], "round": 4, "count": 5})
    assert Reason.from_json(json.loads(json.dumps(reason.to_json()))) == reason
    assert str(reason.message()).endswith(".")
