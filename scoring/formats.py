"""The ways in which a stage can be paired."""

from enum import StrEnum

from scoring.messages import Message
from scoring.messages import gettext_noop as _


class Format(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round_robin"
    KNOCKOUT = "knockout"

    @property
    def label(self) -> Message:
        return Message(FORMAT_LABELS[self])

    @property
    def scheduled(self) -> bool:
        """Whether its length and its teams are fixed by its first round, and a bye in it scores nothing."""
        return self is not Format.SWISS


FORMAT_LABELS: dict[str, str] = {
    Format.SWISS: _("Swiss"),
    Format.ROUND_ROBIN: _("Round robin"),
    Format.KNOCKOUT: _("Knock-out"),
}
