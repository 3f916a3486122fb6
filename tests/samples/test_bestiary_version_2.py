"""A monster's card, its entry, its history, its glance and its fight. Never regenerate these."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from app.codes.text import read
from app.services import characters, fights, glances, monsters
from app.services.event.library_records import BestiaryEntry
from app.services.event.monsters import bestiary, monster_cards
from app.ui.fight.adding import monster_of
from rules.core.things import Lot
from tests.app.services.event.monsters import BRIEFING, GHOUL, KEY, SECRET, stocked
from tests.app.services.event.world import body
from tests.fakes import new_repo, take

SAMPLES = Path(__file__).parent / "v2/bestiary"
MONSTER = replace(GHOUL.monster, loot=(*GHOUL.monster.loot, Lot(KEY)), attributes=(9, 2, 1, 1))


def payload(name):
    return read((SAMPLES / f"{name}.txt").read_text())[1]


async def test_a_card_is_played():
    card = monster_cards.read(repo := new_repo(1), body(payload("card")))
    assert (card.monster, card.code.secrets) == (MONSTER, ((KEY.mark, SECRET),))
    ghoul = characters.get(repo, await monster_cards.play(repo, card))
    assert monsters.briefing(repo, ghoul) == BRIEFING
    assert characters.house_of(repo, ghoul).fatigue_stacks


async def test_an_entry_of_the_bestiary_opens():
    raw = bytes.fromhex((SAMPLES / "entry.hex").read_text())
    entry = msgspec.msgpack.decode(raw, type=BestiaryEntry)
    assert bestiary.profile_of(await stocked(), entry) == GHOUL


async def test_a_played_monster_its_glance_and_a_fight_open():
    (arrival,) = await take(repo := new_repo(1), payload("played"))
    ghoul = characters.get(repo, arrival.stream.id)
    assert (ghoul.sheet, monsters.life(ghoul)) == (MONSTER.sheet(), 2)
    assert monsters.is_put_away(ghoul)
    shown = glances.read(repo, body(payload("glance")))
    assert (shown.character_id, shown.glance.monster) == (ghoul.id, "ghoul")
    (arrival,) = await take(repo, payload("fight"))
    fighters = fights.get(repo, arrival.stream.id).fight.participants
    assert list(map(monster_of, fighters)) == ["ghoul", "ghoul"]
