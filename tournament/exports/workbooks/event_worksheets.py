"""The worksheets that only the whole event's workbook has: the units and the rules."""

from scoring.messages import pgettext
from scoring.points import from_thousandths
from tournament.core.words import gettext as _
from tournament.core.words import in_a_row, translate
from tournament.events.queries.wording import rules_text_of
from tournament.exports.workbooks.columns import worksheet_of
from tournament.exports.workbooks.worksheets import Column, Worksheet
from tournament.standings.queries.captions import unit_notes
from tournament.standings.queries.standings import unit_standings
from tournament.state.round_names import stage_name
from tournament.state.rule_text import worded_rules, worded_settings
from tournament.state.snapshot import Snapshot


def units_worksheet(snapshot: Snapshot) -> Worksheet:
    rows, figure = unit_standings(snapshot), snapshot.game.figure
    columns = [
        Column(_("Rank"), [row.rank for row in rows], strong=True),
        Column(_("Unit"), [row.unit for row in rows], prose=True),
        Column(_("Points"), [from_thousandths(row.points) for row in rows], strong=True),
        *([Column(translate(figure.label), [figure.shown(row.figure) for row in rows])] if figure else []),
        Column(
            _("Teams that count", pgettext("singles", "Players who count")),
            [in_a_row(row.teams) for row in rows],
            prose=True,
        ),
    ]
    note = _(
        "Each unit counts its best %(teams)s teams in the first stage.",
        pgettext("singles", "Each unit counts its best %(teams)s players in the first stage."),
    ) % {"teams": snapshot.rules.unit_teams}
    subtitle = _("Unit standings") if snapshot.finished else _("Unit standings (provisional)")
    return worksheet_of(snapshot, _("Unit standings"), subtitle, columns, [note, *unit_notes(snapshot)])


def rules_worksheet(snapshot: Snapshot) -> Worksheet:
    """Leave out the rules that have no effect in any stage, and the scores and prizes that the event does without."""
    idle = {stage: snapshot.game.idle_rules(stage.rules) for stage in snapshot.stages}
    lines = worded_rules(snapshot.game, snapshot.rules, without=set.intersection(*idle.values()))
    lines = [(label, value) for label, value in lines if value != _("None")]
    lines += [(translate(one.label), translate(one.explanation)) for one in snapshot.game.tiebreaks_of(snapshot.rules)]
    for stage in snapshot.stages:
        entry = [
            (_("Teams", pgettext("singles", "Players")), str(len(stage.entrants))),
            (_("Points carried over"), _("Yes") if stage.carries_points else _("No")),
        ]
        overrides = {key: value for key, value in stage.overrides.items() if key not in idle[stage]}
        own = [*(entry if stage.seeded else []), *worded_settings(snapshot.game, overrides)]
        lines += [(f"{translate(stage_name(stage))} · {label}", value) for label, value in own]
    columns = [
        Column(_("Rule"), [label for label, _value in lines], prose=True),
        Column(_("In this event"), [value for _label, value in lines], prose=True),
    ]
    own_text = [line for line in rules_text_of(snapshot.event).splitlines() if line.strip()]
    return worksheet_of(snapshot, _("Rules"), _("Rules"), columns, own_text)
