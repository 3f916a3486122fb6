"""A sheet, the desk, and a fight in each game."""

import io

from PIL import Image

from tests.browser.screenshots.saving import save
from tests.browser.staff import creates

ROSTER = b"""Player,Character,Ticket
Sample Player,Wren of the Hollow,T-001
Second Player,Brannoc,T-002
Third Player,Isolde,T-003
"""
FIGHTS = [
    ("Anime WarZ", "warz", ["Aya", "Begin", "4x6"]),
    ("Bakuhatsu Gakuen", "bakuhatsu", ["Begin", "Attack"]),
    ("Alma Mater", "alma_mater", ["Begin", "Compare Courage", "I am Aya", "Punch"]),
    ("SBURBVIVOR", "sburb", ["Begin", "Attack"]),
]


def bapa(ann, phone):
    ann.tap("Try a sample character", "Test", "Melee", "4")
    save(ann, "test")
    ann.tap("Back", "Take a hit", "Damage 2", "Apply hit")
    save(ann, "sheet")
    ann.tap("Undo", "Show code")
    save(ann, "code")
    ann.tap("Back", "Back", "Settings", "Night", "Back", "Wren of the Hollow")
    save(ann, "night")
    ann.tap("Back", "Settings", "Day", "Back")
    _check_in(phone(tablet=True), ann)


def _check_in(desk, ann):
    desk.tap("Run an event", "Create an event", *["More Starting points"] * 3)
    desk.fill("Event name", "Thornwood")
    creates(desk)
    desk.pick("Import the roster", "players.csv", ROSTER)
    desk.see("3 new")
    desk.tap("Import", "Desk")
    ann.tap("Wren of the Hollow", "Show code")
    desk.film(ann, until="Approve")
    desk.point_at(Image.open(io.BytesIO(ann.glimpse())).crop((0, 100, 720, 820)))
    save(desk, "desk")
    desk.close()


def games(ann, _):
    for game, name, taps in FIGHTS:
        ann.tap("Resolve a fight", game, "New fight")
        for fighter in ("Aya", "Ren"):
            ann.tap("Add fighter")
            ann.fill("Fighter's name", fighter)
            ann.tap("Add")
        ann.tap(*taps)
        save(ann, name)
        go_home(ann)


def go_home(ann):
    """A pretend device has a first screen too."""
    while ann.has("Back to the tour") or not ann.has("New character"):
        ann.back()
