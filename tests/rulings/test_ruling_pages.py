import re

from tests.support.contest import expect


def confirm(event, path, form, **answers):
    """Sends a form, and then again from its preview."""
    token = re.search(r'name="previewed" value="(\w+)"', event.submit(path, form).text)[1]
    return event.submit(path, {**form, "previewed": token, **answers})


def test_every_kind_has_a_page_and_a_double_click_warns_once(contest):
    event = contest(4)
    event.pair()
    for _click in range(2):
        event.submit("rulings/?team=1", {"reason": "大声喧哗", "last_seen": 0})
    event.submit("rulings/?team=1&kind=head_start", {"reason": "对手迟到", "mark": "5"})
    for kind in ("penalty", "head_start", "table", "order", "no_prize", "no_place", "disqualify", "reinstate"):
        expect(event.visit(f"rulings/?kind={kind}&team=1"), 200)
    assert "Earlier warnings: 1" in event.visit("rulings/?team=1").text
    for path in ("desk/1/", "desk/1/entry/?table=1", "rounds/1/tables/1/"):
        assert "team 1 starts from 5" in event.visit(path).text


def test_a_penalty_is_previewed_explained_without_its_reason_and_revoked(contest):
    event = contest(4)
    event.play()
    path, form = "rulings/?kind=penalty&team=1", {"points": -9, "reason": "暗号"}
    assert "Ranks that move" in event.submit(path, form).text
    assert event.order()[0] == 1
    confirm(event, path, form)
    assert event.order()[-1] == 1
    public = event.public("teams/1/").text
    assert "include a ruling" in public
    assert "暗号" not in public
    assert "Penalty" in event.visit("log/").text
    confirm(event, f"rulings/{event.snapshot.rulings[0].id}/revoke/", {"reason": "申诉成立"})
    assert event.order()[0] == 1


def test_ruling_a_table_keeps_its_hands_and_needs_a_tick_once_a_later_round_rests_on_it(contest):
    event = contest(4)
    hands = [{"winner": 1, "partner": 2}] * 2
    event.finish(event.pair(), lambda *teams: {"hands": [{**hand, "winner": min(teams)} for hand in hands]})
    event.pair()
    form = {"mark1": "8", "mark2": "2", "offender": 1, "revision": 1, "reason": "违规"}
    assert "Round 2 was paired on" in confirm(event, "rounds/1/tables/1/", form).text
    assert not event.snapshot.round(1).table(1).verdict.ruled
    confirm(event, "rounds/1/tables/1/", form, understood="on")
    assert event.snapshot.round(1).table(1).verdict.sheet == {"hands": hands, "offender": 1}
    assert "违规" in event.visit("rulings/").text
    confirm(event, "rounds/1/tables/1/", {**form, "offender": "", "revision": 2}, understood="on")
    assert event.snapshot.round(1).table(1).verdict.sheet == {"hands": hands}


def test_a_knock_out_explains_itself_and_changing_a_winner_who_played_on_is_grave(contest):
    event = contest(4, format="knockout")
    event.play()
    event.play()
    page = event.public("teams/2/").text
    assert "won their knock-out table in round 2" in page
    assert "This is the final" in page
    swapped = {"levels": {"1": "2", "4": "A"}, "revision": 1}
    preview = expect(event.put(1, swapped, round=1, query="?preview=true"), 200).json()
    assert (preview["gravity"], preview["paired_on"]) == ("grave", [2])
    slip = {"table": 1, "mark": ["2", "A"], "revision": 1, "reason": "抄反"}
    expect(event.submit("desk/1/entry/", slip), 409)
    expect(event.submit("desk/1/entry/", {**slip, "typed_out": "1"}), 200)


def test_a_ruled_order_is_named_as_the_cause(contest):
    event = contest(4)
    event.play()
    confirm(event, "rulings/?kind=order", {"teams": "3 1", "reason": "加赛"})
    assert "ruled on the order of teams 3, 1" in event.public("teams/1/").text


def test_disqualifying_needs_a_tick_and_is_undone_by_reinstating(contest):
    event = contest(4)
    event.play()
    path, form = "rulings/?kind=disqualify&team=1", {"reason": "冒名顶替"}
    assert "will rank last" in confirm(event, path, form).text
    assert event.order()[0] == 1
    assert "冒名顶替" in confirm(event, path, form, understood="on").text
    assert event.order()[-1] == 1
    confirm(event, "rulings/?kind=reinstate&team=1", {"reason": "申诉成立"})
    assert event.order()[0] == 1


def test_a_preview_shows_the_teams_that_move_most_and_folds_the_rest(contest):
    event = contest(20)
    event.play()
    preview = event.submit("rulings/?kind=penalty&team=1", {"points": -9, "reason": "暗号"}).text
    in_view, folded = preview.split('aria-label="Ranks that move"')[1].split("<details>", 1)
    teams = re.findall(r"<span><b>(\d+)</b>", in_view)
    assert teams == ["1", "3", "17"]  # The first place passes from 1 to 3, and 17 gains a prize.
    assert "Further teams affected: 17" in folded
