"""A duel between two phones. Bram's runs it, and Ada's takes the result."""

import re
from random import Random

import pytest

from app.services import characters, corrections, fights
from app.services.event import desk, visits
from app.ui import destinations as to
from rules.bapa.state import sheet_of
from tests.app.services.event import world
from tests.fakes import show
from tests.rules.bapa.scenes import KNIFE, PISTOL
from tests.ui.bapa.table import at_thornwood, character, scan, sheet
from tests.ui.hand import Effort, counting
from tests.ui.monkey import HOME, play_together, seeds

# Won and Lost speak for Bram, whoever attacks.
BRAM_HITS = ("Attack Ada", "Won", "Won", "Lost", "Apply")
BRAM_MISSES = ("Attack Ada", "Lost", "Lost", "Lost", "Stop here", "Apply")
ADA_HITS = ("Attack Bram", "Lost", "Lost", "Won", "Apply")
ADA_MISSES = ("Attack Bram", "Won", "Won", "Won", "Stop here", "Apply")


async def begins(ann, bob):
    await ann.tap("Test", "Start a duel")
    await bob.tap("Scan")
    await bob.film(ann)
    await bob.tap("Begin")


async def duel(hand):
    """Each has 15 or 16 Hit Points and a knife that does 3. Bram goes first, on Willpower."""
    ann, bob = hand(), hand()
    ada = await character(ann, "Ada", (2, 4, 4, 5), points=2)
    bram = await character(bob, "Bram", (2, 4, 5, 5), points=2)
    await begins(ann, bob)
    return ann, bob, ada, bram


async def settles(ann, bob, *then):
    await bob.tap("Settle up")
    await scan(ann, bob)
    await ann.tap(*then)
    await bob.tap("Done")


def in_the_duel(bob):
    fight = bob.app.top.session.fight
    return {fighter.name: sheet_of(fight, fighter) for fighter in fight.participants}


async def test_a_duel_is_two_scans_and_at_most_four_taps_a_blow(hand):
    ann, bob = hand(), hand()
    ada = await character(ann, "Ada", (2, 2, 4, 5), armour=1)
    bram = await character(bob, "Bram", (2, 2, 5, 5))
    hits, is_hit = ("Won", "Won", "Lost"), ("Lost", "Lost", "Won")
    blows = [
        (("Attack Ada", "Bram's Trait: none", "Grim +1"), hits),  # a Minimal Defense: 1
        (("Attack Bram", "Fights back"), is_hit),  # 3
        (("Attack Ada",), hits),  # 3, less armour
        (("Attack Bram",), is_hit),  # 3
    ]
    with counting(ann, bob) as whole:
        await begins(ann, bob)
        assert ann.frames.still
        for choices, throws in blows:
            before = whole.taps
            await bob.tap(*choices, *throws, "Apply")
            assert whole.taps - before - len(throws) <= 4
        await bob.tap("Settle up")
        await ann.tap("Scan the result")
        await ann.film(bob)
        await ann.tap("Accept")
    # Four taps begin it and three settle it. A blow with nothing to choose takes two.
    assert whole == Effort(taps=4 + (4 + 3 + 2 + 2) + 4 * 3 + 3, scans=2)
    ann.see("Settled up with Bram", "Hit Points 10 of 13")
    assert (sheet(ann, ada).damage, sheet(bob, bram).damage) == (3, 6)
    assert [each.summary.name for each in characters.listed(bob.repo)] == ["Bram"]


async def test_a_blow_is_set_up_as_that_fighters_last_was(hand):
    ann, bob = hand(), hand()
    await character(ann, "Ada", (2, 4, 4, 5))
    await character(bob, "Bram", (2, 4, 5, 5), weapons=(KNIFE, PISTOL), traits=1)
    await begins(ann, bob)
    await bob.tap("Attack Ada", "Melee", "Keen +1")
    await bob.tap("Deft +1", nth=0)
    await bob.tap("Lost", "Lost", "Won", "Apply", "Next turn", "Attack Ada")
    bob.see("Bram's weapon: Knife: 3 damage", "Bram: Test Value 3, needs 2 of 3")
    bob.see("Ada: Test Value 5, needs 2 of 3")


async def test_settling_up_again_and_again_and_after_restarts_charges_each_blow_once(hand):
    ann, bob, ada, bram = await duel(hand)
    await bob.tap(*BRAM_HITS)
    bob.see("Not on their phone until you settle up")
    await settles(ann, bob, "Accept")
    bob.not_see("Not on their phone")
    await settles(ann, bob)
    ann.see("Ada is settled up already.")
    ann.not_see("Accept")
    await bob.tap("Next turn", *BRAM_HITS[:-1], "2 CP")
    for device in (ann, bob):
        device.restart()
    await bob.tap("Bram", "Duel with Ada", "A test is under way", "Apply")
    await settles(ann, bob)
    ann.see("1 blow", "Hit for 3 (Bram): took 1 damage", "12 → 11", "2 → 0")
    await ann.tap("Accept")
    assert (sheet(ann, ada).damage, sheet(ann, ada).points) == (4, 0)
    assert in_the_duel(bob) == {"Ada": sheet(ann, ada), "Bram": sheet(bob, bram)}


async def test_an_undo_reaches_the_other_phone_and_an_older_result_does_not_bring_it_back(hand):
    ann, bob, ada, _ = await duel(hand)
    await bob.tap(*BRAM_HITS, "Settle up")
    photo = bob.frames.text(0)
    await bob.tap("Done")
    await settles(ann, bob, "Accept")
    await bob.tap("Undo")
    bob.see("Not on their phone until you settle up")
    await settles(ann, bob)
    ann.see("Undone: Bram hits Ada (2–1 at Difficulty 2)", "12 → 15")
    await ann.tap("Accept", "Scan")
    await ann.sight(photo)
    ann.see("Ada is settled up already.")
    assert sheet(ann, ada).damage == 0


async def test_a_blow_undone_on_the_guests_own_sheet_is_put_back_with_the_next(hand):
    ann, bob, ada, _ = await duel(hand)
    await bob.tap(*BRAM_HITS)
    await settles(ann, bob, "Accept", "History", re.compile("^Undo: Bram hits"))
    await bob.tap("Next turn", *BRAM_HITS)
    await settles(ann, bob)
    ann.see("Put back: Bram hits Ada (2–1 at Difficulty 2)", "15 → 9")
    await ann.tap("Accept")
    assert sheet(ann, ada).damage == 6


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_the_order_both_sheets_end_as_the_duel_shows_them(hand, seed):
    ann, bob, ada, bram = await duel(hand)
    pick, photos, fight_id = Random(seed), [], bob.app.top.session.fight_id
    for _ in range(14):
        blows = fights.get(bob.repo, fight_id).moves[2:]
        match pick.choice(("blow", "blow", "undo", "show", "scan")):
            case "blow":
                await bob.tap(pick.choice(("Ada", "Bram")), "Take a hit", "Apply hit", "Close")
            case "undo" if blows:
                move = pick.choice(blows)
                await corrections.undo(bob.repo, fight_id, (move.undone_by or move).id)
            case "show":
                await bob.tap("Settle up")
                photos.append([bob.frames.text(n) for n in range(bob.frames.needed)])
                await bob.tap("Done")
            case "scan" if photos:
                ann.restart()
                await ann.tap("Scan")
                for text in pick.choice(photos):
                    await ann.sight(text)
                await ann.tap("Accept" if "Accept" in ann.buttons() else "Done")
    await settles(ann, bob)
    await ann.tap("Accept" if "Accept" in ann.buttons() else "Done")
    assert in_the_duel(bob) == {"Ada": sheet(ann, ada), "Bram": sheet(bob, bram)}


async def test_the_last_blow_leaves_only_settling_up_which_ends_the_duel(hand):
    ann, bob = hand(), hand()
    await character(ann, "Ada")
    await character(bob, "Bram", (1, 2, 1, 1), weapons=(PISTOL,))
    await begins(ann, bob)
    await bob.tap(*BRAM_HITS)
    bob.see("Victory for Bram")
    await settles(ann, bob, "Accept")
    ann.see("INCAPACITATED")
    bob.see("Over", "Settle up")
    await ann.tap("Test", "Start a duel")
    ann.see("Ada is incapacitated, and cannot duel until revived.")


async def test_scanning_the_opponent_again_goes_back_or_begins_with_their_new_numbers(hand):
    ann, bob, _, _ = await duel(hand)
    await bob.tap(*BRAM_HITS)
    await scan(bob, ann)
    bob.see("Ada has not been shown all of your last duel. Settle up.")
    with pytest.raises(AssertionError, match="is disabled"):
        await bob.tap("Begin again")
    await bob.tap("Back to the duel")
    await settles(ann, bob, "Accept", "Hit Points 12 of 15", "Heal 2", "Close")
    await ann.tap("Test", "Start a duel")
    await scan(bob, ann)
    await bob.tap("Begin again")
    assert in_the_duel(bob)["Ada"].damage == 1
    assert sorted(each.summary.result for each in fights.listed(bob.repo)) == [
        "",
        "Ended with no winner",
    ]


async def test_a_characters_own_code_starts_a_duel_and_is_not_kept(hand):
    ann, bob = hand(), hand()
    ada = await character(ann, "Ada", (2, 4, 4, 5))
    await character(bob, "Bram", (2, 4, 5, 5))
    await ann.tap("Show code")
    await bob.tap("Test", "Start a duel", "Run it here")
    await bob.film(ann)
    await bob.tap("Begin", *BRAM_HITS)
    await settles(ann, bob, "Accept")
    assert sheet(ann, ada).damage == 3
    assert characters.find(bob.repo, ada) is None


async def test_a_duel_needs_two_characters_and_its_result_is_for_one_of_them(hand):
    ann, bob, _, _ = await duel(hand)
    await scan(nobody := hand(), ann)
    nobody.see("To duel Ada, you need another character of your own.")
    await bob.tap(*BRAM_HITS, "Settle up")
    await scan(nobody, bob)
    nobody.see("That is for Bram's opponent to scan. Nothing was changed.")


async def test_a_duel_handed_to_the_guests_phone_is_settled_from_there(hand):
    ann, bob, ada, bram = await duel(hand)
    await bob.tap(*BRAM_HITS, "Fight menu", "Show code")
    await scan(ann, bob)
    await ann.tap("Accept", "Attack Bram", "Fights back", "Lost", "Lost", "Won", "Apply")
    await ann.tap("Settle up", "Accept")
    ann.app.go_home()
    ann.app.open(to.Fight(fights.listed(ann.repo)[0].id))
    await settles(bob, ann, "Accept")
    assert (sheet(ann, ada).damage, sheet(bob, bram).damage) == (3, 3)


async def duel_at_an_event(hand):
    """Two Warriors, alike in all but name, whose fists do 2."""
    boss, (ann, ada), (bob, bram) = await at_thornwood(hand, "Ada", "Bram")
    await begins(ann, bob)
    await bob.tap("Begin", "Bram")
    return boss, ann, bob, ada, bram


@pytest.mark.parametrize("kept", [False, True])
async def test_at_an_event_a_duel_starts_from_show_code_whether_or_not_it_is_kept(hand, kept):
    boss, (ann, ada), (bob, bram) = await at_thornwood(hand, "Ada", "Bram")
    await ann.tap("Take a hit", "Apply hit", "Show code")
    await bob.tap(*["Scan"] if kept else ["Test", "Start a duel", "Run it here"])
    await bob.film(ann)
    await bob.tap(*["Accept", "Test", "Start a duel"] if kept else [])
    bob.see("Duel with Ada", "4/5 HP")
    await bob.tap("Begin", "Begin", "Bram", *BRAM_HITS)
    await settles(ann, bob, "Accept")
    assert sheet(ann, ada).damage == 3
    assert await is_clean(boss, ann, ada) and await is_clean(boss, bob, bram)


async def is_clean(boss, phone, character_id):
    await world.scan(boss, phone.repo, character_id)
    return world.judged(boss, character_id).clean and not world.concerns(phone.repo, character_id)


async def test_at_an_event_honest_players_raise_no_flag_even_with_an_undo(hand):
    boss, ann, bob, ada, bram = await duel_at_an_event(hand)
    await bob.tap(*BRAM_HITS)
    await settles(ann, bob, "Accept")
    assert await is_clean(boss, ann, ada) and await is_clean(boss, bob, bram)
    await bob.tap("Undo", *BRAM_MISSES, *ADA_HITS)
    await settles(ann, bob, "Accept")
    await settles(ann, bob, "Done")
    assert await is_clean(boss, ann, ada) and await is_clean(boss, bob, bram)
    for repo, id, damage in ((ann.repo, ada, 0), (bob.repo, bram, 2)):
        assert world.sheet(repo, id).damage == world.sheet(boss.repo, id).damage == damage


async def test_at_an_event_neither_takes_back_their_own_wound_once_it_is_settled(hand):
    boss, ann, bob, ada, bram = await duel_at_an_event(hand)
    await bob.tap(*BRAM_MISSES, *ADA_HITS, "Undo")  # a slip, mended before anything is shown
    await bob.tap(*ADA_HITS, "Attack Ada", "Won", "Won", "Won", "Stop here", "Apply")
    await settles(ann, bob, "Accept", "History", re.compile("^Undo: Bram hits"))
    ann.see("Undo that on the device where it was played and scan the result, or ask staff.")
    await bob.tap("Fight menu", "Log", re.compile("^Undo: Ada hits"))
    bob.see("Staff or another player took part in that. Ask staff to undo it.")
    assert (sheet(ann, ada).damage, sheet(bob, bram).damage) == (2, 2)

    visit = await world.scan(boss, bob.repo, bram)
    blow = next(a for a in characters.get(boss.repo, bram).counted if a.needs_staff and not a.role)
    await corrections.undo(boss.repo, bram, blow.id)
    await world.take_code(bob.repo, visits.return_code(boss, visit))
    await bob.tap("Back")
    await settles(ann, bob)
    ann.see(re.compile("^Undone: Ada hits Bram"))
    await ann.tap("Accept")
    assert sheet(bob, bram).damage == 0
    assert await is_clean(boss, ann, ada) and await is_clean(boss, bob, bram)


async def test_a_spend_that_the_desk_approved_is_left_for_staff_and_not_flagged(hand):
    boss, ann, bob, ada, _ = await duel_at_an_event(hand)
    await bob.tap(*BRAM_HITS[:-1], "1 CP", "Apply")
    await settles(ann, bob, "Accept")
    visit = await world.scan(boss, ann.repo, ada)
    await desk.check_in(boss, ada, desk.player_of(boss, characters.get(boss.repo, ada)))
    await world.take_code(ann.repo, visits.return_code(boss, visit))
    await bob.tap("Undo")
    await settles(ann, bob)
    ann.see(re.compile("^The duel undid something that only staff can take off Ada's sheet."))
    assert await is_clean(boss, ann, ada)


async def test_nothing_but_the_losers_own_phone_charges_them(hand):
    boss, (ann, ada), (bob, bram) = await at_thornwood(hand, "Ada", "Bram")
    await show(ann.repo, bob.repo, ada)
    await begins(ann, bob)
    await bob.tap("Begin", "Bram", *BRAM_HITS)
    for stream_id in (ada, bram, bob.app.top.session.fight_id):
        await show(bob.repo, boss.repo, stream_id)
    await bob.tap("Settle up")
    await scan(staff := hand(boss.repo), bob)
    staff.see("That is for Bram's opponent to scan. Nothing was changed.")
    await scan(ann, bob)
    await ann.tap("Cancel")
    assert [world.sheet(each.repo, ada).damage for each in (ann, bob, boss)] == [0, 0, 0]


@pytest.mark.parametrize("seed", seeds(1))
async def test_duellists_who_heal_each_other_and_stray(hand, seed):
    names = {hand(): "Ada", hand(): "Bea"}
    for (phone, name), will in zip(names.items(), (4, 5), strict=True):
        await character(phone, name, (3, 3, will, 5), points=6)

    def begin(ann, bob):
        return (ann, HOME, f"{names[ann]}\n", "Test", "Start a duel"), (bob, HOME, ann, "Begin")

    def strike(ann, bob):
        blow = ("Attack ", "Lost", "Lost", "Won", "Apply")
        return [(bob, HOME, f"Duel with {names[ann]}", "Next turn", *blow)]

    def settle(ann, bob):
        return (bob, HOME, f"Duel with {names[ann]}", "Settle up"), (ann, HOME, bob, "Accept")

    def heal(ann, bob):
        offer = (ann, HOME, f"{names[ann]}\n", "Hit Points", "Heal another player by 1")
        return offer, (bob, HOME, ann, "Accept")

    def undo(ann, bob):
        return [(bob, HOME, f"Duel with {names[ann]}", "Undo")]

    jobs = (begin, strike, settle, heal, undo)
    done = await play_together([list(names)], seed, jobs, 25, ("Accept", "Apply", "Undo", "Settle"))
    assert done["scans"] and done["Undone"]
