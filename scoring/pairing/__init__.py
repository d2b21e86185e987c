"""Who plays whom: the draw, Swiss rounds, and the reasons for both."""

from scoring.pairing.draw import draw_digest, draw_order
from scoring.pairing.explanation import explain
from scoring.pairing.reasons import Reason, ReasonCode
from scoring.pairing.swiss import Pairing, pair_swiss

__all__ = ["Pairing", "Reason", "ReasonCode", "draw_digest", "draw_order", "explain", "pair_swiss"]
