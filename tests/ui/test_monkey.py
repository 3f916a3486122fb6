"""Several devices used at random. See monkey.py for what is checked."""

import pytest

from tests.app.services.event import world
from tests.fakes import show
from tests.ui.bapa.table import character, new_fight, recruit
from tests.ui.event.steps import scans
from tests.ui.monkey import play_together, seeds

PLAY = ("Accept", "Apply", "Show code", "Undo", "Redo", "History", "Spend", "Earn", "Raise", "Wren")
AT_THE_DESK = (
    "Desk",
    "Referee",
    "Approve",
    "Check out",
    "Show result",
    "Thornwood",
    "Grim",
    "Sync",
)
AT_THE_TABLE = ("Ada", "Bea", "Test", "phone", "Begin", "Attack", "Won", "pass", "Fight 1", "Hand")
OTHER_GAMES = ("Bakuhatsu", "WarZ", "Alma Mater", "SBURB")


async def friends(hand):
    ann, bob, cat = hand(), hand(), hand(tablet=True)
    await ann.tap("Try a sample character", "Show code")
    for other in (bob, cat):
        await scans(other, ann, "Accept")
    await ann.tap("Done")
    return ann, bob, cat


@pytest.mark.parametrize("seed", seeds(1, 2))
async def test_friends_share_a_character(hand, seed):
    done = await play_together(await friends(hand), seed, 200, PLAY, (*OTHER_GAMES, "Settings"))
    assert all(done[each] for each in ("scans", "restarts", "double taps"))


@pytest.mark.parametrize("seed", seeds(1))
async def test_rivals_test_and_fight_each_other(hand, seed):
    ann, bob, referee = hands = hand(), hand(), hand(tablet=True)
    await new_fight(referee)
    for phone, name in ((ann, "Ada"), (bob, "Bea")):
        await show(phone.repo, referee.repo, await character(phone, name, points=6))
    await recruit(referee, "Ada", "Side A")
    await recruit(referee, "Bea", "Side B")
    avoid = (*OTHER_GAMES, "Settings", "sample", "New character", "Less", "More", "Use real dice")
    done = await play_together(hands, seed, 300, (*PLAY, *AT_THE_TABLE), avoid)
    assert done["scans"]


@pytest.mark.parametrize("seed", seeds(1))
async def test_friends_go_anywhere(hand, seed):
    favour = ("Accept", "New fight", "Add", "Begin", "Save", "Show", "Back up")
    done = await play_together(await friends(hand), seed, 300, favour)
    assert done["taps"] == 300


@pytest.mark.parametrize("seed", seeds(1, 2))
async def test_staff_and_players_at_an_event(hand, seed):
    boss = await world.organiser(11)
    desk = await world.enrolled(boss, 12, "Desk")
    players = [hand((await world.player(boss, number))[0]) for number in (13, 14)]
    staff = [hand(boss.repo, tablet=True), hand(desk.repo)]
    for each in players:
        await each.tap("Grim", "Show code")
    for each in staff:
        await each.tap("Thornwood", "Desk")
    avoid = (*OTHER_GAMES, "Settings", "BAPA", "sample", "New character")
    done = await play_together([*players, *staff], seed, 200, (*PLAY, *AT_THE_DESK), avoid)
    assert done["scans"]
