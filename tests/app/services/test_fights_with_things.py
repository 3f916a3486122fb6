"""Conditions and gear follow a character into a fight, a duel and a printed card."""

import pytest

from app.services import characters, corrections, fights, payloads
from app.services.bapa import duels, sheet_updates
from app.services.event import cards, refereeing, visits
from rules.bapa.combat import GAME, pass_turn
from rules.bapa.sheet import Attribute, Weapon
from rules.bapa.state import guest_of, sheet_of
from rules.core.bleeding import DeclaredDead
from rules.core.conditions import Afflicted, Cured
from rules.core.dice import RandomDice
from rules.core.effects import EVERY_TEST
from rules.core.possessions import Gained, Lost, amount_of
from rules.core.things import Condition, Kind, Lasts, Lot, Thing, currency
from tests.app.services.event import world
from tests.app.services.test_fight_sheets import Fight, ada_on, stored
from tests.fakes import new_repo, show

SWORD = Thing("s", "Barrow sword", Kind.WEAPON, damage=4)
MAIL = Thing("m", "Elven mail", Kind.ARMOUR, armour=2)
LETTER = Thing("l", "Letter to the Duke", text="Meet me at the ford.")
STUN = Condition("Stunned", ((EVERY_TEST, -2),), Lasts.ROUNDS, 2)
POISON = Condition("Poisoned", ((EVERY_TEST, -1),), Lasts.MINUTES, 10)
CURSE = Condition("Cursed", (("Strength", -1),))


def strength(sheet):
    return sheet.test_value(Attribute.STRENGTH).value


async def does(repo, id, *facts):
    return await characters.act(repo, id, lambda _: facts)


@pytest.fixture
async def table():
    """Ada has Strength 2, and fights Bo on a referee's device."""
    phone, referee = new_repo(0), new_repo(1)
    ada = await ada_on(phone)
    await does(phone, ada, Gained((Lot(SWORD), Lot(MAIL), Lot(LETTER))), Afflicted(STUN))
    await show(phone, referee, ada)
    fight = await Fight().open(referee, ada, await ada_on(referee, "Bo"))
    await fights.play(referee, fight.id, GAME.begin, RandomDice(referee.random))
    return phone, referee, ada, fight


async def next_round(repo, fight):
    for _ in range(2):
        last = await fights.play(repo, fight.id, sheet_updates.on_sheets(repo, pass_turn), None)
    return last


async def test_a_fight_that_is_handed_on_has_her_numbers_and_none_of_her_other_things(table):
    _, referee, _, fight = table
    await fight.hand(referee, stranger := new_repo(2))
    sheet = fight.sheet(stranger)
    assert (strength(sheet), sheet.arms, sheet.protection) == (0, (Weapon("Barrow sword", 4),), 2)
    assert not any(b"Duke" in raw for raw in stranger.store._disk.files.values())


async def test_what_happens_to_her_sheet_in_mid_fight_reaches_the_fight(table):
    _, referee, ada, fight = table
    await does(referee, ada, Lost((Lot(SWORD),)), Cured("Stunned"), Afflicted(CURSE))
    await fight.hand(referee, stranger := new_repo(2))
    for repo in (referee, stranger):
        assert (strength(fight.sheet(repo)), fight.sheet(repo).arms) == (1, ())


async def test_the_fights_rounds_end_a_condition_on_her_phone_too_and_an_undo_restores_it(table):
    phone, referee, ada, fight = table
    await next_round(referee, fight)
    assert strength(fight.sheet(referee)) == 0
    last = await next_round(referee, fight)
    assert strength(fight.sheet(referee)) == strength(stored(referee, ada)) == 2
    await corrections.undo(referee, fight.id, last)
    assert strength(fight.sheet(referee)) == strength(stored(referee, ada)) == 0
    await fights.play(referee, fight.id, sheet_updates.on_sheets(referee, pass_turn), None)
    await fight.collect(referee, phone)
    assert stored(phone, ada).effects == ()
    await show(phone, referee, ada)
    assert characters.get(referee, ada).flags == []


async def test_a_poison_stops_counting_in_a_fight_when_its_minutes_are_up(table):
    _, referee, ada, fight = table
    await does(referee, ada, Cured("Stunned"), Afflicted(POISON, referee.now()))
    referee.now.now += 599
    assert strength(fight.sheet(referee)) == 1
    referee.now.now += 1
    assert strength(fight.sheet(referee)) == 2
    await next_round(referee, fight)
    assert fights.get(referee, fight.id).fight.table.time == 0


async def test_a_duellist_brings_her_gear_and_conditions(table):
    phone, _, ada, _ = table
    bo = await ada_on(runner := new_repo(3), "Bo")
    code = duels.code(characters.get(phone, ada))
    guest = duels.read(payloads.opened(code)[1])
    fight = fights.get(runner, await duels.begin(runner, bo, guest)).fight
    sheet = sheet_of(fight, guest_of(fight))
    assert (strength(sheet), len(sheet.arms), sheet.protection) == (0, 1, 2)


async def test_a_card_carries_coin_gear_and_what_lasts_however_much_else_is_held():
    boss = await world.organiser()
    referee = await world.enrolled(boss, 2, "Referee 1")
    phone, id = await world.player(boss, 10)
    await world.check_in(boss, phone, id)
    noise = (boss.repo.random.randbytes(100).hex() for _ in range(30))
    curios = [Lot(Thing(str(n), f"Curio {n}", text=text)) for n, text in enumerate(noise)]
    gained = Gained((*curios, Lot(SWORD), Lot(MAIL), Lot(currency("Gold"), 7)))
    told = gained, Afflicted(CURSE), Afflicted(POISON), DeclaredDead()
    await refereeing.act(boss, id, lambda _: told)
    await visits.scanned(
        referee, *payloads.opened(cards.code_for(boss, characters.get(boss.repo, id)))
    )
    seen = stored(referee.repo, id)
    assert (seen.arms[-1].name, seen.protection, seen.dead) == ("Barrow sword", 2, True)
    assert amount_of(seen, currency("Gold")) == 7
    assert [each.name for each in seen.effects] == ["Cursed", "Dead"]
    page = cards.page(boss, [id])
    assert all(words in page for words in ("7 Gold", "Elven mail", "and 17 more", "Cursed"))
