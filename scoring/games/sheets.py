"""Reading the parts that the sheets of all games are made of."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import TypeVar

from scoring.fields import check_known
from scoring.limits import MAX_HANDS
from scoring.messages import BadInput, excerpt, pgettext
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sheet

Value = TypeVar("Value")


def form_of(sheet: Sheet, forms: Mapping[str, Collection[str]]) -> str:
    """Which form a sheet takes. `forms` maps the key of each to the other keys that may go with it."""
    if len(sheet) == 1 and (form := next(iter(sheet))) in forms:
        return form
    check_known(sheet, dict.fromkeys(chain(forms, *forms.values())))
    given = [form for form in forms if form in sheet]
    if len(given) != 1:
        raise BadInput(_("A result needs exactly one of %(forms)s."), forms=list(forms))
    [form] = given
    if stray := [excerpt(key) for key in sheet if key != form and key not in forms[form]]:
        raise BadInput(_("“%(stray)s” does not go with “%(form)s”."), stray=stray, form=form)
    return form


def forms_taken(forms: Mapping[str, Collection[str]], *, by_hand: bool) -> Mapping[str, Collection[str]]:
    """Leave out `hands` for a game that is scored only from the slip."""
    return {form: keys for form, keys in forms.items() if by_hand or form != "hands"}


def seated_team(given: object, teams: Sequence[int]) -> int:
    text = str(given)
    for team in teams:
        if text == str(team):
            return team
    raise BadInput(
        _(
            "Team %(given)s is not at this table, which seats teams %(teams)s.",
            pgettext("singles", "Player %(given)s is not at this table, which seats players %(teams)s."),
        ),
        given=excerpt(given),
        teams=teams,
    )


def by_team(given: object, teams: Sequence[int], read: Callable[[object], Value]) -> dict[int, Value]:
    """A value for some of the table's teams, from an object keyed by their numbers."""
    if not isinstance(given, Mapping):
        raise BadInput(
            _(
                "Give an object with an entry for each team, keyed by its number.",
                pgettext("singles", "Give an object with an entry for each player, keyed by their number."),
            )
        )
    return {seated_team(team, teams): read(value) for team, value in given.items()}


def for_every_team(given: object, teams: Sequence[int], read: Callable[[object], Value]) -> dict[int, Value]:
    values = by_team(given, teams, read)
    if missing := [team for team in teams if team not in values]:
        raise BadInput(
            _(
                "Nothing is entered for team %(teams)s.",
                pgettext("singles", "Nothing is entered for player %(teams)s."),
            ),
            teams=missing,
        )
    return {team: values[team] for team in teams}


def absentees(given: object, teams: Sequence[int]) -> list[int]:
    if not isinstance(given, list) or not given:
        raise BadInput(
            _(
                "A forfeit names the absent team, or both.",
                pgettext("singles", "A forfeit names the absent player, or both."),
            )
        )
    return sorted({seated_team(team, teams) for team in given})


def is_finished(sheet: Sheet) -> bool:
    finished = sheet.get("finished", True)
    if not isinstance(finished, bool):
        raise BadInput(_("“%(given)s” is neither true nor false."), given=excerpt(finished), field="finished")
    return finished


def hands_of(sheet: Sheet, keys: Collection[str], read: Callable[[Sheet], Value]) -> list[Value]:
    """Each of a sheet's hands, which may have only these keys. A refusal says which hand is at fault."""
    given = sheet["hands"]
    if not isinstance(given, list) or len(given) > MAX_HANDS:
        raise BadInput(_("Give the hands as a list of at most %(limit)s."), limit=MAX_HANDS)
    if not given and is_finished(sheet):
        raise BadInput(_("A finished sheet needs at least one hand."))
    hands = []
    for number, hand in enumerate(given, start=1):
        try:
            hands.append(read(with_keys(hand, keys)))
        except BadInput as refusal:
            raise _in_hand(number, refusal) from None
    return hands


def flaws_in_hands(
    sheet: Sheet, keys: Collection[str], flaws: Callable[[Sheet], Iterable[BadInput]]
) -> Iterator[BadInput]:
    """The flaws in each of a sheet's hands, if it has any, each naming its hand."""
    by_hand = hands_of(sheet, keys, lambda hand: list(flaws(hand))) if "hands" in sheet else []
    for number, found in enumerate(by_hand, start=1):
        yield from (_in_hand(number, flaw) for flaw in found)


def flaws_in_length(sheet: Sheet, max_hands: int | None) -> Iterator[BadInput]:
    """Whether a sheet has more hands than the rules allow. `hands_of` refuses more than any table may have."""
    if max_hands and isinstance(hands := sheet.get("hands"), list) and max_hands < len(hands) <= MAX_HANDS:
        yield BadInput(_("A table ends after %(most)s hands, and this sheet has more."), most=max_hands)


def _in_hand(number: int, refusal: BadInput) -> BadInput:
    return BadInput(_("Hand %(hand)s: %(problem)s"), hand=number, problem=refusal.message)


def with_keys(given: object, keys: Collection[str]) -> Sheet:
    if not isinstance(given, Mapping):
        raise BadInput(_("Give an object with the keys %(keys)s."), keys=list(keys))
    check_known(given, keys)
    return given
