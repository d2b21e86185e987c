"""A form for every rule of any game, made from the fields that the game declares."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext

from scoring.fields import (
    Amounts,
    Choice,
    Flag,
    Keys,
    Kind,
    Parts,
    Points,
    PointsByLead,
    RuleField,
    Section,
    Several,
    Whole,
    fields_by_section,
    fields_of,
    flaws_in,
)
from scoring.formats import FORMATS, Format, reads_rule
from scoring.games import Game
from scoring.messages import BadInput, Message, raise_first_new
from scoring.rules import Rules
from scoring.standings import TieBreak
from scoring.standings.tiebreaks import lot
from tournament.core.words import translate
from tournament.state.rule_text import points_by_lead
from tournament.web.forms import EditForm


class TickedInOrder(forms.TextInput):
    """Checkboxes are sent in the order in which they stand on the page, which is the order wanted."""

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str:
        return " ".join(data.getlist(name))


class HidingSelect(forms.Select):
    """Names each option, so that the page can hide those that cannot apply."""

    def create_option(self, name: str, value: Any, *arguments: Any, **options: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *arguments, **options)
        option["attrs"]["data-choice"] = f"{name}:{value}"
        return option


class Trial(NamedTuple):
    """What the rules come to as they are typed."""

    rules: Rules
    """As a stage would play them. With a `problem`, these are the rules as they were."""
    idle: Collection[str]
    problem: str = ""


class TieBreakChoice(NamedTuple):
    tiebreak: TieBreak
    chosen: bool


@dataclass(frozen=True)
class Input:
    """A rule or a part of one: either a single field of the form, or the smaller inputs that it is made of."""

    form: "RulesForm"
    name: str
    kind: Kind
    label: str
    explanation: str
    optional: bool
    inner: Mapping[str, "Input"]

    @property
    def field(self) -> forms.BoundField:
        return self.form[self.name]

    @property
    def leaves(self) -> list[str]:
        return [leaf for one in self.inner.values() for leaf in one.leaves] or [self.name]

    @property
    def is_list(self) -> bool:
        return isinstance(self.kind, Several)

    @property
    def is_points_by_lead(self) -> bool:
        return isinstance(self.kind, PointsByLead)

    @property
    def edited(self) -> bool:
        return any(leaf in self.form.changed_data for leaf in self.leaves)

    @property
    def faulty(self) -> bool:
        return any(leaf in self.form.errors for leaf in self.leaves)

    @property
    def blank(self) -> bool:
        values = (self.form[leaf].value() for leaf in self.leaves)
        return all(value is None or value is False or not str(value).strip() for value in values)

    def value(self, stored: Any) -> Any:
        """Return the value as JSON. An unedited part keeps its `stored` one, which another may have changed."""
        if stored is not None and not self.edited:
            return stored
        if self.optional and self.blank:
            return None
        given = self._given(stored)
        try:
            if given is None or given == "":
                self.form.complain(self, gettext("It needs a value."))
            else:
                raise_first_new(flaws_in(self.kind.read(given)))
        except BadInput as refusal:
            self.form.complain(self, translate(refusal.message))
        return given

    def _given(self, stored: Any) -> Any:
        if isinstance(self.kind, Parts):
            return {key: one.value((stored or {}).get(key)) for key, one in self.inner.items()}
        if isinstance(self.kind, Amounts):
            given = {key: one.value((stored or {}).get(key)) for key, one in self.inner.items()}
            return {key: amount for key, amount in given.items() if amount is not None}
        if self.inner:
            return [row.value(None) for row in self.inner.values() if not row.blank]
        typed = self.form.cleaned_data.get(self.name)
        if isinstance(self.kind, PointsByLead):
            pairs = _words(re.sub(r"\s*[:：]\s*", ":", typed or ""))
            return [list(map(_number, pair.split(":"))) for pair in pairs]
        if isinstance(self.kind, Keys):
            return _words(typed or "")
        if isinstance(self.kind, Several) and isinstance(self.kind.each, Points):
            return list(map(_number, _words(typed or "")))
        if isinstance(self.kind, Several):
            return [int(word) if re.fullmatch(r"[+-]?\d{1,9}", word) else word for word in _words(typed or "")]
        return typed


class RulesForm(EditForm):
    def __init__(
        self, data: QueryDict | None, game: Game[Any], rules: Mapping[str, Any], formats: Sequence[Format] = ()
    ) -> None:
        """`formats` are those to choose from, by default all of the game's."""
        super().__init__(data)
        self.game, self.rules, self.formats = game, rules, formats or game.formats
        self.declared = [rule for rule in fields_by_section(game.rules_type) if self.offers(rule)]
        self.inputs = {rule.key: self._for_rule(rule.key, rule, rules) for rule in self.declared}
        self.overrides: dict[str, Any] = {}
        """The rules that were edited, once the form is valid."""

    def offers(self, rule: RuleField) -> bool:
        if rule.key == "format":
            return len(self.formats) > 1
        return rule.key != "rounds" or self.can_read(rule.key)

    def can_read(self, key: str) -> bool:
        return any(reads_rule(one, key) for one in self.formats)

    def clean(self) -> None:
        given = {key: one.value(self.rules.get(key)) for key, one in self.inputs.items() if one.edited}
        if "tiebreaks" in given:
            given["tiebreaks"] = _ahead_of_lot(given["tiebreaks"], self.rules["tiebreaks"])
        if "format" in given and not self.errors:
            given |= self._hidden_styles(given)
        self.overrides = {key: value for key, value in given.items() if value != self.rules.get(key)}

    def _hidden_styles(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Take back a pairing style that the chosen format hides, as nobody could see what it was refused for."""
        with suppress(BadInput):  # The service refuses it in its own words.
            rules = self.game.load_rules({**self.rules, **given})
            unsuited = rules.unsuited_styles()
            return {key: unsuited[key] for key in unsuited if not reads_rule(FORMATS[rules.format], key)}
        return {}

    def complain(self, about: Input, problem: str) -> None:
        """Show a problem beside an input, unless one of its parts shows one already."""
        if not about.faulty:
            self.add_error(about.leaves[0], problem)

    @cached_property
    def trial(self) -> Trial:
        game, faulty = self.game, [one for one in self.inputs.values() if one.faulty]
        typed = {key: value for key, value in self.overrides.items() if not self.inputs[key].faulty}
        standing, before = game.load_rules(self.rules), game.load_stage_rules(self.rules, {})
        try:
            rules = game.read_stage_rules(game.read_rules(game.suited_to_format(typed, standing), standing), {})
        except BadInput as refusal:
            rules = before
            with suppress(BadInput):
                rules = game.load_stage_rules({**self.rules, **typed}, {})
            return Trial(before, sorted(game.idle_rules(rules) - {refusal.field}), translate(refusal.message))
        problem = gettext("“%(rule)s” needs correcting first.") % {"rule": faulty[0].label} if faulty else ""
        return Trial(rules, sorted(game.idle_rules(rules) - {one.name for one in faulty}), problem)

    def inputs_by_section(self) -> Iterator[tuple[Section, str, list[Input]]]:
        for section, rules in groupby(self.declared, lambda rule: rule.section):
            yield section, gettext(section.value), [self.inputs[rule.key] for rule in rules]

    def tiebreak_choices(self) -> list[TieBreakChoice]:
        """The chosen ones in their order, then the rest."""
        place = {key: index for index, key in enumerate(_words(self["tiebreaks"].value() or ""))}
        in_order = sorted(self.game.tiebreaks, key=lambda tiebreak: place.get(tiebreak.key, len(place)))
        return [TieBreakChoice(tiebreak, tiebreak.key in place) for tiebreak in in_order]

    def _for_rule(self, name: str, rule: RuleField, values: Mapping[str, Any]) -> Input:
        explanation = translate(rule.explanation) if rule.explanation else ""
        if name == "rounds" and len(self.formats) == 1:
            explanation = ""  # It only tells the formats apart.
        return self._add(
            name, rule.kind, values.get(rule.key), translate(rule.label), explanation, optional=rule.optional
        )

    def _add(self, name: str, kind: Kind, value: Any, label: str, explanation: str, *, optional: bool) -> Input:
        inner = {}
        if isinstance(kind, Parts):
            for part in fields_of(kind.declared):
                inner[part.key] = self._for_rule(f"{name}-{part.key}", part, value or {})
        elif isinstance(kind, Amounts):
            for key, word in kind.labels.items():
                inner[key] = self._add(f"{name}-{key}", kind.each, value.get(key), gettext(word), "", optional=True)
        elif isinstance(kind, Several) and not isinstance(kind.each, Whole | Points):
            rows = dict(enumerate(value or []))
            for row in range(kind.most):
                inner[str(row)] = self._add(f"{name}-{row}", kind.each, rows.get(row), str(row + 1), "", optional=True)
        else:
            field = self.fields[name] = self._field(name, kind, optional=optional)
            field.label, field.help_text, field.required, field.show_hidden_initial = label, explanation, False, True
            if isinstance(kind, PointsByLead):
                value = points_by_lead(value or ())
            self.initial[name] = " ".join(map(str, value)) if isinstance(value, list) else value
        return Input(self, name, kind, label, explanation, optional, inner)

    def _field(self, name: str, kind: Kind, *, optional: bool) -> forms.Field:
        match kind:
            case Flag():
                return forms.BooleanField()
            case Whole():
                return forms.IntegerField(widget=forms.NumberInput({"min": kind.least, "max": kind.most}))
            case Points():
                return forms.FloatField(widget=forms.NumberInput({"step": "any"}))
            case PointsByLead():
                return forms.CharField(widget=forms.Textarea({"rows": 3, "spellcheck": "false"}))
            case Choice() if name == "format":
                formats = [(one.key, translate(one.label)) for one in self.formats]
                return forms.ChoiceField(choices=formats, widget=forms.RadioSelect)
            case Choice():
                offered = [key for key in kind.labels if name != "rank_by" or key in self.game.measures]
                choices = [(key, translate(Message(kind.labels[key]))) for key in offered]
                unset = [("", translate(Message(kind.unset)))] * optional
                return forms.ChoiceField(choices=unset + choices, widget=HidingSelect)
        return forms.CharField(widget=TickedInOrder if name == "tiebreaks" else None)


class StageRulesForm(RulesForm):
    """The rules that a stage may set for itself. The few that most stages change are in view, and the rest folded."""

    IN_VIEW = ("format", "rounds", "minutes", "third_place", "places", "final_best_of", "max_hands")

    def __init__(
        self, data: QueryDict | None, game: Game[Any], rules: Mapping[str, Any], formats: Sequence[Format] = ()
    ) -> None:
        super().__init__(data, game, rules, formats)
        if "format" in self.fields:
            self.fields["format"].help_text = ""  # It speaks of the first stage.

    def offers(self, rule: RuleField) -> bool:
        return rule.per_stage and super().offers(rule) and self.can_read(rule.key)

    def clean(self) -> None:
        """Leave out what was edited for one format and then hidden by the choice of another."""
        super().clean()
        if chosen := FORMATS.get(self.overrides.get("format", self.rules["format"])):
            self.overrides = {key: value for key, value in self.overrides.items() if reads_rule(chosen, key)}

    def in_view(self) -> list[Input]:
        return [one for key, one in self.inputs.items() if key in self.IN_VIEW]

    def folded(self) -> list[Input]:
        return [one for key, one in self.inputs.items() if key not in self.IN_VIEW]

    def unfolded(self) -> bool:
        return self.is_bound and any(one.edited for one in self.folded())


def _ahead_of_lot(ticked: list[str], before: Sequence[str]) -> list[str]:
    """Move the newly ticked tie-breaks that follow the lot in front of it, as it leaves them no tie to break."""
    if lot.key not in ticked:
        return ticked
    place = ticked.index(lot.key)
    new = [key for key in ticked[place + 1 :] if key not in before]
    return [*ticked[:place], *new, *(key for key in ticked[place:] if key not in new)]


def _number(word: str) -> float | str:
    """Leave what is no number as it was typed, for the rule's own refusal to quote."""
    return float(word) if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", word) else word


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-"))
