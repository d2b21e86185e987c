"""Where players enter singly, nothing speaks of teams."""

import ast
import html
import io
import re

import openpyxl
import pytest
from django.conf import settings
from django.utils.html import strip_tags

from scoring.games import GAMES
from scoring.messages import Message, gettext_noop, pgettext
from scoring.pairing.reasons import Reason, ReasonCode
from tests.everywhere.routes import BusyEvent, all_routes
from tests.support.contest import expect, generated_team, refusal
from tournament.core import words
from tournament.exports import services as jobs

# Not a blank such as {team}, nor a name in the API such as max_teams.
OF_TEAMS = re.compile(r".{0,25}(?:队|(?<![{/\w])teams?\b).{0,25}", re.IGNORECASE)
LANGUAGES = [code for code, _name in settings.LANGUAGES]


def words_of(response):
    kind = response.get("Content-Type", "")
    if "spreadsheet" in kind:
        book = openpyxl.load_workbook(io.BytesIO(response.getvalue()))
        return [*book.sheetnames, *(str(value) for sheet in book for row in sheet.values for value in row)]
    if "html" in kind:
        page = re.sub(r"(?s)<(script|style).*?</\1>", "", response.text)
        labels = re.findall(r'\s(?:placeholder|aria-label|title|alt|data-label)="([^"]*)"', page)
        return [html.unescape(text) for text in [strip_tags(page.replace("<", "\n<")), *labels]]
    return list(sentences_in(response.json())) if kind == "application/json" else []


def sentences_in(value):
    """Leaves out keys and codes, which are the same in every event."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from sentences_in(item)
    elif isinstance(value, str) and not re.fullmatch(r"[a-z_]+", value):
        yield value


def assert_no_page_speaks_of_teams(event):
    routes = [route for route in all_routes() if {"slug", "token"} & set(route.blanks) and "game" not in route.blanks]
    found = set()
    for language in LANGUAGES:
        if event.ids["job_id"]:
            event.ids["job_id"] = event.make(f"exports/?lang={language}")["id"]
            jobs.run(event.ids["job_id"])
        for route in routes:
            response = event.browser.get(route.address(event.values(route)), {"lang": language})
            assert response.status_code < 500, route.name
            found |= {(route.name, mention) for text in words_of(response) for mention in OF_TEAMS.findall(text)}
    assert not found, "\n".join(f"{name}: {mention.strip()}" for name, mention in sorted(found))


def test_no_page_speaks_of_teams_before_the_draw(db):
    event = BusyEvent("dushi", players=1, playing=False)
    expect(event.call("PUT", "teams/1/check-in/"), 200)
    assert_no_page_speaks_of_teams(event)


def test_no_page_or_workbook_speaks_of_teams_in_play_or_at_the_end(db):
    event = BusyEvent("kawuxing", players=1)
    expect(event.put(1, event.sheet(event.first["teams"])), 200)
    event.draft()
    assert_no_page_speaks_of_teams(event)
    event.make("rounds/2/publish/")
    event.finish(event.get("rounds/2/"), lambda *teams: event.sheet(teams))
    event.make("finish/")
    assert_no_page_speaks_of_teams(event)


@pytest.mark.parametrize(
    ("preset", "rules"),
    [
        ("scores", {"team_size": 1, "format": "round_robin", "share_sides": True, "draws": False}),
        ("scores", {"team_size": 1, "format": "knockout"}),
        ("kawuxing", {"format": "knockout"}),
    ],
)
def test_no_page_speaks_of_teams_in_the_other_formats(db, preset, rules):
    event = BusyEvent(preset, players=1, **rules)
    first = event.first["teams"]
    ruled = {"offender": first[0], "reason": "迟到"} if len(first) == 2 else {}
    expect(event.put(1, {**event.sheet(first), **ruled}), 200)
    expect(event.call("PATCH", f"teams/{first[-1]}/", {"status": "withdrawn"}), 200)
    event.pair()
    assert_no_page_speaks_of_teams(event)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_reason_for_a_pairing_or_tie_break_of_single_players_speaks_of_teams(language):
    blanks = dict.fromkeys(["team", "other", "others", "round", "count"], 1)
    messages = [Reason(code, blanks).message() for code in ReasonCode]
    messages += [text for one in GAMES["scores"].tiebreaks for text in (one.label, one.explanation)]
    with words.wording(language, singles=lambda: True):
        assert [text for text in map(words.translate, messages) if OF_TEAMS.search(text)] == []


def test_pairs_are_still_teams(contest):
    singles, pairs = contest(3, "kawuxing", players=1), contest(2)
    for event, expected in (singles, "没有 9 号选手。"), (pairs, "没有 9 号队。"):
        assert refusal(event.call("GET", "teams/9/?lang=zh-hans"), 404) == expected


def test_a_refusal_speaks_of_players_and_leaves_what_was_typed_alone(contest):
    event = contest(3, "kawuxing", players=1)
    event.pair()
    refused = event.put(1, {"scores": {"team": 0}})
    assert refusal(refused, 400) == "Player team is not at this table, which seats players 1, 2, 3."
    refused = event.call("POST", "teams/", [generated_team(4, players=2)])
    assert "An entry is one player, but this one has 2." in refusal(refused, 400)


@pytest.mark.parametrize(("singles", "expected"), [(False, "添加 3 号队"), (True, "添加 3 号选手")])
def test_a_message_is_worded_when_it_is_read(singles, expected):
    message = Message(gettext_noop("Entered team %(team)s", pgettext("singles", "Entered player %(team)s")), team=3)
    with words.wording("zh-hans", singles=lambda: singles):
        assert words.translate(message) == expected


def test_a_wording_for_singles_has_no_blank_that_the_usual_one_lacks():
    """Most of them are refusals, which no walk through the pages meets."""
    files = [file for name in ("scoring", "tournament") for file in (settings.ASSETS_DIR / name).rglob("*.py")]
    sources = [source for file in files if 'pgettext("singles"' in "".join((source := file.read_text("utf-8")).split())]
    checked = 0
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        match node:
            case ast.Call(args=[ast.Constant(usual), ast.Call(args=[ast.Constant("singles"), ast.Constant(singles)])]):
                assert set(re.findall(r"%\(\w+\)", singles)) <= set(re.findall(r"%\(\w+\)", usual)), singles
                checked += 1
    assert checked > 100
