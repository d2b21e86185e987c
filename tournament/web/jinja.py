"""What the templates written in Jinja can use."""

from typing import Any

from django.utils.translation import gettext
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from tournament.core import words
from tournament.web import tags


def environment(**options: Any) -> Environment:
    jinja = Environment(**{**options, "undefined": StrictUndefined}, trim_blocks=True, lstrip_blocks=True)
    jinja.filters.update(
        translate=tags.translate, points=tags.points, group_name=tags.group_name, join_sentences=words.join_sentences
    )
    return jinja


def translated(text: str) -> Markup:
    """Translate text as trusted markup, as Django's templates do. What `format` puts into its blanks is escaped."""
    return Markup(gettext(text))
