"""What to know before a draft is published: above all, whether it still fits the event."""

from collections.abc import Iterable

from scoring.fields import fields_of, write_fields
from scoring.messages import Message, pgettext
from scoring.messages import gettext_noop as _
from scoring.pairing import ReasonCode
from tournament.core.fingerprints import fingerprint
from tournament.models import RulingKind
from tournament.pairing.queries.due import pairing_order
from tournament.pairing.queries.styles import band_records, next_style
from tournament.state.records import RoundInfo
from tournament.state.snapshot import Snapshot


def basis_of(snapshot: Snapshot, teams: Iterable[int]) -> str:
    """Return a fingerprint of everything that a pairing of these teams depends on."""
    results = [played.fingerprint_of_what_counts for played in snapshot.rounds]
    rulings = [(one.teams, sorted(one.values.items())) for one in snapshot.rulings if one.kind is RulingKind.PENALTY]
    records, group_of = band_records(snapshot), snapshot.stage.group_of
    entries = [
        (team.number, team.players, team.unit, group_of.get(team.number), team.fixed_table, records.get(team.number))
        for team in map(snapshot.teams.__getitem__, sorted(teams))
    ]
    written = write_fields(snapshot.stage.rules)
    declared = fields_of(snapshot.game.rules_type)
    rules = [written[rule.key] for rule in declared if rule.is_for_play and rule.bears_on_pairing]
    return fingerprint((results, rulings, entries, rules, next_style(snapshot).value))


def why_stale(snapshot: Snapshot, draft: RoundInfo) -> Message | None:
    if not draft.basis:
        return Message(_("This draft was paired by an earlier version of Touyou. Pair it again."))
    order = pairing_order(snapshot)
    if draft.basis == basis_of(snapshot, draft.ranking):
        if changed := sorted(draft.teams.symmetric_difference(order)):
            return Message(
                _(
                    "Team %(teams)s joined or left after this draft was paired. Pair it again.",
                    pgettext("singles", "Player %(teams)s joined or left after this draft was paired. Pair it again."),
                ),
                teams=changed,
            )
        if list(draft.ranking) == order:
            return None
    return Message(
        _(
            "Results, teams or rules changed after this draft was paired. Pair it again.",
            pgettext("singles", "Results, players or rules changed after this draft was paired. Pair it again."),
        )
    )


def changed_by_hand(draft: RoundInfo) -> bool:
    return any(reason.code is ReasonCode.BY_HAND for reasons in draft.reasons.values() for reason in reasons)


def group_mates(snapshot: Snapshot, draft: RoundInfo) -> list[int]:
    """The tables at which a knock-out would begin with two teams of one group."""
    stage = snapshot.stage
    if not (stage.seeded and stage.format.eliminates) or snapshot.rounds_of(stage):
        return []
    before = snapshot.stages[-2]
    if not before.mixes_groups(stage.entrants):
        return []
    return [table.number for table in draft.matches if not before.mixes_groups(table.teams)]
