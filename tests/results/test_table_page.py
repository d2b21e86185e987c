from tests.support.contest import expect, levels


def test_the_extra_hand_is_asked_for_only_where_a_table_may_not_be_drawn(contest):
    swiss, cup = contest(2), contest(2, format="knockout")
    for event in (swiss, cup):
        event.pair()
    assert 'name="decider"' not in swiss.visit("rounds/1/tables/1/").text
    form = {"mark1": "8", "mark2": "7", "revision": 0}
    assert "may not be drawn" in cup.submit("rounds/1/tables/1/", form).text
    cup.submit("rounds/1/tables/1/", {**form, "decider": 2})
    assert cup.order() == [2, 1]
    assert '<option value="2" selected>' in cup.visit("rounds/1/tables/1/").text


def test_the_history_follows_the_teams_through_a_reseating_and_leaves_out_others(contest):
    event = contest(6)
    event.pair()
    for table, reason in enumerate(["甲台坐错", "乙台坐错", "丙台坐错"], start=1):
        event.put(table, levels({2 * table - 1: 9, 2 * table: 2}))
        event.put(table, {"void": True, "revision": 1, "reason": reason})
    expect(event.call("PUT", "rounds/1/seating/", {"tables": [[1, 3], [2, 5], [4, 6]], "reason": "照实"}), 200)
    table = event.snapshot.current.table_of[1].number
    event.put(table, {**levels({1: 9, 3: 2}), "reason": "补录成绩"})
    own, earlier = event.visit(f"rounds/1/tables/{table}/").text.split("Before the reseating")
    assert ("补录成绩" in own, "坐错" in own) == (True, False)
    assert [reason in earlier for reason in ("甲台坐错", "乙台坐错", "丙台坐错")] == [True, True, False]


def test_a_second_clerk_is_shown_the_first_ones_result_before_replacing_it(event):
    event.put(1, levels({1: 9, 2: 2}))
    form = {"mark1": "2", "mark2": "9", "revision": 0}
    mistyped = event.submit("rounds/1/tables/1/", {**form, "mark1": "Z"}).text
    assert 'name="revision" value="0"' in mistyped
    page = event.submit("rounds/1/tables/1/", form).text
    assert ("changed meanwhile" in page, "Stored now" in page, "This field is required" in page) == (True, True, False)
    assert 'name="revision" value="1"' in page
    assert event.snapshot.current.table(1).revision == 1
