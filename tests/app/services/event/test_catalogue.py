"""Keeping the catalogue, and its spreadsheet."""

import io
from random import Random

import pytest
from msgspec.structs import replace
from openpyxl import Workbook, load_workbook

from app.paperwork.export import csv_file, xlsx_file
from app.paperwork.tables.problems import TableError
from app.services import corrections
from app.services.errors import Refusal
from app.services.event import library, spreadsheets
from app.services.event.library_records import CatalogueEntry
from app.services.event.things import catalogue
from app.services.event.things.catalogue_spreadsheet import CatalogueSpreadsheet
from rules.bapa.gear import GearLimits
from rules.core.things import Condition, Kind, Lasts, Thing, currency
from tests.app.services.event.world import PLAN, enrolled, organiser, reopened

POISONED = Condition("Poisoned", (("All tests", -1),), Lasts.MINUTES, 10)
ODD_TEXTS = ("=1+1", "-2 to hit; @you", 'He said "no", twice', "Two\nlines", "0042", "剣 🗡", "")


@pytest.fixture
async def boss():
    return await organiser(plan=replace(PLAN, own_limits=GearLimits(3)), roster=None)


def entry(staff, name, kind=Kind.PLAIN, secret="", **more):
    return CatalogueEntry(library.new_id(staff), Thing("", name, kind, **more), secret)


def named(staff):
    return {each.thing.name: each for each in catalogue.listed(staff)}


def preview(staff, content):
    table = CatalogueSpreadsheet(staff, ["key"])
    data = content.encode() if isinstance(content, str) else content
    file = table.open(data)
    changes = spreadsheets.compare(table, file.read(file.likeliest_sheet))
    table.check(changes.to_save)
    return changes


async def imports(staff, content):
    changes = preview(staff, content)
    await catalogue.save(staff, *changes.to_save)
    return list(map(str, changes.problems))


async def test_an_entry_keeps_only_what_its_kind_uses_and_only_the_organiser_writes(boss):
    await catalogue.save(boss, entry(boss, " Axe\n", Kind.WEAPON, " Cursed ", damage=2, heals=9))
    referee = await enrolled(boss, 2, "Referee 1")
    (axe,) = catalogue.listed(await reopened(referee))
    assert axe.thing == Thing(axe.id, "Axe", Kind.WEAPON, has_secret=True, damage=2)
    with pytest.raises(Refusal, match="Only the organiser"):
        await catalogue.remove(referee, axe)


async def test_a_thing_follows_the_condition_that_it_gives_or_cures(boss):
    poisoned = entry(boss, "Poisoned", Kind.CONDITION, condition=POISONED)
    venom = entry(boss, "Venom", Kind.CONSUMABLE, condition=POISONED)
    await catalogue.save(
        boss, poisoned, venom, entry(boss, "Tea", Kind.CONSUMABLE, cures="Poisoned")
    )
    before = named(boss)
    longer = replace(poisoned.thing, name="Sick", condition=replace(POISONED, length=20))
    action = await catalogue.save(boss, replace(poisoned, thing=longer))
    assert named(boss)["Venom"].thing.condition == replace(POISONED, name="Sick", length=20)
    assert named(boss)["Tea"].thing.cures == "Sick"
    with pytest.raises(Refusal, match="Tea gives or cures Sick"):
        await catalogue.remove(boss, named(boss)["Sick"])
    await corrections.undo(boss.repo, boss.records_id, action)
    assert named(boss) == before


async def test_limits_are_refused(boss):
    with pytest.raises(Refusal, match="Plate: Armour 4 is above the event's cap of 3"):
        await catalogue.save(boss, entry(boss, "Plate", Kind.ARMOUR, armour=4))
    with pytest.raises(Refusal, match="needs at least 1 use"):
        await catalogue.save(boss, entry(boss, "Mend", Kind.ABILITY, heals=1))
    for name in "£$€¥ABCD":
        await catalogue.add_currency(boss, name)
    with pytest.raises(Refusal, match="at most 8 currencies"):
        await catalogue.add_currency(boss, "Gold")
    with pytest.raises(Refusal, match="this would make 10"):
        await imports(boss, "Name,Kind\nGold,Currency\nSilver,Currency")
    await imports(boss, "Name\n" + "\n".join(f"Relic {n}" for n in range(1000)))
    for one_more in (
        lambda: preview(boss, "Name\nPebble"),
        lambda: catalogue.check_room_for_one(boss),
    ):
        with pytest.raises(Refusal, match="at most 1,000 entries, and this would make 1,001"):
            one_more()
    await imports(boss, "Name,Description\nRelic 7,Dusty")
    assert named(boss)["Relic 7"].thing.text == "Dusty"


async def test_a_sheet_as_an_organiser_types_it(boss):
    problems = await imports(
        boss,
        "Loot for Thornwood;;;\n\n"
        "ITEM;Type;Dmg (base);Armor;Healing;Inflicts;Modifiers;Duration;Unique?;Text (secret)\n"
        "Weapons\n"
        "Sword +1;;3,0\nSword -1;;1\nSling;Ranged weapon;+1;n/a\n"
        "Nightshade;Potions;;;;poisoned\nTonic;;;;2 HP\nRing;Trinket;;;;;;;WAHR;It whispers\n"
        "Poisoned;;;;;;−1 to str, all: -2;1 hour\nCrowns;coins\nTotal;;5\n",
    )
    assert {name: each.thing.does() for name, each in named(boss).items()} == {
        "Crowns": [],
        "Nightshade": ["Gives Poisoned (All tests −2, Strength −1) for 60 minutes"],
        "Poisoned": ["All tests −2", "Strength −1", "Lasts for 60 minutes"],
        "Ring": [],
        "Sling": ["Ranged weapon, base damage 1"],
        "Sword +1": ["Weapon, base damage 3"],
        "Sword -1": ["Weapon, base damage 1"],
        "Tonic": ["Heals 2 HP"],
    }
    ring = named(boss)["Ring"]
    assert (ring.secret, ring.thing.text, ring.thing.unique) == ("It whispers", "", True)
    assert named(boss)["Crowns"].thing == currency("Crowns")
    assert problems == [
        "Row 10: Tabard has no kind “Trinket”, so it is read as Thing.",
        "Row 13: It is a total, so it is left out.",
    ]


async def test_what_things_do_is_read_from_one_column_of_words(boss):
    typed = """Item;Type;Effect;Dmg
Ashbringer;Magic weapon;+1 Strength;4
Chain shirt;Light armour;2 armour
Tonic;;Restores 3 HP and cures blessed.
Fire flask;Potion (thrown);2 damage, smells of tar
Nightshade;Poison;Gives Poisoned
Mend;Skill;Heal 2, twice a session
Smite;Skill;3 damage
Blessed;Status;+1 to all tests and Strength −1 for 10 min
Barrow key;Loot;Opens the barrow
"""
    problems = await imports(boss, typed)
    assert {name: (each.thing.does(), each.secret) for name, each in named(boss).items()} == {
        "Ashbringer": (["Weapon, base damage 4"], "+1 Strength"),
        "Chain shirt": (["Armour 2"], ""),
        "Tonic": (["Heals 3 HP", "Cures Blessed"], ""),
        "Fire flask": (["Does 2 damage"], "2 damage, smells of tar"),
        "Nightshade": ([], "Gives Poisoned"),
        "Mend": (["2 uses each session", "Heals 2 HP"], ""),
        "Smite": ([], "3 damage"),
        "Blessed": (["All tests +1", "Strength −1", "Lasts for 10 minutes"], ""),
        "Barrow key": ([], "Opens the barrow"),
    }
    assert len(problems) == 5
    assert problems[0].endswith("cannot apply “+1 Strength”, so it is kept as Holder's text.")
    assert problems[2].endswith("If Poisoned is a condition, give it a row of its own.")
    assert "Say how often it can be used" in problems[3]
    assert named(boss)["Barrow key"].thing.icon == "key"
    assert preview(boss, typed).to_save == []
    await imports(boss, "Item,Effect\nTonic,Heals 1\nBarrow key,Glows")
    assert named(boss)["Tonic"].thing.does() == ["Heals 1 HP"]
    assert named(boss)["Barrow key"].secret == "Opens the barrow\nGlows"


async def test_an_effect_that_is_for_staff_is_not_given_to_holders(boss):
    await imports(boss, "Item,Effect (GM only)\nRing,Cursed")
    assert named(boss)["Ring"].secret == ""


@pytest.mark.parametrize(
    ("heading", "cell", "cause"),
    [
        ("Damage", "1d6", "Damage is “1d6”. Write a whole number from 0 to 99."),
        ("Heals", "2.5", "Write a whole number"),
        ("Armour", "4", "above the event's cap of 3"),
        ("Unique", "maybe", "Write yes or no."),
        ("Description", "#REF!", "Mend its formula."),
        ("Description", "a" * 501, "That is 501 characters. Shorten it to 500."),
        ("Gives", "Cursed", "No such condition is listed."),
        ("Modifiers", "Luck -1", "The tests: All tests, Strength"),
        ("Modifiers", "Strength -10", "from -9 to +9"),
        ("Lasts", "10", "as in “10 minutes”"),
        ("Lasts", "1", "as in “10 minutes”"),
    ],
    ids=lambda value: value[:12],
)
async def test_a_wrong_cell_leaves_out_its_row_alone_and_says_why(boss, heading, cell, cause):
    changes = preview(boss, f"Name,{heading}\nOdd,{cell}\nPebble,")
    (problem,) = changes.problems
    assert (problem.number, problem.serious, cause in problem.message) == (2, True, True)
    assert [each.thing.name for each in changes.new] == ["Pebble"]


async def test_a_second_import_matches_by_name_and_changes_only_its_own_columns(boss):
    await imports(boss, "Name,Kind,Secret,Damage\nVenom,Potion,Bitter,2\nGold,Coin\nKey,Thing")
    before = named(boss)
    problems = await imports(boss, "Name,Damage\nVENOM ,3\nvenom,4\ngold,")
    assert problems == ["Row 3: It has the same name as row 2, so it is left out."]
    venom = before.pop("Venom")
    changed = replace(venom, thing=replace(venom.thing, name="VENOM", damage=3))
    assert named(boss) == before | {"VENOM": changed}


async def test_text_that_may_be_for_staff_is_never_read_as_public(boss):
    await imports(boss, "Name,Description (GM only),Notes\nRing,It is cursed,The baron's")
    ring = named(boss)["Ring"]
    assert ring == CatalogueEntry(ring.id, Thing(ring.id, "Ring"))


async def test_the_sheet_that_lists_things_is_found_and_a_file_without_names_is_refused(boss):
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Name", "Ticket"])
    book.active.append(["Sam Lee", 1])
    book.create_sheet("Loot")
    for row in (["Name", "Damage", "Ranged"], ["Bow", 2.0, True]):
        book["Loot"].append(row)
    book.save(file)
    (bow,) = preview(boss, file.getvalue()).new
    assert bow.thing.does() == ["Ranged weapon, base damage 2"]
    with pytest.raises(TableError, match="The headings seem to be: What, Damage"):
        preview(boss, "What,Damage\nBow,2")


def random_entries(staff, pick):
    conditions = [
        Condition(f"State {lasts}", (("All tests", -1), ("Willpower", 9))[:lasts], lasts, 5)
        for lasts in Lasts
    ]
    yield from (entry(staff, c.name, Kind.CONDITION, condition=c) for c in conditions)
    for number in range(60):
        yield entry(
            staff,
            f"{pick.choice(ODD_TEXTS)} {number}",
            pick.choice([kind for kind in catalogue.HELD if number < 8 or kind is not Kind.COIN]),
            pick.choice(ODD_TEXTS),
            icon=pick.choice(["", "key"]),
            text=pick.choice(ODD_TEXTS),
            **{name: pick.random() < 0.5 for name in ("unique", "ranged")},
            **{name: pick.randrange(4) for name in ("damage", "armour", "heals")},
            uses=pick.randint(1, 12),
            condition=pick.choice([None, *conditions]),
            cures=pick.choice(["", conditions[0].name]),
        )


@pytest.mark.parametrize("write", [csv_file, xlsx_file])
async def test_an_export_imports_back_the_same_here_and_at_another_event(boss, write):
    await catalogue.save(boss, *random_entries(boss, Random(1)))
    rows = CatalogueSpreadsheet(boss, []).exported()
    again = preview(boss, write(rows))
    assert (len(again.same), again.to_save, again.problems) == (64, [], [])
    other = await organiser(2, roster=None)
    assert await imports(other, write(rows)) == []
    assert CatalogueSpreadsheet(other, []).exported() == rows


async def test_the_template_imports_and_an_export_holds_no_formula(boss):
    table = CatalogueSpreadsheet(boss, [])
    template = preview(boss, xlsx_file(table.template()))
    assert {each.thing.kind for each in template.new} == set(Kind)
    assert not any(problem.serious for problem in template.problems)
    await catalogue.save(boss, entry(boss, "=1+1"))
    assert load_workbook(io.BytesIO(xlsx_file(table.exported()))).active["A2"].data_type == "s"
    assert b"\n'=1+1," in csv_file(table.exported())


async def test_a_thing_may_be_called_total(boss):
    problems = await imports(boss, "Name,Kind,Damage\nTotal,Weapon,2\nSum,Thing,\nTotals,,2\n")
    assert (list(named(boss)), problems) == (
        ["Sum", "Total"],
        ["Row 4: It is a total, so it is left out."],
    )
