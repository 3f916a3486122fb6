"""Pages are printed to PDF by Chromium, and their codes are read back from that."""

import random
from dataclasses import replace

import pypdfium2
import pytest
import zxingcpp
from playwright.sync_api import sync_playwright

from app.codes.text import to_text
from app.paperwork.pages import (
    MAX_TAG_BYTES,
    Card,
    MonsterCard,
    Tag,
    cards_page,
    monsters_page,
    poster_page,
    tags_page,
)
from rules.core.sheet_rules import CardFace, CardList
from tests.browser.phone import chromium_path

ADDRESS = "https://example.org/Larp/tabard/?from=poster&lang=en"
MARKUP = '</title><img src=x onerror="alert(1)">&amp;'
LONG = "Wilhelmina Montgomery-Wolfsbane of the Western Marches Again"


def code(size):
    return to_text(random.Random(size).randbytes(size))


SCORES = [("Strength", 1), ("Dexterity", 2), ("Willpower", 1), ("Intelligence", 1)]


def face(traits, weapons, points=3, scores=SCORES):
    lists = [CardList("Traits", traits, ()), CardList("Weapons", weapons)]
    marks = [("Minor Fatigue", False), ("Major Fatigue", False)]
    return CardFace(scores, lists, [("Armour", 0), ("Points", points)], marks)


NOVICE = Card(
    name="Zoë Ashgrove",
    about="Novice Rogue",
    max_hit_points=5,
    damage=1,
    face=face(["Light fingers", "Knows a guy"], ["Knife (Strength + 1)"]),
    player="Sam Lee",
    ticket="T-0042",
    event="The Hollow Crown",
    code=code(300),
)
CROWDED = replace(
    NOVICE,
    **dict.fromkeys(["name", "player", "ticket", "event"], LONG),
    max_hit_points=20,
    face=face([LONG] * 12, [LONG + " (ranged, 3 damage)"] * 6, 9999),
    code=code(1000),
)
MARKED_UP = replace(
    NOVICE,
    **dict.fromkeys(["name", "about", "player", "ticket", "event"], MARKUP),
    face=face([MARKUP], [MARKUP], scores=[(MARKUP, 1)]),
    code=code(406),
)
CARDS = [NOVICE, CROWDED, MARKED_UP, *(replace(NOVICE, code=code(size)) for size in (200, 600))]
SPILLING = """[...document.querySelectorAll('.sheet, .card, .lists, footer, .tag, .text')]
    .filter(box => box.scrollHeight > box.clientHeight + 2).map(box => box.className)"""


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(playwright))
        yield browser.new_page()
        browser.close()


def printed_codes(page, html, paper):
    """The codes on each sheet of paper, at the 300 dots an inch of a poor printer."""
    page.set_content(html)
    assert page.evaluate(SPILLING) == []
    assert page.locator("img").count() == 0
    pictures = (
        sheet.render(300 / 72).to_pil() for sheet in pypdfium2.PdfDocument(page.pdf(format=paper))
    )
    return [{found.text for found in zxingcpp.read_barcodes(picture)} for picture in pictures]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_cards_print_four_to_a_sheet(page, paper):
    codes = [card.code for card in CARDS]
    assert printed_codes(page, cards_page(CARDS), paper) == [set(codes[:4]), set(codes[4:])]
    assert page.locator(".card").nth(2).text_content().count(MARKUP) == 8
    first = page.locator(".card").first
    assert (first.locator(".box").count(), first.locator(".lost").count()) == (5, 1)


@pytest.mark.parametrize(
    ("paper", "event", "sessions"), [("A4", MARKUP, [MARKUP]), ("Letter", LONG, [LONG] * 20)]
)
def test_a_poster_is_one_sheet_with_both_codes(page, paper, event, sessions):
    html = poster_page(event, sessions, ADDRESS, code(700))
    assert printed_codes(page, html, paper) == [{ADDRESS, code(700)}]
    assert page.title() == event
    assert all(text in page.text_content("body") for text in (event, sessions[0], ADDRESS))


@pytest.mark.parametrize(
    ("paper", "each", "sizes", "text"),
    [
        ("A4", 12, [*range(250, 262), 600], ""),
        ("Letter", 12, range(588, 601), ""),
        ("Letter", 4, [200, 406, 1000, MAX_TAG_BYTES, 700], "\n".join([LONG] * 10)),
    ],
)
def test_tags_print_twelve_or_four_to_a_sheet(page, paper, each, sizes, text):
    codes = [code(size) for size in sizes]
    tags = [Tag(code=each, title=LONG, text=text, event=LONG, footnote=LONG) for each in codes]
    tags[0] = Tag(code=codes[0], title=MARKUP, event=MARKUP, footnote=MARKUP)
    assert printed_codes(page, tags_page(MARKUP, tags), paper) == [
        set(codes[:each]),
        set(codes[each:]),
    ]
    assert page.locator(".tag").first.text_content().count(MARKUP) == 3


GHOUL = MonsterCard(
    name="Ghoul",
    about="Novice Warrior",
    max_hit_points=7,
    scores=[*SCORES, ("Armour", 1), ("Points", 2)],
    lists=[CardList("Weapons", ["Claws (2 + Strength)"]), CardList("Loot", ["3 Gold", "Iron key"])],
    briefing="You were a gravedigger once.\nShamble, groan, and go for whoever carries the light.",
    code=code(450),
    footnote="Scan it with Tabard to play it.",
    event="The Hollow Crown",
)
MONSTERS = [
    GHOUL,
    replace(GHOUL, briefing=("Shamble, groan and flee. " * 60), max_hit_points=40, code=code(1100)),
    replace(
        GHOUL,
        name=LONG,
        max_hit_points=80,
        lists=[CardList(title, [LONG] * 12) for title in ("Traits", "Weapons", "Loot")],
        briefing=("WAIL AND GROAN " * 4 + "\n") * 24,
        code=code(1099),
    ),
    replace(GHOUL, briefing="a\n" * 750, code=""),
    replace(GHOUL, **dict.fromkeys(["name", "briefing", "event"], MARKUP), code=code(300)),
]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_monsters_print_two_to_a_sheet(page, paper):
    codes = [each.code for each in MONSTERS]
    sheets = printed_codes(page, monsters_page(MONSTERS), paper)
    assert sheets == [set(codes[:2]), {codes[2]}, {codes[4]}]
    assert page.locator(".monster").last.text_content().count(MARKUP) == 3
