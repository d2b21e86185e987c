"""What the rules page says of each stage, begun or only planned."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from scoring.day_plans import StageOutlook
from scoring.fields import write_fields
from scoring.formats import FORMATS, Group
from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.rules import Rules, TwoSidedRules
from scoring.stages import StageRequest, Take
from tournament.plans.queries import groups_still_to_deal, outlook_of
from tournament.standings.queries.captions import how_a_bracket_ranks, how_ranked
from tournament.state.records import StageInfo
from tournament.state.rule_text import worded_settings
from tournament.state.snapshot import Snapshot

_TOLD_IN_SENTENCES = {"format", "minutes", "draws", "equal_levels", "best_of", "match_by"}
_TOLD_IN_SENTENCES.update(*(one.own_rules for one in FORMATS.values()))


@dataclass(frozen=True)
class StageChapter:
    number: int
    label: Message
    planned: bool
    articles: Sequence[Message | str]


def stage_rules_context(snapshot: Snapshot) -> dict[str, Any]:
    # A knock-out forbids draws, which holds for the whole event only if that is its one stage.
    rules = snapshot.rules if snapshot.stage.seeded else snapshot.stage.rules
    outlook, begun = outlook_of(snapshot, snapshot.plan).stages, len(snapshot.stages)
    planned = [] if snapshot.finished else outlook[begun:]
    chapters = [
        StageChapter(stage.number, stage.format.label, False, list(_begun(snapshot, stage, rules, not planned)))
        for stage in snapshot.stages
    ]
    for before, stage, request in zip(outlook[begun - 1 :], planned, snapshot.plan.after(begun), strict=False):
        articles = list(_planned(snapshot, before, stage, request, rules))
        chapters.append(StageChapter(stage.number, stage.label, True, articles))
    tiebreaks, last = snapshot.game.tiebreaks_of(rules), snapshot.stage
    return {
        "rules": rules,
        "tiebreaks": tiebreaks,
        "how_ranked": how_ranked(snapshot.game.ranks_by(rules), tiebreaks),
        "stages": chapters,
        "byes_score": not all(FORMATS[stage.rules.format].scheduled for stage in outlook),
        "prizes_by_group": len(snapshot.groups_in_play(last)) > 1 and not last.has_sections,
    }


def _begun(snapshot: Snapshot, stage: StageInfo, general: Rules, none_planned: bool) -> Iterator[Message | str]:
    groups, undealt = snapshot.groups_in_play(stage), groups_still_to_deal(snapshot, snapshot.plan)
    if stage.seeded:
        yield from _entry(len(stage.entrants), carries_points=stage.carries_points)
    elif snapshot.event.seeded_lots:
        text = _("The first %(seeds)s lots go to the seeds, and the others are drawn.")
        yield Message(text, seeds=snapshot.event.seeded_lots)
    if stage.number == 1 and stage.rules.first_table > 1:
        yield Message(_("Tables are numbered from %(first)s."), first=stage.rules.first_table)
    if len(groups) > 1:
        yield from _groups([name for name in groups if name], sections=stage.has_sections, pots=bool(stage.seed))
    elif undealt:
        text = _("There will be %(groups)s groups, each paired and ranked on its own.")
        yield Message(text, groups=snapshot.plan.groups)
    played = sum(one.stage <= stage.number for one in snapshot.rounds)
    last_round = snapshot.planned_rounds if stage is snapshot.stage else played
    if last_round and not (undealt and stage.format.scheduled):
        yield Message(
            _("The event is planned to run to round %(rounds)s.")
            if none_planned and len(snapshot.stages) == 1
            else _("This stage runs to round %(rounds)s."),
            rounds=last_round,
        )
    yield from _play(snapshot, stage, max(groups.values(), key=lambda group: len(group.seeds)), general)


def _planned(
    snapshot: Snapshot, before: StageOutlook, stage: StageOutlook, request: StageRequest, general: Rules
) -> Iterator[Message | str]:
    came_from = () if before.sections else tuple(before.groups)
    yield from _entry(stage.teams, carries_points=request.carry_points)
    if len(came_from) > 1:
        yield Message(
            _("They are the best overall, whatever their places in their groups.")
            if request.take is Take.OVERALL
            else _("Each group sends as many as all can, and any places left go to the best of the next-placed.")
        )
    if len(stage.groups) > 1:
        yield from _groups(list(stage.groups), sections=stage.sections, pots=bool(request.seed))
    yield Message(_("Rounds in this stage: %(rounds)s."), rounds=stage.rounds)
    seeds = range(1, max(stage.groups.values()) + 1)
    group = Group(stage.rules, stage.sides, seeds, True, came_from, lines=tuple(seeds) if request.bracket else ())
    yield from _play(snapshot, replace(snapshot.stage, number=stage.number, rules=stage.rules), group, general)
    if request.bracket:
        lines = " ".join(str(line or "-") for line in request.bracket)
        yield Message(_("The bracket, from top to bottom: %(lines)s."), lines=lines)


def _entry(teams: int, *, carries_points: bool) -> Iterator[Message]:
    yield Message(
        _(
            "%(teams)s teams go through from the stage before, seeded by their ranks there.",
            pgettext("singles", "%(teams)s players go through from the stage before, seeded by their ranks there."),
        ),
        teams=teams,
    )
    yield Message(_("They keep their points.") if carries_points else _("Points start again from 0."))


def _groups(names: Sequence[str], *, sections: bool, pots: bool) -> Iterator[Message]:
    yield Message(_("Each group is paired and ranked on its own: %(groups)s."), groups=names)
    if sections:
        yield Message(_("The groups are sections of consecutive seeds. Each ranks after the whole of the one before."))
    if pots:
        yield Message(_("The groups are drawn from pots of consecutive seeds."))


def _play(snapshot: Snapshot, stage: StageInfo, group: Group, general: Rules) -> Iterator[Message | str]:
    """Say how a stage is paired and timed, and where it differs from the rest of the page."""
    rules, idle = stage.rules, snapshot.game.idle_rules(stage.rules)
    yield from stage.format.describe(group)
    if stage.format.eliminates:
        yield how_a_bracket_ranks(stage)
        if rules.avoid_same_unit and "avoid_same_unit" not in idle:
            yield Message(
                _(
                    "Teams from one unit are kept apart as far as possible.",
                    pgettext("singles", "Players from one unit are kept apart as far as possible."),
                )
            )
    if rules.minutes:
        text = _("A round lasts %(minutes)s minutes. When time is up, the hand in play may be finished.")
        yield Message(text, minutes=rules.minutes)
    else:
        yield Message(_("Rounds have no time limit."))
    if isinstance(rules, TwoSidedRules) and isinstance(general, TwoSidedRules):
        yield from _matches(rules, has_final=stage.format.eliminates)
        yield from _at_the_table(rules, general)
    usual, untold = write_fields(general), idle | _TOLD_IN_SENTENCES
    own = {key: value for key, value in write_fields(rules).items() if key not in untold and value != usual.get(key)}
    for label, value in worded_settings(snapshot.game, own):
        yield Message(_("In this stage, “%(label)s” is: %(value)s."), label=label, value=value)


def _matches(rules: TwoSidedRules, *, has_final: bool) -> Iterator[Message]:
    by_wins, final = rules.match_by == "wins", (has_final and rules.final_best_of) or rules.best_of
    if rules.boards > 1:
        yield Message(
            _("A match is played at %(tables)s tables, and earns its points once. The side that wins more takes it.")
            if by_wins
            else _("A match is played at %(tables)s tables, and earns its points once. Level scores decide it."),
            tables=rules.boards,
        )
    if rules.best_of > 1:
        yield Message(_("Each table is a best of %(games)s, and earns its points once."), games=rules.best_of)
    if final != rules.best_of:
        yield Message(_("The final is a best of %(games)s."), games=final)
    if max(final, rules.best_of) > 1:
        yield Message(
            _(
                "A series ends once a side has won more than half of its games, or all are played. "
                "The side with more wins takes it."
            )
            if by_wins
            else _("All the games of a series are played, and the side with the higher sum of level scores takes it.")
        )


def _at_the_table(rules: TwoSidedRules, general: TwoSidedRules) -> Iterator[Message]:
    if rules.draws and not general.draws:
        yield Message(_("In this stage a table may be drawn."))
    if not rules.draws and (general.draws or rules.decider is not general.decider):
        yield Message(rules.decider.words.sentence)
        if rules.any_lead_wins and not general.any_lead_wins:
            yield Message(_("In this stage any lead at all wins."))
    if rules.share_sides:
        yield Message(
            _(
                "The pairings say who sits north-south and who east-west. Each team gets both as evenly as can be.",
                pgettext(
                    "singles",
                    "The pairings say who sits north-south and who east-west. Each player gets both as evenly as can "
                    "be.",
                ),
            )
        )
