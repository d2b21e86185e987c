"""What the API's views share: who is asking, and how a route is described."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import NotAuthenticated
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.views import APIView

from tournament.models import Event, User
from tournament.state.access import managed_event
from tournament.state.changes import Actor
from tournament.web import api_parsing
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
    name: str,
    *,
    takes: Any = None,
    gives: Any = None,
    status: int | tuple[int, str] = 200,
    query: Any = None,
    **more: Any,
) -> Callable[[Method], Method]:
    """Describe a route in OpenAPI, and refuse what the description lacks. The method's docstring is its text."""
    responses = {status: gives, "4XX": RefusalSerializer}
    describe = extend_schema(name, request=takes, responses=responses, parameters=[query] if query else None, **more)

    def decorate(method: Method) -> Method:
        @wraps(method)
        def checked(view: APIView, request: Request, *arguments: Any, **route: Any) -> Any:
            writes = request.method not in SAFE_METHODS
            # A write may answer with its route's `get`, which must not judge the request a second time.
            if not (writes and method.__name__ == "get"):
                # A method that parses a part of the request checks it then, once it knows who is asking.
                if query is None:
                    api_parsing.query(request, api_parsing.Serializer)
                if takes is None and writes and request.user.is_authenticated:
                    api_parsing.body(request, api_parsing.ReasonSerializer)
            return method(view, request, *arguments, **route)

        return cast(Method, describe(checked))

    return decorate
