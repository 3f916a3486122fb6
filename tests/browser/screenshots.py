"""`make screenshots`: plays the built app, and saves the pictures that the docs show."""

import io
from pathlib import Path

from PIL import Image, ImageOps

from tests.browser.phone import phones
from tests.browser.staff import creates

IMAGES = Path(__file__).parents[2] / "docs/images"
ROSTER = b"""Player,Character,Ticket
Sample Player,Wren of the Hollow,T-001
Second Player,Brannoc,T-002
Third Player,Isolde,T-003
"""


def save(phone, name):
    phone.page.mouse.move(0, 0)  # or the last button tapped stays lit
    phone.pause(0.6)
    picture = Image.open(io.BytesIO(phone.screenshot())).convert("RGB")
    framed = ImageOps.expand(picture, 2, "gray").quantize(128, dither=Image.Dither.NONE)
    framed.save(IMAGES / f"{name}.png", optimize=True)


def bapa(ann):
    ann.tap("Try a sample character", "Test", "Melee", "4")
    save(ann, "test")
    ann.tap("Back", "Take a hit", "Damage 2", "Apply hit")
    save(ann, "sheet")
    ann.tap("Undo", "Show code")
    save(ann, "code")
    ann.tap("Back", "Back", "Settings", "Night", "Back", "Wren of the Hollow")
    save(ann, "night")
    ann.tap("Back", "Settings", "Day", "Back")


def event(desk, ann):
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
    ann.tap("Back", "Back")


def fight(ann, game, name, *taps):
    ann.tap("Resolve a fight", game, "New fight")
    for fighter in ("Aya", "Ren"):
        ann.tap("Add fighter")
        ann.fill("Fighter's name", fighter)
        ann.tap("Add")
    ann.tap(*taps)
    save(ann, name)
    while not ann.has("New character"):
        ann.back()


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with phones() as phone:
        ann = phone(device_scale_factor=2)
        bapa(ann)
        event(phone(tablet=True), ann)
        fight(ann, "Anime WarZ", "warz", "Aya", "Begin", "4x6")
        fight(ann, "Bakuhatsu Gakuen", "bakuhatsu", "Begin", "Attack")
        fight(ann, "Alma Mater", "alma_mater", "Begin", "Compare Courage", "I am Aya", "Punch")
        fight(ann, "SBURBVIVOR", "sburb", "Begin", "Attack")
