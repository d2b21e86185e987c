"""What other subjects' pages show of the hall."""

from typing import Any

from django import template

from tournament.core import network
from tournament.hall.queries.connection import origin_for_phones
from tournament.state.access import administers, first_organizer

register = template.Library()


@register.inclusion_tag("hall/switch.html", takes_context=True)
def hall_switch(context: template.RequestContext, *, always: bool = False) -> dict[str, Any]:
    """Show the switch “Open to the hall”, if that is what keeps phones from this page's links. It is a form."""
    request, is_open = context.request, network.serves_the_hall()
    needed = always or not (is_open or origin_for_phones(request))
    if not (needed and network.has_hall_switch() and request.user.is_authenticated):
        return {}
    return {
        "shown": True,
        "is_open": is_open,
        "may_switch": administers(request.user),
        "first_organizer": first_organizer(),
        "next": request.get_full_path(),
    }
