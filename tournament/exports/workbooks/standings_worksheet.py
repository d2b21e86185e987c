"""A worksheet of standings: one row for each team, best first, with its totals and then every round."""

from collections.abc import Iterator
from dataclasses import replace

from scoring.messages import pgettext
from scoring.points import from_thousandths
from scoring.standings.brackets import SameRound
from scoring.standings.tiebreaks import own_points
from tournament.core.words import gettext as _
from tournament.core.words import listed, translate, translate_mark
from tournament.exports.workbooks.columns import briefly, goes_without_players, if_any, team_columns, worksheet_of
from tournament.exports.workbooks.worksheets import NOTHING, Column, Value, Worksheet
from tournament.standings.queries.captions import (
    how_placed,
    how_ranked,
    ranking_notes,
    remarks_on,
    scope_of,
    standings_title,
)
from tournament.standings.queries.next_stage import qualification_in
from tournament.standings.queries.stage_ranking import same_round_of
from tournament.standings.queries.standings import Standings
from tournament.state.records import RoundInfo
from tournament.state.round_names import round_title, stage_name
from tournament.state.series_text import game_marks
from tournament.state.snapshot import Snapshot


def standings_worksheet(snapshot: Snapshot, standings: Standings, *, brief: bool = False) -> Worksheet:
    """`brief` is for standings that follow others in a book."""
    rows = standings.rows
    teams = [briefly(snapshot.teams[row.team]) if brief else snapshot.teams[row.team] for row in rows]
    who = [Column(_("Rank"), [row.rank for row in rows], strong=True), *team_columns(teams)]
    needless = _("Players") if all(map(goes_without_players, teams)) else _("Unit")
    columns = [*who, *_placings(snapshot, standings), *_totals(standings)]
    remarks, through = remarks_on(snapshot, standings), qualification_in(snapshot, standings).through
    columns += if_any(_("Next stage"), [translate(through[row.team]) if row.team in through else None for row in rows])
    columns += if_any(_("Remarks"), [remarks.get(row.team) for row in rows], prose=True)
    mark = _("Match score") if snapshot.is_team_event else translate(snapshot.game.slip.label)
    for played in standings.rounds:
        entries = [_round_cells(played, team.number) for team in teams]
        name = translate(round_title(snapshot, played.number))
        for index, heading in enumerate([_("Opponent"), mark, _("Points")]):
            columns.append(Column(heading, [entry[index] for entry in entries], name))
    tab = f"{_('Standings')} {scope_of(standings)}"
    return replace(
        worksheet_of(snapshot, tab, standings_title(standings), columns, list(_notes(snapshot, standings))),
        shaded={place for place, row in enumerate(rows, start=1) if row.team in (through or standings.prize_of)},
        key_columns=len(who) - (who[-1].heading == needless),
        notes_on_groups=[_how_to_read_rounds(mark)] if standings.rounds else [],
    )


def _totals(standings: Standings) -> list[Column]:
    """Return a column for what ranks first and for each tie-break. Points have one even if they are neither.

    A row that a bracket ranks shows only what parts those who went out together, as the rest would look out of order.
    """
    figures = [{own_points.key: from_thousandths(row.points)} | standings.figures(row) for row in standings.rows]
    stages = [standings.stage_of[row.team] for row in standings.rows]
    in_bracket = {place for place, stage in enumerate(stages, start=1) if stage.format.eliminates}
    by_bracket_alone = {place for place in in_bracket if same_round_of(stages[place - 1]) is not SameRound.TIEBREAKS}
    return [
        Column(
            translate(one.label),
            [own.get(one.key) for own in figures],
            strong=one is standings.rank_by,
            unshown=in_bracket if one in (standings.rank_by, own_points) else by_bracket_alone,
        )
        for one in dict.fromkeys([standings.rank_by, *standings.tiebreaks, own_points])
    ]


def _placings(snapshot: Snapshot, standings: Standings) -> list[Column]:
    """Return the columns that say what each team wins, and where its figures come from."""
    teams, prizes = [row.team for row in standings.rows], standings.prize_of
    if qualification_in(snapshot, standings).through:
        prizes = {}
    columns = if_any(_("Prize"), [prizes[team].tier if team in prizes else None for team in teams])
    if placed := how_placed(snapshot, standings):
        return [*columns, Column(_("Got as far as"), [placed[team] for team in teams], strong=True)]
    if standings.group is None and standings.rank_in_group:
        columns += [
            Column(_("Group"), list(map(standings.group_of, teams))),
            Column(_("Rank in group"), [standings.rank_in_group.get(team) for team in teams]),
        ]
    if len(stages := {stage: translate(stage_name(stage)) for stage in set(standings.stage_of.values())}) > 1:
        columns.append(Column(_("Stage reached"), [stages[standings.stage_of[team]] for team in teams]))
    return columns


def _round_cells(played: RoundInfo, team: int) -> tuple[Value, Value, Value]:
    """A team's opponents in a round, the marks with its own first, and its points."""
    if team in played.byes:
        return _("Bye"), NOTHING, from_thousandths(played.bye_earns.points)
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
        marks = " : ".join(translate_mark(sides[side].mark) for side in (team, *others))
        if decider := table.verdict.decided_by:
            marks = _("%(marks)s, %(how)s") % {"marks": marks, "how": _(decider.words.short)}
        if games := [game_marks(game, (team, *others)) for game in table.verdict.games]:
            marks = _("%(marks)s (%(how)s)") % {"marks": marks, "how": listed(games)}
    return opponents, marks, from_thousandths(sides[team].points)


def _notes(snapshot: Snapshot, standings: Standings) -> Iterator[str]:
    for played in standings.rounds:
        if not played.complete:
            yield _("Not counted yet, for lack of a result: round %(round)s, table %(tables)s.") % {
                "round": played.number,
                "tables": listed(table.number for table in played.uncounted),
            }
    if qualification_in(snapshot, standings).through:
        yield _("The shaded rows are those that go on to the next stage.")
    elif standings.prize_winners:
        yield (
            _("The shaded teams win prizes.", pgettext("singles", "The shaded players win prizes."))
            if standings.final
            else _(
                "The shaded teams are in the prize places so far.",
                pgettext("singles", "The shaded players are in the prize places so far."),
            )
        )
    yield from _how_ranked(snapshot, standings)


def _how_to_read_rounds(mark: str) -> str:
    return _(
        "In each round, “Opponent” is a team number, and “%(mark)s” gives the team's own first.",
        pgettext(
            "singles", "In each round, “Opponent” is a player number, and “%(mark)s” gives the player's own first."
        ),
    ) % {"mark": mark}


def _how_ranked(snapshot: Snapshot, standings: Standings) -> Iterator[str]:
    stages = set(standings.stage_of.values())
    if len(stages) > 1:
        yield _(
            "Teams that reached a later stage rank higher. A team's totals are those of the last stage it reached.",
            pgettext(
                "singles",
                "Players who reached a later stage rank higher. A player's totals are those of the last stage "
                "they reached.",
            ),
        )
    yield from ranking_notes(snapshot, standings)
    if stages and all(stage.format.eliminates for stage in stages):
        return
    yield how_ranked(standings.rank_by, standings.tiebreaks)
    for number, tiebreak in enumerate(standings.tiebreaks, start=1):
        yield _("%(number)s. %(name)s: %(explanation)s") % {
            "number": number,
            "name": translate(tiebreak.label),
            "explanation": translate(tiebreak.explanation),
        }
