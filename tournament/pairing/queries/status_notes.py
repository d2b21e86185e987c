"""What an organizer should know when a team leaves or comes back."""

from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.standings.records import Demotion
from tournament.models import Status
from tournament.standings.queries.attendance import annulled, demotions
from tournament.state.snapshot import Snapshot


def notes_on_leaving(snapshot: Snapshot, team: int) -> list[Message]:
    """Say what is left to do at each table that still waits for a team that leaves."""
    notes = []
    for played in snapshot.rounds:
        still_out = [table.number for table in played.still_out if team in table.teams]
        if not still_out:
            continue
        if played is not snapshot.current:
            text = _("Table %(table)s of round %(round)s still has no result. Enter it at that round's records desk.")
        elif snapshot.stage_of(played).format.forfeits_leavers:
            text = _(
                "Later rounds are forfeited by themselves. Table %(table)s is already published: enter its result or "
                "a forfeit, or give the seat to a newcomer, who takes over the schedule."
            )
        elif snapshot.game.slip.forfeits:
            text = _(
                "Team %(team)s is still seated at table %(table)s. Enter that table's result, or a forfeit.",
                pgettext("singles", "Player %(team)s is still seated at table %(table)s. Enter that table's result."),
            )
        else:
            text = _(
                "Table %(table)s is now one short. Give the seat to a latecomer or to someone sitting out, or enter "
                "the table's scores as they stand."
            )
        notes.append(Message(text, team=team, table=still_out, round=played.number))
    return notes


def cost_of_withdrawing(snapshot: Snapshot, team: int) -> list[Message]:
    """Say so if a team that withdraws loses its place, as it then may lose a prize that it seems to have won."""
    if not (snapshot.rounds and snapshot.teams[team].active and team in snapshot.stage.group_of):
        return []
    after = snapshot.with_status([team], Status.WITHDRAWN)
    if demotions(after, after.stage, len(after.rounds)).get(team) is not Demotion.LEFT:
        return []
    text = _("%(names)s: withdrawing means ranking after all who stay, whatever the points. Reinstating undoes that.")
    notes = [Message(text, names=snapshot.teams[team].label)]
    if (after.stage.number, team) in annulled(after):
        notes.append(Message(_("With fewer than half played, none of these tables counts for anybody.")))
    return notes


def notes_on_returning(snapshot: Snapshot, team: int) -> list[Message]:
    """Say what a round robin has made of a team's absence, which coming back does not undo."""
    stage = snapshot.stage
    if not stage.format.forfeits_leavers:
        return []
    notes = []
    results = ((played.number, played.played.get(team)) for played in snapshot.rounds_of(stage))
    if forfeited := [number for number, result in results if result and result.earned.absent]:
        text = _("The forfeit in round %(rounds)s stands. To have that table played, revoke it under Rulings.")
        notes.append(Message(text, rounds=forfeited))
    if successor := next((new for new, old in stage.replaces.items() if old == team), None):
        text = _("%(names)s took over this schedule, and will go on playing it.")
        notes.append(Message(text, names=snapshot.teams[successor].label))
    return notes
