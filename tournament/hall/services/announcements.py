"""What the organizer has to tell the whole hall, on the big screen and on phones."""

from scoring.messages import gettext_noop as _
from tournament.core.refusals import InvalidState
from tournament.core.text import clean_line
from tournament.models import Announcement, Event, Stamp
from tournament.models.hall import MAX_ANNOUNCEMENT_LENGTH
from tournament.state.actions import Action
from tournament.state.changes import Actor, event_transaction

MAX_ANNOUNCEMENTS = 5


def post_announcement(event: Event, actor: Actor, text: str, reason: str = "") -> Announcement:
    """Post an announcement, unless it is already up. A finished event may still announce its prize-giving."""
    text = clean_line(text, _("Announcement"), "text", required=True, limit=MAX_ANNOUNCEMENT_LENGTH)
    with event_transaction(event, actor, reason) as change:
        posted = {one.text: one for one in change.event.announcements.all()}
        if text in posted:
            return posted[text]
        if len(posted) >= MAX_ANNOUNCEMENTS:
            raise InvalidState(
                _("At most %(most)s announcements can be up at once. Take one down first."), most=MAX_ANNOUNCEMENTS
            )
        change.log(Action.POST_ANNOUNCEMENT, text=text, renews=Stamp.NOTICES)
        return change.event.announcements.create(text=text)


def remove_announcement(event: Event, actor: Actor, announcement_id: int, reason: str = "") -> None:
    """Take an announcement down. Doing so twice changes nothing."""
    with event_transaction(event, actor, reason) as change:
        if announcement := change.event.announcements.filter(pk=announcement_id).first():
            announcement.delete()
            change.log(Action.REMOVE_ANNOUNCEMENT, text=announcement.text, renews=Stamp.NOTICES)
