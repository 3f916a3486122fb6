"""What the shared tracker promises, in each game that has no character sheets."""

import re
from collections import Counter
from dataclasses import dataclass
from random import Random

import pytest

from app.journal.vocabulary import Undone
from app.services import corrections, fights
from app.services.games import GAMES
from app.ui.fight.hub import screens_of
from rules.core.dice import RandomDice
from tests.rules.bakuhatsu.dice import counted


@dataclass(frozen=True)
class Step:
    taps: tuple[str, ...]
    shows: str
    marks: tuple[int, ...] = ()
    faces: tuple[int, ...] = ()

    async def play(self, device):
        device.app.dice = counted(self.marks, self.faces)
        await device.tap(*self.taps)
        assert not device.app.dice.left
        device.see(self.shows)


@dataclass(frozen=True)
class Duel:
    """Ana, whom `edit` sets apart, attacks Bo in the `opening`. Then comes the `reply`."""

    edit: tuple[str, ...]
    unhurt: str
    opening: Step
    reply: Step
    listed: str = "Round 1"


SECRETS = (
    "I am Ana",
    "Wait",
    "Wait",
    "Lock in and hide",
    "I am Bo",
    "Kick",
    "Wait",
    "Lock in and hide",
)
FACE_TO_FACE = ("Ana", "Map: 7 by 7", "Ana", "4x6", "Done")
DUELS = {
    "bakuhatsu": Duel(
        ("More Hit Points", "Basic Unarmed", "Chainsaw"),
        "Hit Points 11 of 11 · Gym C · Chainsaw",
        Step(
            ("Begin", "Attack", "Roll", "End turn"),
            "Hit Points 6 of 10 · Gym C · Basic Unarmed",
            marks=(2, 1, 2),
        ),
        Step(("Attack", "Roll"), "Bo hits Ana for 2 (Basic Unarmed)", marks=(4,)),
    ),
    "alma_mater": Duel(
        ("More Courage", "More Constitution"),
        "Constitution 13 of 13",
        Step(
            ("Begin", "Compare Courage", "Choose the attack", "Strike", "Foot", *SECRETS),
            "Constitution 10 of 12",
            faces=(6, 3, 12),
        ),
        Step(("Reveal option 1", "Leg"), "Ana takes 4 type A (leg)", faces=(1, 4, 13)),
        "Turn 1",
    ),
    "sburb": Duel(
        ("Fuchsia +6",),
        "26 of 26 HP",
        Step(("Begin", "Attack Bo"), "11 of 23 HP", faces=(1, 12)),
        Step(("Attack Ana",), "Bo hits Ana for 7", faces=(7,)),
    ),
    "warz": Duel(
        ("More Genki",),
        "Genki 41 of 41",
        Step(
            (*FACE_TO_FACE, "Begin", "Attack", "Add to the turn", "Check", "Commit"),
            "Bo must answer Ana",
        ),
        Step(("Take the hit",), "Bo takes 10 damage"),
    ),
}


async def add(device, name, *taps):
    await device.tap("Add fighter")
    device.fill("Fighter's name", name)
    await device.tap(*taps, "Add")


async def send(giver, taker):
    await giver.tap("Fight menu", "Show code")
    taker.app.go_home()
    await taker.tap("Scan")
    await taker.film(giver)
    await giver.back()


async def copied_log(device):
    await device.tap("Fight menu", "Log", "Copy as text", "Back")
    return device.files.clipboard


@pytest.fixture(params=DUELS)
def game(request):
    return request.param


@pytest.fixture
async def ann(hand, game):
    device = hand()
    await device.tap("Resolve a fight", GAMES[game].title, "New fight")
    await add(device, "Ana", *DUELS[game].edit, "Save for later fights")
    await add(device, "Bo")
    await DUELS[game].opening.play(device)
    return device


async def test_a_fight_goes_to_another_phone_and_comes_back(ann, hand, game):
    bob, duel = hand(), DUELS[game]
    await send(ann, bob)
    bob.see(f"{GAMES[game].title} · {duel.listed}", "Ana, Bo")
    bob.not_see("Kick")
    await bob.tap("Accept")
    assert bob.text() == ann.text()

    await duel.reply.play(bob)
    await send(bob, ann)
    await ann.tap("Accept")
    ann.see(duel.reply.shows)
    ann.not_see("Two devices")
    log = await copied_log(ann)
    assert log.startswith(f"Fight 1 ({GAMES[game].title})\nAna joins\nBo joins\n")
    assert duel.reply.shows in log
    assert log == await copied_log(bob)


async def test_a_fight_is_resumed_after_a_restart(ann, game):
    before = ann.text()
    ann.restart()
    ann.see(f"{GAMES[game].title} · {DUELS[game].listed} · 2 fighters")
    await ann.tap("Fight 1")
    assert ann.text() == before
    await DUELS[game].reply.play(ann)


async def test_a_saved_fighter_joins_another_fight_unhurt(ann, game):
    await DUELS[game].reply.play(ann)
    card = next(name for name in reversed(ann.buttons()) if name.startswith("Ana\n"))
    await ann.tap(card)
    await ann.tap("Edit", "Save for later fights", "Save")
    ann.restart()
    await ann.tap("Resolve a fight", GAMES[game].title, "New fight", "Add fighter", "Ana", "Add")
    ann.see(DUELS[game].unhurt)


@pytest.mark.parametrize(
    ("game", "title"),
    [(game, each.title) for game in DUELS for each in screens_of(game).resolvers],
)
async def test_no_two_buttons_of_a_resolver_share_a_name(hand, game, title):
    ann, pick = hand(), Random(1)
    ann.app.dice = RandomDice(pick)
    await ann.tap("Resolve a fight", GAMES[game].title, title)
    resolver = ann.app.top
    for _ in range(25):
        names = ann.buttons()
        assert [name for name, times in Counter(names).items() if times > 1] == []
        await ann.tap(pick.choice([n for n, _ in ann.enabled() if n not in ("Back", "Rules")]))
        if resolver not in ann.app.stack:
            return


async def saved_ana(hand, game):
    ann = hand()
    await ann.tap("Resolve a fight", GAMES[game].title, "New fight")
    await add(ann, "Ana", *DUELS[game].edit, "Save for later fights")
    return ann, fights.saved_fighters(ann.repo, GAMES[game].tracker)["Ana"]


@pytest.mark.parametrize("choice", ["Keep both", "Replace Ana"])
async def test_a_saved_fighter_is_replaced_only_when_asked(hand, game, choice):
    ann, first = await saved_ana(hand, game)
    second = ann.app.top.view.fighters.new_stats(ann.app.top.session)
    await add(ann, "Ana", "Save for later fights")
    ann.see("Another Ana is saved", "This one is saved as Ana 2")
    assert fights.saved_fighters(ann.repo, GAMES[game].tracker) == {"Ana": first}
    await ann.tap(choice)
    kept = {"Ana": first, "Ana 2": second} if choice == "Keep both" else {"Ana": second}
    assert fights.saved_fighters(ann.repo, GAMES[game].tracker) == kept
    assert [fighter.name for fighter in ann.app.top.session.fight.participants] == ["Ana", "Ana 2"]


async def test_a_form_filled_from_a_saved_fighter_can_be_had_back(hand):
    ann, _ = await saved_ana(hand, "warz")
    await ann.tap("Add fighter", "More Strength")
    entered = ann.app.top.stats.value
    await ann.tap("Ana", "Undo")
    assert ann.app.top.stats.value == entered


@pytest.mark.parametrize(
    ("game", "form", "away", "back"),
    [
        ("bakuhatsu", ("New fight", "Add fighter", "More Hit Points"), "Mob", "Character"),
        ("bakuhatsu", ("New fight", "Add fighter", "Mob", "More Hit Points"), "Object", "Mob"),
        ("bakuhatsu", ("Attack", "More Hit Points"), "Mob", "Character"),
        (
            "sburb",
            ("New fight", "Add fighter", "Other", "More Hit Point bonus"),
            "Rust +1",
            "Other",
        ),
        ("alma_mater", ("Defence", "Two at −1", "More Situation"), "Grab", "Block"),
    ],
)
async def test_a_look_at_another_tab_wipes_nothing(hand, game, form, away, back):
    ann = hand()
    await ann.tap("Resolve a fight", GAMES[game].title, *form)
    entered = ann.text()
    await ann.tap(away)
    assert ann.text() != entered
    await ann.tap(back)
    assert ann.text() == entered


def move_of(device, headline):
    now = device.app.top.session.now
    return next(move for move in now.moves if now.words(move)[:1] == [headline])


async def test_undoing_an_arrival_takes_the_fighters_blows_along_after_asking(ann, game):
    await DUELS[game].reply.play(ann)
    await ann.tap("Fight menu", "End the fight")
    screen, fought = ann.app.top, ann.app.top.session.fight
    await ann.tap("Fight menu", "Log", "Undo: Bo joins")
    ann.see("Undo these too?", "Bo is not in the fight.")
    await ann.tap("Cancel")
    assert screen.session.fight == fought
    await ann.tap("Undo: Bo joins", "Undo them too", "Back")
    ann.see(re.compile("(^| · )Setting up$"), DUELS[game].unhurt)
    ann.not_see("Victory")
    assert [fighter.name for fighter in screen.session.fight.participants] == ["Ana"]


@pytest.mark.parametrize("game", ["bakuhatsu", "alma_mater", "sburb"])
async def test_an_arrival_that_was_undone_alone_stands_while_its_blows_do(ann, game):
    await DUELS[game].reply.play(ann)
    screen, fought = ann.app.top, ann.app.top.session.fight
    async with ann.repo.transaction() as transaction:  # as the first release undid it
        transaction.write(screen.session.fight_id, [Undone(move_of(ann, "Bo joins").id)])
    assert screen.session.fight == fought
    ann.not_see("Victory")
    await ann.tap("See the log")
    ann.see("Undone, but later moves depend on it")
    ann.see("Bo joins. Undo what they did, and they leave the fight.")


async def test_a_blow_struck_unaware_of_an_undone_arrival_keeps_its_fighter(hand):
    ann, bob = hand(), hand()
    await ann.tap("Resolve a fight", "SBURBVIVOR", "New fight")
    await add(ann, "Ana")
    await add(ann, "Bo")
    await DUELS["sburb"].opening.play(ann)
    await send(ann, bob)
    await bob.tap("Accept")
    await DUELS["sburb"].reply.play(bob)
    await ann.tap("Fight menu", "Log", "Undo: Bo joins", "Undo them too", "Back")
    await send(bob, ann)
    await ann.tap("Accept")
    ann.see("2 fighters", "16 of 23 HP", "23 of 23 HP")


async def test_a_latecomer_who_has_done_nothing_is_undone_alone(ann):
    fought = [(fighter.name, fighter.stats) for fighter in ann.app.top.session.fight.participants]
    ann.app.dice = RandomDice(Random(1))
    await ann.tap("Fight menu")
    await add(ann, "Cy")
    await ann.tap("Fight menu", "Rename", "Save", "Fight menu", "Log", "Undo: Cy joins", "Back")
    assert [
        (fighter.name, fighter.stats) for fighter in ann.app.top.session.fight.participants
    ] == fought


@pytest.mark.parametrize("game", ["warz"])
async def test_undoing_a_cast_takes_its_answer_along(ann, game):
    await DUELS[game].reply.play(ann)
    with pytest.raises(corrections.HasDependents) as asked:
        await corrections.undo(
            ann.repo, ann.app.top.session.fight_id, ann.app.top.session.now.moves[-2].id
        )
    assert [each.headline for each in asked.value.later] == ["Bo takes Ana's Punch"]


@pytest.mark.parametrize("game", ["sburb"])
async def test_a_fighter_whom_an_undo_puts_out_does_not_act(ann):
    await ann.tap("Fight menu")
    await add(ann, "Cy")
    for taps in (("Leaves",), ("Back in", "Close")):
        await ann.tap(next(name for name in ann.buttons() if name.startswith("Bo\n")), *taps)
    ann.will_roll(3, 3)
    await ann.tap("Flee", "Flee")
    screen = ann.app.top
    assert screen.session.fight.current.name == "Bo"
    await corrections.undo(
        ann.repo, screen.session.fight_id, move_of(ann, "Bo: back in the fight").id
    )
    ann.not_see("Flee")
    await ann.tap("Next turn")
    assert screen.session.fight.current.name == "Cy"
