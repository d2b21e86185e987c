"""The rules desk (裁判助手): what a referee is called to a table to settle. Each game declares its own questions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from scoring.messages import Message

Asked: TypeAlias = Mapping[str, Any]
Answer: TypeAlias = Mapping[str, Any]
"""JSON, but with messages in place of sentences. It always has a `reason`.

It may have a short `ruling`, further `notes`, and the `level` that it took.
"""


@dataclass(frozen=True)
class DeskQuestion:
    key: str
    label: Message
    answer: Callable[[Asked, Any], Answer]
    """Takes what is asked and the game's rules, and raises `BadInput` for what cannot be."""
    keys: Sequence[str]
    """All that may be asked with it."""
