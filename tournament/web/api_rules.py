"""Describes each game's rules in OpenAPI, from what their fields declare."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from scoring import fields
from scoring.fields import Kind, RuleField, fields_of
from scoring.games import GAMES, Game
from scoring.limits import MAX_LEADS, MAX_NAME_LENGTH
from scoring.points import MOST_POINTS

Schema: TypeAlias = dict[str, Any]


@extend_schema_field({"$ref": "#/components/schemas/Rules"})
class RulesField(serializers.DictField):
    """Passes the rules on unread, for their game to check."""


@extend_schema_field({"$ref": "#/components/schemas/StageRules"})
class StageRulesField(serializers.DictField):
    """The same for the rules that a stage may set for itself."""


def add_rule_schemas(result: Schema, **_context: object) -> Schema:
    """Add the components that those fields refer to. drf-spectacular calls this on the finished description."""
    schemas = result["components"]["schemas"]
    for suffix, per_stage in ("Rules", False), ("StageRules", True):
        of_games = {game.key.title() + suffix: _of_game(game, per_stage=per_stage) for game in GAMES.values()}
        schemas |= {**of_games, suffix: {"anyOf": [{"$ref": f"#/components/schemas/{name}"} for name in of_games]}}
    return result


def _of_game(game: Game[Any], *, per_stage: bool) -> Schema:
    variants = list(_variants(game))
    declared = {rule.key: rule for one in variants for rule in fields_of(one.rules_type)}
    schema = _object({key: _of_rule(rule) for key, rule in declared.items() if rule.per_stage or not per_stage})
    properties, measures = schema["properties"], list({key: None for one in variants for key in one.measures})
    properties["tiebreaks"]["items"]["enum"] = measures
    properties["rank_by"]["enum"] = [key for key in properties["rank_by"]["enum"] if key in measures]
    properties["format"]["enum"] = [one.key for one in game.formats]
    return {"description": f"{game.name}. A key that is left out keeps its value, or the preset's.", **schema}


def _variants(game: Game[Any]) -> Iterator[Game[Any]]:
    """Yield the game under each answer to its presets' questions, as one of them may decide which rules it has."""
    yield game
    for question in (question for preset in game.presets for question in preset.questions):
        for answer, _label in question.answers:
            yield game.under(game.read_rules({question.key: answer}))


def _of_rule(rule: RuleField) -> Schema:
    schema = {"title": str(rule.label), **_of_kind(rule.kind)}
    if rule.explanation:
        schema["description"] = str(rule.explanation)
    if rule.optional:
        schema["nullable"] = True
        schema.get("enum", []).append(None)
    return schema


def _of_kind(kind: Kind) -> Schema:
    match kind:
        case fields.Flag():
            return {"type": "boolean"}
        case fields.Whole():
            return {"type": "integer", "minimum": kind.least, "maximum": kind.most}
        case fields.Text():
            return {"type": "string", "minLength": 1, "maxLength": MAX_NAME_LENGTH}
        case fields.Choice():
            return {"type": "string", "enum": list(kind.labels)}
        case fields.Points():
            return {"type": "number", "minimum": -MOST_POINTS, "maximum": MOST_POINTS}
    return _of_compound(kind)


def _of_compound(kind: Kind) -> Schema:
    match kind:
        case fields.PointsByLead():
            return _array(_array(_of_kind(fields.Points()), minItems=2, maxItems=2), minItems=1, maxItems=MAX_LEADS)
        case fields.Keys():
            return _array({"type": "string"}, uniqueItems=True)
        case fields.Several():
            return _array(_of_kind(kind.each), maxItems=kind.most)
        case fields.Amounts():
            return _object({key: _of_kind(kind.each) for key in kind.labels})
        case fields.Parts():
            parts = fields_of(kind.declared)
            required = [part.key for part in parts if not part.optional]
            return {**_object({part.key: _of_rule(part) for part in parts}), "required": required}
    raise TypeError(f"OpenAPI has no description of {kind}")


def _array(items: Schema, **limits: object) -> Schema:
    return {"type": "array", "items": items, **limits}


def _object(properties: Mapping[str, Schema]) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}
