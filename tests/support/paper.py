"""What comes out of the printer: workbooks through LibreOffice, and any PDF read back with Poppler."""

import re
import subprocess
import zlib
from dataclasses import dataclass
from unicodedata import normalize

from lxml import etree

from tests.support.sample_events import SampleEvent, scores

# Generated names, as long as real ones come.
NAMES = ["阿依古丽·买买提明", "Christopher Montague", "司马红梅", "Benjamin Featherstone", "张三"]
UNITS = ["人文社会科学学院、生态文明传播学院", "Faculty of Mechanical and Electronic Engineering", "图书馆"]
TITLE = "第十二届教职工棋牌比赛暨校友邀请赛"
ZOOM = 3
"""Poppler gives sizes in whole numbers."""
NARROWEST_TABLE = 450
"""In points."""


class LongNames(SampleEvent):
    """Every name ends in its team's number, such as 张三T007, so that a page tells which teams are on it."""

    def __init__(self, send, slug, size, preset="jiangsu", **options):
        super().__init__(send, slug, size, preset, **options)
        self.by_levels = preset in ("jiangsu", "shengji")
        self.do("PATCH", "", {"name": TITLE, "host": UNITS[0], "venue": "体育馆", "date": "2026-05-16"})

    def entry(self, number):
        players = [{"name": f"{NAMES[(number + place) % 5]}T{number:03}"} for place in range(self.players)]
        return {"unit": UNITS[number % 3], "players": players}

    def slip(self, *teams):
        return super().slip(*teams) if self.by_levels else scores(*teams)

    def finish_round(self, sheet=None):
        results = [
            {"table": table["number"], "revision": 0, **(sheet or self.slip)(*table["teams"])}
            for table in self.do("GET", f"rounds/{self.round}/")["tables"]
            if not table["result"]
        ]
        self.do("PUT", f"rounds/{self.round}/results/", results)


@dataclass(frozen=True)
class Page:
    text: str
    """Without any space, as where the lines break is the printer's choice. In NFKC, as PDFs give ⼈ for 人."""
    smallest_points: float

    @property
    def teams(self):
        return {int(number) for number in re.findall(r"T(\d{3})", self.text)}


def pages_of(pdf):
    command = ["pdftohtml", "-xml", "-i", "-q", "-stdout", "-zoom", str(ZOOM), pdf]
    document = etree.fromstring(subprocess.run(command, capture_output=True, check=True).stdout)
    sizes = {font.get("id"): int(font.get("size")) / ZOOM for font in document.iter("fontspec")}
    pages = []
    for page in document.iter("page"):
        texts = [("".join("".join(text.itertext()).split()), sizes[text.get("font")]) for text in page.iter("text")]
        smallest = min((size for text, size in texts if text), default=0)
        pages.append(Page(normalize("NFKC", "".join(text for text, _size in texts)), smallest))
    return pages


def pages_with_a_cut_cell(pdf):
    """LibreOffice clips to a cell only if its text overflows. It also clips to the page, and to lines as wide."""
    streams = (zlib.decompressobj().decompress(one) for one in re.findall(rb"stream\n(x.*?)endstream", pdf, re.DOTALL))
    pages = [stream for stream in streams if b" Tf" in stream]
    assert pages
    widths = (map(float, re.findall(rb"([\d.]+) [\d.]+ re\s+W\* n", page)) for page in pages)
    return [number for number, own in enumerate(widths, start=1) if min(own) < NARROWEST_TABLE]


def print_workbooks(folder):
    """Put a PDF beside each workbook in the folder. LibreOffice is slow to start, so it starts once."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", folder, *folder.glob("*.xlsx")]
    subprocess.run(command, capture_output=True, check=True, timeout=300)
