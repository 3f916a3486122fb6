"""Text that cannot be kept as it is gets a message that says why, and never a crash."""

import pytest

from app.services import characters

HUGE = "x" * 2**20
INVISIBLE = "“Character's name” held only invisible characters. Type something that can be read."
BROKEN = "“Character's name” held a broken character, which is left out. Check the rest."


@pytest.mark.parametrize(
    ("typed", "message", "name"),
    [
        ("\u200b\u200d\u2060", INVISIBLE, "Wren of the Hollow"),
        ("\u3164 \ufe0f", INVISIBLE, "Wren of the Hollow"),
        ("An\ud83da", BROKEN, "Ana"),
        ("An\ufffda", BROKEN, "Ana"),
        (
            HUGE,
            "“Character's name” holds at most 60 characters, so the rest is left out.",
            "x" * 60,
        ),
    ],
    ids=["zero-width", "fillers", "lone surrogate", "the same from a browser", "1 MB"],
)
async def test_a_field_says_what_it_could_not_keep(hand, typed, message, name):
    ann = hand()
    await ann.tap("Try a sample character", "Character menu", "Rename")
    ann.fill(ann.fields()[0], typed)
    ann.see(message)
    await ann.tap("Save")
    assert characters.listed(ann.repo)[0].summary.name == name


@pytest.mark.parametrize("name", ["می\u200cروم", "👩\u200d🚀", "❤\ufe0f", "น้ำ"])
async def test_joiners_and_marks_within_a_name_are_kept(hand, name):
    ann = hand()
    await ann.tap("Try a sample character", "Character menu", "Rename")
    await ann.submit(ann.fields()[0], name)
    assert characters.listed(ann.repo)[0].summary.name == name


@pytest.mark.parametrize("pasted", ["\u200b\u2060", "TB\ud83d", HUGE], ids=len)
async def test_pasted_text_of_any_kind_is_refused_as_no_code(hand, pasted):
    ann = hand()
    await ann.tap("Scan", "Paste text")
    ann.fill("Code", pasted)
    await ann.tap("Read")
    ann.see("This is not a Tabard code. Use a code that the app shows, prints or saves.")
