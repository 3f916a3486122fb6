"""Effects and typed log lines, in fights that pass between this release and the last."""

import pytest
from msgspec.structs import replace

from rules.bakuhatsu import harm
from rules.bakuhatsu.terms import Affliction, DamageType
from rules.bapa.sheet import Trait
from rules.core.dice import ScriptedDice
from rules.core.fight import Move
from tests.releases.test_released import reads
from tests.rules.bakuhatsu.dice import counted
from tests.samples.effects import FRAMES, RUNNING_OUT, follow, scan


async def hands_over(giver, taker):
    await giver.tap("Fight menu", "Show code")
    await taker.tap("Scan")
    await reads(taker, giver, "Accept")
    taker.not_see("newer Tabard")


async def gather(device, title, *names):
    await device.tap("Resolve a fight", title, "New fight")
    for name in names:
        await device.tap("Add fighter", *["New fighter"] * (title == "BAPA"))
        device.fill("Fighter's name", name)
        await device.tap(*["More Courage"] * ((title, name) == ("Alma Mater", "Ana")), "Add")
    return device.app.top.session.fight.participants


async def bakuhatsu(device):
    ana, _, cy = await gather(device, "Bakuhatsu Gakuen", "Ana", "Bo", "Cy")
    device.app.dice = counted([3, 2, 1])
    await device.tap("Begin")
    play = device.app.top.session.play
    await play(lambda f, dice: harm.afflict(f, ana.id, Affliction.DISTRACTED, dice, turns=2))
    await play(lambda f, _: harm.hurt(f, cy.id, 11, [DamageType.BLUNT]))
    await play(lambda f, _: harm.await_waking(f, cy.id, True, ScriptedDice([1])))


async def alma_mater(device):
    await gather(device, "Alma Mater", "Ana", "Bo")
    device.will_roll(1, 2, 15)
    await device.tap("Begin", "Compare Courage", "Choose the attack", "Strike", "Arm")


async def warz(device):
    await gather(device, "Anime WarZ", "Ana", "Bo")
    await device.tap("Ana", "Begin", "More", "Surge", "More", "Power-up", "Check", "Commit")


async def bapa(device):
    ana, _ = await gather(device, "BAPA", "Ana", "Bo")
    quick = ana.with_stats(sheet=replace(ana.stats.sheet, traits=(Trait("t1", "Quick"),)))
    await device.app.top.session.play(lambda fight, _: Move(fight.with_fighters(quick)))
    await device.tap("Begin", "Ana: Quick")


@pytest.mark.parametrize("begin", [bakuhatsu, alma_mater, warz, bapa])
async def test_an_effect_made_here_runs_out_on_time_in_the_last_release(hand, old, begin):
    ann, bob = hand(), old()
    await begin(ann)
    now = ann.app.top.session.now
    logged = [words for move in now.moves for words in now.words(move)]
    await hands_over(ann, bob)
    await bob.tap("Fight menu", "Log")
    bob.see(*logged)
    await bob.tap("Back")
    await follow(bob, RUNNING_OUT[begin.__name__])


@pytest.mark.parametrize("game", FRAMES)
async def test_an_effect_runs_out_on_time_in_a_fight_that_goes_there_and_back(hand, old, game):
    ann, bob, cat = hand(), old(), hand()
    steps = RUNNING_OUT[game]
    third, two_thirds = (2, 4) if len(steps) > 2 else (1, 2)
    await scan(ann, FRAMES[game])
    await follow(ann, steps[:third])
    await hands_over(ann, bob)
    await follow(bob, steps[third:two_thirds])
    await hands_over(bob, cat)
    await follow(cat, steps[two_thirds:] or [((), *steps[-1][1:])])
