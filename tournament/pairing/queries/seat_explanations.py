"""Answers "why this opponent?"."""

from collections import Counter, defaultdict

from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing.reasons import ReasonCode
from scoring.pairing.styles import Style
from tournament.state.records import RoundInfo, StageInfo, TableInfo
from tournament.state.snapshot import Snapshot


def why_seated(snapshot: Snapshot, played: RoundInfo, team: int) -> list[Message]:
    """Why a team has its table or its bye, from the order that the round was paired on."""
    table = played.table_of.get(team)
    reasons = played.reasons.get(table.teams[0] if table else team, ())
    told = [reason.message() for reason in reasons]
    if table is None or any(reason.code is ReasonCode.BY_HAND for reason in reasons):
        return told
    stage = snapshot.stage_of(played)
    within = (
        [
            Message(
                _(
                    "Teams are paired within their own group.",
                    pgettext("singles", "Players are paired within their own group."),
                )
            )
        ]
        if len(stage.groups) > 1
        else []
    )
    if stage.format.why_paired:
        return [*within, stage.format.why_paired, *told]
    if played.arrangement.style is not Style.ADJACENT:
        return [*within, *how_paired(snapshot, played), *_places_in_bands(played, table), *told]
    place_of = snapshot.cache_ignoring_results.get(("places", played.id), lambda: _places(stage, played))
    if not all(seated in place_of for seated in table.teams):
        return told
    if stage.format.eliminates:
        return [*within, _in_the_bracket(snapshot, stage, played, table, place_of), *told]
    places = [_in_place(seated, place_of[seated]) for seated in table.teams]
    return [
        *within,
        Message(_order(snapshot, stage, played), places=places),
        *_assumed(played),
        *(told or [Style.ADJACENT.how(len(table.teams))]),
    ]


def how_paired(snapshot: Snapshot, played: RoundInfo) -> list[Message]:
    """Say how a round's style ordered and paired its teams. The plain style needs no words."""
    style, seed = played.arrangement.style, played.arrangement.seed
    if style is Style.ADJACENT:
        return []
    afresh = _opens(snapshot, played) and not snapshot.stage_of(played).carries_points
    if seed and style.banded and not afresh:
        order = _("Those with the same record form a band, and each band was drawn with the seed “%(seed)s”.")
    elif seed:
        order = _("This round was drawn with the seed “%(seed)s”.")
    elif played.number == 1:
        order = _("Round 1 takes the order of the lots.")
    elif afresh:
        order = _("A new stage takes the order of its seeding.")
    else:
        order = _("Those with the same record form a band, in order of rank. Anybody left over joins the next band.")
    check = _("The order drawn is that of the SHA-256 digests of “%(seed)s:” followed by each number.")
    sentences = [Message(text, seed=seed) for text in ([order, check] if seed else [order])]
    return [*sentences, style.how(snapshot.game.sides), *_assumed(played)]


def _places_in_bands(played: RoundInfo, table: TableInfo) -> list[Message]:
    bands, place_of = played.arrangement.bands, played.arrangement.place_of
    by_band: defaultdict[int, list[Message]] = defaultdict(list)
    for team in filter(place_of.__contains__, table.teams):
        band, place = place_of[team]
        by_band[band].append(_in_place(team, place))
    first, other = _("Among %(size)s, %(places)s."), _("Among the %(size)s of another band, %(places)s.")
    return [
        Message(other if index else first, size=len(bands[band]), places=places)
        for index, (band, places) in enumerate(by_band.items())
    ]


def _in_place(team: int, place: int) -> Message:
    text = _("team %(team)s was in place %(place)s", pgettext("singles", "player %(team)s was in place %(place)s"))
    return Message(text, team=team, place=place)


def _assumed(played: RoundInfo) -> list[Message]:
    assumed = played.outstanding and played.arrangement.style.follows_results
    return [Message(_("Tables that were still out counted as draws."))] if assumed else []


def _opens(snapshot: Snapshot, played: RoundInfo) -> bool:
    return played.number == 1 or snapshot.round(played.number - 1).stage != played.stage


def _order(snapshot: Snapshot, stage: StageInfo, played: RoundInfo) -> str:
    if played.number == 1:
        return _("Round 1 is paired in the order of the draw: %(places)s.")
    if _opens(snapshot, played) and not stage.carries_points:
        return _("A new stage is paired in order of seeding, which comes from the stage before: %(places)s.")
    return _("Those still playing were paired in order of rank: %(places)s.")


def _in_the_bracket(
    snapshot: Snapshot, stage: StageInfo, played: RoundInfo, table: TableInfo, place_of: dict[int, int]
) -> Message:
    earlier = [one for one in snapshot.rounds_of(stage) if one.number < played.number]
    brackets = snapshot.cache_ignoring_results.get(
        ("brackets before", played.id), lambda: snapshot.brackets_of(stage, earlier)
    )
    bracket, slot = brackets[stage.group_of[table.teams[0]]], played.slots.get(table.teams[0])
    if bracket.linked and _opens(snapshot, played):
        seeds = [
            Message(
                _("team %(team)s is seed %(seed)s", pgettext("singles", "player %(team)s is seed %(seed)s")),
                team=team,
                seed=place_of[team],
            )
            for team in table.teams
        ]
        return Message(_("The bracket opens by seeds: %(seeds)s."), seeds=seeds)
    match = bracket.next_matches[slot] if slot is not None and slot < len(bracket.next_matches) else None
    if match and match.why and set(match.teams) == set(table.teams):
        return match.why
    return Message(
        _(
            "The bracket paired these teams on the results as they stood then.",
            pgettext("singles", "The bracket paired these players on the results as they stood then."),
        )
    )


def _places(stage: StageInfo, played: RoundInfo) -> dict[int, int]:
    """A round's order runs on from group to group, and places count within each."""
    counted: Counter[str] = Counter()
    places = {}
    for team in played.ranking:
        group = stage.group_of.get(team, "")
        counted[group] += 1
        places[team] = counted[group]
    return places
