"""The draw. Anyone who knows the seed can repeat it with any SHA-256 tool."""

from collections.abc import Iterable
from hashlib import sha256


def draw_text(seed: str, number: int) -> str:
    return f"{seed}:{number}"


def draw_digest(seed: str, number: int) -> str:
    return sha256(draw_text(seed, number).encode()).hexdigest()


def draw_order(seed: str, numbers: Iterable[int]) -> list[int]:
    """Team numbers by lot, first lot first."""
    return sorted(numbers, key=lambda number: draw_digest(seed, number))
