"""Using consumables and abilities, on oneself and by a code."""

import pytest
from msgspec.structs import replace

from app.codes.errors import CodeError
from app.codes.frames import fits
from app.journal.documents import verified
from app.services import characters, corrections, new_characters, payloads
from app.services.errors import Refusal
from app.services.payloads import CodeKind
from app.services.thing_facts.use_records import Targeted, Use, open_uses, use_paid_in
from app.services.things import using
from rules.bapa.facts import ArmourSet, SessionBegan
from rules.core.bleeding import BledOut, WentDown, count_of
from rules.core.errors import RuleError
from rules.core.things import Lot
from tests.app.services.event import world
from tests.app.services.play import create, hit
from tests.app.services.things.props import (
    ANTIDOTE,
    BLESS,
    POTION,
    SWORD,
    TORCH,
    VENOM,
    gains,
    has,
)
from tests.fakes import CRYPTO, new_repo, restarted, show


@pytest.fixture
async def boss():
    return await world.organiser(roster=None)


@pytest.fixture
async def wren(boss):
    repo, id = await world.player(boss, 10, "Wren")
    await gains(repo, id, Lot(POTION, 2), VENOM, ANTIDOTE, TORCH, BLESS, SWORD)
    return repo, id


@pytest.fixture
async def grim(boss):
    repo, id = await world.player(boss, 11)
    await characters.act(repo, id, hit(3))
    return repo, id


async def uses(repo, id, thing):
    return await characters.act(
        repo, id, lambda _: using.on_oneself(repo, characters.get(repo, id), thing)
    )


async def code_of(repo, id, thing):
    return using.code(repo, await using.on_another(repo, id, thing))


async def takes(repo, id, code):
    return await using.take(repo, using.read(repo, world.body(code)), id)


def conditions(repo, id):
    return [each.name for each in world.sheet(repo, id).effects]


async def test_a_potion_is_spent_and_heals_in_one_action(wren):
    await characters.act(*wren, hit(3))
    action = await uses(*wren, POTION)
    assert (world.sheet(*wren).hit_points, has(*wren, POTION)) == (4, 1)
    await corrections.undo(*wren, action)
    assert (world.sheet(*wren).hit_points, has(*wren, POTION)) == (2, 2)


async def test_venom_passes_armour_and_an_antidote_ends_it(wren):
    await characters.act(*wren, lambda _: ArmourSet(3))
    await uses(*wren, VENOM)
    assert (world.sheet(*wren).hit_points, conditions(*wren)) == (4, ["Poisoned"])
    await uses(*wren, ANTIDOTE)
    assert (conditions(*wren), world.concerns(*wren)) == ([], [])


@pytest.mark.parametrize(
    ("thing", "why"),
    [
        (POTION, "Healing potion would do nothing: Wren is not hurt."),
        (ANTIDOTE, "Antidote would do nothing: Wren is not poisoned."),
        (SWORD, "Sword is not something to use."),
        (replace(POTION, heals=9), "Wren has no Healing potion."),
    ],
)
async def test_a_use_that_cannot_be_is_refused(wren, thing, why):
    with pytest.raises(RuleError, match=why):
        await uses(*wren, thing)


async def test_a_second_dose_is_refused_unless_it_lasts_longer(wren):
    dose = replace(VENOM, damage=0)
    await gains(*wren, Lot(dose, 2))
    await uses(*wren, dose)
    await uses(*wren, BLESS)
    with pytest.raises(RuleError, match="is Poisoned already"):
        await uses(*wren, dose)
    wren[0].now.now += 60
    await uses(*wren, BLESS)
    assert world.sheet(*wren).effects[-1].expiry.at == wren[0].now() + 600


async def test_an_ability_runs_out_until_the_next_session(wren):
    for _ in range(2):
        await code_of(*wren, BLESS)
    with pytest.raises(RuleError, match="used up until the next session"):
        await uses(*wren, BLESS)
    await characters.act(*wren, lambda _: SessionBegan())
    await uses(*wren, BLESS)
    assert world.sheet(*wren).possessions[BLESS.mark].uses_left == 1


async def test_only_its_player_uses_a_thing_and_not_while_down(wren):
    await show(wren[0], friend := new_repo(3), wren[1])
    for use in (uses, code_of):
        with pytest.raises(Refusal, match="Only Wren's own player"):
            await use(friend, wren[1], VENOM)
    await characters.act(*wren, hit(5))
    for use in (uses, code_of):
        with pytest.raises(RuleError, match="Wren is down"):
            await use(*wren, POTION)


async def test_a_code_heals_once_and_both_histories_hold_the_same_use(wren, grim):
    code = await code_of(*wren, POTION)
    assert has(*wren, POTION) == 1
    id = await takes(*grim, code)
    assert world.sheet(*grim).hit_points == 4
    with pytest.raises(Refusal, match="Grim has had this already"):
        await takes(*grim, code)
    mine, theirs = (characters.get(*each).history for each in (wren, grim))
    signed = next(f.signed for f in theirs.by_id[id].facts if isinstance(f, Targeted))
    assert verified(signed, Use, CRYPTO) == use_paid_in(mine.by_id[id])
    assert signed.key in mine.trust.owners
    for each in (wren, grim):
        with pytest.raises(Refusal, match="Ask staff to undo it"):
            await corrections.undo(*each, id)


async def test_away_from_an_event_each_side_can_undo():
    (one, user), (other, target) = [(r, await create(r)) for r in (new_repo(1), new_repo(2))]
    await gains(one, user, VENOM)
    code = await code_of(one, user, VENOM)
    id = await takes(other, target, code)
    await corrections.undo(other, target, id)
    with pytest.raises(Refusal, match="it was undone"):
        await takes(other, target, code)
    await corrections.undo(one, user, id)
    assert (has(one, user, VENOM), open_uses(one.history(user), one.now())) == (1, [])


async def test_it_is_shown_again_after_a_restart_until_it_lapses(wren, grim):
    code, repo = await code_of(*wren, POTION), restarted(wren[0])
    (use,) = open_uses(repo.history(wren[1]), repo.now() + 600)
    assert using.code(repo, use) == code
    assert open_uses(repo.history(wren[1]), repo.now() + 601) == []
    grim[0].now.now += 601
    with pytest.raises(Refusal, match="lasted 10 minutes"):
        await takes(*grim, code)


async def test_on_one_device_it_serves_one_other_character(wren):
    repo, user = wren
    first, second = [await new_characters.create(repo, "bapa", world.creation(n)) for n in "AB"]
    code = await code_of(*wren, VENOM)
    with pytest.raises(Refusal, match="Wren's own code"):
        await takes(repo, user, code)
    await takes(repo, first, code)
    with pytest.raises(Refusal, match="A has had this already"):
        await takes(repo, second, code)


async def test_it_raises_the_bleeding_but_not_the_dead(wren, grim):
    ends = grim[0].now() + 60
    await characters.act(*grim, lambda sheet: [*hit(9)(sheet), WentDown(ends, 60)])
    await takes(*grim, await code_of(*wren, POTION))
    assert (world.sheet(*grim).hit_points, count_of(world.sheet(*grim))) == (2, None)
    await characters.act(*grim, lambda sheet: [*hit(9)(sheet), WentDown(ends, 60), BledOut(ends)])
    with pytest.raises(RuleError, match="Grim is dead"):
        await takes(*grim, await code_of(*wren, POTION))


async def test_a_stranger_to_the_event_and_an_altered_code_are_refused(wren, grim):
    stranger = await world.player(None, 12, "Moth")
    await gains(*stranger, POTION)
    with pytest.raises(Refusal, match="Moth is not at the event"):
        await takes(*grim, await code_of(*stranger, POTION))
    signed = using.read(grim[0], world.body(await code_of(*wren, POTION))).signed
    altered = replace(signed, document=signed.document.replace(b"Wren", b"Wran"))
    with pytest.raises(CodeError):
        await takes(*grim, payloads.encode(CodeKind.USE, altered))


async def test_the_code_is_still_with_the_longest_names_and_public_text(boss):
    luck = boss.repo.random
    repo, id = await world.player(boss, 10, luck.randbytes(30).hex())
    thing = replace(VENOM, name=luck.randbytes(30).hex(), text=luck.randbytes(250).hex())
    await gains(repo, id, thing)
    assert fits(await code_of(repo, id, thing))
