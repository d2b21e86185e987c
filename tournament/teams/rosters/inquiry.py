"""The organizer's answers, and the problems that a reading still has."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from scoring.messages import BadInput, Message, excerpt
from scoring.messages import gettext_noop as _
from tournament.teams.rosters.roster import Problem, Severity

# A correction is keyed by its sheet and place, and any other question by "ask." and what it is about.
ANSWER_KEY = re.compile(r"ask\.[\w.]{1,60}|\d{1,5}\.(read|header|(row|column|cell)(\.\d{1,5}){1,2})", re.ASCII)

MOST_WARNINGS_ALIKE = 3

Option = TypeVar("Option", bound=str)


@dataclass(frozen=True)
class Inquiry:
    """One reading's dealings with the organizer. `about` gives a view of it for one sheet."""

    answers: Mapping[str, str] = field(default_factory=dict)
    accept: bool = False
    """Whether a question that has no answer takes its likeliest."""
    sheet: int = 0
    noted: list[Problem] = field(default_factory=list)
    questions: dict[str, Problem] = field(default_factory=dict)

    @property
    def problems(self) -> list[Problem]:
        """All but the questions that have their answer."""
        unanswered = (question for question in self.questions.values() if not question.answer)
        return sorted([*self.noted, *unanswered], key=lambda problem: (problem.sheet, problem.row))

    @property
    def asked(self) -> list[Problem]:
        """All questions, open or answered."""
        return sorted(self.questions.values(), key=lambda question: (question.sheet, question.row))

    def about(self, sheet: int) -> "Inquiry":
        return replace(self, sheet=sheet)

    def afresh(self) -> "Inquiry":
        """Return one with the same answers that keeps its notes to itself, until another takes them."""
        return replace(self, noted=[], questions={})

    def take(self, other: "Inquiry") -> None:
        self.noted.extend(other.noted)
        for key, question in other.questions.items():
            self.questions.setdefault(key, question)

    def key(self, *place: object) -> str:
        return ".".join(map(str, (self.sheet, *place)))

    def chosen(self, key: str, options: Iterable[Option]) -> Option | None:
        if key not in self.answers:
            return None
        for option in options:
            if option == self.answers[key]:
                return option
        raise BadInput(
            _("“%(given)s” is not one of the answers to %(key)s."),
            given=excerpt(self.answers[key]),
            key=key,
            field="answers",
        )

    def ask(self, topic: str, rows: Iterable[int], message: Message, options: Mapping[Option, Message]) -> Option:
        """Ask once for this sheet."""
        return self.ask_under(f"ask.{self.key(topic)}", rows, message, options)

    def ask_under(self, key: str, rows: Iterable[int], message: Message, options: Mapping[Option, Message]) -> Option:
        """Return the answer. Until there is one, the reading goes on with the first option, and cannot be imported."""
        likeliest = next(iter(options))
        answer = self.chosen(key, options) or (likeliest if self.accept else None)
        named = {str(option): label for option, label in options.items()}
        question = Problem(self.sheet, tuple(rows), Severity.QUESTION, message, key, named, str(answer or ""))
        self.questions.setdefault(key, question)
        return answer or likeliest

    def error(self, row: int, message: Message) -> None:
        self.noted.append(Problem(self.sheet, (row,), Severity.ERROR, message))

    def warn(self, rows: Iterable[int], message: Message) -> None:
        if rows := tuple(rows):
            self.noted.append(Problem(self.sheet, rows, Severity.WARNING, message))


def folded(problems: Sequence[Problem]) -> list[Problem]:
    """Give many warnings of one kind on a sheet as the first of them, with all their rows."""
    alike: defaultdict[object, list[Problem]] = defaultdict(list)
    for index, problem in enumerate(problems):
        is_for_one_row = problem.level is Severity.WARNING and not problem.message.values.get("reason")
        alike[(problem.sheet, problem.message.text) if is_for_one_row else index].append(problem)
    kept = []
    for first, *others in alike.values():
        if len(others) < MOST_WARNINGS_ALIKE:
            kept += [first, *others]
        else:
            message = Message(_("%(first)s There are %(count)s more like it."), first=first.message, count=len(others))
            kept.append(
                replace(first, rows=tuple(dict.fromkeys(each.row for each in (first, *others))), message=message)
            )
    return sorted(kept, key=lambda problem: (problem.sheet, problem.row))
