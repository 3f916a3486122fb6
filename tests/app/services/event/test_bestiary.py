import re
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from app.codes.errors import CodeError, Problem
from app.codes.frames import fits
from app.journal.vocabulary import Granted
from app.paperwork.export import csv_file, xlsx_file
from app.services import backup_reminder, characters, glances, monsters, payloads, sync
from app.services.bapa import duels
from app.services.errors import Refusal
from app.services.event import cards, grants, joining, organising, pin, spreadsheets, visits
from app.services.event.library_records import CatalogueEntry
from app.services.event.monsters import bestiary, monster_cards
from app.services.event.monsters.bestiary_spreadsheet import BestiarySpreadsheet
from app.services.event.things import catalogue, giving
from app.services.sealed_texts import opened
from rules.bapa import facts, wounds
from rules.bapa.sheet import CharacterClass, Sheet, Trait, Weapon
from rules.core.conditions import Afflicted
from rules.core.errors import RuleError
from rules.core.monsters import PutAway
from rules.core.possessions import AbilityUsed, Gained, Lost, amount_of
from rules.core.things import Condition, Kind, Lot, Thing
from rules.core.total import Total
from tests.app.services.event import world
from tests.app.services.event.monsters import (
    BITE,
    BRIEFING,
    DRAUGHT,
    GHOUL,
    GOLD,
    KEY,
    SECRET,
    card,
    horde,
    plays,
    stocked,
    variant,
)
from tests.fakes import new_repo


async def test_monsters_reach_a_referee_who_cannot_change_them():
    boss = await stocked()
    referee = await world.enrolled(boss, 2, "Referee")
    assert not bestiary.has_monsters(referee)
    await bestiary.save(boss, GHOUL)
    await world.synced(boss, referee)
    assert bestiary.listed(referee) == [GHOUL]
    with pytest.raises(Refusal, match="Only the organiser"):
        await bestiary.remove(referee, GHOUL)
    pin.lock(referee.repo)
    assert referee.locked
    assert bestiary.has_monsters(referee)


async def test_the_next_event_has_the_monsters_with_their_loot():
    boss = await stocked(GHOUL)
    following = await organising.create(boss.repo, world.PLAN, world.PIN, boss.event)
    assert (bestiary.listed(following), bestiary.has_monsters(following)) == ([GHOUL], True)


async def test_loot_follows_the_catalogue():
    boss = await stocked(GHOUL)
    stronger = replace(DRAUGHT, heals=5)
    await catalogue.save(boss, CatalogueEntry(DRAUGHT.id, stronger))
    await catalogue.remove(boss, catalogue.find(boss, BITE.id))
    assert bestiary.get(boss, "ghoul").monster.loot == (Lot(GOLD, 3), Lot(stronger, 2))


@pytest.mark.parametrize(
    ("profile", "said"),
    [
        (variant(id="other", name=" GHOUL "), "already has Ghoul"),
        (variant(name=" "), "Give the monster a name"),
        (variant("x" * 1501), "at most 1,500 characters. This has 1,501"),
        (variant(loot=tuple(Lot(Thing(str(n), "Gem")) for n in range(13))), "at most 12 different"),
        (variant(loot=(Lot(KEY), Lot(KEY))), "at most 1 of Iron key"),
        (variant(attributes=(21, 1, 1, 1)), "out of range"),
    ],
)
async def test_what_cannot_be_kept_is_refused(profile, said):
    boss = await stocked(GHOUL)
    with pytest.raises((Refusal, RuleError), match=said):
        await bestiary.save(boss, profile)
    assert bestiary.listed(boss) == [GHOUL]


async def test_it_holds_500_and_a_full_one_can_be_edited():
    boss = await stocked(GHOUL, *horde(499))
    with pytest.raises(Refusal, match="at most 500 monsters, and this would make 501"):
        await bestiary.save(boss, variant(id="one", name="One more"))
    await bestiary.save(boss, variant(armour=4))
    assert bestiary.get(boss, "ghoul").monster.armour == 4


async def test_playing_one_leaves_the_phone_as_it_was():
    boss = await stocked(GHOUL)
    repo, id = await world.player(None, 3)
    before, mark = repo.history(id).stream.heads, backup_reminder.mark(repo)
    ghoul = await plays(repo, boss)
    assert (ghoul.sheet.hit_points, ghoul.sheet.points, ghoul.flags) == (7, 2, [])
    assert [each.id for each in characters.listed(repo)] == [id]
    assert (repo.history(id).stream.heads, joining.attending(repo)) == (before, None)
    assert backup_reminder.mark(repo) == mark
    assert characters.house_of(repo, ghoul).fatigue_stacks
    assert not characters.house(repo, "bapa").fatigue_stacks
    assert grants.candidates(repo, await grants.announce(boss, facts.Points(1, "All"))) == []


async def test_any_staff_device_shows_the_same_card_and_a_changed_one_takes_its_place():
    boss, repo = await stocked(GHOUL), new_repo(3)
    first = await plays(repo, boss)
    await characters.act(repo, first.id, lambda _: PutAway())
    again = await plays(repo, await world.enrolled(boss, 2, "Referee"))
    assert (again.id, monsters.is_put_away(again)) == (first.id, False)
    await bestiary.save(boss, variant("Run."))
    reworded = await plays(repo, boss)
    assert (reworded.id, monsters.briefing(repo, reworded)) == (first.id, "Run.")
    await bestiary.save(boss, variant(armour=3))
    tougher = await plays(repo, boss)
    in_play = [each.id for each in characters.monsters(repo) if not each.summary.put_away]
    assert (in_play, tougher.sheet.armour) == ([tougher.id], 3)


async def test_respawning_gives_back_all_but_a_unique_thing_and_keeps_what_it_was_given():
    boss, repo = await stocked(variant(loot=(*GHOUL.monster.loot, Lot(KEY)))), new_repo(3)
    ghoul, ring = await plays(repo, boss), Thing("ring", "Ring")
    house = characters.house_of(repo, ghoul)
    for rule in (
        lambda sheet: wounds.take_hit(sheet, Total.of("Axe", 20), house, points=2),
        lambda sheet: facts.Sacrificed(sheet.traits[0]),
        lambda _: [Afflicted(Condition("Burning")), AbilityUsed(BITE.mark, BITE.name)],
        lambda _: [Lost((Lot(GOLD, 2), Lot(DRAUGHT, 2), Lot(KEY))), Gained((Lot(ring),))],
    ):
        await characters.act(repo, ghoul.id, rule)
    await monsters.respawn(repo, ghoul.id)
    risen = characters.get(repo, ghoul.id)
    assert risen.sheet == Gained((Lot(ring),)).applied(GHOUL.monster.sheet())
    assert (monsters.life(risen), risen.flags) == (2, [])


async def test_its_texts_are_sealed_in_a_history_that_others_can_read():
    boss, repo = await stocked(variant(loot=(Lot(KEY),))), new_repo(3)
    ghoul = await plays(repo, boss)
    assert monsters.briefing(repo, ghoul) == BRIEFING
    assert opened(ghoul.history, repo.keys, KEY.mark) == SECRET
    await world.take_code(other := new_repo(4), code := sync.code_for(repo, [ghoul.id]))
    assert b"Shamble" not in world.body(code)
    assert b"crypt" not in world.body(code)
    assert monsters.briefing(other, characters.get(other, ghoul.id)) is None


async def test_a_card_that_a_player_copies_into_their_own_history_gives_nothing():
    boss = await stocked(GHOUL)
    repo, id = await world.player(boss, 3)
    before = world.sheet(repo, id)
    await characters.act(repo, id, lambda _: Granted(card(repo, boss).code.grant))
    assert (world.sheet(repo, id), characters.get(repo, id).monster) == (before, "")
    assert amount_of(before, GOLD) == 0


async def test_an_altered_card_is_refused():
    boss, repo = await stocked(GHOUL), new_repo(3)
    code = card(repo, boss).code
    richer = replace(code.grant, document=code.grant.document.replace(b"Ghoul", b"Ghost"))
    with pytest.raises(CodeError, match=str(CodeError(Problem.TAMPERED))):
        monster_cards.read(repo, msgspec.msgpack.encode(replace(code, grant=richer)))


async def test_a_giant_shows_one_picture_duels_and_is_never_a_visit():
    boss, repo = await stocked(variant(attributes=(20, 9, 6, 1))), new_repo(3)
    id = (await plays(repo, boss)).id
    for _ in range(30):
        await monsters.respawn(repo, id)
    giant = characters.get(repo, id)
    glance = glances.code_for(repo, giant)
    assert fits(glance)
    assert glances.read(boss.repo, world.body(glance)).sheet.max_hit_points == 36
    assert duels.read(world.body(duels.code(giant))).sheet.attributes == (20, 9, 6, 1)
    for code in (glance, sync.code_for(repo, [id])):
        with pytest.raises(visits.IsMonster):
            await visits.scanned(boss, *payloads.opened(code))
    await visits.keep_glance(boss.repo, world.body(glance))
    assert (boss.characters(), characters.get(boss.repo, id).monster) == ([], "ghoul")


def noise(letters, seed=1):
    return "".join(Random(seed).choices([chr(0x4E00 + n) for n in range(3000)], k=letters))


async def test_what_a_printed_code_has_no_room_for_is_said_on_the_card():
    boss = await stocked(GHOUL, variant(noise(1500), id="long", name="Long"))
    hoard = [Thing(f"t{n}", f"Scroll {n}", text=noise(200, n)) for n in range(4)]
    await catalogue.save(boss, *(CatalogueEntry(each.id, each) for each in hoard))
    await bestiary.save(boss, variant(id="rich", name="Rich", loot=tuple(map(Lot, hoard))))
    page, without_code = monster_cards.page(boss, bestiary.listed(boss))
    footnotes = re.findall(r"<p>([^<]*)</p></aside>", page)
    assert ["print only" in each for each in footnotes] == [False, True, False]
    assert "staff screen" in footnotes[2]
    assert (without_code, page.count("<svg")) == (["Rich"], 2)
    assert noise(1500) in page


async def test_a_printed_card_has_the_weapon_and_armour_that_it_fights_with():
    boss = await stocked()
    gear = Thing("s", "Sword", Kind.WEAPON, damage=3), Thing("m", "Mail", Kind.ARMOUR, armour=2)
    await catalogue.save(boss, *(CatalogueEntry(each.id, each) for each in gear))
    await bestiary.save(boss, variant(weapons=(), loot=tuple(map(Lot, gear))))
    repo, id = await world.player(boss, 3)
    await world.check_in(boss, repo, id)
    await giving.to_one(boss, id, tuple(map(Lot, gear)))
    for page in (monster_cards.page(boss, bestiary.listed(boss))[0], cards.page(boss, [id])):
        assert "Sword (3 + Strength)" in page
        assert "<dt>Armour</dt><dd>2</dd>" in page
        assert "Unarmed" not in page


def changes_in(boss, content):
    spreadsheet = BestiarySpreadsheet(boss)
    file = spreadsheet.open(content.encode() if isinstance(content, str) else content)
    return spreadsheets.compare(spreadsheet, file.read(file.likeliest_sheet))


async def imports(boss, content):
    changes = changes_in(boss, content)
    await BestiarySpreadsheet(boss).save(changes.to_save)
    return changes


def without_ids(boss):
    return [replace(each, monster=replace(each.monster, id="")) for each in bestiary.listed(boss)]


@pytest.mark.parametrize("write", [csv_file, xlsx_file])
async def test_an_export_imports_back_here_and_at_another_event(write):
    odd = variant(
        "=1+1\n\n- Keep low; @home",
        id="odd",
        name="Unit 7",
        loot=(Lot(GOLD, 12_000), Lot(KEY)),
        character_class=CharacterClass.SCHOLAR,
        weapons=(Weapon(".45 pistol", 6, True, -1, ("Scope", "Laser 2")), Weapon("Fist (left)", 0)),
        traits=(Trait("0", "Big, and ugly"),),
    )
    boss, other = await stocked(GHOUL, odd), await stocked()
    file = write(BestiarySpreadsheet(boss).exported())
    again = changes_in(boss, file)
    assert (len(again.same), again.to_save, again.problems) == (2, [], [])
    await imports(other, file)
    assert without_ids(other) == without_ids(boss)


async def test_a_sheet_as_people_write_it():
    boss = await stocked()
    typed = """Monsters of Thornwood,,,,,
Creature,HP,Armor,Attacks,Drops,Notes
Wolf,6,,Bite 2,,Hunts in threes
Archer,5.0,1,"Knife, Bow (3, ranged)","1,000 gold, 2 Healing draughts, venom bite",
Troll,22,2,Club: 4 dmg,Healing draught x2; Gold (5); 3 Gold,
"""
    assert (await imports(boss, typed)).problems == []
    archer, troll, wolf = (each.monster for each in bestiary.listed(boss))
    assert wolf.sheet() == Sheet(
        "Wolf", CharacterClass.WARRIOR, (2, 2, 1, 1), (), (Weapon("Bite", 2),)
    )
    assert archer.weapons == (Weapon("Knife", 1), Weapon("Bow", 3, True))
    assert archer.loot == (Lot(BITE), Lot(GOLD, 1000), Lot(DRAUGHT, 2))
    assert (troll.attributes, troll.weapons) == ((6, 6, 5, 5), (Weapon("Club", 4),))
    assert troll.loot == (Lot(DRAUGHT, 2), Lot(GOLD, 8))
    assert changes_in(boss, typed).to_save == []


async def test_a_sheet_that_was_made_with_no_template():
    boss = await stocked()
    bow = Thing("", "Yew bow", Kind.WEAPON, damage=2, ranged=True)
    await catalogue.save(boss, CatalogueEntry("bow", bow))
    typed = """Monster;HP;Armor;Damage;Attacks;Roleplay notes;Treasure
Archer;5;;;yew bow;;
Bandit;8;1 (leather);3;Cudgel or Yew bow, Kick (0);Run when hurt;Healing draught + 2 gold
Rat;1;;1;;;none
"""
    assert [each.message for each in (await imports(boss, typed)).problems] == [
        "Armour is “1 (leather)”, which is read as 1.",
        "It has 4 Hit Points, which is the least, and not 1.",
    ]
    archer, bandit, rat = (each.monster for each in bestiary.listed(boss))
    assert archer.weapons == (Weapon("Yew bow", 2, True),)
    assert bandit.weapons == (Weapon("Cudgel", 3), Weapon("Yew bow", 3, True), Weapon("Kick", 0))
    assert (bandit.armour, bandit.loot) == (1, (Lot(DRAUGHT), Lot(GOLD, 2)))
    assert bestiary.listed(boss)[1].briefing == "Run when hurt"
    assert (rat.attributes, rat.weapons) == ((1, 1, 1, 1), (Weapon("Attack", 1),))
    assert changes_in(boss, typed).to_save == []
    await imports(boss, "Name,Dmg\nArcher,4")
    assert bestiary.listed(boss)[0].monster.weapons == (Weapon("Yew bow", 4, True),)


async def test_a_file_with_fewer_columns_changes_only_those():
    boss = await stocked(GHOUL)
    await imports(boss, "Name,DEX\nGhoul,4\n")
    assert bestiary.listed(boss) == [variant(attributes=(3, 4, 1, 1))]
    notes = (await imports(boss, "Name,STR,DEX,HP\nGhoul,,4,9\n")).problems
    assert [each.message for each in notes] == [
        "It has no Strength, so that is 1.",
        "Hit Points are the sum of the attributes, so it has 7, and not 9.",
    ]


@pytest.mark.parametrize(
    ("column", "cell", "said"),
    [
        ("Strength", "21", "from 1 to 20"),
        ("HP", "81", "from 4 to 80"),
        ("Loot", "1d6 Gold", "does not roll for loot"),
        ("Loot", "Gold or 2 Healing draughts", "not in the catalogue"),
        ("Class", "Bard", "Warrior, Rogue"),
        ("Weapons", "Claws", "Give each its base damage"),
        ("Weapons", "Claws (1d6)", "Give each its base damage"),
        ("Loot", "3 Silver", "names “Silver”, which is not in the catalogue"),
        ("Loot", "1.000 Gold", "not in the catalogue"),
        ("Loot", "0 Gold", "from 1 to 999,999"),
        ("Traits", ";".join("abcdefghijklm"), "lists 13"),
        ("Briefing", "x" * 1501, "1,501 characters"),
    ],
)
async def test_a_bad_cell_leaves_out_its_row_alone(column, cell, said):
    changes = changes_in(await stocked(), f"Name,{column}\nImp,{cell}\nRat,\n")
    (problem,) = changes.problems
    assert (problem.number, len(changes.new)) == (2, 1)
    assert said in problem.message


async def test_loot_keeps_to_what_the_catalogue_has_since_made_of_it():
    boss = await stocked(GHOUL)
    unique = replace(DRAUGHT, unique=True)
    condition = Thing(BITE.id, BITE.name, Kind.CONDITION, condition=Condition(BITE.name))
    await catalogue.save(boss, *(CatalogueEntry(each.id, each) for each in (unique, condition)))
    loot = bestiary.get(boss, "ghoul").monster.loot
    assert [(lot.thing.name, lot.amount) for lot in loot] == [("Gold", 3), ("Healing draught", 1)]
