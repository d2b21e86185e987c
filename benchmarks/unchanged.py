"""Requests a second for unchanged public pages, against an empty view behind the full middleware. Needs wrk."""

import re
import subprocess
from collections.abc import Iterator
from statistics import median

from benchmarks.events import LARGE, ROUNDS, before_the_last_round
from benchmarks.report import Figure, report
from benchmarks.serving import LOOPBACK, Site, options, serving

LEAST_SHARE = {"SQLite": 0.7, "PostgreSQL": 0.5}
POLLED = "A team's page, polled (304)"
TURNS = 3
SECONDS = 2


def rate(site: Site, path: str, *headers: str) -> float:
    options = [f"--header={header}" for header in ("Accept-Encoding: gzip", *headers)]
    command = ["wrk", "-t1", "-c32", f"-d{SECONDS}s", "--timeout=30s", *options, f"http://{LOOPBACK}:{site.port}{path}"]
    output = subprocess.check_output(command, text=True)
    found = re.search(r"Requests/sec:\s*(\S+)", output)
    if not found or "Non-2xx" in output or "Socket errors" in output:
        raise RuntimeError(output)
    return float(found[1])


def etag_of(site: Site, path: str) -> str:
    site.connection.request("GET", path)
    response = site.connection.getresponse()
    response.read()
    return response.headers["ETag"]


def figures(site: Site) -> Iterator[Figure]:
    event = before_the_last_round(site, LARGE)
    event.pair()
    event.publish(ROUNDS)
    team, standings = f"/e/{event.slug}/teams/7/", f"/e/{event.slug}/standings/"
    [card] = event.cards(1)
    requests = {
        "empty": ["/probe/empty/"],
        "card": [card, f"If-None-Match: {etag_of(site, card)}"],
        POLLED: [team, f"If-None-Match: {etag_of(site, team)}"],
        "A team's page, sent whole": [team],
        "The standings, sent whole": [standings],
    }
    # In turns, so that whatever else the machine does slows all alike. The median drops the turn that builds a page.
    turns = [{name: rate(site, *request) for name, request in requests.items()} for _turn in range(TURNS)]
    rates = {name: median(turn[name] for turn in turns) for name in requests}
    empty, least = rates.pop("empty"), LEAST_SHARE[site.database]
    dearer = rates[POLLED] / rates.pop("card")
    yield Figure(f"An unchanged card, {site.database}", f"{dearer:.2f}× a team's page", "At most 2×", dearer <= 2)
    for name, page in rates.items():
        measured = f"{page:,.0f} against {empty:,.0f} a second: {page / empty:.2f}×"
        yield Figure(f"{name}, {site.database}", measured, f"At least {least}× an empty view", page >= least * empty)


if __name__ == "__main__":
    with serving(postgres=options(__doc__).parse_args().postgres) as running:
        report(figures(running))
