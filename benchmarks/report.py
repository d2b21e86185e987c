"""Prints figures beside their targets."""

import os
import platform
from collections.abc import Iterable
from typing import NamedTuple


class Figure(NamedTuple):
    work: str
    measured: str
    target: str = ""
    met: bool | None = None


def report(figures: Iterable[Figure]) -> None:
    """As a Markdown table. Ends the process, with status 1 if a target is missed."""
    print("| Work | Measured | Target | Met |\n|---|---|---|---|")
    missed = False
    for work, measured, target, met in figures:
        print(f"| {work} | {measured} | {target} | {'' if met is None else 'yes' if met else 'NO'} |", flush=True)
        missed |= met is False
    print(f"\n{os.cpu_count()} cores, Python {platform.python_version()}, load average {os.getloadavg()[0]:.1f}")
    raise SystemExit(missed)


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{0 if seconds >= 0.1 else 1}f} ms"


def mb(size: float) -> str:
    return f"{size / 1e6:,.{0 if size >= 1e8 else 1}f} MB"
