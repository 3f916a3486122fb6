"""Fights in which something is running out, as the first release stored them."""

import json
from pathlib import Path

FRAMES = json.loads((Path(__file__).parent / "v1/effects.json").read_text())

# For each game: taps, what the screen then shows, and what it no longer does.
RUNNING_OUT = {
    "bakuhatsu": [
        ((), ["Distracted for 2 more turns", "Wakes within 6 turns"], []),
        (("End turn",) * 2, ["Distracted for 1 more turn", "Wakes within 5 turns"], []),
        (("End turn",), ["Ana is no longer Distracted"], ["more turn"]),
        (("End turn",) * 8, ["Wakes within 1 turn"], []),
        (("End turn",), ["Cy wakes with 1 Hit Point"], ["Wakes within"]),
    ],
    "alma_mater": [
        ((), ["Stunned: 3 options"], []),
        (
            ("I am Ana", "Wait", "Wait", "Lock in and hide", "Reveal option 1"),
            ["Stunned: 2 options"],
            [],
        ),
        (("Reveal option 2",), ["Stunned: 1 option"], []),
        (
            ("I am Ana", "Wait", "Wait", "Lock in and hide", "I am Bo", "Wait", "Lock in and hide"),
            ["Turn 2 · option 1"],
            [],
        ),
        (("Reveal option 1",), ["Bo is stunned, and loses the option"], ["Stunned:"]),
    ],
    "warz": [
        ((), ["Genki 40 of 40\nPower-up\nSurge"], []),
        (("Check", "Commit"), ["Genki 40 of 40\nPower-up", "Speed 12/12"], ["Surge"]),
    ],
    "bapa": [
        (("Ana\nSide A\n5 of 5 HP",), ["Quick (locked)"], []),
        (("Close", "Next turn"), ["Bo's turn"], []),
        (("Ana\nSide A\n5 of 5 HP",), ["Quick (locked)"], []),
        (("Close", "Next turn"), ["Round 2 · Ana"], []),
        (("Ana\nSide A\n5 of 5 HP",), ["Quick"], ["(locked)"]),
    ],
}


async def scan(device, frames):
    await device.tap("Scan")
    for frame in frames:
        await device.sight(frame)
    await device.tap("Accept")


async def follow(device, steps):
    for taps, shown, gone in steps:
        await device.tap(*taps)
        device.see(*shown)
        for text in gone:
            device.not_see(text)
