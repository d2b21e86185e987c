"""A deal as a sheet spells it, and the reasons why one cannot be."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scoring.fields import Whole
from scoring.games.gouji.deals import Deal, Mark, MarkKind, Player
from scoring.games.sheets import seated_team, with_keys
from scoring.messages import BadInput, excerpt
from scoring.messages import gettext_noop as _
from scoring.verdicts import Sheet

DEAL_KEYS = ("order", "players", "marks")
MARK_KEYS = ("kind", "team", "player", "rival")


def read_deal(given: Sheet, teams: Sequence[int], size: int) -> Deal:
    order = _read_order(given.get("order"), teams, size)
    places = _with_players(order, given.get("players"), size)
    still_in = Counter(dict.fromkeys(teams, size)) - Counter(order)
    places += [Player(team, None) for team in still_in.elements()]
    return Deal(places, _read_marks(given.get("marks"), teams, size))


def flaws_in_deal(deal: Deal) -> Iterator[BadInput]:
    for player in deal.places:
        if player.number and deal.places.count(player) > 1:
            yield BadInput(_("Player %(number)s of team %(team)s goes out twice."), **player._asdict())
    for mark in deal.marks:
        others = [other for other in deal.marks if other.player == mark.player and other is not mark]
        if any(other.kind is mark.kind for other in others):
            yield BadInput(_("Player %(number)s of team %(team)s has the same mark twice."), **mark.player._asdict())
        if mark.rival and any(other.rival not in (None, mark.rival) for other in others):
            yield BadInput(_("Player %(number)s of team %(team)s is given two rivals."), **mark.player._asdict())
    yield from _misplaced_rebels(deal)


def write_deal(deal: Deal) -> Sheet:
    written: dict[str, object] = {"order": deal.order}
    if any(player.number for player in deal.places):
        written["players"] = [player.number for player in deal.places]
    if deal.marks:
        written["marks"] = [
            {"kind": mark.kind.value, "team": mark.player.team, "player": mark.player.number}
            | ({"rival": mark.rival.number} if mark.rival else {})
            for mark in deal.marks
        ]
    return written


def _read_order(given: object, teams: Sequence[int], size: int) -> list[int]:
    if not isinstance(given, list):
        raise BadInput(_("Give the order as a list: the team of each player out, first out first."))
    order = [seated_team(team, teams) for team in given]
    most_out = max(teams, key=order.count)
    if order.count(most_out) > size:
        raise BadInput(
            _("Team %(team)s has %(size)s players, but the order has %(count)s of them going out."),
            team=most_out,
            size=size,
            count=order.count(most_out),
        )
    if order.count(most_out) < size:
        raise BadInput(_("The order must go on until all %(size)s players of one team are out."), size=size)
    return order


def _with_players(order: Sequence[int], given: object, size: int) -> list[Player]:
    numbers = [None] * len(order) if given is None else given
    if not isinstance(numbers, list) or len(numbers) != len(order):
        raise BadInput(_("Give the players as a list as long as the order: each one's number in the team, or null."))
    return [
        Player(team, None if number is None else _read_number(number, size))
        for team, number in zip(order, numbers, strict=True)
    ]


def _read_number(given: object, size: int) -> int:
    try:
        return Whole(1, size).read(given)
    except BadInput:
        raise BadInput(
            _("A team's players are numbered 1 to %(size)s, so there is no “%(given)s”."),
            size=size,
            given=excerpt(given),
        ) from None


def _read_marks(given: object, teams: Sequence[int], size: int) -> list[Mark]:
    if not isinstance(given, list | None):
        raise BadInput(_("Give the marks as a list."))
    if len(given or ()) > (most := len(teams) * size * len(MarkKind)):
        raise BadInput(_("Give a list of at most %(most)s entries."), most=most)
    marks = [_read_mark(with_keys(entry, MARK_KEYS), teams, size) for entry in given or ()]
    return sorted(marks, key=lambda mark: (mark.player, mark.kind))


def _read_mark(given: Sheet, teams: Sequence[int], size: int) -> Mark:
    kind, kinds = given.get("kind"), [kind.value for kind in MarkKind]
    if kind not in kinds:
        raise BadInput(_("“%(given)s” is not one of %(choices)s."), given=excerpt(kind), choices=kinds)
    player = Player(seated_team(given.get("team"), teams), _read_number(given.get("player"), size))
    if kind == MarkKind.REVOLUTION:
        if given.get("rival") is not None:
            raise BadInput(_("A player who declares a revolution pays nothing, so that mark names no rival."))
        return Mark(MarkKind.REVOLUTION, player)
    if given.get("rival") is None:
        if kind == MarkKind.BURNED:
            return Mark(MarkKind.BURNED, player)
        raise BadInput(_("Name the rival whom player %(number)s of team %(team)s pays."), **player._asdict())
    [opponents] = [team for team in teams if team != player.team]
    return Mark(MarkKind(str(kind)), player, Player(opponents, _read_number(given["rival"], size)))


def _misplaced_rebels(deal: Deal) -> Iterator[BadInput]:
    rebels = deal.rebels
    last_places = list(deal.places[len(deal.places) - len(rebels) :])
    for rebel in rebels:
        place = rebel if rebel in deal.places else Player(rebel.team, None)
        if place in last_places:
            last_places.remove(place)
        else:
            yield BadInput(
                _("Player %(number)s of team %(team)s declared a revolution, and so must rank last."), **rebel._asdict()
            )
