import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from tests.support.contest import expect, generated_team, new_organizer
from tests.support.cups import groups_played, reach_the_final
from tournament.exports.queries.certificates import chinese_place
from tournament.exports.views.print_registry import PRINT_OUTS
from tournament.models import Referee
from tournament.web.tags import qr

KEYS = [print_out.key for print_out in PRINT_OUTS if print_out.key != "line-ups"]  # That is tested with team events.
WITH_CODES = ["hall-poster", "sign-up-poster", "referee-cards", "team-cards"]


def html(event, path, status=200, **options):
    return expect(event.browser.get(f"/o/{event.slug}/hall/print/{path}", **options), status).content.decode()


def paper(event, path):
    """The words that would be printed."""
    return " ".join(strip_tags(html(event, path).split('class="print-preview"')[1].replace("<", " <")).split())


def team_of(*players, **more):
    return {"players": [{"name": name} for name in players], **more}


@pytest.fixture
def finished(contest):
    event = contest(drawn=False, format="round_robin", prizes=2)
    teams = [team_of("<i>甲</i>", "𠮷田", unit="<i>院</i>"), *map(generated_team, [2, 3, 4])]
    expect(event.call("POST", "teams/", teams), 201)
    expect(event.call("POST", "draw/", {"order": [1, 2, 3, 4]}), 200)
    Referee.objects.create(event=event.event, name="<i>裁判</i>", first_table=1, last_table=8)
    event.play({1: "A", 2: 2}, {3: 9, 4: 2})
    expect(event.call("POST", "finish/", {"reason": "闭馆"}), 200)
    return event


def test_every_print_out_is_listed_keeps_names_as_text_and_is_for_organizers_only(finished):
    outsider, index = Client(), html(finished, "")
    outsider.force_login(new_organizer())
    for key in KEYS:
        address = f"/o/{finished.slug}/hall/print/{key}/"
        assert address in index
        page = html(finished, f"{key}/")
        assert "教职工掼蛋比赛" in page.split("print-preview")[1]
        assert "<i>" not in page
        assert generated_team(2)["players"][0]["phone"] not in page
        expect(outsider.get(address), 403)
        assert "/accounts/login/" in Client().get(address)["Location"]


@pytest.mark.parametrize(
    ("key", "why"),
    [("check-in", "Enter the teams"), ("referee-cards", "Add a referee"), ("certificates", "Finish the event")],
)
def test_what_cannot_be_printed_yet_says_why(contest, key, why):
    event = contest()
    assert why in html(event, "")
    assert why in html(event, f"{key}/", 409)


@pytest.mark.parametrize("key", ["tables", "names", "slips"])
def test_a_draft_is_never_printed(contest, key):
    event = contest(4)
    event.draft()
    assert "A draft is never printed" in html(event, f"{key}/?round=1", 409)
    event.finish(expect(event.call("POST", "rounds/1/publish/"), 200).json())
    event.draft()
    assert "There is no round 2" in html(event, f"{key}/?round=2", 404)
    assert "Round 2 is still a draft" in html(event, f"{key}/")
    assert "Round 2" not in paper(event, f"{key}/")


def test_the_list_by_table_has_each_table_and_the_bye(contest):
    event = contest(3)
    event.pair(tables=[[1, 3]], byes=[2])
    assert re.search("1 1 选手001甲.* 3 选手003甲.* Bye 2 选手002甲", paper(event, "tables/"))


def test_the_list_by_name_has_every_player_in_pinyin_order(contest):
    event = contest(drawn=False)
    teams = [team_of("张三", "安然"), team_of("曾一", "李四"), team_of("单雄", "陈五")]
    expect(event.call("POST", "teams/", teams), 201)
    expect(event.call("POST", "draw/", {"order": [1, 2, 3]}), 200)
    event.pair()
    rows = re.findall(
        r'"initial">(\w?)</td>\s*<td class="player">(\w+)</td>\s*<td class="key">(\w+)', html(event, "names/")
    )
    assert list(map(" ".join, rows)) == ["A 安然 1", "C 陈五 Bye", "L 李四 1", "S 单雄 Bye", "Z 曾一 1", " 张三 1"]


def test_a_slip_has_its_teams_in_the_order_of_the_records_desk(contest):
    event = contest(4, draws=False)
    event.play({1: 2, 2: "A"}, {3: 2, 4: 9})
    assert event.pair(tables=[[1, 4], [2, 3]])["tables"][0]["teams"] == [4, 1]
    slip = paper(event, "slips/?table=1")
    assert re.search("Round 2 · Table 1 .*选手004甲.*选手001甲.*The losing team signs.*Who won the extra hand", slip)
    assert "选手002甲" not in slip


def test_there_is_a_sign_for_each_table_or_as_many_as_asked_for(contest):
    event = contest(7)
    assert html(event, "signs/").count("table-sign") == 3
    assert html(event, "signs/?tables=5").count("table-sign") == 5


def test_a_long_print_out_comes_in_batches_that_miss_nothing(contest):
    event = contest()
    batches = [html(event, f"signs/?tables=450&page={page}") for page in (1, 2, 3)]
    assert "each of its 3 batches" in batches[0]
    assert re.findall(r"<strong>(\d+)", "".join(batches))[::2] == [str(table) for table in range(1, 451)]


def test_the_check_in_sheet_can_be_sorted_by_unit(contest):
    event = contest(3, units=["图书馆", "", "林学院"])
    assert re.findall(r"选手00(\d)甲", paper(event, "check-in/?order=unit")) == ["3", "1", "2"]


def test_a_teams_card_holds_its_own_private_link_and_no_other(finished):
    page, tokens = html(finished, "team-cards/?team=3"), dict(finished.event.teams.values_list("number", "token"))
    assert [team for team, token in tokens.items() if qr(f"http://testserver/k/t/{token}/") in page] == [3]


def test_a_revoked_or_foreign_referee_gets_no_card(finished, contest):
    kept = finished.event.referees.get()
    revoked = Referee.objects.create(event=finished.event, name="已停用", revoked_at=finished.event.created_at)
    foreign = Referee.objects.create(event=contest().event, name="别处")
    assert html(finished, "referee-cards/").count('class="qr-card"') == 1
    assert qr(f"http://testserver/k/r/{kept.token}/") in html(finished, f"referee-cards/?referee={kept.pk}")
    for referee in revoked, foreign:
        assert "no such referee" in html(finished, f"referee-cards/?referee={referee.pk}", 404)


@pytest.mark.parametrize("key", WITH_CODES)
def test_codes_warn_if_no_phone_could_open_them_and_their_address_is_noted(finished, key):
    assert "Do not print these codes" not in html(finished, f"{key}/", HTTP_HOST="192.168.1.5:8000")
    assert [noted.address for noted in finished.event.printed_addresses.all()] == [f"http://192.168.1.5:8000#{key}"]
    assert "Do not print these codes" in html(finished, f"{key}/", HTTP_HOST="127.0.0.1:8000")


def test_printed_standings_say_whether_they_are_final_and_are_signed(finished):
    assert re.search(r"Final standings.* 1 1 .*𠮷田.* 2 3 选手003甲.*Chief referee", paper(finished, "standings/"))
    expect(finished.call("POST", "reopen/", {"reason": "复核"}), 200)
    assert "(provisional)" in paper(finished, "standings/")


def test_the_prize_places_get_certificates_by_team_or_by_player(finished):
    assert re.findall(r"won (\w+) place", paper(finished, "certificates/")) == ["1st", "2nd"]
    assert "单位3 选手003乙 played in 教职工掼蛋比赛 and won 2nd place" in paper(finished, "certificates/?each=player")


def test_certificates_take_the_organizers_wording_in_the_language_of_its_blanks(finished):
    wording = {"title": "荣誉证书", "text": "{姓名}（{ Unit }）获｛名次｝", "footer": ""}
    expect(finished.submit("settings/certificate/", wording), 200)
    assert "荣誉证书选手003甲、选手003乙（单位3）获第二名" in paper(finished, "certificates/").replace(" ", "")
    expect(finished.submit("settings/certificate/", {"reset": ""}), 200)
    assert "Congratulations" in paper(finished, "certificates/")


def test_a_certificate_gives_every_name_whole_and_apart_from_the_unit(contest):
    event, names = contest(drawn=False, rounds=1, boards=7), [f"Mary Ann {letter}" for letter in "ABCDEFGHIJKLMN"]
    teams = [team_of(*(f"{name}{team}" for name in names), unit="Library", name=f"队{team}") for team in (1, 2)]
    expect(event.call("POST", "teams/", teams), 201)
    expect(event.call("POST", "draw/", {"order": [1, 2]}), 200)
    event.play()
    expect(event.call("PATCH", "certificate/", {"text": "{unit} {names} ({team})"}), 200)
    expect(event.call("POST", "finish/"), 200)
    whole = ",</span> <span>".join(f"{name}1" for name in names)
    assert f"<span>Library</span>\n<span>{whole}</span> (队1)" in html(event, "certificates/")


def test_a_units_figure_is_written_as_on_its_page(finished):
    assert ".0" not in paper(finished, "units/")
    assert ".0<" not in finished.public("screen/?view=units").content.decode()


def test_unit_standings_say_when_a_smaller_group_is_made_up_for(contest, finished):
    event = contest(5, drawn=False, format="round_robin", units=["甲院"] * 5)
    expect(event.call("POST", "groups/", {"groups": {"A": [1, 2, 3], "B": [4, 5]}}), 200)
    expect(event.call("POST", "draw/", {"order": [1, 2, 3, 4, 5]}), 200)
    for _round in range(3):
        event.play()
    assert ["A smaller group" in paper(one, "units/") for one in (event, finished)] == [True, False]


def test_places_are_written_in_chinese_characters():
    written = ["第一名", "第十名", "第十二名", "第二十名", "第三十二名", "第100名"]
    assert list(map(chinese_place, [1, 10, 12, 20, 32, 100])) == written


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("tables/?round=x", 400, "is not a number"),
        ("slips/?table=9", 404, "has no table 9"),
        ("signs/?tables=0", 400, "1 to 4096 tables"),
        ("signs/?tables=999999999", 400, "1 to 4096 tables"),
        ("team-cards/?team=99", 404, "There is no team 99"),
        ("standings/?after=5", 400, "Round 5 has not been played"),
    ],
)
def test_a_wrong_choice_names_the_cause(finished, path, status, cause):
    assert cause in html(finished, path, status)


def test_the_console_offers_what_is_due_to_be_printed(contest):
    event = contest(4, rounds=1)
    paired = event.pair()
    assert all("print/slips/?round=1" in event.visit(path).content.decode() for path in ("", "rounds/1/"))
    event.finish(paired)
    expect(event.call("POST", "finish/"), 200)
    assert "print/certificates/" in event.visit().content.decode()


def test_where_the_event_ends_in_groups_each_has_its_own_list_and_named_prizes(contest):
    event = groups_played(contest)
    expect(event.call("POST", "rulings/", {"kind": "no_prize", "teams": [4], "reason": "特邀"}), 201)
    expect(event.call("POST", "finish/"), 200)
    assert re.findall(r"选手00(\d)乙 played in \w+ and won (\w+) in Group (\w)", paper(event, "certificates/")) == [
        *(("1", "一等奖", "A"), ("2", "二等奖", "A")),
        *(("5", "一等奖", "B"), ("6", "二等奖", "B")),
    ]
    assert re.findall(r"Group (\w) · Final standings", paper(event, "standings/")) == ["A", "B"]
    assert "Passed over for a prize" in paper(event, "standings/")
    tied_units = paper(event, "certificates/?each=unit&places=1")
    assert re.findall(r"(\w+) played in \w+ and won 1st place among the units", tied_units) == ["甲院", "乙院"]


def test_a_knock_outs_slip_names_the_match_and_the_seats_and_asks_about_the_extra_hand(contest):
    event = groups_played(contest)
    assert "extra hand" not in paper(event, "slips/")
    reach_the_final(event)
    slip = paper(event, "slips/?table=2")
    assert all(words in slip for words in ["Third-place match", "North-south", "East-west", "extra hand"])
    titles = re.findall("<h2>(.*)</h2>", html(event, "charts/"))
    assert titles == ["Bracket", "Group A · Cross table", "Group B · Cross table"]


def test_certificates_warn_of_a_missing_organizing_body_only_if_they_would_name_it(finished):
    warning = "do not say who awards them"
    assert warning in html(finished, "certificates/")
    assert warning not in paper(finished, "certificates/")
    expect(finished.call("PATCH", "certificate/", {"footer": "校工会"}), 200)
    assert warning not in html(finished, "certificates/")
    expect(finished.call("PATCH", "certificate/", {"footer": "{主办}"}), 200)
    assert warning in html(finished, "certificates/?each=unit")
    expect(finished.call("PATCH", "", {"host": "校工会"}), 200)
    assert warning not in html(finished, "certificates/")


def test_printed_standings_say_how_each_place_was_won_in_place_of_a_knock_outs_points(contest):
    event = groups_played(contest)
    event.finish(reach_the_final(event))
    assert re.findall(r'"in-bracket"[^>]*>([^<]*)', html(event, "standings/")) == [
        *("Champion", "Runner-up", "Third place", "Fourth place")
    ]
    assert re.search(r"选手003乙 甲院 Group A, no. 3 0 ", paper(event, "standings/"))


def test_units_have_their_own_wording_even_where_teams_win_no_prizes(contest):
    event = contest(2, prizes=0, rounds=1, units=["甲院", "乙院"])
    event.play()
    expect(event.call("PATCH", "certificate/", {"text": "{姓名}同志：", "footer": "校工会"}), 200)
    expect(event.call("POST", "finish/"), 200)
    page = html(event, "certificates/?lang=zh-hans")
    assert re.findall(r"<span>(.*：)</span></p>", page) == ["甲院：", "乙院："]
    assert all(words in page for words in ["团体第二名", "校工会", "settings/unit-certificate/"])
    expect(event.submit("settings/unit-certificate/", {"title": "奖状", "text": "授予{单位}{名次}"}), 200)
    assert "奖状 授予 甲院 团体第一名" in paper(event, "certificates/")
    assert event.get("certificate/")["text"] == "{姓名}同志："
    expect(event.call("DELETE", "unit-certificate/"), 204)
    assert event.get("unit-certificate/")["footer"] == "校工会"
    assert event.actions().count("edit_unit_certificate") == 2


@pytest.mark.parametrize(("text", "cause"), [("荣获{名次}", "must name it"), ("{单位}{姓名}", "no blank called")])
def test_a_units_certificate_names_the_unit_and_no_player(contest, text, cause):
    assert cause in expect(contest().call("PATCH", "unit-certificate/", {"text": text}), 400).json()["detail"]
