"""The formats, each of which says how a stage is paired, how long it takes and how it ranks its teams."""

from scoring.formats.format import Format, Group
from scoring.formats.knockout import KNOCKOUT
from scoring.formats.round_robin import ROUND_ROBIN
from scoring.formats.swiss import SWISS

__all__ = ["FORMATS", "Format", "Group"]

FORMATS = {one.key: one for one in [SWISS, ROUND_ROBIN, KNOCKOUT]}
