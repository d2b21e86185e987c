from enum import StrEnum

from django.db import models

from scoring.limits import MAX_NAME_LENGTH
from tournament.models.accounts import User
from tournament.models.tokens import new_stamp

REHEARSAL_PREFIX = "rehearsal-"
"""How the address of every rehearsal begins."""


class Stamp(StrEnum):
    """The columns of an event that are renewed when part of it changes. Snapshots and ETags rest on them."""

    RESULTS = "results_stamp"
    """The results of the current round."""
    PLAY = "play_stamp"
    """Everything else that is played or ranked. A round's last result renews it too."""
    RANKS = "ranks_stamp"
    """Renewed with `PLAY`, except by a withdrawal, which leaves most teams' pages as they were."""
    SET_UP = "set_up_stamp"
    """Renewed with `PLAY`, except by a result, which leaves the teams and the stages as they were."""
    DRAFT = "draft_stamp"
    """The draft, which no public page shows."""
    NOTICES = "notices_stamp"
    """The clock and the announcements."""
    PRIVATE = "private_stamp"
    """What no public page shows, such as cards, reports from phones and check-in."""


class Event(models.Model):
    slug = models.SlugField(unique=True)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    date = models.DateField(null=True)
    venue = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    host = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    organizers = models.ManyToManyField(User, related_name="events")

    game = models.CharField(max_length=30)
    preset = models.CharField(max_length=30)
    # A full copy, so that a later change to the preset never alters the event.
    rules = models.JSONField()
    # A `DayPlan`.
    plan = models.JSONField(default=dict)
    rehearsal_of = models.ForeignKey("self", models.CASCADE, null=True, related_name="rehearsals")
    # By slug, so that a page can link to the meet without reading it.
    meet = models.ForeignKey("Meet", models.SET_NULL, null=True, to_field="slug", related_name="events")
    place_in_meet = models.PositiveSmallIntegerField(default=0)

    created_at = models.DateTimeField(auto_now_add=True)
    drawn_at = models.DateTimeField(null=True)
    # Empty for a draw made on paper.
    seed = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    # So many of the first lots went to seeded teams, and were not drawn.
    seeded_lots = models.PositiveIntegerField(default=0)
    finished_at = models.DateTimeField(null=True)
    # Version 1 finished it, and its prizes have been handed out. Until it is reopened it ranks as it did then.
    keeps_old_ranking = models.BooleanField(default=False)

    results_stamp = models.CharField(max_length=16, default=new_stamp)
    play_stamp = models.CharField(max_length=16, default=new_stamp)
    draft_stamp = models.CharField(max_length=16, default=new_stamp)
    notices_stamp = models.CharField(max_length=16, default=new_stamp)
    ranks_stamp = models.CharField(max_length=16, default=new_stamp)
    set_up_stamp = models.CharField(max_length=16, default=new_stamp)
    private_stamp = models.CharField(max_length=16, default=new_stamp)
