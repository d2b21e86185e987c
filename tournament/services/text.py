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
    if required and not line:
        raise BadInput(_("%(label)s cannot be empty."), label=Message(label), field=field)
    if len(line) > limit:
        raise BadInput(
            _("%(label)s may have at most %(limit)s characters, and “%(given)s” has %(length)s."),
            label=Message(label),
            limit=limit,
            given=excerpt(line, 12),
            length=len(line),
            field=field,
        )
    return line


def clean_reason(reason: str) -> str:
    return clean_line(reason, _("Reason"), "reason", limit=MAX_REASON_LENGTH)
