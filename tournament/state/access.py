"""Who may see and manage what: one rule for pages, API and downloads."""

import re
from collections.abc import Iterable
from contextlib import suppress

from django.contrib.auth.models import AnonymousUser

from scoring.messages import excerpt
from scoring.messages import gettext_noop as _
from tournament.core.raw_sql import first_row
from tournament.core.refusals import Forbidden, NotFound
from tournament.models import Event, Referee, SelfReporting, SignUp, Team, User

_TOKEN = re.compile(r"[\w-]{1,32}", re.ASCII)


def find_event(slug: str) -> Event:
    if slug.isprintable():  # PostgreSQL refuses even to look for a NUL.
        with suppress(Event.DoesNotExist):
            return Event.objects.get(slug=slug)
    raise NotFound(_("There is no event at the address “%(slug)s”."), slug=excerpt(slug))


def event_named_by(*, slug: str | None, token: str | None) -> Event | None:
    """Return the event that an address names, by its slug or by the token of a private link."""
    if slug:
        with suppress(NotFound):
            return find_event(slug)
    elif token and _TOKEN.fullmatch(token):
        for model in (Referee, Team, SignUp):
            if holder := model.objects.select_related("event").filter(token=token).first():
                return holder.event
    return None


def manages(user: User | AnonymousUser, event: Event) -> bool:
    """Say whether the user is one of the event's organizers. Being a superuser adds nothing."""
    return user.is_authenticated and event.organizers.filter(pk=user.pk).exists()


def managed_event(user: User | AnonymousUser, slug: str) -> Event:
    event = find_event(slug)
    if not manages(user, event):
        raise Forbidden(_("You are not an organizer of this event. One of its organizers can invite you."))
    return event


def first_organizer() -> User | None:
    return User.objects.filter(is_active=True).order_by("pk").first()


def administers(user: User | AnonymousUser) -> bool:
    """Say whether the user may change what belongs to the whole installation: a superuser, or its first organizer."""
    return user.is_superuser or user == first_organizer()


def hall_mates(event: Event) -> list[Event]:
    """Return the divisions played beside this one: those of its meet and its day whose tables have other numbers."""
    if event.meet_id is None:
        return []
    same_day = Event.objects.filter(meet__slug=event.meet_id, date=event.date).order_by("place_in_meet")
    return [other for other in same_day if other.rules.get("first_table", 1) != event.rules.get("first_table", 1)]


def served_from(event: Event) -> list[Event]:
    """Return the other divisions in which this one's referees' cards work.

    Any of its organizers can read and make cards, so it is only those that all of them organize.
    """
    return [other for other in hall_mates(event) if set(event.organizers.all()) <= set(other.organizers.all())]


def card_in_division(token: str, slug: str | None) -> Referee:
    """Return a card as if it had been made for the division that a link names, if it names one. Never save it."""
    card = referee_by_token(token)
    if slug:
        event = find_event(slug)
        _check_card_serves(card, event)
        card.event = event
    return card


def referee_by_token(token: str) -> Referee:
    """The card, revoked or not."""
    card = Referee.objects.select_related("event").filter(token=token).first() if _TOKEN.fullmatch(token) else None
    if card is None:
        raise wrong_link()
    _check_not_rehearsed(card.event)
    return card


def team_by_token(token: str) -> Team:
    team = Team.objects.select_related("event").filter(token=token).first() if _TOKEN.fullmatch(token) else None
    if team is None:
        raise wrong_link()
    _check_not_rehearsed(team.event)
    return team


def slug_of_card(model: type[Referee | Team], token: str) -> str:
    """Return the slug of a card's event, much sooner than the ORM could. A rehearsal's cards are not found."""
    sql = f"""
        SELECT event.slug FROM {model._meta.db_table} card JOIN {Event._meta.db_table} event ON event.id = card.event_id
        WHERE card.token = %s AND event.rehearsal_of_id IS NULL
    """
    row = first_row(sql, [token]) if _TOKEN.fullmatch(token) else None
    if row is None:
        raise wrong_link()
    return str(row[0])


def _check_not_rehearsed(event: Event) -> None:
    """A card that was printed to see how it looks may find its way into the hall."""
    if event.rehearsal_of_id:
        raise NotFound(_("This card was printed in a rehearsal. Ask the organizer for the real one."))


def check_card(card: Referee, event: Event, tables: Iterable[int] = ()) -> None:
    """Refuse a card that is revoked, or is not for this event and these tables."""
    _check_card_serves(card, event)
    if card.revoked_at:
        raise Forbidden(_("This referee's card has been revoked. Ask the organizer at the records desk for a new one."))
    check_card_covers(card, tables)


def _check_card_serves(card: Referee, event: Event) -> None:
    if card.event_id != event.pk and event not in served_from(card.event):
        raise Forbidden(_("This referee's card is for another event."))


def check_card_covers(card: Referee, tables: Iterable[int]) -> None:
    if others := [table for table in tables if not card.covers(table)]:
        raise Forbidden(
            _("This card is for tables %(first)s to %(last)s, and not for table %(tables)s."),
            first=card.first_table,
            last=card.last_table,
            tables=others,
        )


def teams_report(event: Event) -> bool:
    return SelfReporting.objects.filter(event=event, enabled=True).exists()


def teams_do_not_report() -> Forbidden:
    return Forbidden(_("The tables are not reporting their own results. Give yours to a referee or the records desk."))


def wrong_link() -> NotFound:
    return NotFound(_("This link is not valid. Scan the card again, or ask the organizer at the records desk."))
