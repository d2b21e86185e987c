"""What a preview of a result or a ruling answers."""

from collections.abc import Iterable
from typing import Any

from rest_framework import serializers

from tournament.core.words import translate
from tournament.previews.queries.consequences import Consequences, Gravity
from tournament.previews.queries.differences import Move
from tournament.previews.queries.rule_changes import RuleChange
from tournament.web.api_parsing import Serializer, numbers


class ConsequencesSerializer(Serializer):
    changes = serializers.ListField(child=serializers.DictField(), required=False, help_text="`{team, from, to}`")
    prize_changes = serializers.ListField(
        child=serializers.DictField(), required=False, help_text="`{team, from, to}`, each `{place, tier}` or null."
    )
    unit_prize_changes = serializers.ListField(
        child=serializers.DictField(), required=False, help_text="`{unit, from, to}`"
    )
    paired_on = numbers(required=False, help_text="The published rounds that were paired on what changes.")
    gravity = serializers.ChoiceField([gravity.name.lower() for gravity in Gravity], required=False)
    warnings = serializers.ListField(child=serializers.CharField(), required=False)


class RuleChangeSerializer(Serializer):
    """These come with a preview only."""

    changes = serializers.ListField(child=serializers.DictField(), required=False, help_text="`{team, from, to}`")
    prizes_change = serializers.BooleanField(required=False, help_text="Whether some team's prize would differ.")
    units_change = serializers.BooleanField(required=False, help_text="Whether some unit's rank would differ.")
    tables_kept = serializers.ListField(
        child=serializers.DictField(), required=False, help_text="`{round, table}`: entered as totals, so not rescored."
    )
    warnings = serializers.ListField(child=serializers.CharField(), required=False)


def rule_change_json(change: RuleChange) -> dict[str, Any]:
    return {
        "changes": moves_json(change.moves),
        "prizes_change": bool(change.prizes),
        "units_change": change.units_move,
        "tables_kept": [{"round": table.round, "table": table.number} for table in change.kept],
        "warnings": list(map(translate, change.warnings)),
    }


def moves_json(moves: Iterable[Move]) -> list[dict[str, int]]:
    return [{"team": move.team, "from": move.before, "to": move.after} for move in moves]


def consequences_json(consequences: Consequences) -> dict[str, Any]:
    return {
        "changes": moves_json(consequences.moves),
        "prize_changes": [
            {"team": team, "from": before and before._asdict(), "to": after and after._asdict()}
            for team, before, after in consequences.prizes
        ],
        "unit_prize_changes": [{"unit": unit, "from": old, "to": new} for unit, old, new in consequences.unit_prizes],
        "paired_on": consequences.paired_on,
        "gravity": consequences.gravity.name.lower(),
        "warnings": [translate(caution.message) for caution in consequences.cautions],
    }
