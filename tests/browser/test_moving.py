"""An iPhone's Safari tab and its installed app, as two browsers that share only a clipboard."""

import pytest


@pytest.mark.journey
def test_a_character_made_in_a_tab_follows_into_the_installed_app(phone):
    tab, app = phone(start=False), phone(start=False)
    for each, standalone in ((tab, "false"), (app, "true")):
        each.launch()
        each.page.add_init_script(f"navigator.standalone = {standalone}")
        each.open()
    tab.tap("New character", "Stay in Safari for now")
    tab.fill("Character's name", "Grim")
    tab.tap("Next", "Next", "Create", "Back", "Move to the app", "Copy all")
    tab.see("Copied")
    app.page.evaluate("(text) => navigator.clipboard.writeText(text)", tab.clipboard())
    app.tap("Bring from Safari", "Paste", "Accept", "Grim", "Take a hit", "Apply hit")
    app.see("Hit Points 4 of 5")
