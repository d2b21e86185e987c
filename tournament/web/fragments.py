"""The `shared` tag, for the parts that thousands of pages have in common."""

from dataclasses import dataclass

from django import template
from django.template.base import FilterExpression, Parser, Token
from django.utils.translation import get_language

register = template.Library()


@register.tag
def shared(parser: Parser, token: Token) -> template.Node:
    """`{% shared one other %}…{% endshared %}` renders once for each language and each combination of the values.

    The text is kept in the snapshot's `cache_ignoring_results`, so it may show anything that the play stamp stands for.
    Whatever else it shows must be among the values, and these must be few: never what a reader typed.
    On a page with no `snapshot` it renders every time.
    """
    values = [parser.compile_filter(value) for value in token.split_contents()[1:]]
    nodelist = parser.parse(["endshared"])
    parser.delete_first_token()
    return _Shared(nodelist, values)


@dataclass(eq=False)
class _Shared(template.Node):
    nodelist: template.NodeList
    values: list[FilterExpression]

    def render(self, context: template.Context) -> str:
        snapshot = context.get("snapshot")
        if snapshot is None:
            return self.nodelist.render(context)
        language = context.get("LANGUAGE_CODE") or get_language()  # The first is much the quicker.
        key = (self, language, *[value.resolve(context, ignore_failures=True) for value in self.values])
        text: str = snapshot.cache_ignoring_results.get(key, lambda: self.nodelist.render(context))
        return text
