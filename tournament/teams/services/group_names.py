"""The groups that entry forms name. Each unit spells them its own way, and they may be a meet's divisions."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from tournament.teams.services.entries import name_key

_PLAIN = re.compile(r"第?[A-Za-z\d一二三四五六七八九十]{1,2}组?")
_FILLER = re.compile(r"(?:(?<=[男女混])[子生合]?(?:双打?)?)?(?:组别?)?$")


def group_key(name: str) -> str:
    """Return a key that is equal for 男, 男子, 男双 and 男子组."""
    return _FILLER.sub("", name_key(name)) or name


def usual_spellings(names: Iterable[str], known: Collection[str]) -> dict[str, str]:
    """Map each name to the known spelling of its group, or else to the commonest."""
    counts = Counter(names)
    rarest_first = sorted(counts, key=lambda name: (counts[name], len(name)))
    usual = {group_key(name): name for name in (*rarest_first, *known)}
    return {name: name if name in known else usual[group_key(name)] for name in counts}


def look_like_divisions(names: Collection[str]) -> bool:
    """Whether these are such as 男子组 and 女子组, and not A组 and B组."""
    return len(names) > 1 and not all(map(_PLAIN.fullmatch, names))
