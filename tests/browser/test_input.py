"""Double taps and odd text, all the way from the page to Python and back."""

import pytest


@pytest.mark.parametrize("mobile", [False, True], ids=["mouse", "touch"])
def test_a_double_tap_does_one_thing_but_a_stepper_counts_both(phone, mobile):
    ann = phone(mobile=mobile)
    ann.tap("Try a sample character")
    ann.double_tap("Take a hit", between="Apply hit")
    ann.tap("Damage 2", "Apply hit")
    ann.see("Hit Points 4 of 5")
    ann.tap("Character Points", "Spend")
    ann.double_tap("More Points", between="Spend 2 CP")
    ann.see("Spend 3 CP")


@pytest.mark.journey
def test_a_name_that_cannot_be_kept_gets_a_message_and_typing_goes_on(phone):
    ann = phone()
    ann.tap("Try a sample character", "Character menu", "Rename")
    ann.fill("Character's name", "\u200b\u2060")
    ann.see("only invisible characters")
    ann.fill("Character's name", "x" * 2**20)
    ann.see("at most 60 characters")
    ann.fill("Character's name", "An")
    ann.page.evaluate(r"document.execCommand('insertText', false, '\ud83d')")
    ann.see("a broken character")
    ann.page.keyboard.type("abel")
    ann.pause(0.5)
    ann.tap("Save")
    ann.see("Anabel")


@pytest.mark.journey
def test_typing_goes_on_when_a_font_arrives(phone):
    ann = phone()

    def wait_for_font(name):
        fetches = f"performance.getEntriesByName(new URL('fonts/{name}', document.baseURI))"
        ann.wait_for(f"{fetches}.length === 2")  # to keep it, and then to draw with it
        ann.at_rest()
        assert ann.page.locator("input:focus").count() == 1, "the field lost the keyboard"

    ann.tap("New character")
    ann.fill("Character's name", "ก")
    wait_for_font("thai")
    ann.page.keyboard.insert_text("มล ")
    # A Korean keyboard builds each syllable in place, and the font comes halfway through one.
    half = {"text": "기", "selectionStart": 1, "selectionEnd": 1}
    ann.context.new_cdp_session(ann.page).send("Input.imeSetComposition", half)
    wait_for_font("korean")
    ann.page.keyboard.insert_text("김")
    ann.tap("Next", "Next", "Create character")
    ann.see("กมล 김")
