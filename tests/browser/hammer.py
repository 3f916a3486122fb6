"""Built in place of app/main.py: reports what is stored, then saves actions without pause."""

import json
import time
from random import SystemRandom

import flet as ft

from app.device.browser.launch import launch
from app.services import characters, new_characters
from app.services.repository import Repository
from rules.bapa.facts import Created, Points
from rules.bapa.sheet import CharacterClass


async def start(page, device):
    repo = Repository(device.disk, device.crypto, time.time, SystemRandom())
    while len(characters.listed(repo)) < 2:
        await new_characters.create(
            repo, "bapa", [Created("Twin", CharacterClass.ROGUE, (1, 2, 1, 1))]
        )
    twins = characters.listed(repo)
    stored = [characters.get(repo, twin.id).sheet.points for twin in twins]
    indexed = [twin.summary.points for twin in twins]
    report = json.dumps({"points": stored + indexed, "damaged": sorted(repo.store.corrupt)})

    async def hammer():
        while True:
            # One action is up to four records: two streams and their parts of the index.
            async with repo.transaction() as transaction:
                transaction.write_all({twin.id: [Points(1, "Both")] for twin in twins})
            print("confirmed", characters.get(repo, twins[0].id).sheet.points, flush=True)

    controls = [ft.Text(f"Found {report}"), ft.Button("Hammer", on_click=hammer)]
    page.render(ft.component(lambda: ft.Column(controls)))


launch(start)
