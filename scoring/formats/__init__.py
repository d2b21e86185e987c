"""The formats, each of which says how a stage is paired, how long it takes and how it ranks its teams."""

from scoring.formats.double_elimination import DOUBLE_ELIMINATION
from scoring.formats.format import Format, Group
from scoring.formats.knockout import KNOCKOUT
from scoring.formats.page import PAGE
from scoring.formats.round_robin import ROUND_ROBIN
from scoring.formats.swiss import SWISS

__all__ = ["FORMATS", "Format", "Group", "reads_rule"]

FORMATS = {one.key: one for one in [SWISS, ROUND_ROBIN, KNOCKOUT, DOUBLE_ELIMINATION, PAGE]}


def reads_rule(played_as: Format, key: str) -> bool:
    """Whether a rule means anything in a format, which it does not if that fixes it or it belongs to others."""
    of_others = key not in played_as.own_rules and any(key in one.own_rules for one in FORMATS.values())
    return key not in played_as.fixed_rules and not of_others
