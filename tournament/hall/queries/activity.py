"""Whether anything on this computer is waiting for phones. Rehearsals never are."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from tournament.models import Event

ABANDONED_AFTER = timedelta(hours=12)


def an_event_is_under_way() -> bool:
    """Whether an unfinished event has begun, or lets teams sign up or check in."""
    admitting = Q(admission__sign_up_open=True) | Q(admission__self_check_in=True)
    return _unfinished().filter(Q(rounds__published_at__isnull=False) | admitting).exists()


def a_round_is_being_played() -> bool:
    """Whether tables are still out. A sample or a trial that was left half played does not count for ever."""
    playing = _unfinished().filter(rounds__published_at__isnull=False, rounds__tables__finished=False).distinct()
    changes = (event.log.order_by("pk").values_list("at", flat=True).last() for event in playing.only("pk"))
    return any(at and at > timezone.now() - ABANDONED_AFTER for at in changes)


def _unfinished() -> QuerySet[Event]:
    return Event.objects.filter(finished_at=None, rehearsal_of=None)
