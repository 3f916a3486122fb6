"""Playing the sample event up to where its tour begins, through the services and codes of any."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import TypeVar

import msgspec
from msgspec import Raw

from app.device.disk import Disk
from app.paperwork.tables.cells import Cells
from app.services import backup, characters, new_characters, payloads, sync
from app.services.collector import uncollected
from app.services.event import (
    answers,
    desk,
    enrolment,
    joining,
    key_backup,
    library,
    organising,
    post,
    staff_sync,
    visits,
)
from app.services.event.library_records import HandoutEntry, LibraryEntry
from app.services.event.monsters import monster_cards
from app.services.event.monsters.bestiary_spreadsheet import BestiarySpreadsheet
from app.services.event.plan import Plan
from app.services.event.pocket import announcements, event_page, handouts, outbox, post_codes
from app.services.event.spreadsheets import Spreadsheet
from app.services.event.staff import Staff
from app.services.event.staff_records import Details
from app.services.event.things import giving
from app.services.event.things.catalogue_spreadsheet import CatalogueSpreadsheet
from app.services.games import GAMES
from app.services.repository import Repository
from app.services.sample_event import storage
from app.services.sample_event.cast import character_id, monster, thing
from app.services.sample_event.script import CREW, GAME, ORGANISER, REFEREE, Player, script
from app.services.sample_event.storage import NO_PIN, MemoryDisk
from app.services.stream_kinds import character_kind, kind_named
from app.services.things import deal_codes, dealing
from rules.core.things import Lot

_E = TypeVar("_E", bound=LibraryEntry)


async def make(real: Repository, disk: Disk) -> None:
    """It takes the place of any earlier sample."""
    made, story = MemoryDisk(), script()
    devices = {name: storage.device(real, made, name) for name in story.devices}
    phones = {each.name: devices[each.name] for each in story.players}
    phones[story.cheat.name] = storage.device(real, MemoryDisk(), story.cheat.name)
    with uncollected():
        boss = await _found(devices[ORGANISER])
        for player in (*story.players, story.cheat):
            await _arrive(boss, phones[player.name], player)
        await _hand_out(boss, phones)
        for gift in story.gifts:
            await _give(phones[gift.giver], phones[gift.taker], Lot(thing(boss, gift.thing)))
        await _spend_twice(boss, phones, storage.device(real, MemoryDisk(), story.cheat.name))
        for phone in reversed(phones.values()):
            await _answer(boss, phone, await _scan(boss, phone))
        await _enrol(boss, devices[REFEREE])
        await _brief_crew(boss, devices[CREW])
    await storage.replace(disk, made)


def _body(payload: bytes) -> bytes:
    return payloads.opened(payload)[1]


async def _found(repo: Repository) -> Staff:
    story = script()
    house = msgspec.convert(story.house, type(characters.house(repo, GAME)))
    boss = await organising.create(repo, Plan(story.name, story.sessions, house, game=GAME), NO_PIN)
    await key_backup.key_was_saved(boss)
    pictures = {row.get("Picture", "") for row in story.catalogue}
    await _import(CatalogueSpreadsheet(boss, pictures), story.catalogue)
    await _import(BestiarySpreadsheet(boss), story.bestiary)
    page, today = story.page, date.fromtimestamp(repo.now())
    schedule = page.schedule.format(today=today, tomorrow=today + timedelta(days=1))
    calls = event_page.with_usual_calls("")
    await event_page.save(
        boss, event_page.Writing(outbox.PAGE, page.emergency, calls, schedule, page.rules)
    )
    await announcements.announce(boss, story.announcement)
    return boss


async def _import(spreadsheet: Spreadsheet[_E], rows: Sequence[Mapping[str, str]]) -> None:
    cells = spreadsheet.begin([Cells(number, row) for number, row in enumerate(rows)])
    await spreadsheet.save([spreadsheet.read(each) for each in cells])


async def _arrive(boss: Staff, phone: Repository, player: Player) -> None:
    vocabulary = kind_named(character_kind(GAME)).vocabulary
    creation = vocabulary.read([Raw(msgspec.msgpack.encode(player.created))])
    assert creation, "the script's characters are facts of its game"
    await joining.join(phone, boss.event.invitation, ())
    id = await new_characters.create(phone, GAME, creation)
    visit = await _scan(boss, phone)
    await desk.check_in(boss, id, Details(f"{player.name}'s player", player.name))
    lots = [Lot(thing(boss, name), amount) for name, amount in player.holds.items()]
    await giving.to_one(boss, id, lots)
    await _answer(boss, phone, visit)
    if player.hurt:
        await _harm(phone, id, player.hurt)


async def _scan(boss: Staff, phone: Repository) -> visits.Visit:
    code = sync.code_for(phone, [character_id(phone)])
    return await visits.scanned(boss, *payloads.opened(code))


async def _answer(boss: Staff, phone: Repository, visit: visits.Visit) -> None:
    await answers.accept(phone, answers.read(phone, _body(visits.return_code(boss, visit))))


async def _harm(phone: Repository, id: bytes, damage: int) -> None:
    rules, house = GAMES[GAME].sheet_rules, characters.house(phone, GAME)
    await characters.act(phone, id, lambda sheet: rules.harmed(sheet, damage, "", house))


async def _hand_out(boss: Staff, phones: Mapping[str, Repository]) -> None:
    for each in script().handouts:
        reader = character_id(phones[each.reader]) if each.reader else b""
        written = HandoutEntry(library.new_id(boss), 0, each.title, each.text, reader)
        code = _body(handouts.code_for(boss, await handouts.save(boss, written)))
        for phone in [phones[each.reader]] if each.reader else phones.values():
            await post.accept(phone, post_codes.read(phone, code))


async def _give(giver: Repository, taker: Repository, lot: Lot) -> None:
    shown = dealing.offer_code(giver, await dealing.offer(giver, character_id(giver), [lot]))
    offer, texts = deal_codes.read_offer(taker, _body(shown))
    deal = await dealing.accept(taker, character_id(taker), offer, texts=texts)
    accepted = dealing.read_acceptance(giver, _body(dealing.acceptance_code(deal)))
    assert accepted, "it answers this phone's own offer"
    await dealing.complete(giver, accepted)


async def _spend_twice(boss: Staff, phones: Mapping[str, Repository], spare: Repository) -> None:
    cheat = script().cheat
    own, purse = phones[cheat.name], Lot(thing(boss, cheat.coin), cheat.holds[cheat.coin])
    await backup.restore(spare, backup.read(spare, _body(backup.make(own))))
    for phone, taker in zip((spare, own), cheat.pays, strict=True):
        await _give(phone, phones[taker], purse)


async def _enrol(boss: Staff, repo: Repository) -> None:
    code = await enrolment.enrol(boss, await enrolment.apply(repo), REFEREE)
    referee = await enrolment.accept(repo, enrolment.read_offer(repo, _body(code)), NO_PIN)
    shown, reader, other = await staff_sync.opening(referee), boss, referee
    while not shown.up_to_date:
        incoming = staff_sync.read(reader.repo, _body(shown.payload))
        await staff_sync.accept(incoming)
        shown, reader, other = await staff_sync.answer(incoming, None), other, reader


async def _brief_crew(boss: Staff, phone: Repository) -> None:
    await post.accept(phone, post_codes.read_page(phone, _body(event_page.code_for(boss))))
    fallen = monster(boss, script().fallen)
    card = monster_cards.read(phone, _body(monster_cards.code_for(boss, fallen)))
    await _harm(phone, await monster_cards.play(phone, card), fallen.monster.sheet().hit_points)
