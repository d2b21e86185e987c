"""An edit changes what it names and nothing else, even if another is saved while it waits for the lock."""

import pytest

from tests.support.contest import expect
from tests.support.signing_up import opened, signed_up
from tournament.state import changes

RENAMED = [{"name": "选手001甲", "phone": "13900000000"}, {"name": "选手001乙"}]


@pytest.fixture
def meanwhile(monkeypatch):
    """`meanwhile(write)` makes that write just before the next one takes the lock."""

    def arrange(write):
        usual = changes.clean_reason

        def first_the_other(reason):
            monkeypatch.setattr(changes, "clean_reason", usual)
            expect(write(), 200)
            return usual(reason)

        monkeypatch.setattr(changes, "clean_reason", first_the_other)

    return arrange


@pytest.mark.parametrize(
    ("path", "one", "other"),
    [
        ("", {"name": "新名称"}, {"venue": "体育馆"}),
        ("sign-up/", {"open": True}, {"note": "八点到场"}),
        ("teams/1/", {"unit": "图书馆"}, {"fixed_table": 3}),
        ("certificate/", {"title": "奖状"}, {"footer": "工会"}),
        ("programme/", {"timetable": "8:00 签到"}, {"officials": "裁判长：张三"}),
    ],
)
def test_two_patches_of_different_fields_both_stand(contest, meanwhile, path, one, other):
    event = contest(2)
    meanwhile(lambda: event.call("PATCH", path, other))
    expect(event.call("PATCH", path, one), 200)
    assert event.get(path).items() >= (one | other).items()


@pytest.mark.parametrize("through_the_form", [False, True])
def test_a_new_phone_and_table_outlast_another_edit_of_the_team(contest, meanwhile, through_the_form):
    event = contest(2)
    form = {**shown(event.visit("teams/1/")), "player2": "改名"}
    meanwhile(lambda: event.call("PATCH", "teams/1/", {"players": RENAMED, "fixed_table": 3}))
    if through_the_form:
        expect(event.submit("teams/1/", form), 200)
    else:
        expect(event.call("PATCH", "teams/1/", {"players": [{"name": "选手001甲"}, {"name": "改名"}]}), 200)
    team = event.get("teams/?phones=true")[0]
    assert (team["players"][0]["phone"], team["players"][1]["name"], team["fixed_table"]) == ("13900000000", "改名", 3)


def shown(page):
    """What a browser sends for the page's form if nothing is typed."""
    form = page.context["form"]
    values = {field.name: field.value() for field in form if field.value() is not None and field.value() is not False}
    return {f"initial-{field.name}": "" for field in form} | values | {f"initial-{k}": v for k, v in values.items()}


@pytest.mark.parametrize(
    ("page", "typed", "method", "path", "other", "own"),
    [
        ("settings/", {"name": "新名称"}, "PATCH", "", {"venue": "体育馆"}, {"name": "新名称"}),
        ("teams/sign-up/", {"is_open": "on"}, "PATCH", "sign-up/", {"note": "八点到场"}, {"open": True}),
        ("settings/certificate/", {"title": "奖状"}, "PATCH", "certificate/", {"footer": "工会"}, {"title": "奖状"}),
    ],
)
def test_a_form_saves_only_what_was_typed(contest, meanwhile, page, typed, method, path, other, own):
    event = contest(2)
    form = shown(event.visit(page)) | typed
    meanwhile(lambda: event.call(method, path, other))
    expect(event.submit(page, form), 200)
    assert event.get(path).items() >= (own | other).items()


def test_a_teams_amendment_keeps_what_the_organizer_has_just_corrected(contest, meanwhile):
    event = opened(contest())
    address = signed_up(event, 1)["link"] + "amend/"
    form = shown(event.stranger.get(address)) | {"name": "必胜队"}
    meanwhile(lambda: event.call("PATCH", "teams/1/", {"unit": "图书馆"}))
    expect(event.browser.post(address, form), 302)
    assert event.get("teams/1/").items() >= {"name": "必胜队", "unit": "图书馆"}.items()


def test_one_part_of_a_rule_does_not_undo_another_saved_meanwhile(contest, meanwhile):
    event = contest(2)
    form = shown(event.visit("settings/rules/")) | {"points-win": "4"}
    meanwhile(lambda: event.call("PATCH", "", {"rules": {"points": {"win": 3, "draw": 2, "loss": 0}}}))
    assert "a moment ago" in expect(event.submit("settings/rules/", form), 400).text
    expect(event.submit("settings/rules/", form), 200)
    assert event.get("")["rules"]["points"] == {"win": 4, "draw": 2, "loss": 0}


LONG_TEXTS = [
    ("settings/rules-text/", "text"),
    ("teams/sign-up/units/", "units"),
    ("teams/sign-up/", "note"),
    ("settings/certificate/", "footer"),
    ("settings/programme/", "officials"),
]


@pytest.mark.parametrize(("page", "field"), LONG_TEXTS)
def test_a_long_text_replaces_anothers_only_once_theirs_has_been_shown(contest, page, field):
    event = contest(2)
    old_page = shown(event.visit(page))
    for _tap in range(2):
        expect(event.submit(page, old_page | {field: "图书馆"}), 200)
    refused = expect(event.submit(page, old_page | {field: "校医院"}), 400)
    assert '">图书馆</div>' in refused.text
    assert "校医院</textarea>" in refused.text
    assert shown(event.visit(page))[field] == "图书馆"

    assert f'name="initial-{field}" value="图书馆"' in refused.text
    expect(event.submit(page, old_page | {field: "校医院", f"initial-{field}": "图书馆"}), 200)
    expect(event.submit(page, old_page), 200)
    assert shown(event.visit(page))[field] == "校医院"


@pytest.mark.parametrize(("page", "field"), LONG_TEXTS[:2])
def test_a_long_text_saved_at_the_same_moment_stands(contest, meanwhile, page, field):
    event = contest(2)
    form = shown(event.visit(page))
    meanwhile(lambda: event.submit(page, form | {field: "图书馆"}))
    assert "at the same moment" in expect(event.submit(page, form | {field: "校医院"}), 400).text
    assert shown(event.visit(page))[field] == "图书馆"
