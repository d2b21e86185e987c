"""The words that workbooks, print-outs and the big screen put beside standings and seats."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from scoring.messages import pgettext
from scoring.standings import TieBreak
from scoring.standings.brackets import SameRound
from scoring.standings.records import POINTS, Demotion
from tournament.core.words import gettext as _
from tournament.core.words import translate
from tournament.models import RulingKind
from tournament.standings.queries.advancement import advancement_in_bracket
from tournament.standings.queries.attendance import annulled
from tournament.standings.queries.records import counted_rulings
from tournament.standings.queries.stage_ranking import ranking_of, same_round_of
from tournament.standings.queries.standings import Standings, passed_over
from tournament.state.records import RulingInfo, StageInfo, TableInfo
from tournament.state.round_names import group_name, stage_name
from tournament.state.snapshot import Snapshot


def standings_title(standings: Standings) -> str:
    return " · ".join(filter(None, [scope_of(standings), _moment_of(standings)]))


def scope_of(standings: Standings) -> str:
    """Empty for the whole event."""
    if standings.group is not None:
        stage, group = standings.latest_stage, translate(group_name(standings.group))
        return f"{_('Stage %(stage)s') % {'stage': stage.number}} · {group}" if stage.seeded else group
    return translate(stage_name(standings.stage)) if standings.stage else ""


def remarks_on(snapshot: Snapshot, standings: Standings) -> dict[int, str]:
    """What a team's row does not show by its figures: that it left, was passed over, penalized or placed by ruling."""
    remarks = rulings_on(snapshot, standings)
    for team in snapshot.teams.values():
        if not team.active:
            remarks.setdefault(team.number, []).insert(0, str(team.status.label))
        if team.former_players:
            names = " / ".join(team.former_players)
            remarks.setdefault(team.number, []).append(_("Played earlier: %(names)s") % {"names": names})
    return {team: " · ".join(words) for team, words in remarks.items()}


def rulings_on(snapshot: Snapshot, standings: Standings) -> dict[int, list[str]]:
    """The rulings that bear on each team's row, without their reasons."""
    remarks: defaultdict[int, list[str]] = defaultdict(list)
    for kind in (RulingKind.NO_PRIZE, RulingKind.NO_PLACE):
        for number in passed_over(snapshot, kind):
            remarks[number].append(str(kind.label))
    for number, demotion in standings.demoted.items():
        if demotion is Demotion.NEVER_CAME:
            remarks[number].append(_("Did not play"))
        elif (standings.stage_of[number].number, number) in annulled(snapshot):
            remarks[number].append(_("Results annulled"))
    after = standings.rounds[-1].number if standings.rounds else 0
    for number in {
        team
        for stage in standings.tiebreaks_in
        for order in ranking_of(snapshot, stage, after).orders
        for team in order.teams
        if standings.stage_of.get(team) is stage
    }:
        remarks[number].append(_("Tie ordered by a ruling"))
    penalties: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for ruling in _counted(snapshot, standings, RulingKind.PENALTY):
        penalties[ruling.teams[0]].update(ruling.values)
    for number, amounts in penalties.items():
        remarks[number] += [_penalty(snapshot, key, amount) for key, amount in amounts.items() if amount]
    return dict(remarks)


def how_placed(snapshot: Snapshot, standings: Standings) -> dict[int, str]:
    """Say how each place was won, such as “Out in: Semi-final”. Empty unless a bracket, not points, ranks some rows."""
    brackets = [stage for stage in standings.tiebreaks_in if stage.format.eliminates]
    if not brackets or not standings.rounds:
        return {}
    after = standings.rounds[-1].number
    reached = {stage: advancement_in_bracket(snapshot, stage, after) for stage in brackets}

    def words(team: int, stage: StageInfo) -> str:
        if team in reached.get(stage, ()):
            return translate(reached[stage][team].words)
        if team in standings.rank_in_group and (group := standings.group_of(team)):
            rank = standings.rank_in_group[team]
            return _("%(group)s, no. %(rank)s") % {"group": translate(group_name(group)), "rank": rank}
        if stage is standings.latest_stage:
            return translate(stage_name(stage))
        return _("Out in: %(name)s") % {"name": _("Stage %(stage)s") % {"stage": stage.number}}

    return {row.team: words(row.team, standings.stage_of[row.team]) for row in standings.rows}


def how_a_bracket_ranks(stage: StageInfo) -> str:
    return {
        SameRound.SEED: _(
            "In a knock-out, teams rank by how far they got, and those that went out together by seed.",
            pgettext(
                "singles", "In a knock-out, players rank by how far they got, and those who went out together by seed."
            ),
        ),
        SameRound.SHARED: _(
            "In a knock-out, teams rank by how far they got. Those that went out together share a place.",
            pgettext(
                "singles",
                "In a knock-out, players rank by how far they got. Those who went out together share a place.",
            ),
        ),
        SameRound.TIEBREAKS: _(
            "In a knock-out, teams rank by how far they got, and those that went out together by the tie-breaks.",
            pgettext(
                "singles",
                "In a knock-out, players rank by how far they got, and those who went out together by the tie-breaks.",
            ),
        ),
    }[same_round_of(stage)]


def how_ranked(rank_by: TieBreak, tiebreaks: Sequence[TieBreak]) -> str:
    """Say what ranks first, as the lead-in to a list of the tie-breaks."""
    measure = _("points") if rank_by.key == POINTS else _("“%(measure)s”") % {"measure": translate(rank_by.label)}
    if not tiebreaks:
        return _("Ranking is by %(measure)s alone.") % {"measure": measure}
    return _(
        "Ranking is by %(measure)s. Those level on that are set apart by each of these in turn, higher first unless "
        "it says otherwise:"
    ) % {"measure": measure}


def ranking_notes(snapshot: Snapshot, standings: Standings) -> list[str]:
    """Say what these standings rest on beyond points and tie-breaks."""
    stages, after = list(standings.tiebreaks_in), standings.rounds[-1].number if standings.rounds else 0
    notes = list(dict.fromkeys(how_a_bracket_ranks(stage) for stage in stages if stage.format.eliminates))
    grouped = {standings.stage_of[team].has_sections for team in standings.rank_in_group if standings.group is None}
    if True in grouped:
        notes.append(_("Each section ranks after the whole of the one before."))
    if False in grouped:
        notes.append(_("Across groups, the group winners come first, then the runners-up, and so on."))
    if standings.group is None:
        notes += _notes_on_scale(snapshot, stages, after)
    if Demotion.LEFT in standings.demoted.values():
        notes.append(_("Whoever left early ranks after those who stayed."))
    if Demotion.NEVER_CAME in standings.demoted.values():
        notes.append(_("Whoever has not come to any table ranks after the others, and wins no prize."))
    return notes


def unit_notes(snapshot: Snapshot) -> list[str]:
    """Say why a unit's total may not be the plain sum of its teams'."""
    return _notes_on_scale(snapshot, snapshot.stages[:1], len(snapshot.rounds))


def _notes_on_scale(snapshot: Snapshot, stages: Iterable[StageInfo], after: int) -> list[str]:
    note = _("A smaller group counts as if it had played as many tables as the largest, at its own average.")
    return [note] if any(ranking_of(snapshot, stage, after).scale for stage in stages) else []


def seat_name(table: TableInfo | None, team: int) -> str:
    """Empty where the teams choose their own sides."""
    if table is None or table.north_south is None:
        return ""
    return _("North-south") if team == table.north_south else _("East-west")


def _moment_of(standings: Standings) -> str:
    if standings.final:
        return _("Standings") if standings.stage else _("Final standings")
    if not standings.rounds:
        return _("Standings (provisional)") if standings.stage else _("Standings before round 1 (provisional)")
    last = standings.rounds[-1]
    if last.complete:
        return _("Standings after round %(round)s (provisional)") % {"round": last.number}
    return _("Standings during round %(round)s (provisional)") % {"round": last.number}


def _counted(snapshot: Snapshot, standings: Standings, kind: RulingKind) -> list[RulingInfo]:
    """The rulings behind the rows' figures, which come from one stage for each team."""
    after = standings.rounds[-1].number if standings.rounds else 0
    return [
        ruling
        for stage in set(standings.stage_of.values())
        for ruling in counted_rulings(snapshot, stage, after, kind)
        if any(standings.stage_of.get(team) is stage for team in ruling.teams)
    ]


def _penalty(snapshot: Snapshot, key: str, amount: float) -> str:
    return _("By ruling: %(figure)s %(amount)s") % {
        "figure": translate(snapshot.game.measures[key].label),
        "amount": f"{amount:+g}",
    }
