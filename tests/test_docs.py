"""Whatever the docs link to or name exists."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FOLDERS = ("app/", "build/", "data/", "docs/", "rules/", "tests/", ".ci/", ".github/")
SUFFIXES = (".py", ".js", ".toml", ".json", ".html", ".css", ".yml", ".md")
READERS_OWN = {"app.py", "data.py", "bench_NAME.py"}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def links(page):
    """Each relative link or picture, as the file and the anchor that it leads to."""
    for target in re.findall(r'(?:\]\(|src=")([^)"]+)', prose(page)):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.fixture(scope="module")
def files():
    found = [*ROOT.iterdir(), *(path for name in FOLDERS for path in (ROOT / name).rglob("*"))]
    return "\n".join(f"/{path.relative_to(ROOT).as_posix()}" for path in found)


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


@each_page
def test_every_file_that_is_named_exists(page, files):
    """A page may give only the end of a path, and `<id>` stands for any name."""

    def exists(path):
        ending = re.sub(r"<\w+>", r"\\w+", re.escape(path.rstrip("/")))
        return re.search(f"/{ending}$", files, re.M)

    named = set(re.findall(r"`([\w./<>-]+)`", prose(page))) - READERS_OWN
    paths = [name for name in named if name.endswith(SUFFIXES) or name.startswith(FOLDERS)]
    assert [path for path in paths if not exists(path)] == []


def test_every_page_can_be_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        reached += {file for file, _ in links(page) if file in PAGES} - set(reached)
    assert sorted(reached) == PAGES
