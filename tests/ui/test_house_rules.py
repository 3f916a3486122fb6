"""A fight carries its own house rules, whichever device runs it."""

from pathlib import Path

import pytest

from app.services import preferences
from rules import alma_mater, bakuhatsu, bapa, sburb, warz

KEEPS = "This fight keeps the house rules that it was opened with."
HOUSES = {
    "bapa": ("BAPA", bapa.House(unarmed_damage=3)),
    "bakuhatsu": ("Bakuhatsu Gakuen", bakuhatsu.House(mark_from=4)),
    "warz": ("Anime WarZ", warz.House(death_beyond=True)),
    "alma_mater": ("Alma Mater", alma_mater.House(location_damage={"Arm": 5})),
    "sburb": ("SBURBVIVOR", sburb.House(only_high_rolls_hurt=True)),
}


async def opened(hand, game):
    """A duel of Ana and Bo, opened under house rules that are not the standard ones."""
    title, house = HOUSES[game]
    device = hand()
    await preferences.set_house_rules(device.repo, game, house)
    await device.tap("Resolve a fight", title, "New fight")
    for name in ("Ana", "Bo"):
        await device.tap("Add fighter", *["New fighter"] * (game == "bapa"))
        device.fill("Fighter's name", name)
        await device.tap(*["More Courage"] * ((game, name) == ("alma_mater", "Ana")), "Add")
    return device


async def handed(giver, taker):
    await giver.tap("Fight menu", "Show code")
    await taker.tap("Scan")
    await taker.film(giver)
    await taker.tap("Accept")
    return taker


@pytest.mark.parametrize("game", HOUSES)
async def test_a_fight_keeps_its_house_rules_until_a_device_is_told_to_use_its_own(hand, game):
    ann, (_, house) = await opened(hand, game), HOUSES[game]
    ann.not_see(KEEPS)
    bob = await handed(ann, hand())
    bob.see(KEEPS)
    assert bob.app.top.session.fight.table.house == house
    await bob.tap("Use this device's")
    bob.not_see(KEEPS)
    assert bob.app.top.session.fight.table.house == type(house)()
    await bob.tap("Undo")
    assert bob.app.top.session.fight.table.house == house


async def test_a_low_roll_stays_harmless_on_another_device(hand):
    bob = await handed(await opened(hand, "sburb"), hand())
    bob.will_roll(1, 9)
    await bob.tap("Begin", "Attack Bo")
    bob.see("Ana fails to hurt Bo")


async def test_a_hit_location_keeps_its_damage_on_another_device(hand):
    bob = await handed(await opened(hand, "alma_mater"), hand())
    bob.will_roll(1, 3)
    await bob.tap("Begin", "Compare Courage", "Choose the attack", "Strike", "Arm")
    bob.see("Bo takes 8 type A (arm)")


async def test_the_line_of_death_stays_where_it_was_on_another_device(hand):
    bob = await handed(await opened(hand, "warz"), hand())
    await bob.tap("Ana", "Map: 7 by 7", "Ana", "4x6", "Done", "Begin", "Attack")
    await bob.tap("Damage: 10", "6", "0", "Done", "Add to the turn", "Check", "Commit")
    await bob.tap("Take the hit")
    bob.see("Victory for Ana")
    bob.not_see("A lethal blow")


async def test_bare_hands_keep_their_damage_on_another_device(hand):
    bob = await handed(await opened(hand, "bapa"), hand())
    bob.will_roll(1)
    await bob.tap("Begin", "Attack Bo", "Won", "Won", "Lost", "Apply")
    bob.see("Ana hits Bo (2–1 at Difficulty 2): 5 damage")  # 3, and Strength 2


async def test_a_fight_stored_with_no_house_rules_takes_those_of_its_next_move(hand):
    ann = hand()
    await preferences.set_house_rules(ann.repo, "sburb", sburb.House(severe_from=10))
    await ann.tap("Scan")
    await ann.sight((Path(__file__).parent / "sburb/frozen-fight.txt").read_text().strip())
    await ann.tap("Accept")
    ann.not_see(KEEPS)
    ann.will_roll(10)
    await ann.tap("Attack Bo")
    ann.see("Severe wound on Bo")
    bob = await handed(ann, hand())
    assert bob.app.top.session.fight.table.house == sburb.House(severe_from=10)
