"""Putting somebody else in a player's place, without rewriting who played the rounds so far."""

from dataclasses import replace

from django.utils import timezone

from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.models import Appearance, Event, Player, Round, Seat
from tournament.pairing.queries.drafts import basis_of
from tournament.state.actions import Action
from tournament.state.changes import Actor, Change, event_transaction_with_snapshot
from tournament.state.records import TeamInfo
from tournament.state.snapshot import Snapshot
from tournament.teams.services.entries import Person, name_key, warnings_about
from tournament.teams.services.players import bring_in
from tournament.teams.services.teams import entry_of


def substitute(event: Event, actor: Actor, number: int, position: int, person: Person, reason: str) -> list[Message]:
    """Put `person` at a team's `position`, counted from 1, from its next table that has no result. Returns warnings.

    Somebody who was replaced earlier may come back, which also undoes a substitution made by mistake.
    """
    with event_transaction_with_snapshot(event, actor, reason) as (change, snapshot):
        return substitute_player(change, snapshot, snapshot.team(number), position, person)


def substitute_player(
    change: Change, snapshot: Snapshot, team: TeamInfo, position: int, person: Person
) -> list[Message]:
    if not 1 <= position <= len(team.players):
        raise BadInput(_("The position is a number from 1 to %(most)s."), most=len(team.players), field="position")
    old = entry_of(team)
    people = [person if place == position else player for place, player in enumerate(old.players, start=1)]
    new = replace(old, players=people).cleaned(snapshot.team_size, snapshot.rules.most_reserves)
    person = new.players[position - 1]
    if name_key(person.name) in map(name_key, team.players):
        raise InvalidState(_("%(name)s is playing already."), name=person.name, field="name")
    change.need_reason(_("A substitution needs a reason."))
    if snapshot.is_team_event:
        _hand_over_seats(snapshot, team, position - 1, person)
    else:
        _record_appearances(team, first_round_of_substitute(snapshot, team.number))
        _replace(team, position - 1, person)
    _keep_draft(snapshot, replace(team, players=tuple(new.names)))
    change.log(Action.SUBSTITUTE, team=team.number, before={"players": old.names}, after={"players": new.names})
    return [warning for _index, warning in warnings_about([new], snapshot, instead_of=team)]


def first_round_of_substitute(snapshot: Snapshot, team: int) -> int:
    """Return the round of the team's next table that has no result, or else the next round to be published."""
    first = len(snapshot.rounds) + 1
    for played in reversed(snapshot.rounds):
        if table := played.table_of.get(team):
            if all(one.verdict for one in table.tables):
                break
            first = played.number
    return first


def _record_appearances(team: TeamInfo, first_round: int) -> None:
    """Write down the team's present players at its seats before `first_round`, and nobody at those from there on."""
    Appearance.objects.filter(seat__team=team.id, seat__round__number__gte=first_round).delete()
    players = list(Player.objects.current().filter(team=team.id))
    seats = Seat.objects.filter(team=team.id, round__number__lt=first_round, appearances=None)
    Appearance.objects.bulk_create(
        Appearance(seat=seat, player=player, position=player.position) for seat in seats for player in players
    )


def _hand_over_seats(snapshot: Snapshot, team: TeamInfo, position: int, person: Person) -> None:
    """In a team event every seat has its players already, so those at tables with no result are changed."""
    matches = (played.table_of.get(team.number) for played in (*snapshot.rounds, snapshot.draft) if played)
    to_play = [table.id for match in matches if match for table in match.tables if not table.verdict]
    leaving = Player.objects.current().get(team=team.id, position=position)
    Appearance.objects.filter(player=leaving, seat__table__in=to_play).update(player=_replace(team, position, person))


def _replace(team: TeamInfo, position: int, person: Person) -> Player:
    Player.objects.current().filter(team=team.id, position=position).update(left_at=timezone.now())
    return bring_in(team, position, person)


def _keep_draft(snapshot: Snapshot, team: TeamInfo) -> None:
    """A draft that still fitted the event goes on doing so, as the team keeps its place."""
    draft = snapshot.draft
    if draft and draft.basis == basis_of(snapshot, draft.ranking):
        after = snapshot.supposing(teams={**snapshot.teams, team.number: team})
        Round.objects.filter(pk=draft.id).update(basis=basis_of(after, draft.ranking))
