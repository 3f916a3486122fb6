import pytest

from app.codes.receiver import Receiver
from app.device.ports import Status
from app.services import characters
from app.services.bapa import sheets
from app.services.event import joining
from tests.app.services.event import world
from tests.ui.event.steps import types_passphrase


@pytest.fixture
def iphone(hand):
    """A Safari tab, and the installed app, which shares only its clipboard and files."""

    def make(repo=None):
        tab, app = hand(repo), hand(world.new_repo(77))
        tab.shell.status, app.shell.status = (
            Status(install_first=True),
            Status(apart_from_safari=True),
        )
        app.files = tab.files
        app.restart()
        return tab, app

    return make


@pytest.mark.parametrize(
    ("way", "then"),
    [
        (["New character"], "Next"),
        (["Scan"], "Paste text"),
        (["Play"], "Next"),
        (["Join an event"], "Paste text"),
        (["Run an event"], "Join the staff"),
    ],
)
async def test_a_safari_tab_leads_to_installing_before_anything_is_made(iphone, way, then):
    tab, _ = iphone()
    await tab.tap(*way)
    tab.see("Install Tabard first", "Tap Safari's Share button, then Add to Home Screen.")
    await tab.tap("Stay in Safari for now")
    tab.see(then)


async def test_someone_who_stays_in_safari_is_asked_again_only_after_a_restart(iphone):
    tab, _ = iphone()
    await tab.tap("Scan", "Stay in Safari for now", "Back", "Scan")
    tab.see("Paste text")
    tab.restart()
    await tab.tap("Scan")
    tab.see("Install Tabard first")


@pytest.mark.parametrize("by_file", [False, True])
async def test_a_character_follows_with_its_key_its_event_and_the_settings(iphone, by_file):
    repo, id = await world.player(await world.organiser(), 10)
    tab, app = iphone(repo)
    await tab.tap("Scan", "Back", "Settings", "Night", "Back", "Move to the app")
    await tab.tap("Save a file" if by_file else "Copy all")
    await app.tap("Bring from Safari")
    await (app.pick("Open a file", *tab.files.saved.popitem()) if by_file else app.tap("Paste"))
    await app.tap("Accept")
    app.not_see("Safari")
    assert characters.owns(app.repo, characters.get(app.repo, id))
    assert joining.attending(app.repo).plan.name == "Thornwood"
    assert sheets.house(app.repo).fatigue_stacks
    assert app.app.preferences.theme == "night"


@pytest.mark.parametrize("clipboard", ["", "milk, eggs"])
async def test_pasting_something_else_says_what_to_do(iphone, clipboard):
    _, app = iphone()
    app.files.clipboard = clipboard
    await app.tap("Settings", "Bring from Safari", "Paste")
    app.see(
        "The clipboard holds something else. In Safari, open Tabard and tap Move to the app, "
        "then Copy all."
    )


async def test_an_event_follows_as_its_banner_says_and_no_name_is_copied(iphone):
    tab, app = iphone((await world.organiser()).repo)
    await tab.tap("Move to the app", "Copy all")
    tab.see("Thornwood moves separately")
    await app.tap("Bring from Safari", "Paste", "Accept")
    copied = world.body(Receiver().feed(tab.files.clipboard))
    assert (b"Thornwood" in copied, b"Sam Lee" in copied) == (True, False)
    await tab.tap("Back", "Thornwood", "More", "Back up the key")
    types_passphrase(tab)
    await tab.tap("Save the file", "Back", "Sync with staff", "Save the whole event as a file")
    key, event = tab.files.saved.items()
    await app.tap("Scan")
    await app.pick("Picture or file", *key)
    await app.submit("Passphrase", world.PASSPHRASE)
    await app.tap(*world.PIN * 2, "Back", "Scan")
    await app.pick("Picture or file", *event)
    await app.tap("Accept", "Thornwood")
    app.see("Expected 3")
