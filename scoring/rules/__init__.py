"""The rules that games share, by the kind of table. Each game adds its own in a subclass."""

from scoring.rules.common import RANK_BY, Rules, hand_limit
from scoring.rules.larger_tables import LargerTableRules
from scoring.rules.two_sided import TwoSidedRules

__all__ = ["RANK_BY", "LargerTableRules", "Rules", "TwoSidedRules", "hand_limit"]
