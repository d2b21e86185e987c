"""The organizer's browser, and the NJFU contest run through it."""

import io
import json
import zipfile
from collections import Counter
from http.cookiejar import CookieJar
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from wine import CheckFailed, expect, wait_for

EVENT = "events/njfu/"
TEAMS, ROUNDS = 64, 4
USER_NAME, PASSWORD = "组织者", "four kings and a straight flush"
# Generated names.
ROSTER = [(f"第{number}分会", f"选手{number}甲", f"选手{number}乙") for number in range(1, TEAMS + 1)]


class Organizer:
    def __init__(self, link: str) -> None:
        self.link = link
        self._cookies = CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies))

    def fetch(self, path: str, body: bytes | None = None, kind: str = "", method: str | None = None) -> bytes:
        token = next((cookie.value or "" for cookie in self._cookies if cookie.name == "csrftoken"), "")
        request = Request(urljoin(self.link, path), body, {"X-CSRFToken": token, "Content-Type": kind}, method=method)
        try:
            with self._opener.open(request, timeout=120) as response:
                return bytes(response.read())
        except HTTPError as error:
            raise CheckFailed(f"{path} answered {error.code}: {error.read().decode(errors='replace')[:500]}") from None

    def api(self, method: str, path: str, data: object = None) -> Any:
        body = None if method == "GET" else json.dumps(data or {}).encode()
        return json.loads(self.fetch(f"/api/v1/{path}", body, "application/json", method))

    def create_account(self) -> None:
        self.fetch(self.link)
        fields = {"username": USER_NAME, "password": PASSWORD, "password_again": PASSWORD}
        self.fetch(self.link, urlencode(fields).encode(), "application/x-www-form-urlencoded")

    def create_event(self) -> None:
        self.api("POST", "events/", {"slug": "njfu", "name": "教职工掼蛋比赛", "preset": "njfu"})

    def import_roster(self, file: Path) -> None:
        head = f'--part\r\nContent-Disposition: form-data; name="file"; filename="{file.name}"\r\n\r\n'
        body = head.encode() + file.read_bytes() + b"\r\n--part--\r\n"
        self.fetch(f"/api/v1/{EVENT}roster/", body, "multipart/form-data; boundary=part")

    def play_round(self, number: int) -> Counter[int]:
        """Pair and publish a round, give each table to its lower number, and return the winners."""
        self.api("POST", f"{EVENT}rounds/")
        self.api("POST", f"{EVENT}rounds/{number}/publish/")
        tables = self.api("GET", f"{EVENT}rounds/{number}/")["tables"]
        expect(len(tables) == TEAMS // 2, f"every team plays in round {number}")
        for table in tables:
            result = {"revision": 0, "levels": {min(table["teams"]): "A", max(table["teams"]): "5"}}
            self.api("PUT", f"{EVENT}rounds/{number}/tables/{table['number']}/result/", result)
        return Counter(min(table["teams"]) for table in tables)

    def standings(self) -> list[dict[str, Any]]:
        return list(self.api("GET", f"{EVENT}standings/")["rows"])

    def book_of_results(self) -> str:
        """Export the workbook, and return all its XML."""
        job = f"{EVENT}jobs/{self.api('POST', f'{EVENT}exports/')['id']}/"
        wait_for(lambda: self.api("GET", job)["state"] == "done", "the workbook is built")
        with zipfile.ZipFile(io.BytesIO(self.fetch(self.api("GET", job)["url"]))) as book:
            return "".join(book.read(name).decode() for name in book.namelist() if name.endswith(".xml"))
