"""Builds the Windows program and uses it under wine as an organizer would, in paths with Chinese and spaces."""

import html
import shutil
import socket
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import build
import wine as windows
from organizer import EVENT, ROSTER, ROUNDS, Organizer
from wine import MAX_WAIT_SECONDS, CheckFailed, Wine, expect, wait_for

# These run in the program's own Python.
WRITE_ROSTERS = f"""
import docx, openpyxl
heading, rows = ("单位", "选手1", "选手2"), {ROSTER!r}
book = openpyxl.Workbook()
for row in heading, *rows[:40]:
    book.active.append(row)
book.save("C:/roster.xlsx")
document = docx.Document()
table = document.add_table(0, len(heading))
for row in heading, *rows[40:]:
    for cell, text in zip(table.add_row().cells, row):
        cell.text = text
document.save("C:/roster.docx")
"""
FIND_WINDOW = """
import ctypes, sys
user = ctypes.windll.user32
window = user.FindWindowW("TkTopLevel", "头游 Touyou") or sys.exit(1)
"""
CLOSE = FIND_WINDOW + "user.PostMessageW(window, 0x10, 0, 0)"  # WM_CLOSE
MINIMIZE = FIND_WINDOW + "user.ShowWindow(window, 6); sys.exit(not user.IsIconic(window))"
IS_IN_VIEW = FIND_WINDOW + "sys.exit(user.IsIconic(window))"


def step(doing: str) -> None:
    print(f"== {doing}", flush=True)


class Copy:
    """One copy of the program, installed or on a stick."""

    def __init__(self, wine: Wine, folder: Path, data: Path) -> None:
        self.wine, self.folder, self.data = wine, folder, data
        self.program = folder / "Touyou.exe"
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> str:
        """Double-click it, and return what it opens in the browser."""
        before = len(self.wine.opened_links())
        self._process = self.wine.start(self.program)
        return wait_for(lambda: self.wine.opened_links()[before:], "a start opens the browser")[0]

    def start_on_a_busy_port(self) -> str:
        with socket.create_server(("127.0.0.1", 0)) as other_program:
            busy = other_program.getsockname()[1]
            self.data.mkdir(exist_ok=True)
            (self.data / "port").write_text(str(busy))
            link = self.start()
        expect(urlsplit(link).port != busy, "a busy port is stepped over")
        expect(urlsplit(link).path.startswith("/k/"), "the first start opens the first account's link")
        return link

    def close(self) -> None:
        before = self.backups("stopped")
        self.wine.python(self.program, CLOSE)
        self.expect_ended()
        expect(self.backups("stopped") > before, "closing the window makes a backup")

    def expect_ended(self) -> None:
        expect(self._process and self._process.wait(MAX_WAIT_SECONDS) == 0, "the window ends without an error")

    def backups(self, occasion: str) -> set[Path]:
        return set(self.data.glob(f"backups/*-{occasion}.sqlite3"))

    def errors(self) -> str:
        log = self.data / "errors.log"
        return log.read_text(encoding="utf-8") if log.exists() else ""


def results_in(backup: Path) -> int:
    with closing(sqlite3.connect(f"{backup.as_uri()}?immutable=1", uri=True)) as database:
        return int(database.execute("SELECT count(*) FROM tournament_result").fetchone()[0])


def listens_on_the_network(link: str) -> bool:
    """Ask Linux, whose table gives addresses and ports in hexadecimal, so that nothing is sent there."""
    rows = (line.split() for line in Path("/proc/net/tcp").read_text().splitlines())
    listening = (row[1].split(":") for row in rows if row[3] == "0A")
    return any(int(port, 16) == urlsplit(link).port and host != "0100007F" for host, port in listening)


def install(copy: Copy) -> None:
    # NSIS takes the rest of the line after /D= as the folder, and no quotes. Wine would quote one word with a space.
    copy.wine.run(build.INSTALLER, "/S", *f"/D={copy.wine.path(copy.folder)}".split(" "))
    expect(copy.program.exists(), "the program is installed")
    expect((copy.wine.home / "Desktop/头游.lnk").exists(), "the desktop has a shortcut")


def import_rosters(copy: Copy, organizer: Organizer) -> None:
    copy.wine.python(copy.program, WRITE_ROSTERS)
    for name in "roster.xlsx", "roster.docx":
        organizer.import_roster(copy.wine.drive / name)
    teams = organizer.api("GET", f"{EVENT}teams/")
    entered = [(team["unit"], *(player["name"] for player in team["players"])) for team in teams]
    expect(entered == ROSTER, "the rosters are entered as written")


def check_contest(copy: Copy) -> Organizer:
    step("Start, create the first account, and import an Excel and a Word roster")
    organizer = Organizer(copy.start_on_a_busy_port())
    organizer.create_account()
    organizer.create_event()
    import_rosters(copy, organizer)

    step("Start a second time")
    copy.wine.python(copy.program, MINIMIZE)
    copy.wine.run(copy.program)
    copy.wine.python(copy.program, IS_IN_VIEW)

    step("Open to the hall, play two rounds, kill every process, and start again")
    expect(organizer.api("PUT", "hall/", {"open": True})["open"], "the hall opens")
    organizer.api("POST", f"{EVENT}draw/")
    wins: Counter[int] = organizer.play_round(1) + organizer.play_round(2)
    standings = organizer.standings()
    copy.wine.cut_power()
    link = copy.start()
    expect(link == f"http://{urlsplit(organizer.link).netloc}/", "a later start opens the home page, on the same port")
    expect(organizer.standings() == standings, "every result outlasts the kill")
    wait_for(lambda: listens_on_the_network(link), "the hall is open again")
    expect(not organizer.api("PUT", "hall/", {"open": False})["open"], "the hall closes")
    expect(not listens_on_the_network(link), "a closed hall has no socket")

    step("Play on, and export the workbook")
    for number in range(3, ROUNDS + 1):
        wins += organizer.play_round(number)
    ranked = [wins[row["team"]] for row in organizer.standings()]
    expect(len(ranked) == len(ROSTER) and ranked == sorted(ranked, reverse=True), "teams rank by the tables they won")
    expect("教职工掼蛋比赛" in organizer.fetch("/o/njfu/").decode(), "the console opens")
    book = html.unescape(organizer.book_of_results())
    expect(all(name in book for team in ROSTER for name in team), "the workbook names every team")
    return organizer


def check_installed(copy: Copy) -> None:
    step("Install silently")
    install(copy)
    organizer = check_contest(copy)
    standings, every_result = organizer.standings(), ROUNDS * len(ROSTER) // 2

    step("Install over it while it runs")
    (left_over := copy.folder / build.RUNTIME / "touyou/from_an_older_version.py").touch()
    install(copy)
    copy.expect_ended()
    expect(not left_over.exists(), "nothing of the old version is left")
    expect(list(map(results_in, copy.backups("upgrade"))) == [every_result], "the installer backs up every result")
    copy.start()
    expect(organizer.standings() == standings, "the data is kept")

    step("Shut Windows down")
    before = copy.backups("stopped")
    copy.wine.start("wineboot", "--end-session", "--force", "--kill", "--shutdown").wait(MAX_WAIT_SECONDS)
    copy.wine.cut_power()
    expect(every_result in map(results_in, copy.backups("stopped") - before), "shutting down makes a backup")

    step("Uninstall")
    copy.wine.run(copy.folder / "Uninstall.exe", "/S")
    shortcut = copy.wine.home / "Desktop/头游.lnk"
    wait_for(lambda: not (copy.folder.exists() or shortcut.exists()), "the program and its shortcut are removed")
    expect((copy.data / "touyou.sqlite3").exists() and copy.backups("upgrade"), "the data and the backups stay")


def check_stick(copy: Copy) -> None:
    step("Run the stick's copy, and close its window")
    shutil.copytree(build.STICK, copy.folder)
    organizer = Organizer(copy.start_on_a_busy_port())
    organizer.create_account()
    organizer.create_event()
    import_rosters(copy, organizer)
    copy.close()


def check(wine: Wine) -> None:
    stick = wine.drive / "U 盘/头游 随身版"
    copies = {
        check_installed: Copy(wine, wine.drive / "我的 程序/头游 Touyou", wine.home / "AppData/Local/touyou"),
        check_stick: Copy(wine, stick, stick / "touyou-data"),
    }
    for left_by_last_run in wine.drive / "opened.txt", wine.home / "Desktop/头游.lnk":
        build.remove(left_by_last_run)
    for check_one, copy in copies.items():
        build.remove(copy.folder)
        build.remove(copy.data)
        try:
            check_one(copy)
        finally:
            print(copy.errors(), end="", file=sys.stderr)
        expect(not copy.errors(), "no error is logged")


def main() -> None:
    quick = build.command_line(__doc__).parse_args().quick
    build.require(build.TOOLS | windows.TOOLS)
    build.build(quick=quick)
    try:
        with windows.switched_on() as wine:
            check(wine)
    except CheckFailed as failure:
        sys.exit(f"FAILED. {failure}")
    print("Passed under wine, which is not Windows.")


if __name__ == "__main__":
    main()
