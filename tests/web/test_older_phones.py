"""Holds participants' and referees' scripts and styles to Chromium 77, as in older WeChat, and to iOS 13.

esbuild judges the scripts' syntax. Methods and styles are checked against lists of what came later, because a style
may be newer if it has a fallback. A new file is held too, unless it is named in FOR_LAPTOPS.
"""

import re
import shutil
import subprocess

import pytest

from tests.support.server import ROOT

FOR_LAPTOPS = {
    *(f"js/{name}.js" for name in ("check_in", "desk", "job", "rosters", "rules", "swaps", "screen", "screen-layout")),
    "css/papers.css",
    *(f"css/{name}.css" for name in ("job", "organizer", "plan", "print", "rosters", "rules", "rulings", "screen")),
}
NEWER_IN_SCRIPTS = re.compile(
    r"\.(at|findLast|findLastIndex|toSorted|toReversed|toSpliced|replaceAll|replaceChildren|requestSubmit|showModal"
    r"|animate|randomUUID|hasOwn|groupBy|any|withResolvers|timeout|checkVisibility)\("
    r"|\b(structuredClone|ResizeObserver|BroadcastChannel|requestIdleCallback)\b|\.(submitter|inert)\b|\(\?<[=!]"
    r"|:(has|is|where)\(|:focus-visible"
)
NEWER_PROPERTY = re.compile(r"(margin|padding|border)-(inline|block).*|inset.*|aspect-ratio|translate|rotate|scale")
NEWER_VALUE = re.compile(r"\b(min|max|clamp|color-mix|oklch)\(|\d[dsl]v[hw]\b|\b(anywhere|clip|subgrid)\b")
NEWER_SELECTOR = re.compile(r":(has|is|where)\(|:focus-visible|::marker")
RULE = re.compile(r"([^{}]+)\{([^{}]*)\}")


def sources(suffix, tag):
    """Each file of the kind, and each such element in a template, by its path."""
    for folder in (ROOT / "tournament/static", ROOT / "templates"):
        for path in sorted(folder.rglob(f"*.{suffix}")):
            name = path.relative_to(folder).as_posix()
            if name not in FOR_LAPTOPS and not name.startswith("vendor/"):
                yield name, path.read_text(encoding="utf-8")
    for path in sorted((ROOT / "templates/games").rglob("*.html")):
        for text in re.findall(rf'<{tag}(?: type="module")?>(.*?)</{tag}>', path.read_text(encoding="utf-8"), re.S):
            yield path.relative_to(ROOT).as_posix(), re.sub(r"\{%.*?%\}", "", text)


def has_newer_syntax(script):
    """Whether esbuild would have to rewrite the script for those phones."""
    if not shutil.which("esbuild"):
        pytest.skip("esbuild is not installed")
    old, new = (
        subprocess.run(["esbuild", f"--target={target}"], input=script.encode(), capture_output=True)
        for target in ("chrome77,ios13", "esnext")
    )
    assert new.returncode == 0, new.stderr
    return old.stdout != new.stdout


def style_faults(sheet):
    sheet = re.sub(r"/\*.*?\*/|@supports \(.*?\}\s*\}", "", sheet, flags=re.S)
    yield from re.findall(r"@(?:container|layer)|@media[^{]*[<>]", sheet)
    for selector, body in RULE.findall(sheet):
        selectors = [each.strip() for each in re.split(r",(?![^(]*\))", selector)]
        newer = [each for each in selectors if NEWER_SELECTOR.search(each)]
        if not newer:
            yield from declaration_faults(body)
        elif newer != selectors:
            yield f"{newer[0]} takes its whole rule with it"
        if re.search(r"display: (inline-)?flex", body) and re.search(r"\bgap:", body):
            margins = sheet.partition("@supports not (inset: 0)")[2]
            yield from (f"{each} has a gap and no margins" for each in selectors if f"{each} > *" not in margins)


def declaration_faults(body):
    given = set()
    for name, value in re.findall(r"([-\w]+):([^;]+)", body):
        if NEWER_PROPERTY.fullmatch(name):
            yield f"{name} is too new"
        # With a variable, a value is found to be unreadable only after it has replaced its fallback.
        elif NEWER_VALUE.search(value) and (name not in given or name.startswith("--") or "var(" in value):
            yield f"{name}:{value} has no fallback"
        given.add(name)


def test_scripts_parse():
    assert has_newer_syntax("field?.focus();")
    assert [name for name, script in sources("js", "script") if has_newer_syntax(script)] == []


def test_scripts_call_nothing_newer():
    found = [
        (name, match[0])
        for name, script in sources("js", "script")
        for match in NEWER_IN_SCRIPTS.finditer(re.sub(r"(?m)^\s*//.*", "", script))
    ]
    assert found == []


def test_styles_have_fallbacks():
    assert [(name, fault) for name, sheet in sources("css", "style") for fault in style_faults(sheet)] == []


@pytest.mark.parametrize(
    "sheet",
    [
        "a { margin-inline: auto; }",
        "a { padding: 0 min(1rem, 2vw); }",
        "a { --side: 1rem; --side: min(1rem, 2vw); }",
        "a { display: flex; gap: 1rem; }",
        "a, b:has(i) { color: red; }",
    ],
)
def test_a_style_that_an_older_phone_would_drop_is_found(sheet):
    assert len(list(style_faults(sheet))) == 1
