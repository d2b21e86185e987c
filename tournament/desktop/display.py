"""What the window says in each state of the program, in the active language."""

from dataclasses import dataclass
from enum import Enum

from django.utils.translation import get_language

from scoring.messages import gettext_noop as _
from tournament.core.words import gettext, translate
from tournament.desktop.chores import Damage, Offer
from tournament.desktop.program import Program
from tournament.startup.control import Failed, Running, Stopped


class Tone(Enum):
    GOOD = "#0d5c46"
    PLAIN = "#56605a"
    BAD = "#b3261e"


class Button(Enum):
    OPEN_BROWSER = _("Open the browser")
    OPEN_HALL = _("Let phones in…")
    STOP = _("Back up and stop")
    START = _("Start Touyou again")
    FORMER_PORT = _("Go back to the former port")
    RESTORE = _("Restore the chosen backup")
    OTHER_FOLDER = _("Look on a stick or in a folder…")


@dataclass(frozen=True)
class Display:
    headline: str
    tone: Tone = Tone.PLAIN
    lines: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    buttons: tuple[Button, ...] = ()
    """The first is the likeliest."""
    hall_address: str = ""
    offers: tuple[Offer, ...] = ()
    serving: bool = False


def display_of(program: Program) -> Display:
    status, notices = program.status, (translate(program.notice),) if program.notice else ()
    if program.stopping:
        return Display(gettext("Backing up and stopping…"))
    if isinstance(status, Running):
        return _running(program, status, notices)
    if program.chore:
        return Display(translate(program.chore.doing))
    if program.damage:
        return _damaged(program.damage, notices)
    if isinstance(status, Failed):
        why = _in_active_language(status.chinese, status.english)
        return Display(gettext("Touyou cannot run"), Tone.BAD, (why,), notices, (Button.START,))
    if isinstance(status, Stopped):
        return _stopped(status, notices)
    return Display(gettext("Starting…"), lines=(gettext("The browser opens by itself when Touyou is ready."),))


def _running(program: Program, status: Running, warnings: tuple[str, ...]) -> Display:
    buttons = [Button.OPEN_BROWSER, *([] if status.hall_is_open else [Button.OPEN_HALL]), Button.STOP]
    if status.hall_address:
        reach = gettext("Phones on the same network scan this code, or open the address below it.")
    elif status.hall_is_open:
        reach = gettext("This computer is on no network, so phones cannot reach it. Join the hall's Wi-Fi.")
    else:
        reach = gettext("For now only this computer can reach it.")
    if program.former_port not in (None, status.port):
        text = gettext(
            "Another program has port %(former)s, so Touyou moved to %(port)s. QR codes printed earlier will not "
            "open. Print them again, or close that program and go back."
        )
        warnings += (text % {"former": program.former_port, "port": status.port},)
        buttons.append(Button.FORMER_PORT)
    headline = translate(program.chore.doing) if program.chore else gettext("Touyou is running")
    lines = (gettext("Keep this window open during the contest. You can minimize it."), reach)
    return Display(headline, Tone.GOOD, lines, warnings, tuple(buttons), status.hall_address, serving=True)


def _damaged(damage: Damage, notices: tuple[str, ...]) -> Display:
    if damage.offers:
        cure = gettext("Choose a backup to restore. The first is the likeliest. What it replaces is kept.")
    else:
        cure = gettext(
            "No backup was found here. Plug in the USB stick that has one. "
            "To start from nothing instead, close this window and rename the data folder."
        )
    buttons = (*([Button.RESTORE] if damage.offers else []), Button.OTHER_FOLDER, Button.START)
    lines = (translate(damage.why), cure)
    return Display(gettext("Touyou cannot run"), Tone.BAD, lines, notices, buttons, offers=damage.offers)


def _stopped(status: Stopped, notices: tuple[str, ...]) -> Display:
    troubles = [" ".join([_in_active_language(*trouble[:2]), *trouble[2:]]) for trouble in status.troubles]
    lines = (gettext("Everything is backed up. You can close this window."),) if status.backup and not troubles else ()
    return Display(gettext("Touyou is stopped"), Tone.PLAIN, lines, (*notices, *troubles), (Button.START,))


def _in_active_language(chinese: str, english: str) -> str:
    return english if get_language() == "en" else chinese
