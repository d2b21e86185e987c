"""What the API's views share: who is asking, and how a route is described."""

from collections.abc import Callable
from typing import Any, TypeVar

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotAuthenticated
from rest_framework.request import Request

from tournament.models import Event, User
from tournament.state.access import managed_event
from tournament.state.changes import Actor
from tournament.web.api_errors import RefusalSerializer

Method = TypeVar("Method", bound=Callable[..., Any])


def signed_in(request: Request) -> User:
    if not isinstance(request.user, User):
        raise NotAuthenticated
    return request.user


def as_organizer(request: Request, slug: str) -> tuple[Event, Actor]:
    user = signed_in(request)
    return managed_event(user, slug), Actor.organizer(user)


def described(
    name: str, *, takes: Any = None, gives: Any = None, status: int = 200, query: Any = None, **more: Any
) -> Callable[[Method], Method]:
    """Describes a route in OpenAPI. The method's docstring is its description."""
    responses = {status: gives, "4XX": RefusalSerializer}
    return extend_schema(name, request=takes, responses=responses, parameters=[query] if query else None, **more)
