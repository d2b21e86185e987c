"""The plug: all that the rest of the product knows about a game."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar, cast

from scoring.desk import DeskQuestion
from scoring.fields import fields_of, flaws_in, read_fields, with_defaults, write_fields
from scoring.formats import FORMATS, Format, reads_rule
from scoring.messages import BadInput, Message, excerpt, pgettext, raise_first_new
from scoring.messages import gettext_noop as _
from scoring.pairing.styles import Style
from scoring.rules import LargerTableRules, Rules, TwoSidedRules
from scoring.standings import TieBreak
from scoring.verdicts import Earned, Sheet, Verdict

GameRules = TypeVar("GameRules", bound=Rules)
_Given = TypeVar("_Given", bound=Rules, contravariant=True)


class ScoreFunction(Protocol[_Given]):
    def __call__(self, sheet: Sheet, teams: Sequence[int], rules: _Given) -> Verdict:
        """What each team earned by a sheet, or `BadInput` if it cannot be read or comes to no outcome.

        Stored sheets are scored on every load, so this must never refuse one that a release accepted.
        """


class FlawsFunction(Protocol[_Given]):
    def __call__(self, sheet: Sheet, teams: Sequence[int], rules: _Given) -> Iterable[BadInput]:
        """Each reason why play cannot have produced a sheet. One that cannot be read may raise `BadInput` instead.

        Only what is being entered is refused for these, so a release may add to them.
        """


@dataclass(frozen=True)
class Question:
    """A rule that a regulation leaves open, so that the organizer is asked when creating an event."""

    key: str
    label: Message
    explanation: Message | None = None
    answers: Sequence[tuple[object, Message]] = ()
    """With none, the answer is a line of text."""


@dataclass(frozen=True)
class Preset:
    key: str
    name: Message
    description: Message
    rules: Mapping[str, Any]
    """Any that it leaves out take their defaults."""
    questions: Sequence[Question] = ()
    caution: Message | None = None


@dataclass(frozen=True)
class Slip:
    """What is written on paper for each side of a table."""

    key: str
    """The key of a sheet that holds the marks, such as `levels`."""
    mark: str
    """What the API calls one side's mark, such as `level`."""
    label: Message
    forfeits: bool
    zero_sum: bool = False
    """Whether the marks add up to 0, so that the last follows from the others."""
    names: Mapping[str, Message] = field(default_factory=dict)
    """What people read in place of a mark that is typed and stored otherwise."""


@dataclass(frozen=True)
class Example:
    """A table to try rules on. Its teams are numbered from 1, and its caption speaks for team 1."""

    caption: Message
    sheet: Sheet | None
    """None for a bye."""


@dataclass(frozen=True, eq=False)
class Game(Generic[GameRules]):
    key: str
    name: Message
    sides: int
    team_size: Callable[[GameRules], int]
    rules_type: type[GameRules]
    presets: Sequence[Preset]
    tiebreaks: Sequence[TieBreak]
    slip: Slip
    score: ScoreFunction[GameRules]
    flaws: FlawsFunction[GameRules]
    bye: Callable[[GameRules], Earned]
    still_out: Callable[[GameRules], Earned]
    """What each side of a table counts as when the next round is paired without its result."""
    desk: Sequence[DeskQuestion] = ()
    figure: TieBreak | None = None
    """The total that a penalty may change beside points, and that ranks units level on points."""
    head_start: Callable[[object, GameRules], str] | None = None
    """Reads the mark that a team may be told to start from, in a game that has such a ruling."""
    examples: Callable[[GameRules], Sequence[Example]] | None = None
    """Tables that show what some rules mean. The rules form has `judge` decide them as the organizer types."""

    points_are_net: Callable[[GameRules], bool] = lambda _rules: False
    """Whether points are a net score, so that 0 is average and not the worst."""
    variant: Callable[["Game[GameRules]", GameRules], "Game[GameRules]"] = lambda game, _rules: game
    """Replaces the fields that an event's rules decide, such as `slip`. A stage's may only reword `tiebreaks`."""
    pad_tables: Callable[[GameRules], Mapping[str, object]] = lambda _rules: {}
    """Values that the game's pad looks up, so that it need not repeat the rules behind them."""

    def under(self, rules: GameRules) -> "Game[GameRules]":
        """Return the game as it is played under an event's rules."""
        return self.variant(self, rules)

    def entry_sizes(self, rules: GameRules) -> range:
        """Return how many players an entry may have: a side for each table of a match, and any reserves."""
        least = self.team_size(rules) * rules.tables_per_match
        return range(least, least + rules.most_reserves + 1)

    @property
    def formats(self) -> list[Format]:
        return [one for one in FORMATS.values() if self.sides in one.sides]

    def judge(self, sheet: Sheet, teams: Sequence[int], rules: GameRules, standing: Iterable[BadInput] = ()) -> Verdict:
        """Check and score a sheet that is being entered. `standing` are the flaws in the one that it replaces."""
        raise_first_new(self.flaws(sheet, teams, rules), standing)
        verdict = self.score(sheet, teams, rules)
        self.check_decider(verdict, rules)
        return verdict

    def check_decider(self, verdict: Verdict, rules: GameRules) -> None:
        if verdict.has_idle_decider and isinstance(rules, TwoSidedRules):
            text = (
                _(
                    "By the hands on the sheet, “%(won)s” is team %(shown)s, not team %(given)s.",
                    pgettext(
                        "singles", "By the hands on the sheet, “%(won)s” is player %(shown)s, not player %(given)s."
                    ),
                )
                if verdict.decided_by
                else _("Only a table that would be drawn, and may not be, is marked “%(won)s”.")
            )
            won = Message(rules.decider.words.won)
            raise BadInput(text, won=won, shown=verdict.winner, given=verdict.sheet["decider"])

    def read_rules(self, given: Mapping[str, Any], standing: GameRules | None = None) -> GameRules:
        """Check rules that are being chosen. `given` replaces whole keys of the `standing` ones, or of the defaults."""
        declared = self.rules_type.chosen_by(given, standing)
        if standing and type(standing) is declared:
            rest = {**write_fields(standing), **standing.implied_by(given)}
        else:
            rest = with_defaults(declared, {**declared.FOR_NEW_EVENTS, **_kept(standing, declared)})
        rules = self._playable({**rest, **given})
        raise_first_new(self._flaws_in(rules), self._flaws_in(standing) if standing else ())
        return rules

    def suited_to_format(self, given: Mapping[str, Any], standing: GameRules) -> dict[str, Any]:
        """Add the tie-breaks that suit a new format to rules that choose one and name none."""
        chosen = FORMATS.get(str(given.get("format")))
        if chosen is None or "tiebreaks" in given:
            return dict(given)
        suited = chosen.suit_tiebreaks(standing.tiebreaks)
        return dict(given) if suited == standing.tiebreaks else {**given, "tiebreaks": list(suited)}

    def read_stage_rules(self, standing: GameRules, overrides: Mapping[str, Any]) -> GameRules:
        """Check rules that a stage sets for itself in place of the `standing` ones, and return all that would apply."""
        _check_keys(overrides, [rule.key for rule in fields_of(self.rules_type) if rule.per_stage])
        unsuited = self._playable({**write_fields(standing), **overrides}).unsuited_styles()
        rules = self.read_rules(overrides, replace(standing, **unsuited))
        for key, fixed in FORMATS[rules.format].fixed_rules.items():
            if overrides.get(key, fixed) != fixed:
                text = _("“%(key)s” cannot be chosen where “format” is %(format)s.")
                raise BadInput(text, key=key, format=FORMATS[rules.format].label, field=key)
        return _fixed_by_format(rules)

    def load_rules(self, stored: object) -> GameRules:
        """Rules as any release stored them: what they lack takes its default, and no flaw is refused."""
        return self._playable(with_defaults(self._declaring(stored), stored))

    def load_stage_rules(self, event_rules: Mapping[str, Any], overrides: Mapping[str, Any]) -> GameRules:
        """Load a stage's stored rules: the event's, then the stage's own, then those that its format fixes.

        Its own may be any rule of play, as a finished stage keeps those that the event has changed since.
        """
        _check_keys(overrides, [rule.key for rule in fields_of(self.rules_type) if rule.is_for_play])
        return _fixed_by_format(self.load_rules({**event_rules, **overrides}))

    def idle_rules(self, rules: GameRules) -> set[str]:
        """Return the keys that have no effect on a stage under these rules, and as `key:value` the choices it lacks."""
        chosen, keys = FORMATS[rules.format], [rule.key for rule in fields_of(type(rules))]
        idle = {*rules.idle(), *(key for key in keys if not reads_rule(chosen, key))}
        if self.team_size(rules) == 1:
            idle.add("partners_by_lot")
        if chosen.scheduled and not rules.later_style.drawn:
            idle.add("avoid_same_unit")
        idle |= {f"pairing:{style}" for style in Style if style not in chosen.styles}
        idle |= {f"{key}:{not fixed}" for key, fixed in chosen.fixed_rules.items()}
        idle |= {f"{key}:{measure}" for key in ("rank_by", "tiebreaks", "match_by") for measure in rules.uncounted}
        return idle | {f"tiebreaks:{rules.rank_by}"}

    def tiebreaks_of(self, rules: GameRules) -> tuple[TieBreak, ...]:
        """Return those that part teams level on what ranks first, which is never one of them."""
        measures = self.under(rules).measures
        return tuple(measures[key] for key in rules.tiebreaks if key != rules.rank_by)

    def for_pad(self, rules: GameRules) -> dict[str, Any]:
        """Return the rules as JSON, with the pad's `tables`."""
        return {**write_fields(rules), "tables": {"zero_sum": self.slip.zero_sum, **self.pad_tables(rules)}}

    def ranks_by(self, rules: GameRules) -> TieBreak:
        return self.measures[rules.rank_by]

    @cached_property
    def measures(self) -> dict[str, TieBreak]:
        """The game's tie-breaks by key."""
        return {tiebreak.key: tiebreak for tiebreak in self.tiebreaks}

    def _flaws_in(self, rules: GameRules) -> Iterator[BadInput]:
        yield from flaws_in(rules)
        yield from FORMATS[rules.format].flaws(rules, self.under(rules).sides)

    def _declaring(self, settings: object) -> type[GameRules]:
        return cast(type[GameRules], self.rules_type.chosen_by(settings if isinstance(settings, Mapping) else {}))

    def _playable(self, given: object) -> GameRules:
        rules = read_fields(self._declaring(given), given)
        self.under(rules)._check_fit(rules)
        return rules

    def _check_fit(self, rules: GameRules) -> None:
        if isinstance(rules, LargerTableRules) and (why := rules.misfit(self.sides)):
            raise BadInput(_("Points by place (table_points): %(why)s"), why=why, field="table_points")
        if rules.rank_by not in self.measures:
            text = _("Rank first by (rank_by): %(game)s does not count “%(key)s”.")
            raise BadInput(text, game=self.name, key=rules.rank_by, field="rank_by")
        if isinstance(rules, TwoSidedRules) and rules.match_by not in self.measures:
            text = _("A match goes to (match_by): %(game)s does not count “%(key)s”.")
            raise BadInput(text, game=self.name, key=rules.match_by, field="match_by")
        if unknown := [excerpt(key) for key in rules.tiebreaks if key not in self.measures]:
            raise BadInput(
                _("Tie-breaks (tiebreaks): %(game)s has none called “%(unknown)s”."),
                game=self.name,
                unknown=unknown,
                field="tiebreaks",
            )
        if FORMATS[rules.format] not in self.formats:
            raise BadInput(
                _("Format (format): %(game)s cannot be played as a %(format)s."),
                game=self.name,
                format=FORMATS[rules.format].label,
                field="format",
            )


def _check_keys(overrides: Mapping[str, Any], allowed: Sequence[str]) -> None:
    if fixed := [excerpt(key) for key in overrides if key not in allowed]:
        raise BadInput(_("A stage may set only %(allowed)s, not “%(fixed)s”."), allowed=allowed, fixed=fixed)


def _kept(standing: Rules | None, declared: type[Rules]) -> dict[str, Any]:
    """The settings that outlast a change to another class of rules, which ranks by other figures."""
    keys = {rule.key for rule in fields_of(declared)} - {"rank_by", "tiebreaks"}
    return {key: value for key, value in write_fields(standing).items() if key in keys} if standing else {}


def _fixed_by_format(rules: GameRules) -> GameRules:
    """The rules with those that their format imposes: a knock-out needs a winner at every table."""
    fixed = {key: value for key, value in FORMATS[rules.format].fixed_rules.items() if hasattr(rules, key)}
    return replace(rules, **rules.unsuited_styles(), **fixed)
