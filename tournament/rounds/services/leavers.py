"""What becomes of the tables of a team that leaves a round robin: it forfeits them, or a newcomer takes them over."""

from collections.abc import Mapping, Sequence

from scoring.pairing.plans import Seating
from tournament.models import StageEntry
from tournament.results.services.results import Submission, published_round, record_within
from tournament.state.changes import Change
from tournament.state.records import RoundInfo, StageInfo, TableInfo
from tournament.state.snapshot import Snapshot


def settle_leavers(change: Change, snapshot: Snapshot, draft: RoundInfo) -> None:
    """Record the takeovers and the forfeits in a round that has just been published."""
    stage = snapshot.stage
    if not stage.format.forfeits_leavers:
        return
    _store(snapshot, stage, {new: old for new, old in snapshot.takeovers(stage).items() if new in draft.teams})
    forfeits = [
        Submission(table.number, 0, {"absent": absent})
        for table in draft.tables
        if (absent := [team for team in table.teams if not snapshot.teams[team].active])
    ]
    if forfeits:
        record_within(change, published_round(change.event, draft.number, forfeits), forfeits)


def void_forfeits(change: Change, played: RoundInfo, tables: Sequence[TableInfo]) -> None:
    """Void the forfeits of leavers whose seats are given away, so that the log shows what became of them."""
    if voided := [Submission(table.number, table.revision, None, change.reason) for table in tables]:
        record_within(change, published_round(change.event, played.number, voided), voided)


def record_takeovers(snapshot: Snapshot, played: RoundInfo, seating: Seating) -> None:
    """A newcomer that is seated in a published round in place of a leaver takes over its schedule."""
    stage = snapshot.stage_of(played)
    if not stage.format.forfeits_leavers:
        return
    known = {team for one in snapshot.rounds_of(stage) for team in one.teams}
    benched = {team for team in seating.byes if team in played.table_of and not snapshot.teams[team].active}
    unseated = played.teams.difference(seating.teams).union(benched)
    leavers, takeovers = sorted(unseated.difference(stage.replaces.values())), {}
    for newcomer in (team for team in seating.teams if team not in known):
        if leaver := next((team for team in leavers if not stage.mixes_groups([team, newcomer])), None):
            takeovers[newcomer] = leaver
            leavers.remove(leaver)
    _store(snapshot, stage, takeovers)


def forget_takeovers(snapshot: Snapshot, unwanted: RoundInfo) -> None:
    """Undo those that began in a round that is being taken back."""
    stage = snapshot.stage_of(unwanted)
    rounds = [one for one in snapshot.rounds_of(stage) if one.number < unwanted.number]
    unseated = [team for team in stage.replaces if not any(team in one.teams for one in rounds)]
    StageEntry.objects.filter(stage=stage.id, team__number__in=unseated).update(replaces=None)


def with_leavers(snapshot: Snapshot, seating: Seating, due: list[int]) -> Seating:
    """Complete a seating made by hand: each leaver forfeits to a team that was given a bye and has not met it."""
    stage, tables, byes = snapshot.stage, list(seating.tables), list(seating.byes)
    placed = set(seating.teams)
    for leaver in (team for team in due if team not in placed and not snapshot.teams[team].active):
        met = {
            team for one in snapshot.rounds_of(stage) if leaver in one.table_of for team in one.table_of[leaver].teams
        }
        if free := [team for team in byes if team not in met and not stage.mixes_groups([team, leaver])]:
            byes.remove(free[0])
            tables.append([free[0], leaver])
        else:
            byes.append(leaver)
    return Seating(tables, byes)


def _store(snapshot: Snapshot, stage: StageInfo, takeovers: Mapping[int, int]) -> None:
    for newcomer, leaver in takeovers.items():
        StageEntry.objects.filter(stage=stage.id, team__number=newcomer).update(replaces=snapshot.teams[leaver].id)
