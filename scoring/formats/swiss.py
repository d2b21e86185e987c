"""The Swiss system: every team plays every round, against its neighbour in the order of the pairing style."""

from collections.abc import Sequence

from scoring.formats.format import Format, Group
from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing.plans import History, Plan, plan_by_rank, plan_larger_tables
from scoring.pairing.styles import Style


def _pair(group: Group, ranking: Sequence[int], history: History) -> Plan:
    if group.sides > 2:
        return plan_larger_tables(ranking, group.sides, history)
    return plan_by_rank(ranking, history, rounds_left=group.rules.rounds - group.rounds_played - 1)


def _describe(group: Group) -> list[Message]:
    rules, larger = group.rules, group.sides > 2
    sentences = [
        _(
            "Teams that have met do not meet again, unless a round cannot be paired otherwise.",
            pgettext("singles", "Players who have met do not meet again, unless a round cannot be seated otherwise."),
        )
        if rules.avoid_rematches
        else _("Teams may meet more than once.", pgettext("singles", "Players may meet more than once.")),
        _(
            "Teams from one unit are kept apart as far as possible.",
            pgettext("singles", "Players from one unit are kept apart as far as possible."),
        )
        if rules.avoid_same_unit
        else _("Teams from one unit may meet.", pgettext("singles", "Players from one unit may meet.")),
        _("If anybody is left over, the bye goes to the last in the round's order of those with the fewest byes.")
        if rules.first_style.drawn or rules.later_style.drawn
        else _("If the last table cannot be filled, the lowest of those who have sat out least sit out.")
        if larger
        else _(
            "If a team is left over, the lowest of those with the fewest byes so far has the bye.",
            pgettext(
                "singles", "If a player is left over, the lowest of those with the fewest byes so far has the bye."
            ),
        ),
    ]
    plain = rules.first_style is rules.later_style is Style.ADJACENT
    order = [_plain_order(group)] if plain else [_first_round(group), *_later_rounds(group)]
    return [*order, *map(Message, sentences), *rules.about_byes()]


def _plain_order(group: Group) -> Message:
    return Message(
        _(
            "Nobody is knocked out. The first round is seated by the draw and later rounds by the standings, "
            "with neighbours in that order at one table."
        )
        if group.sides > 2
        else _(
            "Pairing is by the Swiss system: neighbours in this stage's standings play each other, from the top down.",
            pgettext(
                "singles",
                "Pairing is by the Swiss system: neighbours in this stage's standings play each other, from the "
                "top down.",
            ),
        )
        if group.seeded
        else _(
            "Pairing is by the Swiss system, and nobody is knocked out. Round 1 follows the draw, and later rounds "
            "the standings: neighbours in that order play each other, from the top down.",
            pgettext(
                "singles",
                "Pairing is by the Swiss system, and nobody is knocked out. Round 1 follows the draw, and later "
                "rounds the standings: neighbours in that order play each other, from the top down.",
            ),
        )
    )


def _first_round(group: Group) -> Message:
    style = group.rules.first_style
    if not group.seeded:
        text = _("Nobody is knocked out. Round 1 takes the order of the lots. %(how)s")
    elif style.drawn:
        text = _("This stage's first round has a draw of its own, whose seed is published. %(how)s")
    else:
        text = _("This stage's first round takes the order of its opening standings. %(how)s")
    return Message(text, how=style.how(group.sides))


def _later_rounds(group: Group) -> list[Message]:
    style = group.rules.later_style
    texts = {
        Style.ADJACENT: _("Later rounds take the order of the standings. %(how)s"),
        Style.DRAW: _("Each later round is drawn afresh, whatever the results, and its seed is published. %(how)s"),
        Style.BAND_DRAW: _("Each later round is drawn afresh within each band, and its seed is published. %(how)s"),
    }
    text = texts.get(style, _("Later rounds are paired within each band, in the order of the standings. %(how)s"))
    order = Message(text, how=style.how(group.sides))
    if not style.banded:
        return [order]
    band = (
        _("Those with as many wins as each other form a band. Anybody left over in a band joins the next one down.")
        if group.rules.bands_by_wins
        else _("Those level on points form a band. Anybody left over in a band joins the next one down.")
    )
    return [Message(band), order]


SWISS = Format(
    "swiss",
    Message(_("Swiss")),
    _pair,
    _describe,
    sides=(2, 3, 4),
    styles=tuple(Style),
    own_rules=["rounds", "pairing", "first_pairing"],
)
