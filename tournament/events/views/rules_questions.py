"""The few questions that set up most regulations, in the words that notices use.

An answer only fills in inputs of the rules form, which stand beneath it. So what is saved is always what is shown, and
a regulation that no answer fits is typed in the same place.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from scoring.deciders import Decider
from scoring.fields import Section
from scoring.pairing.styles import Style
from tournament.core.words import translate
from tournament.events.views.rules_form import Input, RulesForm
from tournament.state.rule_text import points_by_lead

_MATCHES = ("boards", "reserves", "best_of", "final_best_of", "match_by")
_UNPLAYED = ("forfeit_win", "forfeit_loss", "bye")


@dataclass(frozen=True)
class Answer:
    label: str
    hint: str
    means: Mapping[str, object]
    """By the names of inputs. The answer is shown as chosen while they hold these values."""
    brings: Mapping[str, object] = field(default_factory=dict)
    """What choosing it fills in besides, wherever the game has such an input."""

    @property
    def choice(self) -> str:
        """Its first value, as `Game.idle_rules` would name it."""
        return "{}:{}".format(*next(iter(self.means.items())))

    def as_json(self) -> str:
        return json.dumps({"means": self.means, "brings": self.brings})


@dataclass(frozen=True)
class Question:
    key: str
    """It is hidden along with the rule of this name, if there is one."""
    title: str
    answers: Sequence[Answer]
    in_view: Sequence[Input]
    folded: Sequence[Input]
    fold_label: str

    @property
    def unfolded(self) -> bool:
        return any(one.faulty for one in self.folded)


class QuestionsForm(RulesForm):
    @cached_property
    def questions(self) -> list[Question]:
        levels = self.game.slip.key == "levels"
        level = ("draws", "equal_levels", "draw_margin", "passing_ace_wins")
        table = [rule for rule in self.declared if rule.section is Section.TABLE and rule.key not in level]
        usual = [rule.key for rule in table if rule.per_stage or rule.scores_hands] or [rule.key for rule in table]
        asked = [
            self._question(
                "shape",
                _("What is the format, and how long is it?"),
                in_view=["format", "rounds", "cycles", "advance", "minutes", "third_place", "places"],
                folded=_MATCHES,
                fold_label=_("Matches of several tables, and best of three"),
            ),
            self._question(
                "pairing",
                _("Who plays whom?"),
                _pairing_answers(self.game.sides),
                in_view=["avoid_same_unit"],
                folded=["pairing", "first_pairing", "avoid_rematches", "share_sides", "first_table"],
                fold_label=_("The first round, rematches and seats"),
            ),
            self._question(
                "table",
                _("How is a table played?"),
                self._ladder_answers(),
                in_view=usual,
                folded=[rule.key for rule in table if rule.key not in usual],
                fold_label=_("Finer points of play"),
            ),
            self._question(
                "scoring",
                _("How are points given?"),
                _points_answers(levels=levels) if self.game.sides == 2 else _place_answers(self.game.sides),
                folded=self._rest_of(Section.POINTS),
                fold_label=_("Other numbers, forfeits and byes") if self.game.sides == 2 else _("Other numbers"),
            ),
            self._question(
                "level",
                _("What if the levels are equal?") if levels else _("What if the scores are equal?"),
                _level_answers(),
                in_view=["draw_margin"],
                folded=["draws", "equal_levels", "passing_ace_wins"],
                fold_label=_("In detail"),
            ),
            self._question(
                "ranking",
                _("How are equal points ranked?"),
                in_view=["rank_by", "tiebreaks", "same_round", "annul_leavers"],
            ),
            self._question(
                "awards",
                _("Who wins a prize?"),
                in_view=["prizes", "prize_tiers"],
                folded=["unit_teams", *self._rest_of(Section.ENTRY)],
                fold_label=_("Units' totals and limits on entry"),
            ),
        ]
        return [question for question in asked if question.in_view or question.folded]

    def _rest_of(self, section: Section) -> list[str]:
        return [rule.key for rule in self.declared if rule.section is section and rule.key not in _MATCHES]

    def _question(
        self,
        key: str,
        title: str,
        answers: Sequence[Answer] = (),
        *,
        in_view: Sequence[str] = (),
        folded: Sequence[str] = (),
        fold_label: str = "",
    ) -> Question:
        """Keep those of its answers and inputs that this game has."""
        offered = [
            replace(answer, brings={name: value for name, value in answer.brings.items() if name in self.fields})
            for answer in answers
            if answer.means.keys() <= self.fields.keys()
        ]
        shown, more = ([self.inputs[name] for name in names if name in self.inputs] for names in (in_view, folded))
        return Question(key, title, offered, shown, more, fold_label)

    def _ladder_answers(self) -> list[Answer]:
        """Each brings the tie-breaks that are counted in its own figures."""
        implied = self.game.load_rules(self.rules).implied_by({"ladder": not self.rules.get("ladder")})

        def answer(label: str, hint: str, *, ladder: bool) -> Answer:
            brings = {key: self.rules[key] for key in implied} if ladder is self.rules.get("ladder") else implied
            return Answer(label, hint, {"ladder": ladder}, brings)

        return [
            answer(_("Climbing from 2"), _("The slip has the level that each side reached."), ladder=True),
            answer(_("Every hand at 2"), _("A hand scores 3, 2 or 1, and the slip has the totals."), ladder=False),
        ]


class TypedRulesForm(QuestionsForm):
    """Reads every rule that a page holds, edited or not, as a later stage's form starts from other rules."""

    @cached_property
    def changed_data(self) -> list[str]:
        return [name for name in self.fields if self.add_initial_prefix(name) in self.data]


def _pairing_answers(sides: int) -> list[Answer]:
    hints = {
        Style.ADJACENT: _("By rank, from the top down. In a knock-out, by the seeded bracket."),
        Style.BAND_DRAW: _("Winners meet winners and losers meet losers, by lot."),
        Style.DRAW: _("Everybody is drawn again, whatever the results."),
    }
    return [
        Answer(translate(style.label), hints.get(style) or translate(style.how(sides)), {"pairing": style.value})
        for style in Style
    ]


def _points_answers(*, levels: bool) -> list[Answer]:
    usual: dict[str, Any] = {**{f"{key}-points": None for key in _UNPLAYED}, "offender_lead": None}
    by_outcome = [
        Answer(
            _("Win %(win)s, draw 1, loss 0") % {"win": win},
            _("Every win earns the same."),
            {"margin_points": None, **_outcomes(win, 1, 0)},
            usual,
        )
        for win in (2, 3)
    ]
    return [*by_outcome, *(_by_lead_answers(usual) if levels else ())]


def _by_lead_answers(usual: Mapping[str, object]) -> Iterator[Answer]:
    unplayed = {f"{key}-points": points for key, points in zip(_UNPLAYED, (68, 0, 68), strict=True)}
    yield Answer(
        _("The 100-point table"),
        _("52 to 48, and 4 more for each level ahead. A forfeit is 68 to 0."),
        {"margin_points": points_by_lead((52 + 4 * lead, 48 - 4 * lead) for lead in range(13))},
        {**_outcomes(52, 50, 0), **unplayed, "offender_lead": 12, "draw_margin": 0},
    )
    tenths = ((f"{(20 + lead) / 10:g}", f"{-lead / 10:g}") for lead in range(14))
    yield Answer(
        _("A base, and a step for each level"),
        _("2 to 0, and 0.1 more or less for each level. Other steps are filled in below."),
        {"margin_points": points_by_lead(tenths)},
        {**_outcomes(2, 1, 0), **usual, "draw_margin": 0},
    )


def _outcomes(win: int, draw: int, loss: int) -> dict[str, int]:
    return {"points-win": win, "points-draw": draw, "points-loss": loss}


def _place_answers(sides: int) -> list[Answer]:
    by_place = [(3, 1, 0), (2, 1, 0)] if sides == 3 else [(4, 2, 1, 0), (3, 2, 1, 0)]
    return [
        Answer(_("The score itself"), _("The scores of all rounds are added up."), {"table_points": None}),
        *(
            Answer(
                _("By place: %(points)s") % {"points": " / ".join(map(str, points))},
                _("Only the place at the table counts."),
                {"table_points": " ".join(map(str, points))},
            )
            for points in by_place
        ),
    ]


def _level_answers() -> list[Answer]:
    hints = {
        Decider.EXTRA_HAND: _("They play one more, and its winner takes the table."),
        Decider.LAST_HAND: _("The side that won the table's last hand wins."),
        Decider.FIRST_THERE: _("The side that has stood there longer wins."),
        Decider.LOT: _("The two sides draw lots for the win."),
    }
    return [
        Answer(_("It is a draw"), _("Each side earns the points for a draw."), {"draws": True}),
        *(
            Answer(_(decider.words.name), hints[decider], {"draws": False, "equal_levels": decider.value})
            for decider in Decider
        ),
    ]
