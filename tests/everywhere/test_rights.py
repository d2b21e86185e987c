"""Who gets in where. A new route fails here until it is put in one of the lists below."""

import re
from dataclasses import dataclass, field
from itertools import product

import pytest
from rest_framework.test import APIClient

from tests.everywhere.routes import BusyEvent, all_routes, everything_stored, noting_writes, undone
from tests.support.contest import Contest, expect, new_organizer


def named(namespace, names):
    return {namespace + name for name in names.split()}


ANYONE_READS = (
    named("", "home health rules-desk event-rules-desk")
    | named(
        "public:",
        "round numbered-round standings player-standings charts unit-standings screen hall-code hello draw rules team",
    )
    | named("public:", "round-draw partners")
    | named("meets:", "front standings unit-standings screen hall-code")
    | named("api:", "meet meet-standings meet-unit-standings meet-workbook")
    | named(
        "api:",
        """schema event teams team rounds round clock announcements standings standings-workbook unit-standings stages
        player-standings stage sign-up-settings rules-text partners""",
    )
)
ANYONE_USES = {"accounts:login", "accounts:logout", "signup:form", "api:rules-desk"}
ANYONE_WRITES = {"api:sign-ups"}
ANY_ACCOUNT = (
    {"accounts:password", "organizer:new-event"}
    | named("backups:", "import back-up")
    | named("api:", "events join password archives backups meets")
)
ANY_ACCOUNT_READS = {"backups:backups": "POST", "api:hall-switch": "PUT"}  # With the method that is not for them.
FIRST_ORGANIZER_ONLY = named("backups:", "restore stick erase-deleted") | named(
    "api:", "restore second-folder erase-deleted"
)
FIRST_ORGANIZER_ONLY |= {"hall-switch"}
REFEREES_TOO = {"api:result", "api:results"}
LINK_OF = {
    "referee": {"referee:home", "phones:referee", "referee:division", "phones:division"},
    "team": {"referee:team", "referee:line-up", "phones:team", "signup:check-in"},
    "applicant": {"signup:own", "signup:amend", "signup:cancel", "api:own-sign-up"},
    "invitee": {"accounts:invitation", "backups:first-start"},
}
ORGANIZERS_ONLY = (
    named(
        "organizer:",
        """console finish reopen add-round teams new-team import blank-roster remove-teams sign-up units waiting-list
        sign-up-links check-in self-check-in leave-out bring-back team team-status remove-team draw groups next-stage
        stage-rules substitute revoke-table-ruling
        take-back-stage pair-ahead rounds pair pair-by-hand round publish pair-again swap reseat latecomer take-back
        partners take-individuals remove-individuals draw-partners
        add-station add-final player-standings match change-match team-event
        corrected-winner plan plan-template planned-stage drop-stage rehearse discard-rehearsal
        start-clock pause-clock resume-clock extend-clock reset-clock table desk desk-for-round desk-entry
        desk-progress reports accept-report dismiss-report referees revoke-referee self-reporting replace-team-card
        standings charts unit-standings export job hall connect codes-replaced announcements take-down rulings
        revoke-ruling log settings rules rule-examples copy-event organizers remove-organizer revoke-invitation
        rule-questions rules-text certificate unit-certificate programme delete-event""",
    )
    | named(
        "printing:",
        """index tables names slips hall-poster sign-up-poster check-in signs referee-cards team-cards standings charts
        line-ups units certificates programme wall-chart score-sheets notice""",
    )
    | named(
        "api:",
        """team-check-in check-in scan left-out units admit turn-down roster blank-roster copy new-team-card draw
        publish seating announcement connection codes-replaced exports job job-file groups substitutions rulings ruling
        add-individuals remove-individuals disqualification table-ruling
        status-preview penalties penalty finish reopen organizers organizer invitations invitation referees referee
        plan rehearsal line-up match-decider
        self-reporting reports accept-report dismiss-report certificate unit-certificate programme
        log archive erase-phones""",
    )
    | named("backups:", "archive erase-phones")
    | named(
        "organizer:", "meet add-division divide number-tables meet-settings namesakes leave-meet qualifiers meet-book"
    )
    | named("api:", "meet-of-event divisions divide qualifiers meet-book meet-people join-people part-person")
    | named("api:", "table-numbers")
)
NOT_THERE = FIRST_ORGANIZER_ONLY | named("organizer:", "match change-match")  # No backup is made, and no team event.
LINKS = set().union(*LINK_OF.values())

READS, WRITES = ("GET", "HEAD"), ("POST", "PUT", "PATCH", "DELETE")
ROUTES = list(all_routes())


@dataclass
class Visitor:
    role: str
    token: str = "x" * 22
    """The best that they have to put in a private link."""
    knows: set = field(default_factory=set)
    client: APIClient = field(default_factory=APIClient)

    def is_let_in(self, name, method):
        return (
            name in ANYONE_USES
            or name in (ANYONE_READS if method in READS else ANYONE_WRITES)
            or name in LINK_OF.get(self.role, ())
            or name in {"referee": REFEREES_TOO, "rival": ANY_ACCOUNT}.get(self.role, ())
            or (name in ANY_ACCOUNT_READS and self.role == "rival" and method != ANY_ACCOUNT_READS[name])
        )


@pytest.fixture
def event(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path  # For the backups that visitors make.
    event = BusyEvent()
    event.draft(outstanding="draw")
    return event


def visitor_to(event, role):
    token = {"team": event.team_token, "referee": event.card["token"]}.get(role)
    visitor = Visitor(role, token, {token}) if token else Visitor(role)
    if token:
        visitor.client.credentials(HTTP_AUTHORIZATION=f"Referee {token}")
    if role == "rival":
        visitor.contest = Contest(new_organizer(), 0)
        visitor.client.force_login(visitor.contest.organizer)
    return visitor


class Watch:
    """Sends requests, undoes each, and tells what it changed and gave away."""

    def __init__(self, event):
        self.secrets, self.stored = event.secrets(), everything_stored()

    def send(self, client, method, address):
        with undone(), noting_writes() as writes:
            response = client.generic(method, address, "{}" if method in WRITES else "", "application/json")
            response.changed = bool(writes) and everything_stored() != self.stored
        shown = response.getvalue().decode(errors="replace") + str(response.headers)
        response.secrets = {secret for secret in self.secrets if secret in shown and secret not in address}
        return response


def is_turned_away(response):
    return response.status_code in (401, 403) or response.get("Location", "").startswith("/accounts/login/")


def test_every_route_is_in_exactly_one_list():
    lists = [ANYONE_READS, ANYONE_USES, ANYONE_WRITES, ANY_ACCOUNT, ANY_ACCOUNT_READS]
    lists += [REFEREES_TOO, LINKS, ORGANIZERS_ONLY, FIRST_ORGANIZER_ONLY]
    assert sorted(name for names in lists for name in names) == sorted({route.name for route in all_routes()})


@pytest.mark.parametrize("role", ["stranger", "team", "referee", "rival"])
def test_an_outsider_gets_in_only_where_listed_and_learns_and_changes_nothing(event, role):
    visitor = visitor_to(event, role)
    watch, faults = Watch(event), []
    for route in ROUTES:
        address = route.address(event.values(route) | {"token": visitor.token})
        for method in (*READS, *WRITES, "OPTIONS"):
            response = watch.send(visitor.client, method, address)
            status, let_in = response.status_code, visitor.is_let_in(route.name, method)
            if status == 405 or (method == "OPTIONS" and hasattr(route.view, "cls")):
                as_listed = status < 500  # The API tells anyone what its OpenAPI description does.
            elif let_in:
                as_listed = status < 500 and status != 404 and not is_turned_away(response)
            else:
                as_listed = status == 404 if route.name in LINKS else is_turned_away(response)
            may_change = let_in and method in WRITES and status < 400
            leaked = response.secrets - visitor.knows
            if not as_listed or leaked or (response.changed and not may_change):
                faults.append(f"{method} {route.name}: {status}, changed {response.changed}, leaked {leaked}")
        if role == "rival" and route.name == "accounts:logout":
            visitor.client.force_login(visitor.contest.organizer)
    assert not faults, "\n".join(faults)


def test_the_organizer_reads_everything_and_reading_changes_nothing(event):
    """This also shows that the outsiders were refused real things, and that the secrets are there to be found."""
    watch, seen, faults = Watch(event), set(), []
    for route in ROUTES:
        response = watch.send(event.browser, "GET", route.address(event.values(route)))
        seen |= response.secrets
        missing = response.status_code == 404 and route.name not in NOT_THERE
        if response.changed or is_turned_away(response) or missing:
            faults.append(f"{route.name}: {response.status_code}, changed {response.changed}")
    assert not faults, "\n".join(faults)
    cards = set(event.event.teams.values_list("token", flat=True))  # Shown only as QR codes.
    assert seen >= watch.secrets - cards


def test_an_organizer_cannot_reach_another_events_things_through_their_own(event):
    rival = BusyEvent()
    watch, tried = Watch(event), 0
    for route in ROUTES:
        theirs, own = event.values(route) | {"slug": rival.slug}, rival.values(route)
        if "slug" in route.blanks and route.address(theirs) != route.address(own):
            for method in ("GET", "POST", "DELETE"):
                response = watch.send(rival.browser, method, route.address(theirs))
                assert not response.changed, (method, route.name)
                assert response.status_code != 200, (method, route.name)
                tried += 1
    assert tried > 40


def test_a_draft_makes_no_difference_to_what_outsiders_read(db):
    event = BusyEvent()
    readable = [route for route in ROUTES if route.name in ANYONE_READS | LINK_OF["team"] | LINK_OF["referee"]]
    readable = [route for route in readable if route.name != "api:schema"]
    addresses = {route.address(event.values(route) | {"number": number}) for route in readable for number in (1, 2)}

    def read():
        texts = {address: event.stranger.get(address).content for address in addresses if ".xlsx" not in address}
        return {address: re.sub(rb'"version":"\w+"', b"", text) for address, text in texts.items()}

    before = read()
    event.draft(outstanding="draw")
    assert [address for address, text in read().items() if text != before[address]] == []


def test_in_a_team_event_no_outsider_reads_a_sealed_line_up_or_changes_a_match(db):
    event = BusyEvent("jiangsu", 4, boards=2)
    readable = ANYONE_READS - {"api:schema"} | LINK_OF["team"] | LINK_OF["referee"]
    opponent = event.snapshot.current.table_of[1].teams[1]
    values = [(route, event.values(route)) for route in ROUTES if route.name in readable]
    addresses = {route.address(own | {"team": team}) for route, own in values for team in (1, opponent)}

    def read():
        texts = {address: event.stranger.get(address).content for address in addresses if ".xlsx" not in address}
        return {
            address: re.findall("选手0..[甲乙丙丁]", text.decode(errors="replace")) for address, text in texts.items()
        }

    before, line_up = read(), {"boards": [[4, 1], [3, 2]]}
    expect(event.call("PUT", f"rounds/1/lineups/{opponent}/", line_up), 200)
    assert read() == before
    watch, of_matches = Watch(event), [route for route in ROUTES if re.search("/(matches|lineups)/", route.pattern)]
    for visitor in (visitor_to(event, role) for role in ("stranger", "team", "referee", "rival")):
        for route, method in product(of_matches, ("GET", "POST", "PUT")):
            response = watch.send(visitor.client, method, route.address(event.values(route)))
            assert (is_turned_away(response) or response.status_code == 405, response.changed) == (True, False)
    expect(event.call("PUT", "rounds/1/lineups/1/", line_up), 200)
    assert read() != before


def test_one_who_organizes_part_of_a_meet_changes_nothing_of_the_rest_and_learns_no_secret(event):
    rival = visitor_to(event, "rival")
    own = rival.contest
    own.event.organizers.add(event.organizer)
    expect(event.api.patch(f"/api/v1/meets/{event.meet}/", {"events": [event.slug, own.slug]}), 200)
    watch, tried = Watch(event), 0
    for route in ROUTES:
        if re.search("/(m|meets?|divisions|qualifiers)/", route.pattern):
            for method in ("GET", *WRITES):
                response = watch.send(rival.client, method, route.address({"slug": own.slug, "meet": event.meet}))
                leaves = route.name in ("organizer:leave-meet", "api:meet-of-event")
                assert response.status_code < 500, (method, route.name)
                assert (response.secrets, response.changed and not leaves) == (set(), False), (method, route.name)
                tried += 1
    assert tried > 100


def test_phone_numbers_and_other_tables_are_refused_to_a_referee(event):
    referee = visitor_to(event, "referee").client
    assert event.call("GET", "teams/?phones=true", client=referee).status_code in (401, 403)
    expect(event.put(2, {"revision": 1, "void": True, "reason": "Mine"}, client=referee), 403)
    expect(event.put(1, event.sheet(event.first["teams"]), client=referee), 200)
