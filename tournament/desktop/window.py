"""The window itself, in Tk. It draws what `display` says, and passes clicks to `program`."""

import io
import logging
import sys
import tkinter as tk
import webbrowser
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tkinter import filedialog, font, messagebox, ttk

import segno
from django.conf import settings
from django.utils import translation

from tournament import __version__
from tournament.core.words import gettext, translate
from tournament.desktop.display import Button, Display, Tone, display_of
from tournament.desktop.instance import Instance, Request
from tournament.desktop.program import Program

TITLE = "头游 Touyou"
MILLISECONDS_BETWEEN_LOOKS = 200
# In pixels at 96 to the inch.
WIDTH, MARGIN, GAP, QR_MODULE, TITLE_AND_TASKBAR = 380, 20, 8, 6, 80
PAPER, INK, WARNING_PAPER = "#f6f4ee", "#1d2521", "#fcefc7"

logger = logging.getLogger(__name__)


class Window:
    def __init__(self, instance: Instance) -> None:
        self._instance, self._program = instance, Program()
        self._shown: Display | None = None
        self._root = root = tk.Tk()
        root.title(TITLE)
        root.resizable(False, False)
        if sys.platform == "win32":
            root.iconbitmap(default=sys.executable)
        root.report_callback_exception = lambda *error: logger.error("The window met an error.", exc_info=error)
        root.protocol("WM_DELETE_WINDOW", partial(self._once_sure, self._program.close))
        # Tk's name for Windows' question before a shutdown. Windows waits for the answer.
        root.protocol("WM_SAVE_YOURSELF", self._program.back_up_for_shutdown)
        self._set_styles()
        self._page = ttk.Frame(root)
        self._code: tk.PhotoImage | None = None  # Tk shows a picture only while Python holds it.
        self._offers: tk.Listbox | None = None

    def run(self) -> None:
        self._program.start()
        self._look()
        self._root.mainloop()

    def _look(self) -> None:
        if self._program.closed:
            self._root.destroy()
            return
        self._root.after(MILLISECONDS_BETWEEN_LOOKS, self._look)
        if self._instance.take(Request.CLOSE):
            self._program.close(unattended=True)
        if not self._program.closing and self._instance.take(Request.SHOW):
            self._come_to_front()
        self._program.look()
        if (display := display_of(self._program)) != self._shown:
            self._shown = display
            self._draw(display)
            self._stay_on_screen()
            if display.tone is Tone.BAD:
                self._come_to_front()

    def _come_to_front(self) -> None:
        self._root.deiconify()
        # Windows keeps a program in the background from raising itself, but not from being on top for a moment.
        self._root.attributes("-topmost", True)
        self._root.update_idletasks()
        self._root.attributes("-topmost", False)
        self._root.focus_force()

    def _stay_on_screen(self) -> None:
        """Move up if the window has grown past the taskbar, as it may on a laptop that enlarges everything."""
        root = self._root
        root.update_idletasks()
        lowest = max(0, root.winfo_screenheight() - root.winfo_reqheight() - self._pixels(TITLE_AND_TASKBAR))
        on_main_screen = 0 <= root.winfo_x() < root.winfo_screenwidth() and root.winfo_y() < root.winfo_screenheight()
        if root.state() == "normal" and on_main_screen and root.winfo_y() > lowest:
            root.geometry(f"+{root.winfo_x()}+{lowest}")

    def _pixels(self, at_96_to_the_inch: int) -> int:
        return round(at_96_to_the_inch * self._root.winfo_fpixels("1i") / 96)

    def _set_styles(self) -> None:
        usual = font.nametofont("TkDefaultFont")
        usual.configure(size=10)
        family, style = usual.actual("family"), ttk.Style(self._root)
        style.configure("TFrame", background=PAPER)
        style.configure("TLabel", background=PAPER, foreground=INK)
        style.configure("TButton", padding=self._pixels(5))
        style.configure("Headline.TLabel", foreground="white", font=(family, 15, "bold"))
        style.configure("Warning.TLabel", background=WARNING_PAPER)
        style.configure("Address.TLabel", font=(family, 14, "bold"))
        style.configure("Link.TLabel", foreground=Tone.GOOD.value, font=(family, 9, "underline"))
        style.configure("Small.TLabel", foreground=Tone.PLAIN.value, font=(family, 9))

    def _draw(self, display: Display) -> None:
        margin, gap = self._pixels(MARGIN), self._pixels(GAP)
        self._page.destroy()
        self._page = ttk.Frame(self._root)
        self._page.pack(fill="both", expand=True)
        band = ttk.Label(self._page, text=display.headline, style="Headline.TLabel", padding=(margin, gap * 2))
        band.configure(background=display.tone.value)
        band.pack(fill="x")
        body = ttk.Frame(self._page, padding=(margin, gap * 2))
        body.pack(fill="both")
        ttk.Frame(body, width=self._pixels(WIDTH)).pack()

        for warning in display.warnings:
            self._add_text(body, warning, "Warning.TLabel", inset=gap)
        for line in display.lines:
            self._add_text(body, line)
        if display.hall_address:
            self._add_code(body, display.hall_address)
        if display.offers:
            self._add_offers(body, [translate(offer.label) for offer in display.offers])
        for button in display.buttons:
            widget = ttk.Button(body, text=gettext(button.value), command=partial(self._press, button))
            widget.configure(default="active" if button is display.buttons[0] else "normal")
            widget.pack(fill="x", pady=(gap // 2, 0))
        self._add_links(body, serving=display.serving)

    def _add_text(self, body: ttk.Frame, text: str, style: str = "TLabel", inset: int = 0) -> None:
        if translation.get_language() != "en":
            text = text.replace(" ", "\N{NO-BREAK SPACE}")  # Tk would end a line at the space beside a number.
        label = ttk.Label(body, text=text, style=style, padding=inset, wraplength=self._pixels(WIDTH) - 2 * inset)
        label.pack(fill="x", pady=(0, self._pixels(GAP)))

    def _add_code(self, body: ttk.Frame, address: str) -> None:
        picture = io.BytesIO()
        segno.make_qr(address).save(picture, kind="png", scale=self._pixels(QR_MODULE), border=2)
        self._code = tk.PhotoImage(data=picture.getvalue())
        ttk.Label(body, image=self._code).pack()
        ttk.Label(body, text=address, style="Address.TLabel").pack(pady=self._pixels(GAP))

    def _add_offers(self, body: ttk.Frame, labels: list[str]) -> None:
        frame = ttk.Frame(body)
        frame.pack(fill="x", pady=(0, self._pixels(GAP)))
        frame.columnconfigure(0, weight=1)
        self._offers = offers = _list_of(frame, labels)
        down = ttk.Scrollbar(frame, command=offers.yview)
        across = ttk.Scrollbar(frame, command=offers.xview, orient="horizontal")
        offers.configure(yscrollcommand=down.set, xscrollcommand=across.set)
        offers.grid(row=0, column=0, sticky="ew")
        down.grid(row=0, column=1, sticky="ns")
        across.grid(row=1, column=0, sticky="ew")

    def _add_links(self, body: ttk.Frame, *, serving: bool) -> None:
        links: dict[str, Callable[[], object]] = {gettext("Data folder"): _open_data_folder}
        if serving:
            links[gettext("Forgotten password")] = partial(self._program.reset_password, self._choose_account)
            links[gettext("Samples")] = self._add_samples
        links["中文" if translation.get_language() == "en" else "English"] = self._switch_language
        row = ttk.Frame(body)
        row.pack(fill="x", pady=(self._pixels(GAP * 2), 0))
        for text, action in links.items():
            link = ttk.Label(row, text=text, style="Link.TLabel", cursor="hand2", takefocus=True)
            link.pack(side="left", padx=(0, self._pixels(GAP * 2)))
            for event in "<ButtonRelease-1>", "<Return>", "<space>":
                link.bind(event, partial(_without_event, action))
        ttk.Label(row, text=__version__, style="Small.TLabel").pack(side="right")

    def _press(self, button: Button) -> None:
        program = self._program
        actions: dict[Button, Callable[[], None]] = {
            Button.OPEN_BROWSER: program.open_browser,
            Button.OPEN_HALL: program.open_hall_switch,
            Button.STOP: partial(self._once_sure, program.stop),
            Button.START: program.start,
            Button.FORMER_PORT: program.return_to_former_port,
            Button.RESTORE: self._restore,
            Button.OTHER_FOLDER: self._look_for_backups,
        }
        if not program.busy:
            actions[button]()

    def _once_sure(self, stop: Callable[[], None]) -> None:
        question = gettext("The hall's phones will no longer reach Touyou. Back up and stop?")
        if not self._program.hall_is_open or messagebox.askokcancel(TITLE, question, icon="warning", default="cancel"):
            stop()

    def _restore(self) -> None:
        if self._shown and self._offers:
            self._program.restore(self._shown.offers[_chosen_in(self._offers)])

    def _look_for_backups(self) -> None:
        if folder := filedialog.askdirectory(title=gettext("Choose the USB stick or folder that has the backups")):
            self._program.look_for_backups(Path(folder))

    def _add_samples(self) -> None:
        question = gettext("Add a sample contest of each game, to practise on? You can delete them afterwards.")
        if messagebox.askokcancel(TITLE, question):
            self._program.add_samples()

    def _choose_account(self, names: list[str]) -> str | None:
        dialog, chosen = tk.Toplevel(self._root), []

        def choose() -> None:
            chosen.append(names[_chosen_in(accounts)])
            dialog.destroy()

        dialog.transient(self._root)
        dialog.geometry(f"+{self._root.winfo_rootx() + self._pixels(MARGIN)}+{self._root.winfo_rooty()}")
        body = ttk.Frame(dialog, padding=self._pixels(MARGIN))
        body.pack(fill="both", expand=True)
        self._add_text(body, gettext("Whose password is forgotten?"))
        accounts = _list_of(body, names)
        accounts.pack(fill="both", expand=True, pady=(0, self._pixels(GAP)))
        ttk.Button(body, text=gettext("Set a new one in the browser"), command=choose).pack(fill="x")
        dialog.wait_visibility()
        dialog.grab_set()
        dialog.wait_window()
        return chosen[0] if chosen else None

    def _switch_language(self) -> None:
        translation.activate(settings.LANGUAGE_CODE if translation.get_language() == "en" else "en")


def _list_of(parent: ttk.Frame, labels: list[str]) -> tk.Listbox:
    box = tk.Listbox(parent, height=6, exportselection=False, activestyle="none", font="TkDefaultFont")
    box.insert("end", *labels)
    box.selection_set(0)
    return box


def _chosen_in(box: tk.Listbox) -> int:
    return next((row for row in range(box.size()) if box.selection_includes(row)), 0)


def _without_event(action: Callable[[], object], event: object) -> None:
    action()


def _open_data_folder() -> None:
    # On Windows this is os.startfile, which shows a folder in Explorer.
    webbrowser.open(str(settings.DATA_DIR))
