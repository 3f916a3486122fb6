"""A fighter has one truth, whatever devices the fight passes through and whatever is undone."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from app.services import (
    backup,
    characters,
    corrections,
    deleted,
    fights,
    new_characters,
    payloads,
    sync,
)
from app.services.bapa import drafts, fight_results, fight_sync, sheet_updates
from app.services.errors import Refusal
from rules.bapa import facts, wounds
from rules.bapa.combat import GAME, apply_facts
from rules.bapa.house import House
from rules.bapa.sheet import CharacterClass
from rules.bapa.state import Stats, Table, sheet_of
from rules.core.errors import RuleError
from rules.core.fight import Fighter
from tests.app.services.event import world
from tests.app.services.play import earn, hit
from tests.fakes import new_repo, show
from tests.ui.undoing import undo_with_all


def heal(amount):
    return lambda sheet: [wounds.heal(sheet, amount)]


def revive(sheet):
    return [wounds.revive(sheet, House())]


async def ada_on(repo, name="Ada"):
    """She has 13 Hit Points."""
    return await new_characters.create(
        repo, "bapa", [facts.Created(name, CharacterClass.ROGUE, (2, 1, 5, 5))]
    )


class Fight:
    async def open(self, repo, *character_ids):
        self.id = await fights.open_fight(repo, GAME, "Ford", Table())
        for character_id in character_ids:
            await self.join(repo, character_id)
        return self

    async def join(self, repo, character_id, fighter_id="", stats=None):
        character = characters.get(repo, character_id)
        stats = stats or fight_sync.stats_for(character, fights.get(repo, self.id))
        name = character.sheet.name
        joiner = Fighter(fighter_id or name, name, stats)
        await fights.play(repo, self.id, lambda fight, dice: GAME.join(fight, [joiner], dice), None)

    async def play(self, repo, rule, who="Ada"):
        def move(fight, _):
            made = rule(sheet_of(fight, fight.fighters[who]))
            return apply_facts(fight, drafts.new_id(repo), who, made)

        return await fights.play(repo, self.id, sheet_updates.on_sheets(repo, move), None)

    async def hand(self, giver, taker):
        await fights.bring_up_to_date(giver, self.id)
        await show(giver, taker, self.id)

    def sheet(self, repo, who="Ada"):
        fight = fights.live(repo.history, fights.get(repo, self.id), repo.now())
        return sheet_of(fight, fight.fighters[who])

    async def collect(self, giver, taker):
        body = payloads.opened(await fight_results.code(giver, self.id))[1]
        await fight_results.collect(taker, fight_results.read(body))


def stored(repo, character_id):
    return characters.get(repo, character_id).sheet


@pytest.fixture
async def table():
    """Ada's phone, her referee, one who scanned her unhurt, and one who never has.

    She came to the fight with 9 Hit Points, and a blow in it has left her 7.
    """
    phone, referee, earlier, stranger = map(new_repo, range(4))
    ada = await ada_on(phone)
    await show(phone, earlier, ada)
    await characters.act(phone, ada, hit(4))
    await show(phone, referee, ada)
    fight = await Fight().open(referee, ada)
    blow = await fight.play(referee, hit(2))
    return phone, referee, earlier, stranger, ada, fight, blow


async def test_an_older_copy_does_not_replace_the_fights(table):
    phone, referee, earlier, _, ada, fight, _ = table
    await fight.hand(referee, earlier)
    assert fight.sheet(earlier).hit_points == 7
    await fight.play(earlier, hit(1))
    await characters.act(earlier, ada, heal(2))
    assert fight.sheet(earlier).hit_points == 8
    await show(phone, earlier, ada)
    assert fight.sheet(earlier) == stored(earlier, ada)


async def test_her_own_phone_takes_the_fights_blows_and_their_undoing(table):
    phone, referee, _, stranger, ada, fight, blow = table
    await fight.hand(referee, phone)
    assert fight.sheet(phone).hit_points == stored(phone, ada).hit_points == 7
    await fight.hand(phone, stranger)
    undo = await corrections.undo(stranger, fight.id, blow)
    for device in (phone, referee):
        await fight.hand(stranger, device)
        assert fight.sheet(device).hit_points == stored(device, ada).hit_points == 9
    await corrections.undo(phone, ada, undo)
    await fight.hand(phone, referee)
    await show(referee, phone, ada)
    assert fight.sheet(referee).hit_points == stored(phone, ada).hit_points == 7
    assert not characters.get(phone, ada).flags


async def test_an_undo_is_exact_on_a_device_without_the_character(table):
    _, referee, _, stranger, ada, fight, blow = table
    await characters.act(referee, ada, heal(1))
    later = await fight.play(referee, hit(3))
    await fight.hand(referee, stranger)
    assert fight.sheet(stranger).hit_points == 5
    await corrections.undo(stranger, fight.id, later)
    await corrections.undo(stranger, fight.id, blow)
    assert fight.sheet(stranger).hit_points == 10


async def test_a_character_scanned_after_the_fight_is_brought_up_to_it(table):
    phone, referee, _, stranger, ada, fight, _ = table
    await fight.hand(referee, stranger)
    await show(phone, stranger, ada)
    assert stored(stranger, ada).hit_points == 7


async def test_an_undo_after_collecting_reaches_the_player_with_the_next_result(table):
    phone, referee, _, _, ada, fight, blow = table
    await fight.collect(referee, phone)
    await corrections.undo(referee, fight.id, blow)
    await fight.collect(referee, phone)
    assert stored(phone, ada).hit_points == 9


async def test_a_blow_keeps_its_place_before_the_healing_that_followed_it(table):
    phone, referee, _, _, ada, fight, _ = table
    for _ in range(5):
        await characters.act(phone, ada, earn(1))
    await fight.collect(referee, phone)
    await fight.play(referee, heal(6))
    await show(referee, phone, ada)
    assert stored(phone, ada).hit_points == 13


async def test_joining_twice_is_one_fighters_wounds(table):
    _, referee, _, stranger, ada, fight, blow = table
    await fight.join(referee, ada, "Again")
    await fight.hand(referee, stranger)
    assert fight.sheet(stranger, "Again").hit_points == 7
    await corrections.undo(stranger, fight.id, blow)
    assert fight.sheet(stranger, "Again").hit_points == 9


async def test_a_fight_stored_with_no_mirror_follows_only_a_copy_that_is_as_new(table):
    _, referee, earlier, _, ada, _, _ = table
    fight = await Fight().open(referee)
    await fight.join(referee, ada, stats=Stats(stored(referee, ada), ada.hex()))
    await show(referee, earlier, fight.id)
    await characters.act(referee, ada, heal(1))
    assert (fight.sheet(referee).hit_points, fight.sheet(earlier).hit_points) == (8, 7)


async def test_a_fight_neither_awards_points_nor_undoes_what_it_never_did(table):
    phone, _, _, stranger, ada, _, _ = table
    wound = characters.get(phone, ada).counted[-1]
    await show(phone, stranger, ada)
    fight = await Fight().open(stranger, ada)
    await fight.play(stranger, lambda _: [facts.Points(9, "Gift")])
    claim = sheet_updates.on_sheets(
        stranger, lambda now, _: apply_facts(now, wound.id.hex(), "Ada", wound.content)
    )
    await corrections.undo(stranger, fight.id, await fights.play(stranger, fight.id, claim, None))
    await fight.hand(stranger, phone)
    assert (stored(phone, ada).points, stored(phone, ada).hit_points) == (0, 9)


async def test_a_fights_code_carries_no_reason_or_note_from_the_sheet(table):
    _, referee, _, _, ada, fight, _ = table
    await characters.act(referee, ada, earn(2, "Bribed by the Duke"))
    await characters.act(referee, ada, lambda _: facts.Noted("The Duke's spy"))
    await fights.bring_up_to_date(referee, fight.id)
    assert b"Duke" not in payloads.opened(sync.code_for(referee, [fight.id]))[1]
    assert fight.sheet(referee).points == 2


@pytest.mark.parametrize("way", ["bring back", "backup"])
async def test_a_character_who_comes_back_is_brought_up_to_the_fight(table, way):
    _, referee, _, _, ada, fight, _ = table
    saved = payloads.opened(backup.make(referee))[1]
    await deleted.delete(referee, ada)
    await fight.play(referee, hit(3))
    if way == "backup":
        await backup.restore(referee, backup.read(referee, saved))
    else:
        await deleted.bring_back(referee, ada)
    assert fight.sheet(referee).hit_points == stored(referee, ada).hit_points == 4


@pytest.fixture
async def at_an_event():
    """Staff have dealt Grim a blow of 2 in a fight, which his phone has collected."""
    staff = await world.organiser()
    phone, grim = await world.player(staff, 7)
    await world.check_in(staff, phone, grim)
    fight = await Fight().open(staff.repo, grim)
    blow = await fight.play(staff.repo, hit(2), "Grim")
    await fight.collect(staff.repo, phone)
    return staff, phone, grim, fight, blow


async def test_at_an_event_a_player_cannot_shed_a_blow_by_undoing_it_in_the_fight(at_an_event):
    staff, phone, grim, fight, blow = at_an_event
    await fight.hand(staff.repo, spare := new_repo(8))
    await corrections.undo(spare, fight.id, blow)
    await fight.hand(spare, phone)
    assert stored(phone, grim).damage == 2
    assert not characters.get(phone, grim).flags


async def test_at_an_event_staffs_undo_reaches_the_player_with_their_answer(at_an_event):
    staff, phone, grim, fight, blow = at_an_event
    await fight.hand(staff.repo, phone)
    await corrections.undo(staff.repo, fight.id, blow)
    result = fight_results.read(payloads.opened(await fight_results.code(staff.repo, fight.id))[1])
    (share,) = fight_results.shares(phone, result)
    assert [action.id for action in share.due.for_staff] == [blow]
    await world.check_in(staff, phone, grim)
    assert stored(phone, grim).damage == stored(staff.repo, grim).damage == 0
    assert fights.get(phone, fight.id).history.by_id[blow].undone_by
    assert not characters.get(phone, grim).flags


STEPS = ("play", "play", "undo", "hand", "hand", "sheet", "unsheet", "scan", "collect")


def a_rule(pick):
    return pick.choice([hit(1), hit(2), hit(6), heal(1), heal(3), revive])


@pytest.mark.parametrize("seed", range(12))
async def test_one_truth_over_five_devices(seed):
    """Two players' phones and three referees, who scan, play, collect and undo in any order."""
    pick = Random(seed)
    devices = [new_repo(100 * seed + n) for n in range(5)]
    cast = {name: await ada_on(devices[n], name) for n, name in enumerate(("Ada", "Bram"))}
    for owner, id in zip(devices, cast.values(), strict=False):
        await show(owner, devices[3], id)
        for _ in range(pick.randrange(12)):
            await characters.act(owner, id, earn(1))
        await characters.act(owner, id, hit(pick.randrange(1, 5)))
        await show(owner, devices[2], id)
    fight = await Fight().open(devices[2], *cast.values())
    holder = devices[2]

    async def toggle(repo, stream_id, actions):
        if actions:
            action = pick.choice(actions)
            await undo_with_all(repo, stream_id, (action.undone_by or action).id)

    for _ in range(40):
        (name, id), one, other = pick.choice([*cast.items()]), *pick.sample(devices, 2)
        with suppress(RuleError, Refusal):  # such as healing the unhurt, or having no copy
            match pick.choice(STEPS):
                case "play":
                    await fight.play(holder, a_rule(pick), name)
                case "undo":
                    await toggle(holder, fight.id, fights.get(holder, fight.id).moves[2:])
                case "sheet":
                    await characters.act(one, id, a_rule(pick))
                case "unsheet":
                    actions = characters.get(one, id).history.actions[1:]
                    await toggle(one, id, [action for action in actions if action.content][-4:])
                case "collect":
                    await fight.collect(holder, pick.choice(devices[:2]))
                case "scan":
                    await show(one, other, id)
                case "hand" if one is not holder:
                    await fight.hand(holder, one)
                    blank = new_repo(99)
                    await show(holder, blank, fight.id)
                    await assert_handed_whole(fight, cast, holder, blank)
                    holder = one

    # Everyone syncs with the last referee, and then with each other.
    for _ in range(2):
        for repo in devices:
            for id in (*cast.values(), fight.id):
                for giver, taker in ((repo, holder), (holder, repo)):
                    if giver is not taker and giver.history(id):
                        await show(giver, taker, id)
    blank = new_repo(99)
    await fight.hand(holder, blank)
    for name, id in cast.items():
        truth = stored(devices[0], id)
        assert all(stored(repo, id) == truth for repo in devices)
        assert all(fight.sheet(repo, name) == truth for repo in (*devices, blank))


async def assert_handed_whole(fight, cast, giver, blank):
    """A device that holds no character sees what the giver saw. So does the giver's own copy,
    if it has every action that the fight knows of.
    """
    now = fights.get(giver, fight.id).fight
    for name, id in cast.items():
        seen, copy = fight.sheet(giver, name), characters.find(giver, id)
        mirror = now.fighters[name].stats.mirror
        ahead = copy and any(
            fight_sync.links(action, fight.id) and action.id not in giver.history(fight.id).by_id
            for action in copy.history.actions
        )
        if not ahead:
            assert fight.sheet(blank, name) == seen
        lengths = (
            {head.tag.hex(): head.length for head in copy.history.stream.heads} if copy else {}
        )
        if (
            copy
            and all(bytes.fromhex(action) in copy.history.by_id for action in mirror.outside)
            and all(lengths.get(tag, 0) >= length for tag, length in mirror.heads.items())
        ):
            assert replace(copy.sheet, name=name) == seen
