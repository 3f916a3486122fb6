"""Names in other scripts, and fetching every font from Settings."""

from app.services.fonts import FontLibrary
from tests.fonts import FakeFonts, catalogue, settled


def with_fonts(phone):
    phone.app.fonts = FontLibrary(phone.repo, source := FakeFonts(), phone.app.redraw)
    return source


async def test_a_right_to_left_name_keeps_its_accessible_name_and_brings_its_font(hand):
    source = with_fonts(ann := hand())
    await ann.tap("New character")
    ann.fill("Character's name", "אבי")
    await ann.tap("Next", "Next", "Create character")
    assert "אבי" in ann.text().splitlines()
    assert "\u2067" not in ann.text()
    assert source.stored == list((await settled(ann.app.fonts)).in_use) == ["hebrew"]


async def test_the_first_screen_says_why_a_name_is_boxes_until_its_font_comes(hand):
    source = with_fonts(ann := hand())
    source.online = False
    await ann.tap("New character")
    ann.fill("Character's name", "김민준")
    await ann.tap("Next", "Next", "Create character", "Back")
    await settled(ann.app.fonts)
    await ann.tap("A font is missing")
    ann.see("There is no connection.")

    await ann.tap("Back")
    source.connect()
    await settled(ann.app.fonts)
    ann.not_see("A font is missing")


async def test_settings_fetches_every_font_and_says_when_it_cannot(hand):
    source = with_fonts(ann := hand())
    source.online = False
    await ann.tap("Settings", "Fonts for all names")
    await settled(ann.app.fonts)
    await ann.tap("Fetch all fonts (12.3 MB)")
    await settled(ann.app.fonts)
    ann.see("Fetching has stopped", "There is no connection.", "0.1 of 12.3 MB on this device")

    source.online = True
    await ann.tap("Fetch all fonts (12.3 MB)")
    await settled(ann.app.fonts)
    ann.see("All fonts are here")
    assert sorted(source.stored) == sorted(f.name for f in catalogue().fonts if not f.included)
