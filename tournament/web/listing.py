"""Long lists come in parts, and are searched on the server."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.core.paginator import Page, Paginator
from django.http import HttpRequest

from tournament.state.search import LONGEST_QUERY, find_teams
from tournament.state.snapshot import Snapshot

Item = TypeVar("Item")

PAGE_SIZE = 100


@dataclass(frozen=True)
class Listing(Generic[Item]):
    page: Page[Item]
    query: str
    found: set[int] | None = None
    """The teams that match the query, if there is one."""


def query_of(request: HttpRequest) -> str:
    return request.GET.get("q", "").strip()[:LONGEST_QUERY]


def listing(
    request: HttpRequest,
    snapshot: Snapshot,
    items: Sequence[Item],
    teams_of: Callable[[Item], Iterable[int]],
    size: int = PAGE_SIZE,
) -> Listing[Item]:
    """The part of the items that `?q=` and `?page=` ask for."""
    query = query_of(request)
    found = find_teams(snapshot, query) if query else None
    if found is not None:
        items = [item for item in items if not found.isdisjoint(teams_of(item))]
    return Listing(Paginator(items, size).get_page(request.GET.get("page")), query, found)
