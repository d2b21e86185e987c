"""A game together with a stage's rules: all that it takes to say what a sheet earned."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from sys import intern
from typing import Any, cast

from scoring.formats import FORMATS
from scoring.games import GAMES, Game
from scoring.matches import summed
from scoring.messages import BadInput, Message, excerpt, raise_first_new
from scoring.messages import gettext_noop as _
from scoring.rules import Rules, TwoSidedRules
from scoring.series import Series
from scoring.verdicts import Earned, Sheet, Verdict
from tournament.core.refusals import UnreadableEvent
from tournament.models import Event, Stage
from tournament.state.records import TableInfo

logger = logging.getLogger(__name__)


@contextmanager
def reading_stored(event: Event) -> Iterator[None]:
    """Turns a failure to make sense of an event's stored data into a refusal that says so, and not as bad input."""
    try:
        yield
    except BadInput as refusal:
        raise _unreadable(refusal.message) from None
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        logger.exception("Event %s cannot be loaded.", event.slug)
        raise _unreadable(Message(_("The cause is in errors.log in the data folder."))) from error


def _unreadable(cause: Message) -> UnreadableEvent:
    text = _(
        "This event's stored data cannot be read. %(cause)s Nothing has been deleted, and other events still work. "
        "If a newer Touyou has used it, its organizer should upgrade; if not, restore a backup."
    )
    return UnreadableEvent(text, cause=cause)


def game_of(event: Event) -> Game[Any]:
    """The event's game, as it is played under the event's rules."""
    return _named_game(event).under(rules_of(event))


def _named_game(event: Event) -> Game[Any]:
    if event.game not in GAMES:
        raise _unreadable(Message(_("There is no game called “%(key)s”."), key=excerpt(event.game)))
    return GAMES[event.game]


def rules_of(event: Event) -> Rules:
    """The event's rules, with the default of any that is newer than the event."""
    with reading_stored(event):
        rules: Rules = _named_game(event).load_rules(event.rules)
    return rules


@dataclass(frozen=True)
class Judge:
    """An event's game, with the rules of one of its stages."""

    game: Game[Any]
    rules: Rules
    _slips: dict[tuple[object, ...], list[Earned]] = field(default_factory=dict, compare=False, repr=False)
    """What each seat earned, by the marks on a plain slip. Thousands of tables end in a few hundred ways."""

    @classmethod
    def of(cls, event: Event, stage: Stage) -> "Judge":
        game = game_of(event)
        with reading_stored(event):
            return cls(game, game.load_stage_rules(event.rules, stage.rules))

    @property
    def bye(self) -> Earned:
        if FORMATS[self.rules.format].scheduled:
            return Earned()
        if (tables := self.rules.tables_per_match) > 1:
            return summed([self.over_all_games(self.game.score({"absent": [2]}, (1, 2), self.rules).sides[1])] * tables)
        return self.over_all_games(self.game.bye(self.rules))

    def best_of(self, table: TableInfo) -> int:
        """Return the most games that a table plays."""
        if not isinstance(self.rules, TwoSidedRules):
            return 1
        return (table.is_final and self.rules.final_best_of) or self.rules.best_of

    def series_at(self, table: TableInfo) -> tuple[Series, TwoSidedRules]:
        """For a table of more than one game."""
        return Series(self.game, self.best_of(table)), cast(TwoSidedRules, self.rules)

    def scorer(self, table: TableInfo) -> Any:
        """Return the `Game` or the `Series` that scores and checks a table's sheets."""
        return self.game if (games := self.best_of(table)) == 1 else Series(self.game, games)

    def over_all_games(self, earned: Earned) -> Earned:
        """Return what a table that was not played is worth, given what one such game is."""
        if isinstance(self.rules, TwoSidedRules) and self.rules.best_of > 1:
            return Series(self.game, self.rules.best_of).unplayed(earned, self.rules)
        return earned

    def with_result(self, table: TableInfo, revision: int, sheet: Sheet | None) -> TableInfo:
        """The table with a stored sheet. That is only scored, since it was checked when it was entered."""
        try:
            verdict = None if sheet is None else self._scored(table, sheet)
        except BadInput as refusal:
            text = _("Round %(round)s, table %(table)s: %(problem)s")
            raise BadInput(text, round=table.round, table=table.number, problem=refusal.message) from None
        return _with_verdict(table, revision, verdict)

    def _scored(self, table: TableInfo, sheet: Sheet) -> Verdict:
        slip, teams = self.game.slip.key, table.teams
        given = sheet.get(slip) if len(sheet) == 1 else None
        keys = [intern(str(team)) for team in teams]
        if not isinstance(given, dict) or len(given) != len(teams):
            return cast(Verdict, self.scorer(table).score(sheet, teams, self.rules))
        marks = [given.get(key) for key in keys]
        ending = (table.is_final, repr(marks))
        if earned := self._slips.get(ending):
            return Verdict({slip: dict(zip(keys, marks, strict=True))}, dict(zip(teams, earned, strict=True)))
        verdict: Verdict = self.scorer(table).score(sheet, teams, self.rules)
        if verdict == Verdict(sheet, verdict.sides):
            self._slips[ending] = [verdict.sides[team] for team in teams]
        return verdict

    def with_entry(self, table: TableInfo, revision: int, sheet: Sheet | None) -> TableInfo:
        """The table with a sheet that is being entered, or `BadInput`.

        What today's checks would refuse in the table's present sheet may stay, so that its hands can be added to.
        """
        if sheet is None:
            return _with_verdict(table, revision, None)
        if "games" in sheet and self.best_of(table) == 1:
            raise BadInput(_("This table plays one game (best_of), so its result has no “games”."), field="games")
        verdict = self.scorer(table).judge(sheet, table.teams, self.rules, self.flaws_in(table))
        return _with_verdict(table, revision, verdict)

    def flaws_in(self, table: TableInfo) -> list[BadInput]:
        """Why the table's present sheet would be refused if it were new."""
        return list(self.scorer(table).flaws(table.verdict.sheet, table.teams, self.rules)) if table.verdict else []

    def judged_again(self, table: TableInfo, earlier: "Judge") -> TableInfo:
        """The table once these rules replace the `earlier` ones, or `BadInput` if that rules its sheet out."""
        if table.verdict is None:
            return table
        raise_first_new(self.flaws_in(table), earlier.flaws_in(table))
        verdict = self.scorer(table).score(table.verdict.sheet, table.teams, self.rules)
        if verdict.finished != table.finished:
            raise BadInput(_("A change of rules cannot end a series, nor reopen one."))
        return _with_verdict(table, table.revision, verdict)


def _with_verdict(table: TableInfo, revision: int, verdict: Verdict | None) -> TableInfo:
    return TableInfo(
        table.id,
        table.round,
        table.number,
        table.teams,
        revision,
        verdict,
        table.north_south,
        table.board,
        table.is_final,
    )
