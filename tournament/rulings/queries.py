"""Rulings as organizers see them: with their reasons, and revoked ones too."""

from collections.abc import Iterable

from tournament.models import Ruling
from tournament.state.loading import load_rulings
from tournament.state.records import RulingInfo


def with_details(rows: Iterable[Ruling]) -> list[tuple[Ruling, RulingInfo]]:
    """Pair each stored ruling with the numbers of its teams, its stage and its round."""
    stored = list(rows)
    details = load_rulings(Ruling.objects.filter(pk__in=[row.pk for row in stored]))
    return [(row, details[row.pk]) for row in stored if row.pk in details]
