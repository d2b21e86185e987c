"""A team event's worksheet of each player's own record."""

from django.utils.translation import gettext as _

from scoring.standings.tiebreaks import tables_won
from tournament.core.words import translate
from tournament.exports.workbooks.columns import if_any, worksheet_of
from tournament.exports.workbooks.worksheets import Column, Worksheet
from tournament.standings.queries.players import player_records
from tournament.state.snapshot import Snapshot


def players_worksheet(snapshot: Snapshot) -> Worksheet:
    records, figure = player_records(snapshot), snapshot.game.figure
    columns = [
        Column(_("Rank"), [record.rank for record in records], strong=True),
        Column(_("Name"), [record.name for record in records], prose=True),
        Column(_("Team"), [record.team.label for record in records], prose=True),
        Column(_("Tables played"), [len(record.tables) for record in records]),
        Column(translate(tables_won.label), [record.tables_won for record in records], strong=True),
        *(if_any(translate(figure.label), [record.figure for record in records]) if figure else ()),
    ]
    note = _("%(name)s: %(explanation)s") % {
        "name": translate(tables_won.label),
        "explanation": translate(tables_won.explanation),
    }
    return worksheet_of(snapshot, _("Players' records"), _("Players' records"), columns, [note])
