"""The Swiss system: every team plays every round, against its neighbours in the standings."""

from collections.abc import Sequence

from scoring.formats.format import Format, Group
from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing.plans import History, Plan, plan_by_rank, plan_larger_tables


def _pair(group: Group, ranking: Sequence[int], history: History) -> Plan:
    if group.sides > 2:
        return plan_larger_tables(ranking, group.sides, history)
    return plan_by_rank(ranking, history, rounds_left=group.rules.rounds - group.rounds_played - 1)


def _describe(group: Group) -> list[Message]:
    rules, larger = group.rules, group.sides > 2
    sentences = [
        _(
            "Nobody is knocked out. The first round is seated by the draw and later rounds by the standings, "
            "with neighbours in that order at one table."
        )
        if larger
        else _(
            "Pairing is by the Swiss system: neighbours in this stage's standings play each other, from the top down."
        )
        if group.seeded
        else _(
            "Pairing is by the Swiss system, and nobody is knocked out. Round 1 follows the draw, and later rounds "
            "the standings: neighbours in that order play each other, from the top down."
        ),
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
        _("If the last table cannot be filled, the lowest of those who have sat out least sit out.")
        if larger
        else _("If a team is left over, the lowest of those with the fewest byes so far has the bye."),
    ]
    return list(map(Message, sentences))


SWISS = Format("swiss", Message(_("Swiss")), _pair, _describe, sides=(2, 3, 4), own_rules=["rounds"])
