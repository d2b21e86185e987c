import copy
import json
import os
import random

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.contest import expect, levels, new_organizer, refusal, seated
from tests.support.cups import groups_played, reach_the_final
from tests.support.releases import archives_of
from tests.support.sample_events import eventful
from tournament.backups.queries.archive import EVENT, SECTIONS
from tournament.backups.services.archive_upgrades import upgraded
from tournament.models import Event, Referee, SignUp, Stamp, Team

MUTATIONS = int(os.environ.get("ARCHIVE_MUTATIONS", "40"))
ODD_VALUES = [None, True, 0, 1, 2, 3, 5, -1, 999, 2**70, 1.5, "", "A", "%(x)s", "\0", "长" * 300, [], {}, [[1]], [1, 1]]
PAGES = [
    *("", "teams/", "teams/1/", "teams/sign-up/", "teams/check-in/", "draw/", "rounds/1/", "rounds/3/", "desk/"),
    *("rounds/1/tables/1/", "standings/", "standings/charts/", "rulings/", "log/", "log/?page=2", "settings/"),
    "hall/referees/",
]
PUBLIC_PAGES = ["", "rounds/2/", "standings/", "teams/2/", "teams/5/", "screen/", "rules/"]
ROUTES = ["", "teams/", "rounds/1/", "rounds/3/", "standings/", "reports/", "sign-ups/", "rulings/", "standings.xlsx"]
LEFT_OUT = {
    # Secrets, and the accounts that they open.
    *("User", "Invitation", "LoginAttempt", "Event.organizers"),
    *("Team.token", "Referee.token", "SignUp.token", "SignUp.receipt"),
    # True only of the installation that it came from.
    *("Job", "PrintedAddress", "PhoneVisit", "Event.slug", "Round.stamp", *(f"Event.{stamp}" for stamp in Stamp)),
    "Event.rehearsal_of",
    # An archive holds one meet at most, so nothing need say which.
    *("Event.meet", "Identity.meet"),
    # Worked out again from the results.
    "Table.finished",
}


@pytest.fixture
def sample():
    return archives_of("0.1.0")["eventful"]


def send(event, document, slug="copy"):
    content = document if isinstance(document, bytes) else json.dumps(document)
    return event.api.post(f"/api/v1/archives/?slug={slug}", content, content_type="application/json")


def at(event, slug):
    other = copy.copy(event)
    other.slug = slug
    return other


def carried(event):
    expect(send(event, event.get("archive/")), 201)
    return at(event, "copy")


def test_every_model_and_field_is_archived_or_listed_as_left_out():
    archived = {section.model: section for section in (EVENT, *SECTIONS)}
    left = set()
    for model in apps.get_app_config("tournament").get_models():
        if model in archived:
            fields = {field.name for field in (*model._meta.fields, *model._meta.many_to_many)} - {"id", "event"}
            left |= {f"{model.__name__}.{name}" for name in fields.difference(archived[model].columns.split())}
        else:
            left.add(model.__name__)
    assert left == LEFT_OUT


def test_an_archive_carries_every_fact_and_no_secret(contest):
    event = at(contest(), "eventful")

    def request(method, path, body=None):
        reply = getattr(event.api, method.lower())(path, body)
        assert reply.status_code < 300, reply.content.decode()
        return reply.json()

    eventful(request)
    substitution = {"position": 1, "player": {"name": "替补"}, "reason": "生病"}
    expect(event.call("POST", "teams/1/substitutions/", substitution), 201)
    expect(event.call("POST", "partners/add/", {"players": [{"name": "选手甲", "phone": "19900000000"}]}), 201)
    original = event.get("archive/")
    empty = [one.name for one in SECTIONS if not original[one.name]]
    assert empty == ["line_ups", "meets", "identities"]  # Tested with team events and seasons.
    tokens = [token for model in (Team, Referee, SignUp) for token in model.objects.values_list("token", flat=True)]
    assert not [token for token in tokens if token in json.dumps(original)]

    again = carried(event).get("archive/")
    assert again["log"].pop()["action"] == "import_archive"
    assert again == original


def test_the_sample_of_version_1_opens_and_plays_to_the_end(contest, sample):
    event = at(contest(), "copy")
    expect(send(event, sample), 201)
    [report] = event.get("reports/")
    expect(event.call("POST", f"reports/{report['id']}/accept/", {"revision": 2}), 200)
    event.play()
    expect(event.call("POST", "finish/", {}), 200)
    assert event.order()[0] == 1


def test_a_draft_can_be_published_after_the_move(contest):
    event = contest(7)
    event.play()
    draft = event.draft()
    moved = carried(event)
    assert moved.rows() == event.rows()
    assert seated(expect(moved.call("POST", "rounds/2/publish/"), 200).json()) == seated(draft)


def test_a_finished_event_of_groups_keeps_its_ranking(contest):
    event = groups_played(contest)
    event.finish(reach_the_final(event))
    expect(event.call("POST", "finish/", {}), 200)
    assert carried(event).rows() == event.rows()


def test_a_round_that_holds_only_a_bye_travels(contest):
    event = contest(4, format="knockout", third_place=False)
    event.play()
    finalist = event.order()[1]
    expect(event.call("PATCH", f"teams/{finalist}/", {"status": "withdrawn"}), 200)
    assert event.pair()["tables"] == []
    assert carried(event).rows() == event.rows()


def test_an_archive_of_more_than_128_megabytes_imports(contest, sample):
    content = json.dumps(sample).encode() + b" " * 129 * 2**20
    expect(contest().browser.post("/api/v1/archives/?slug=copy", content, content_type="application/json"), 201)


def test_a_round_taken_back_and_a_voided_result_travel_in_the_log(contest):
    event = contest(4)
    event.play()
    expect(event.call("DELETE", "rounds/1/?discard_results=true&reason=again"), 204)
    event.pair()
    expect(event.put(1, levels({1: 9, 2: 2})), 200)
    expect(event.put(1, {"void": True, "revision": 1, "reason": "wrong table"}), 200)
    assert carried(event).get("log/")[:-1] == event.get("log/")


def test_only_its_organizers_download_an_event_and_only_organizers_import(contest, sample):
    event = contest(2)
    expect(event.call("GET", "archive/", client=event.stranger), 401)
    expect(event.stranger.post("/api/v1/archives/?slug=copy", sample), 401)
    event.api.force_authenticate(new_organizer())
    expect(event.call("GET", "archive/"), 403)


def test_the_number_of_queries_does_not_follow_the_teams(contest):
    counts = []
    for size in 4, 24:
        event = contest(size)
        event.play()
        with CaptureQueriesContext(connection) as queries:
            expect(send(event, event.get("archive/"), f"copy{size}"), 201)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def put_next(archive, kind, team):
    archive["rulings"][0].update(kind=kind, values={}, team=1)
    archive["ordered_teams"] = [{"id": 1, "ruling": 1, "team": team, "position": 1}]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda archive: archive.update(version=99), "version 99"),
        (lambda archive: archive.pop("seats"), "“seats” is missing"),
        (lambda archive: archive["results"].pop(), "a version of its result is missing"),
        (lambda archive: archive["teams"][1].update(number=1), "damaged at"),
        (lambda archive: archive["teams"][1].update(lot=1), "teams: two rows"),
        (lambda archive: archive["players"][0].update(name="长" * 101), "players[1].name: it may have at most 100"),
        (lambda archive: archive["rulings"][0].update(round=9, revoked_at=None), "rulings[1].round"),
        (lambda archive: put_next(archive, "warning", team=2), "ordered_teams[1].ruling"),
        (lambda archive: put_next(archive, "order", team=1), "ordered_teams[1].team"),
        (lambda archive: archive["log"][0].update(action="dance"), "log[1]"),
        (lambda archive: archive["rounds"].extend({**archive["rounds"][0], "id": n} for n in range(4, 66)), "is 64"),
    ],
)
def test_a_spoilt_archive_is_refused_with_the_cause(contest, sample, spoil, cause):
    document = upgraded(sample)
    spoil(document)
    assert cause in refusal(send(contest(), document), 400)
    assert not Event.objects.filter(slug="copy").exists()


def test_what_is_no_archive_is_refused(contest, sample):
    event = contest()
    for content in b"", b"[" * 50_000, b"\xff\xfe\xfd", b"[]", json.dumps(sample).encode()[:-9], b"1" * 5000:
        assert "not an event archive" in refusal(send(event, content), 400)
    assert "already an event" in refusal(send(event, sample, event.slug), 400)


def test_the_page_imports_a_file_and_says_to_print_the_cards_again(contest):
    event = contest(2)
    assert f"/api/v1/events/{event.slug}/archive/" in event.visit("settings/archive/").text

    def upload(content):
        return event.browser.post("/import/", {"slug": "copy", "file": SimpleUploadedFile("a", content)}, follow=True)

    assert "This is not an event archive. Download one" in expect(upload(b"PK\x03\x04\x99"), 400).text
    assert "print the QR cards" in upload(event.call("GET", "archive/").content).text


def mutate(document, chance):
    """Changes, removes or repeats one value, at any depth."""
    holder, key = document, chance.choice(list(document))
    for depth in range(8):
        if not (isinstance(inner := holder[key], dict | list) and inner and chance.random() < (0.7, 0.97)[depth < 2]):
            break
        holder, key = inner, chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    old, roll = holder[key], chance.random()
    if roll < 0.1:
        del holder[key]
    elif roll < 0.15 and isinstance(holder, list):
        holder.append(old)
    elif roll < 0.7 and type(old) is int:
        holder[key] = old + chance.choice([-1, 1, 2])
    else:
        holder[key] = None if roll < 0.35 else chance.choice(ODD_VALUES)
    return f"{key}: {old!r:.80}"


def test_a_mutated_archive_makes_a_working_event_or_leaves_nothing(contest, sample):
    host, chance, opened = contest(), random.Random(1), 0
    for attempt in range(MUTATIONS):
        document, event = copy.deepcopy(upgraded(sample) if attempt % 4 else sample), at(host, f"mutant{attempt}")
        print(attempt, mutate(document, chance))
        if (reply := send(host, document, event.slug)).status_code != 201:
            assert refusal(reply, 400)
            continue
        opened += 1
        replies = [*map(event.visit, PAGES), *map(event.public, PUBLIC_PAGES)]
        replies += [event.call("GET", route) for route in ROUTES]
        assert all(reply.resolver_match for reply in replies)  # A misspelt address would pass as a 404.
        assert {reply.status_code for reply in replies} <= {200, 404}
    assert opened
    assert Event.objects.count() == opened + 1


def test_an_event_of_fixed_hands_comes_back_with_its_scores_and_its_penalty(contest):
    event = contest(2, "fixed-hands", margin_points=[[2, 0], [2.25, -0.25]], rank_by="score")
    event.finish(event.pair(), lambda a, b: {"scores": {a: 9, b: 4}})
    expect(event.call("POST", "penalties/", {"team": 1, "score_difference": -2, "reason": "迟到"}), 201)
    back = carried(event)
    assert (back.column("points"), back.column("score_difference")) == ({1: 2.25, 2: -0.25}, {1: 3, 2: -5})
    for page in ("standings/", "rulings/", "log/", "desk/", "hall/print/slips/"):
        expect(back.visit(page), 200)
    expect(back.call("GET", "standings.xlsx"), 200)
