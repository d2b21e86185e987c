"""Notices of rulings, worded for the wall."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.messages import gettext_noop as _
from tournament.core.refusals import NotFound
from tournament.core.words import gettext, translate
from tournament.models import LogEntry, RulingKind, Status
from tournament.rulings.queries import disqualification_of, log_entry_of, with_details
from tournament.standings.queries.ruling_text import TableRuling, table_rulings, terms
from tournament.state.records import RulingInfo, TeamInfo
from tournament.state.snapshot import Snapshot

# Seven digits or more, unless they are a date.
_PHONE = re.compile(r"(?<![\d-])(?!\d{4}-\d\d?-\d\d?(?!\d))\d(?:[ -]?\d){6,}")

_DECISIONS = {
    RulingKind.WARNING: _("Warning no. %(count)s is given. It is kept on record, and changes no points."),
    RulingKind.PENALTY: _("The standings are adjusted: %(terms)s. No opponent's figures change."),
    RulingKind.HEAD_START: _("A head start is given in round %(round)s: %(terms)s."),
    RulingKind.ORDER: _("Those named above are level, and rank in the order shown."),
    RulingKind.NO_PRIZE: _("The rank stands, but wins no prize. The prize goes to the next in the standings."),
    RulingKind.NO_PLACE: _("The rank stands, but does not qualify. The place goes to the next in the standings."),
}


@dataclass(frozen=True)
class Notice:
    """With nothing in it, a form to fill in by hand."""

    kind: str = ""
    teams: Sequence[TeamInfo] = ()
    occasion: str = ""
    """The round, and perhaps the table."""
    decision: str = ""
    reason: str = ""
    at: datetime.datetime | None = None
    revoked_at: datetime.datetime | None = None
    ranks: bool = False
    """Whether it puts its teams in order."""

    @property
    def reason_for_the_wall(self) -> str:
        """It was written for the log, where a phone number does no harm."""
        return _PHONE.sub("…", self.reason)


def notice_of_ruling(snapshot: Snapshot, ruling_id: int) -> Notice:
    """A ruling that is revoked gets a notice that says so, to post over the first."""
    for row, ruling in with_details(snapshot.event.rulings.filter(pk=ruling_id)):
        amounts = gettext("; ").join(map(translate, terms(snapshot, ruling.values)))
        values = {"terms": amounts, "round": ruling.round, "count": _warnings_before(snapshot, ruling) + 1}
        return Notice(
            str(ruling.kind.label),
            [snapshot.team(team).in_round(ruling.round) for team in ruling.teams],
            gettext("Round %(round)s") % {"round": ruling.round} if ruling.round else gettext("Before play"),
            gettext(_DECISIONS[ruling.kind]) % values,
            row.reason,
            row.at,
            row.revoked_at,
            ranks=ruling.kind is RulingKind.ORDER,
        )
    raise NotFound(_("There is no such ruling, or it has been revoked."))


def notice_of_disqualification(snapshot: Snapshot, number: int) -> Notice:
    team, entry = snapshot.team(number), disqualification_of(snapshot, number)
    if team.status is not Status.DISQUALIFIED:
        raise NotFound(_("There is no such ruling, or it has been revoked."))
    decision = gettext("Disqualified: plays no further round, ranks last and wins no prize.")
    return Notice(gettext("Disqualification"), [team], "", decision, *_reason_and_time(entry))


def notices_of_table(snapshot: Snapshot, round_number: int, table_number: int) -> list[Notice]:
    """A series may have a ruling for each of its games."""
    table = snapshot.round(round_number).table(table_number)
    if rulings := [one for one in table_rulings(snapshot) if one.table is table]:
        return [_of_table(snapshot, ruling) for ruling in rulings]
    raise NotFound(_("There is no such ruling, or it has been revoked."))


def _of_table(snapshot: Snapshot, ruling: TableRuling) -> Notice:
    table, entry = ruling.table, log_entry_of(snapshot, ruling)
    occasion = gettext("Round %(round)s, table %(table)s") % {"round": table.round, "table": table.number}
    if ruling.game:
        occasion += " · " + gettext("Game %(game)s") % {"game": ruling.game}
    if ruling.forfeit:
        kind, decision = gettext("Forfeit"), gettext("Those named above were absent, and lose by forfeit.")
    else:
        kind, decision = gettext("Ruled a loss"), gettext("Those named above are ruled to have lost.")
    return Notice(kind, ruling.against, occasion, decision, *_reason_and_time(entry))


def _reason_and_time(entry: LogEntry | None) -> tuple[str, datetime.datetime | None]:
    return (entry.reason, entry.at) if entry else ("", None)


def _warnings_before(snapshot: Snapshot, ruling: RulingInfo) -> int:
    earlier = (one for one in snapshot.rulings if one.id < ruling.id and one.teams == ruling.teams)
    return sum(one.kind is RulingKind.WARNING for one in earlier)
