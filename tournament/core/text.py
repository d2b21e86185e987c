"""Makes what people type fit to store: one line, within its limit, and free of control characters."""

import re

from scoring.limits import MAX_NAME_LENGTH
from scoring.messages import BadInput, Message, excerpt
from scoring.messages import gettext_noop as _

MAX_REASON_LENGTH = 500

# PostgreSQL refuses NUL, UTF-8 refuses lone surrogates, and a workbook refuses the rest.
_UNSTORABLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u200b\ud800-\udfff\ufeff\ufffe\uffff]")


def clean_line(text: str, label: str, field: str, *, required: bool = False, limit: int = MAX_NAME_LENGTH) -> str:
    line = " ".join(_UNSTORABLE.sub("", text).split())
    _check_length(line, label, field, required, limit)
    return line


def is_storable(text: str) -> bool:
    return not _UNSTORABLE.search(text)


def clean_reason(reason: str) -> str:
    return clean_line(reason, _("Reason"), "reason", limit=MAX_REASON_LENGTH)


def clean_lines(text: str, label: str, field: str, *, required: bool = False, limit: int) -> str:
    """As `clean_line`, but the line breaks and indents are the writer's own and stay."""
    lines = "\n".join(line.rstrip() for line in _UNSTORABLE.sub("", text).splitlines()).strip("\n")
    _check_length(lines, label, field, required, limit)
    return lines


def _check_length(text: str, label: str, field: str, required: bool, limit: int) -> None:
    if required and not text:
        raise BadInput(_("%(label)s cannot be empty."), label=Message(label), field=field)
    if len(text) > limit:
        raise BadInput(
            _("%(label)s may have at most %(limit)s characters, and “%(given)s” has %(length)s."),
            label=Message(label),
            limit=limit,
            given=excerpt(text, 12),
            length=len(text),
            field=field,
        )
