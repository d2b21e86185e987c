"""Round robin, by Berger tables."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from scoring.formats.bracket import Meeting
from scoring.formats.format import Format, Group, Schedule
from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing import ReasonCode
from scoring.pairing.plans import History, Plan, plan_as_scheduled, plan_by_rank
from scoring.standings.tiebreaks import PROGRESSIVE, head_to_head


def round_robin_length(teams: int) -> int:
    return teams - 1 + teams % 2 if teams > 1 else 0


def berger_round(teams: Sequence[int], index: int) -> list[tuple[int, ...]]:
    """The tables of round `index`, counted from 0, with the earlier team first. A team on its own has the bye."""
    circle = round_robin_length(len(teams))
    # The last team, or the empty seat of an odd field, stays put while the others turn by half a circle each round.
    turn = index * (circle + 1) // 2
    tables = [(turn % circle, circle)]
    tables += [((turn + step) % circle, (turn - step) % circle) for step in range(1, (circle + 1) // 2)]
    return [tuple(teams[place] for place in sorted(table) if place < len(teams)) for table in tables]


def _length(group: Group) -> int:
    return round_robin_length(len(group.seeds)) * _cycles(group)


def _cycles(group: Group) -> int:
    return getattr(group.rules, "cycles", 1)


def _due(group: Group) -> Sequence[int]:
    return group.seeds if group.rounds_played < _length(group) else ()


def _pair(group: Group, teams: Sequence[int], history: History) -> Plan:
    length = round_robin_length(len(group.seeds))
    played = group.rounds_played % length
    plans = [
        plan_as_scheduled(berger_round(group.seeds, index), teams, ReasonCode.BYE_IN_TURN)
        for index in range(played, length)
    ]
    if group.rounds_played > played:
        history = _within(group.meetings()[group.rounds_played - played :], history)
    # After a round seated by hand the Berger tables may repeat a meeting, now or later. Pairing afresh does better.
    repeats = any(second in history.met_in.get(first, ()) for plan in plans for first, second in plan.seating.tables)
    return plan_by_rank(teams, history, rounds_left=len(plans) - 1) if repeats else plans[0]


def _within(rounds: Sequence[Sequence[Meeting]], history: History) -> History:
    """Keep only what happened in these rounds, as each cycle begins afresh."""
    meetings = [meeting.teams for meetings in rounds for meeting in meetings]
    met_in: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for teams in meetings:
        for team, other in permutations(teams, 2):
            met_in[team][other] = history.met_in[team][other]
    return replace(history, met_in=dict(met_in), byes=Counter(teams[0] for teams in meetings if len(teams) == 1))


def _suit_tiebreaks(keys: tuple[str, ...]) -> tuple[str, ...]:
    """Progressive scores would measure only the schedule."""
    progressive = {one.key for one in PROGRESSIVE}
    return tuple(dict.fromkeys(head_to_head.key if key in progressive else key for key in keys))


def _describe(group: Group) -> list[Message]:
    leavers = (
        _(
            "A team that leaves forfeits the tables it has left. If it has played fewer than half of its tables, "
            "none of them counts for anybody, and it ranks after those who stayed.",
            pgettext(
                "singles",
                "A player who leaves forfeits their remaining tables. If they have played fewer than half of their "
                "tables, none of them counts for anybody, and they rank after those who stayed.",
            ),
        )
        if getattr(group.rules, "annul_leavers", False)
        else _(
            "A team that leaves forfeits the tables it has left.",
            pgettext("singles", "A player who leaves forfeits their remaining tables."),
        )
    )
    return [
        Message(
            _(
                "It is a round robin: every two teams meet once, in the order of the Berger tables.",
                pgettext(
                    "singles", "It is a round robin: every two players meet once, in the order of the Berger tables."
                ),
            )
        ),
        *([Message(_("It is played through %(cycles)s times."), cycles=_cycles(group))] if _cycles(group) > 1 else []),
        Message(
            _(
                "With an odd number of teams each has one bye, which scores nothing.",
                pgettext("singles", "With an odd number of players each has one bye, which scores nothing."),
            )
        ),
        Message(leavers),
    ]


ROUND_ROBIN = Format(
    "round_robin",
    Message(_("Round robin")),
    _pair,
    _describe,
    fixed_rules={"avoid_rematches": True},
    own_rules=["cycles", "annul_leavers"],
    suit_tiebreaks=_suit_tiebreaks,
    schedule=Schedule(
        _length,
        _due,
        spare_seats=lambda teams: teams % 2,  # The bye's seat.
        tables_each=lambda group: (len(group.seeds) - 1) * _cycles(group),
    ),
    why_paired=Message(
        _(
            "In a round robin each team meets every other, whatever the results. It is these teams' turn.",
            pgettext(
                "singles",
                "In a round robin each player meets every other, whatever the results. It is these players' turn.",
            ),
        )
    ),
    as_scheduled=Message(_("Every table follows the round robin's schedule.")),
)
