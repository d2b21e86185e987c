"""What a card learns when it polls: its tables, the notices, and what became of its entries."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import Any, TypeAlias

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils.translation import get_language, gettext

from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from scoring.verdicts import Verdict
from tournament import __version__
from tournament.core.words import translate
from tournament.models import Event, Referee, Report, ReportStatus, Stamp
from tournament.models.results import BETWEEN_TEAMS, SETTLED
from tournament.results.queries.cards import cards_of, unsettled_by_team
from tournament.results.queries.reports import as_reported, explained, judge_of_round, table_seating, tables_for
from tournament.standings.queries.ruling_text import head_starts
from tournament.state.records import TableInfo
from tournament.state.round_names import table_name
from tournament.state.snapshot import Snapshot

KEY = r"[0-9a-z]{8,64}"
_KEYS = re.compile(f"({KEY}(,{KEY}){{0,99}})?")

Reporter: TypeAlias = Referee | int
"""A referee's card, or a team's number."""


def followed_reports(query: QueryDict, event: Event) -> list[Report]:
    """Read these before the snapshot, which then holds whatever they say is saved."""
    keys = query.get("unsettled", "")
    if not _KEYS.fullmatch(keys):
        raise BadInput(_("“%(given)s” is not a list of entries."), given=excerpt(keys), field="unsettled")
    return list(Report.objects.filter(event=event, key__in=keys.split(","))) if keys else []


def state(snapshot: Snapshot, token: str) -> object:
    """Return a value that stays equal for as long as a card's news does."""
    cards = cards_of(snapshot)
    team = cards.teams.get(token)
    if team is None or _has_check_in(snapshot, team):
        return snapshot.stamps(*Stamp)
    reports = [(report.pk, report.fate) for report in unsettled_by_team(snapshot).get(team, ())]
    return snapshot.state_of_team(team), cards.teams_report, reports


def news(snapshot: Snapshot, reporter: Reporter, followed: Sequence[Report]) -> dict[str, Any]:
    team = reporter if isinstance(reporter, int) else None
    return {
        "version": __version__,  # By this a phone tells our answer from that of a Wi-Fi's sign-in page.
        "closed": gettext("The event is finished, so there is nothing more to enter.") if snapshot.finished else "",
        "reporting": team is None or cards_of(snapshot).teams_report,
        "receipts": receipts(snapshot, followed),
        "claims": _claims(snapshot, team) if team else [],
        "disputed": [] if team else _disputed(snapshot),
        "notices": _notices(snapshot, team),
        **_tables(snapshot, reporter),
    }


def receipts(snapshot: Snapshot, followed: Sequence[Report]) -> list[dict[str, Any]]:
    return [_receipt_now(snapshot, report) for report in followed]


def receipt(report: Report) -> dict[str, Any]:
    return {
        "key": report.key,
        "fate": report.fate,
        "settled": report.fate in SETTLED,
        "revision": report.revision,
        "detail": translate(explained(report)),
    }


def _receipt_now(snapshot: Snapshot, report: Report) -> dict[str, Any]:
    """Return a report's receipt in the light of what is stored now, with that result where it stands in the way."""
    table, plain = table_seating(snapshot, report), receipt(report)
    stored = table.verdict if table else None
    if report.fate not in SETTLED:
        return plain | {"detail": translate(explained(report, table)), "stored": _result(stored)}
    if report.fate != ReportStatus.SAVED:
        return plain
    if stored is None:
        return plain | {"fate": "outdated", "detail": gettext("This result was saved, but has since been voided.")}
    own = as_reported(report, judge_of_round(snapshot, report.round_number)).verdict
    if own is None or own.sides == stored.sides:
        return plain
    if not own.finished:
        return plain | {"fate": ReportStatus.REPLACED, "detail": gettext("A later entry took its place.")}
    detail = gettext("This result was saved, but has since been changed.")
    return plain | {"fate": "outdated", "detail": detail, "stored": _result(stored)}


def _disputed(snapshot: Snapshot) -> list[int]:
    reports = chain.from_iterable(unsettled_by_team(snapshot).values())
    return sorted({one.table_id for one in reports if one.table_id and one.fate == ReportStatus.DISPUTED})


def _has_check_in(snapshot: Snapshot, team: int) -> bool:
    return not (snapshot.rounds and snapshot.team(team).active)


def _notices(snapshot: Snapshot, team: int | None) -> dict[str, str]:
    context = {"snapshot": snapshot, "event": snapshot.event}
    for_all = snapshot.cache_ignoring_results.latest(
        ("notices on cards", get_language()),
        snapshot.event.notices_stamp,
        lambda: {part: render_to_string(f"parts/{part}.html", context) for part in ("clock", "announcements")},
    )
    if team is None or not _has_check_in(snapshot, team):
        return {**for_all, "check_in": ""}
    own = {**context, "team": snapshot.team(team)}
    return {**for_all, "check_in": render_to_string("results/referee/check_in.html", own)}


def _claims(snapshot: Snapshot, team: int) -> list[dict[str, Any]]:
    """What has been reported at the team's tables and is not yet agreed, its own reports included."""
    return [
        {
            "table": report.table_id,
            "team": report.team and report.team.number,
            "fate": report.fate,
            "result": _result(as_reported(report, judge_of_round(snapshot, report.round_number)).verdict),
        }
        for report in unsettled_by_team(snapshot).get(team, ())
        if report.fate in BETWEEN_TEAMS and any(table.id == report.table_id for table in tables_for(snapshot, team))
    ]


def _tables(snapshot: Snapshot, reporter: Reporter) -> dict[str, Any]:
    def for_pad(number: int) -> object:
        rules = snapshot.round(number).rules
        return snapshot.cache_ignoring_results.get(("pad", number), lambda: snapshot.game.for_pad(rules))

    tables, current = tables_for(snapshot, reporter), snapshot.current
    return {
        "bye": current.number if current and reporter in current.byes else None,
        "rules": {number: for_pad(number) for number in sorted({table.round for table in tables})},
        "tables": [_table(snapshot, table) for table in tables],
    }


def _table(snapshot: Snapshot, table: TableInfo) -> dict[str, Any]:
    name = table_name(snapshot, table)
    return {
        "id": table.id,
        "round": table.round,
        "number": table.number,
        "name": name and translate(name),
        "revision": table.revision,
        "teams": [
            {"number": team.number, "label": team.label, "players": team.players}
            for team in (snapshot.teams[number].at(table) for number in table.teams)
        ],
        "best_of": judge_of_round(snapshot, table.round).best_of(table),
        "head_starts": head_starts(snapshot, table),
        "result": _result(table.verdict),
    }


def _result(verdict: Verdict | None) -> dict[str, Any] | None:
    """In the shape that a game's pad gives, too."""
    if verdict is None:
        return None
    sides = {
        team: {"mark": earned.mark, "outcome": earned.outcome, "absent": earned.absent, "decided_by": earned.decided_by}
        for team, earned in verdict.sides.items()
    }
    games = {"games": list(map(_result, verdict.games))} if verdict.games else {}
    return {"sheet": verdict.sheet, "finished": verdict.finished, "ruled": verdict.ruled, "sides": sides, **games}
