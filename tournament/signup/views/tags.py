"""Check-in as other pages show it: on a team's card, and on the console."""

from django import template

from tournament.models import Event, Team
from tournament.signup.queries.check_in import absentees, checked_in, left_out, no_shows
from tournament.signup.queries.sign_ups import is_paired, waiting_list
from tournament.signup.services.check_in import self_check_in_is_open
from tournament.state.cache import snapshot_of
from tournament.state.snapshot import Snapshot

register = template.Library()


@register.inclusion_tag("signup/self_check_in.html")
def self_check_in(event: Event, number: int) -> dict[str, object]:
    """Show the check-in button. It holds the token of the team's card, so only that card's page may use it."""
    snapshot = snapshot_of(event.slug)
    if not snapshot.team(number).active and number in left_out(event):
        return {"left_out": True, "singles": snapshot.team_size == 1}
    if is_paired(snapshot):
        return {}
    team = Team.objects.select_related("attendance").get(pk=snapshot.team(number).id)
    attendance = getattr(team, "attendance", None)
    return {
        "singles": snapshot.team_size == 1,
        "token": team.token,
        "arrived": attendance and attendance.checked_in_at,
        "open": snapshot.team(number).active and self_check_in_is_open(snapshot),
    }


@register.inclusion_tag("signup/check_in/before_the_draw.html")
def before_the_draw(snapshot: Snapshot) -> dict[str, object]:
    event = snapshot.event
    return {
        "event": event,
        "singles": snapshot.team_size == 1,
        "absent": len(absentees(snapshot)) if checked_in(event) else 0,
        "left_out": len(left_out(event)),
        "waiting": waiting_list(event).count(),
    }


@register.inclusion_tag("signup/check_in/not_checked_in.html")
def not_checked_in(snapshot: Snapshot) -> dict[str, object]:
    """Before round 1 is published, name the teams that it would seat though they have not checked in."""
    absent = absentees(snapshot) if not snapshot.rounds and checked_in(snapshot.event) else []
    return {
        "snapshot": snapshot,
        "event": snapshot.event,
        "singles": snapshot.team_size == 1,
        "absent": absent,
        "teams": map(snapshot.team, absent),
        "ticked": set(no_shows(snapshot)) if absent else (),
    }
