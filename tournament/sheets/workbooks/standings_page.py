"""The first sheet: one row for each team, best first, with its totals and then every round."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from scoring.points import from_quarters
from tournament.queries.facts import RoundInfo
from tournament.queries.snapshot import Snapshot
from tournament.queries.standings import Standings
from tournament.sheets.workbooks.columns import event_details, round_name, team_columns
from tournament.sheets.workbooks.pages import Column, Page, Value
from tournament.words import listed, say

NOTHING = "—"


def standings_page(snapshot: Snapshot, standings: Standings, signature: str) -> Page:
    rows = standings.rows
    teams = [snapshot.teams[row.team] for row in rows]
    who = [Column(_("Rank"), [row.rank for row in rows], strong=True), *team_columns(teams)]
    columns = [*who, Column(_("Points"), [from_quarters(row.points) for row in rows], strong=True)]
    for index, tiebreak in enumerate(standings.tiebreaks):
        columns.append(Column(say(tiebreak.label), [tiebreak.shown(row.values[index]) for row in rows]))
    for played in standings.rounds:
        entries = [_entry(played, team.number) for team in teams]
        for index, heading in enumerate([_("Opponent"), say(snapshot.game.slip.label), _("Points")]):
            columns.append(Column(heading, [entry[index] for entry in entries], round_name(played.number)))
    remarks = [None if team.active else str(team.status.label) for team in teams]
    if any(remarks):
        columns.append(Column(_("Remarks"), remarks))
    return Page(
        tab=_("Standings"),
        title=snapshot.event.name,
        subtitle=standings_title(standings),
        details=event_details(snapshot.event),
        columns=columns,
        notes=list(_notes(snapshot, standings)),
        signature=signature,
        highlighted=standings.prize_winners,
        key_columns=1 + [column.heading for column in who].index(_("Players")),
    )


def standings_title(standings: Standings) -> str:
    if standings.final:
        return _("Final standings")
    if not standings.rounds:
        return _("Standings before round 1 (provisional)")
    last = standings.rounds[-1]
    if last.complete:
        return _("Standings after round %(round)s (provisional)") % {"round": last.number}
    return _("Standings during round %(round)s (provisional)") % {"round": last.number}


def _entry(played: RoundInfo, team: int) -> tuple[Value, Value, Value]:
    """A team's opponents in a round, the marks with its own first, and its points."""
    if team in played.byes:
        return _("Bye"), NOTHING, from_quarters(played.bye_earns.points)
    table = played.table_of.get(team)
    if table is None:
        return NOTHING, NOTHING, NOTHING
    others = [other for other in table.teams if other != team]
    opponents = others[0] if len(others) == 1 else listed(others)
    if table.verdict is None or not table.finished:
        return opponents, _("No result"), None
    sides = table.verdict.sides
    if table.verdict.forfeited:
        marks = _("Forfeit") if sides[team].absent else _("Walkover")
    else:
        marks = " : ".join(str(sides[side].mark) for side in (team, *others))
    return opponents, marks, from_quarters(sides[team].points)


def _notes(snapshot: Snapshot, standings: Standings) -> Iterator[str]:
    for played in standings.rounds:
        if played.still_out:
            yield _("Not counted yet, for lack of a result: round %(round)s, table %(tables)s.") % {
                "round": played.number,
                "tables": listed(table.number for table in played.still_out),
            }
    if standings.prize_winners:
        places = {"places": standings.prizes}
        if standings.final:
            yield _("The shaded teams above the thick line are in the top %(places)s and win prizes.") % places
        else:
            yield _("The shaded teams above the thick line are in the top %(places)s so far.") % places
    if standings.rounds:
        yield _("In each round, “Opponent” is a team number, and “%(mark)s” gives the team's own first.") % {
            "mark": say(snapshot.game.slip.label)
        }
    if standings.tiebreaks:
        yield _("Teams rank by points. Those level on points are ranked by each of these in turn:")
    for number, tiebreak in enumerate(standings.tiebreaks, start=1):
        yield _("%(number)s. %(name)s: %(explanation)s") % {
            "number": number,
            "name": say(tiebreak.label),
            "explanation": say(tiebreak.explanation),
        }
