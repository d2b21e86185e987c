"""Best of several games: the same two sides play on at one table, and their games add up to one verdict."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from scoring.games import Game
from scoring.games.sheets import form_of, seated_team
from scoring.matches import BY_WINS, match_verdict, summed
from scoring.messages import BadInput, Message, raise_first_new
from scoring.messages import gettext_noop as _
from scoring.rules import TwoSidedRules
from scoring.verdicts import Earned, Sheet, Verdict

FORMS = {"games": ("decider", "offender"), "absent": ()}


class LevelSeries(BadInput):
    """The series as a whole lacks its decider, as against one of its games."""


@dataclass(frozen=True)
class Series:
    """Scores and checks sheets as a `Game` does, but those of so many games."""

    game: Game[Any]
    length: int

    def shortest(self, rules: TwoSidedRules) -> int:
        """How many games win it outright, and so how many a forfeit or a bye is worth."""
        return self.length // 2 + 1 if rules.match_by == BY_WINS else self.length

    def is_over(self, games: Sequence[Verdict], rules: TwoSidedRules) -> bool:
        winners = [game.winner for game in games if game.finished]
        most = max((winners.count(team) for team in winners if team), default=0)
        return len(winners) == self.length or most >= self.shortest(rules)

    def unplayed(self, earned: Earned, rules: TwoSidedRules) -> Earned:
        """Return what a side takes from the whole series, given what it takes from one game that is not played."""
        return summed([earned] * self.shortest(rules))

    def score(self, sheet: Sheet, teams: Sequence[int], rules: TwoSidedRules) -> Verdict:
        if self._form_of(sheet) == "absent":
            forfeit = self.game.score(sheet, teams, rules)
            return replace(forfeit, sides={team: self.unplayed(one, rules) for team, one in forfeit.sides.items()})
        games = self._games(sheet, teams, rules)
        named = {key: seated_team(sheet[key], teams) for key in FORMS["games"] if sheet.get(key) is not None}
        if "offender" in named:
            whole = self._ruled(games, teams, rules, named["offender"])
        else:
            finished, over = [game for game in games if game.finished], self.is_over(games, rules)
            whole = match_verdict(finished, teams, rules, played_out=over, decider=named.get("decider"))
            if over and not whole.finished:
                text = _("The series is level, and may not be drawn. %(question)s")
                raise LevelSeries(text, question=Message(rules.decider.words.question), field="decider")
        proper = {"games": [game.sheet for game in games], **named}
        ruled = "offender" in named or any(game.ruled for game in games)
        return Verdict(proper, whole.sides, whole.finished, ruled, tuple(games))

    def flaws(self, sheet: Sheet, teams: Sequence[int], rules: TwoSidedRules) -> Iterator[BadInput]:
        if self._form_of(sheet) == "games":
            for number, game in enumerate(self._sheets(sheet), start=1):
                with naming_game(number):
                    found = list(self.game.flaws(game, teams, rules))
                yield from (_in_game(number, flaw) for flaw in found)

    def judge(
        self, sheet: Sheet, teams: Sequence[int], rules: TwoSidedRules, standing: Iterable[BadInput] = ()
    ) -> Verdict:
        raise_first_new(self.flaws(sheet, teams, rules), standing)
        verdict = self.score(sheet, teams, rules)
        for number, game in enumerate(verdict.games, start=1):
            with naming_game(number):
                self.game.check_decider(game, rules)
        self.game.check_decider(verdict, rules)
        return verdict

    def _form_of(self, sheet: Sheet) -> str:
        if self.game.slip.key in sheet or "hands" in sheet:
            text = _("This table is a best of %(games)s, so its result is given game by game (games).")
            raise BadInput(text, games=self.length)
        return form_of(sheet, FORMS)

    def _sheets(self, sheet: Sheet) -> list[Sheet]:
        given = sheet["games"]
        if not isinstance(given, list) or not all(isinstance(game, Mapping) for game in given):
            raise BadInput(_("Give the games as a list, with a result for each."), field="games")
        if len(given) > self.length:
            raise _past_the_end(self.length)
        return given

    def _games(self, sheet: Sheet, teams: Sequence[int], rules: TwoSidedRules) -> list[Verdict]:
        games: list[Verdict] = []
        for number, game in enumerate(self._sheets(sheet), start=1):
            if games and not games[-1].finished:
                raise out_of_turn(len(games))
            if self.is_over(games, rules):
                raise _past_the_end(len(games))
            with naming_game(number):
                games.append(self.game.score(game, teams, rules))
        return games

    def _ruled(self, games: Sequence[Verdict], teams: Sequence[int], rules: TwoSidedRules, offender: int) -> Verdict:
        """The offender loses outright: the games that were begun as ruled tables, and the rest as forfeits."""
        begun = [game.as_played for game in games if not game.forfeited and game.sheet.get("hands") != []]
        lost = [self.game.score({**sheet, "offender": offender}, teams, rules) for sheet in begun]
        forfeit = self.game.score({"absent": [offender]}, teams, rules)
        rest = replace(forfeit, sides={team: replace(one, absent=False) for team, one in forfeit.sides.items()})
        counted = [*lost, *[rest] * self.length][: self.shortest(rules)]
        return match_verdict(counted, teams, replace(rules, draws=False), played_out=True, decider=forfeit.winner)


def out_of_turn(missing: int) -> BadInput:
    return BadInput(_("Game %(game)s has no result yet, so no later game can be entered."), game=missing)


@contextmanager
def naming_game(number: int) -> Iterator[None]:
    try:
        yield
    except BadInput as refusal:
        raise _in_game(number, refusal) from None


def _in_game(number: int, refusal: BadInput) -> BadInput:
    return BadInput(_("Game %(game)s: %(problem)s"), game=number, problem=refusal.message, field=refusal.field)


def _past_the_end(last: int) -> BadInput:
    return BadInput(_("The series is over after game %(game)s, so no later game can be entered."), game=last)
