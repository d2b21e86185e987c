"""The limits that take long to reach, each at it and just past it, with caps on the server's memory and time."""

import io
import json
import resource
import time
import zipfile
from collections.abc import Iterator

from openpyxl import Workbook

from benchmarks.events import Event
from benchmarks.report import Figure, mb, ms, report
from benchmarks.serving import Site, options, serving
from scoring.limits import MAX_NAME_LENGTH, MAX_ROUNDS, MAX_TEAMS

MEGABYTE = 2**20
MOST_MEMORY = 1024 * MEGABYTE
MOST_SECONDS = 60
MOST_SECONDS_TO_REFUSE = 10
ROWS, COLUMNS = 20_000, 200


def attempt(work: str, site: Site, method: str, path: str, data: object = None, *, refused: str = "") -> Figure:
    """Bytes are sent as a file. `refused` is the limit that the answer must name."""
    if isinstance(data, bytes):
        kind = "multipart/form-data; boundary=end-of-part"
        head = b'--end-of-part\r\nContent-Disposition: form-data; name="file"; filename="roster"\r\n\r\n'
        body = head + data + b"\r\n--end-of-part--\r\n"
    else:
        kind, body = "application/json", b"" if data is None else json.dumps(data, ensure_ascii=False).encode()
    site.connection.close()  # The server may have hung up while the body was made. The request opens it again.
    start = time.perf_counter()
    site.connection.request(method, path, body, {"Authorization": f"Token {site.token}", "Content-Type": kind})
    response = site.connection.getresponse()
    answer, seconds = response.read(), time.perf_counter() - start
    measured = f"{response.status} in {ms(seconds)}"
    if not refused:
        return Figure(work, measured, f"Done in {MOST_SECONDS} s", response.status < 300 and seconds < MOST_SECONDS)
    named = response.status in (400, 409) and refused in answer.decode()
    target = f"Refused in {MOST_SECONDS_TO_REFUSE} s, naming {refused}"
    return Figure(work, measured, target, named and seconds < MOST_SECONDS_TO_REFUSE)


def new_event(site: Site, slug: str, rounds: int = 9) -> Event:
    site.call("POST", "/api/v1/events/", {"slug": slug, "name": slug, "preset": "njfu", "rules": {"rounds": rounds}})
    return Event(site, slug)


def entries(numbers: range, length: int = 0) -> list[object]:
    def name(text: str) -> str:
        return text.ljust(length, "名")

    return [
        {"unit": name(f"单位{n // 8}"), "players": [{"name": name(f"{seat}{n}")} for seat in "甲乙"]} for n in numbers
    ]


def teams(site: Site) -> Iterator[Figure]:
    event = new_event(site, "teams")
    field, one_more = entries(range(MAX_TEAMS), MAX_NAME_LENGTH), entries(range(MAX_TEAMS, MAX_TEAMS + 1))
    yield attempt("Enter 8,192 teams, with names of 100 characters", site, "POST", event.path("teams/"), field)
    yield attempt("Enter one more", site, "POST", event.path("teams/"), one_more, refused="8192")
    event.call("POST", "draw/", {"seed": "2026"})
    event.play(1)
    yield attempt("Pair their second round", site, "POST", event.path("rounds/"), {})
    yield attempt("Their standings page", site, "GET", "/e/teams/standings/")
    yield attempt("Their standings workbook", site, "GET", event.path("standings.xlsx"))


def rounds(site: Site) -> Iterator[Figure]:
    """With 66 teams the last rounds leave hardly anyone who has not been met."""
    event = new_event(site, "rounds", MAX_ROUNDS)
    event.call("POST", "teams/", entries(range(MAX_ROUNDS + 2)))
    event.call("POST", "draw/", {"seed": "2026"})
    for number in range(1, MAX_ROUNDS):
        event.play(number)
    yield attempt("Pair round 64 of 66 teams", site, "POST", event.path("rounds/"), {})
    results = [{"table": table["number"], "revision": 0, **event.sheet(table)} for table in event.publish(MAX_ROUNDS)]
    event.call("PUT", f"rounds/{MAX_ROUNDS}/results/", results)
    yield attempt("Their standings page", site, "GET", "/e/rounds/standings/")
    yield attempt("Plan a 65th round", site, "PATCH", event.path(""), {"rules": {"rounds": 65}}, refused="64")
    yield attempt("Pair a 65th round", site, "POST", event.path("rounds/"), {}, refused="64")


def text_roster(rows: int, columns: int, size: int = 0) -> bytes:
    """A player in each row, and remarks in the other columns. Empty lines fill it up to `size`."""
    lines = ["队名,姓名" + ",备注" * (columns - 2)]
    lines += [f"队{row // 4},选手{row}" + ",x" * (columns - 2) for row in range(rows - 1)]
    content = "\n".join(lines).encode()
    return content + b"\n" * (size - len(content))


def padded_workbook(unpacked: int) -> bytes:
    """One team, in a sheet whose XML is filled up with spaces."""
    workbook, plain, padded = Workbook(), io.BytesIO(), io.BytesIO()
    for row in (["选手1", "选手2"], ["张山", "李思"]):
        workbook.worksheets[0].append(row)
    workbook.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile(padded, "w", zipfile.ZIP_DEFLATED) as target:
        room = unpacked - sum(part.file_size for part in source.infolist())
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"</sheetData>", b" " * room + b"</sheetData>"))
    return padded.getvalue()


def rosters(site: Site) -> Iterator[Figure]:
    path = new_event(site, "rosters").path("roster/?preview=true")
    for work, content, refused in (
        ("A roster of 10 MB, 20,000 rows and 200 columns", text_roster(ROWS, COLUMNS, 10 * MEGABYTE), ""),
        ("One byte more", text_roster(ROWS, COLUMNS, 10 * MEGABYTE + 1), "10 MB"),
        ("One row more", text_roster(ROWS + 1, COLUMNS), "20000"),
        ("One column more", text_roster(ROWS, COLUMNS + 1), "200"),
        ("A workbook of 100 MB unpacked", padded_workbook(100 * MEGABYTE), ""),
        ("One byte more", padded_workbook(100 * MEGABYTE + 1), "100 MB"),
    ):
        yield attempt(work, site, "POST", path, content, refused=refused)


def main() -> None:
    # The server inherits the cap, so that running away is an error and not a frozen machine.
    resource.setrlimit(resource.RLIMIT_DATA, (2 * MOST_MEMORY, 2 * MOST_MEMORY))
    with serving(postgres=options(__doc__).parse_args().postgres) as site:
        figures = [*teams(site), *rounds(site), *rosters(site)]
        peak = site.peak_memory()
    report([*figures, Figure("The server's peak memory", mb(peak), f"Under {mb(MOST_MEMORY)}", peak < MOST_MEMORY)])


if __name__ == "__main__":
    main()
