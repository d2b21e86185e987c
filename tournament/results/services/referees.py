"""Who may report from a phone: referees with a card, and teams if the organizer lets them."""

from collections.abc import Sequence

from django.utils import timezone

from scoring.limits import MAX_TEAMS
from scoring.messages import BadInput, Message
from scoring.messages import gettext_noop as _
from tournament.core.refusals import NotFound
from tournament.core.text import clean_line
from tournament.models import Event, Referee, SelfReporting, Stamp, Team
from tournament.models.tokens import new_token
from tournament.state.access import served_from, teams_report
from tournament.state.actions import Action
from tournament.state.cache import snapshot_of
from tournament.state.changes import Actor, Change, event_transaction, event_transaction_with_snapshot
from tournament.state.halls import highest_table
from tournament.state.snapshot import Snapshot

MAX_REFEREES = MAX_TEAMS // 2  # One for every table of the largest event.


def add_referee(
    event: Event, actor: Actor, name: str, tables: Sequence[int] | None = None, reason: str = ""
) -> Referee:
    """Make a referee's card. `tables` is the first and last; they need not exist, as cards are printed early."""
    name = clean_line(name, _("Referee's name"), "name", required=True)
    if tables is not None and not (len(tables) == 2 and 1 <= tables[0] <= tables[1] <= MAX_TEAMS):
        raise BadInput(
            _("Give both the first table and the last, the lower first, from 1 to %(limit)s."),
            limit=MAX_TEAMS,
            field="tables",
        )
    first, last = tables or (None, None)
    with event_transaction(event, actor, reason) as change:
        if event.referees.filter(revoked_at=None).count() >= MAX_REFEREES:
            raise BadInput(_("An event can have at most %(limit)s referees' cards."), limit=MAX_REFEREES)
        return _make_card(change, name, first, last)


def _make_card(change: Change, name: str, first: int | None, last: int | None) -> Referee:
    change.log(Action.ADD_REFEREE, name=name, after={"table_range": first and f"{first}–{last}"}, renews=Stamp.PRIVATE)
    return Referee.objects.create(event=change.event, name=name, first_table=first, last_table=last)


def replace_cards(change: Change, cards: Sequence[Referee]) -> list[Referee]:
    """Revoke these cards, and return a new one for each, with the same name and tables."""
    for card in cards:
        _revoke(change, card)
    return [_make_card(change, card.name, card.first_table, card.last_table) for card in cards]


def _revoke(change: Change, card: Referee) -> None:
    card.revoked_at = timezone.now()
    card.save(update_fields=["revoked_at"])
    change.log(Action.REVOKE_REFEREE, name=card.name, renews=Stamp.PRIVATE)


def range_warnings(snapshot: Snapshot, card: Referee) -> list[Message]:
    """Warn if a card covers tables that will not exist. It is no refusal, as more teams may yet enter."""
    others = (snapshot_of(other.slug) for other in served_from(snapshot.event))
    highest = max(map(highest_table, (snapshot, *others)))
    if not highest or not card.last_table or card.last_table <= highest:
        return []
    text = _("The card is made, but it runs to table %(last)s, and the event's tables so far end at %(highest)s.")
    return [Message(text, last=card.last_table, highest=highest)]


def revoke_referee(event: Event, actor: Actor, referee_id: int, reason: str = "") -> Referee:
    with event_transaction(event, actor, reason) as change:
        card = Referee.objects.filter(event=event, pk=referee_id).first()
        if card is None:
            raise NotFound(_("This event has no such referee."))
        if not card.revoked_at:
            _revoke(change, card)
        return card


def set_self_reporting(event: Event, actor: Actor, *, enabled: bool, reason: str = "") -> None:
    with event_transaction(event, actor, reason) as change:
        if teams_report(event) != enabled:
            SelfReporting.objects.update_or_create(event=event, defaults={"enabled": enabled})
            change.log(Action.START_SELF_REPORTING if enabled else Action.STOP_SELF_REPORTING, renews=Stamp.PRIVATE)


def replace_team_card(event: Event, actor: Actor, number: int, reason: str = "") -> None:
    """Give a team a new card, for one that was lost or photographed. The old one stops working."""
    with event_transaction_with_snapshot(event, actor, reason, even_if_finished=True) as (change, snapshot):
        replace_team_cards(change, list(Team.objects.filter(pk=snapshot.team(number).id)))


def replace_team_cards(change: Change, teams: Sequence[Team]) -> None:
    for team in teams:
        team.token = new_token()
        change.log(Action.REPLACE_TEAM_CARD, team=team.number, renews=Stamp.PRIVATE)
    Team.objects.bulk_update(teams, ["token"], batch_size=500)
