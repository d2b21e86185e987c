from django.db import models

from scoring.limits import MAX_NAME_LENGTH
from tournament.models.events import Event
from tournament.models.teams import Player, Team
from tournament.models.tokens import new_stamp


class Stage(models.Model):
    """A run of rounds in one format. The first takes its format and length from the event's rules."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="stages")
    number = models.PositiveSmallIntegerField()
    # The rules that it sets for itself, and once it is over those that the event has changed since.
    rules = models.JSONField(default=dict)
    carries_points = models.BooleanField(default=False)
    # Whether its groups are sections (分段), which rank one whole group after another.
    has_sections = models.BooleanField(default=False)
    # That of the draw that dealt its groups from pots.
    seed = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_stage_per_number")]


class StageEntry(models.Model):
    """A team's place in a stage. The first stage has one for every team."""

    stage = models.ForeignKey(Stage, models.CASCADE, related_name="entries")
    team = models.ForeignKey(Team, models.CASCADE, related_name="stage_entries")
    group = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    # Earned in the stage before. Without one, the team's lot stands in.
    seed = models.PositiveIntegerField(null=True)
    # Its line, from 0, in a bracket that the organizer laid out.
    line = models.PositiveIntegerField(null=True)
    # In a round robin, the team that left and whose schedule it took over.
    replaces = models.ForeignKey(Team, models.RESTRICT, null=True, related_name="+")
    # Fixed when the next stage starts.
    rank = models.PositiveIntegerField(null=True)
    rank_in_group = models.PositiveIntegerField(null=True)
    ranked_as_disqualified = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["stage", "team"], name="one_entry_per_team_per_stage"),
            models.UniqueConstraint(fields=["stage", "seed"], name="one_team_per_seed"),
        ]


class Round(models.Model):
    event = models.ForeignKey(Event, models.CASCADE, related_name="rounds")
    stage = models.ForeignKey(Stage, models.CASCADE, related_name="rounds")
    # Runs on from stage to stage.
    number = models.PositiveSmallIntegerField()
    published_at = models.DateTimeField(null=True)
    # What it was paired on: the numbers of the teams in rank order, and a digest of the results behind that order.
    ranking = models.JSONField()
    basis = models.CharField(max_length=64, blank=True)  # Empty if an earlier version paired it.
    # Its pairing style, the seed of its own draw if it had one, and the teams of each band that the style made.
    pairing = models.CharField(max_length=20, default="adjacent")
    seed = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    bands = models.JSONField(default=list)
    # The tables that were still out then, each as [round, table].
    outstanding = models.JSONField(default=list)
    # Renewed with the event's play stamp by a change that names this round. A complete round changes in no other way.
    stamp = models.CharField(max_length=16, default=new_stamp)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["event", "number"], name="one_round_per_number")]


class Table(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="tables")
    number = models.PositiveIntegerField()
    # The position of the seat that is north-south, where the rules share sides out.
    north_south = models.PositiveSmallIntegerField(null=True)
    # Whether it is the final of its bracket, which may be a series of its own. Set when it is published.
    is_final = models.BooleanField(default=False)
    # The revision of the result that stands; 0 before the first.
    revision = models.PositiveIntegerField(default=0)
    # Whether that result is a finished one, kept here so that an index finds the tables still out.
    finished = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "number"], name="one_table_per_number")]
        indexes = [models.Index(fields=["round", "finished"], name="tables_still_out")]


class Seat(models.Model):
    """Where a team is in a round: at a table, or with none for a bye. In a team event it has one at every table."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="seats")
    team = models.ForeignKey(Team, models.RESTRICT, related_name="seats")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="seats")
    position = models.PositiveSmallIntegerField(default=0)
    # Which table of a team event's match this is, from 1. Anywhere else it is 0.
    board = models.PositiveSmallIntegerField(default=0)
    # At a match's first table: whether the team was named its winner, should it be level.
    won_decider = models.BooleanField(default=False)
    # In a bracket, which of the round's matches this table or bye is.
    slot = models.PositiveIntegerField(null=True)
    # Why the table or bye is not in plain rank order, as codes and values. A table's first seat holds them.
    reasons = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "team", "board"], name="one_seat_per_team_per_board"),
            models.UniqueConstraint(fields=["table", "position"], name="one_team_per_seat"),
        ]


class LineUp(models.Model):
    """A team's players for each table of a match, as it sent them. They take their seats when it is unsealed."""

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    # Each table's players, by their position in the team from 1.
    boards = models.JSONField()
    sealed = models.BooleanField(default=True)


class Appearance(models.Model):
    """Who takes a seat in a team event, or took one before a substitution. With none, it is the present players."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="appearances")
    player = models.ForeignKey(Player, models.CASCADE, related_name="appearances")
    position = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "position"], name="one_appearance_per_position")]
