"""Show code at an event, and what referees, desks, fights and other phones make of it."""

import re
from random import Random

import pytest

from app.codes.text import to_text
from app.services import backup, characters, fights, new_characters
from app.services.bapa import fight_results
from app.services.bapa.sheet_updates import on_sheets
from app.services.event import joining
from rules.bapa import state
from rules.bapa.facts import Hit, Noted
from rules.core.fight import Move
from tests.app.services.event import field, world
from tests.app.services.play import earn, spend
from tests.fakes import new_repo
from tests.ui.event.steps import SEARCH, checks_in, own, reads, scans, shows
from tests.ui.hand import Effort, counting

APPROVE = re.compile("^Approve")


def points(phone):
    return characters.get(phone.repo, own(phone)).sheet.points


@pytest.fixture
async def ann(boss, referee, player):
    """Checked in with 5 CP. The referee's camera is on, and has never seen her."""
    await checks_in(ann := await player("Grim"), boss)
    await referee.tap("Referee")
    return ann


@pytest.fixture
async def veteran(boss, hand):
    """At the event, and not yet checked in."""
    repo = new_repo(50)
    await boss.tap("Event code")
    await scans(phone := hand(repo), boss, "Accept")
    await boss.tap("Done")
    id = await new_characters.create(repo, "bapa", field.full_sheet(Random(1)))
    await field.lengthen(repo, id)
    assert joining.attending(repo)
    phone.restart()
    await phone.tap(field.LONG_NAME)
    return phone


async def awards(referee, phone, amount="Award 2 CP"):
    await phone.tap("Show code")
    assert phone.frames.still
    await reads(referee, phone, amount, "Quest done")
    assert referee.frames.still
    await phone.tap("Scan theirs")
    await phone.film(referee)
    await referee.tap("Done")


async def test_a_referee_awards_one_player_in_five_taps_and_two_scans(ann, referee):
    with counting(ann, referee) as effort:
        await awards(referee, ann)
    assert effort == Effort(taps=5, scans=2)
    ann.see("+2 CP: Quest done", "Show code")
    assert points(ann) == 7
    assert referee.camera.on_text


async def test_and_a_veteran_too(veteran, referee):
    await referee.tap("Referee")
    with counting(veteran, referee) as effort:
        await awards(referee, veteran)
    assert (effort, points(veteran)) == (Effort(taps=5, scans=2), 242)


async def test_five_players_take_four_taps_and_a_scan_or_a_tap_each(boss, player):
    party = [await player(f"Hero {n}") for n in range(6)]
    for phone in party:
        await checks_in(phone, boss)
    *party, bystander = party
    await boss.tap("Referee")
    with counting(boss, *party) as choosing:
        await boss.tap("Award several")
        for phone in party[:3]:
            await phone.tap("Show code")
            await boss.film(phone)
        await boss.tap("Hero 3", "Hero 4", "Award 2 CP", "Quest done")
        code = boss.frames
        await boss.tap("Done")
    assert choosing == Effort(taps=4 + 5, scans=3)
    assert code.still
    with counting(*party) as taking:
        for phone in party:
            await phone.tap(re.compile("^Scan( theirs)?$"))
            await phone.sight(code.text(0))
    assert taking == Effort(taps=5, scans=5)
    party[0].see("+2 CP: Quest done")
    for phone in (party[0], bystander):
        await phone.tap("Scan")
        await phone.sight(code.text(0))
    party[0].see("Hero 0 already has this.")
    bystander.see("This is for a character that is not yours.")
    assert [*map(points, party), points(bystander)] == [5] * 5 + [3]


async def test_an_award_to_several_is_undone_for_all_and_can_be_shown_again(ann, boss, player):
    await checks_in(await player("Vex"), boss)
    await boss.tap("Referee", "Award several", "Grim")
    boss.fill(SEARCH, "T-002")
    await boss.tap("Sam Lee", "Award 1 CP", "Costume", "Undo")
    assert sorted(each.summary.points for each in characters.listed(boss.repo)) == [3, 5]
    await boss.tap("Vex", "Award 3 CP", "Crewing", "Done", "Back", "Broadcast")
    boss.not_see("Costume")
    await boss.tap("+3 CP: Crewing")
    await scans(ann, boss)
    assert points(ann) == 8


async def test_a_wrong_award_is_undone_from_its_code(ann, referee):
    await shows(ann, referee)
    await referee.tap("Award 3 CP", "Costume")
    await scans(ann, referee)
    await referee.tap("Undo", "Show result")
    await scans(ann, referee)
    ann.see("Undid: +3 CP: Costume")
    await scans(ann, referee)
    ann.see("Nothing new from staff.")
    assert points(ann) == 5


async def test_an_answer_waits_on_a_full_phone_and_is_refused_by_another(ann, referee, player):
    await shows(ann, referee)
    await referee.tap("Award 2 CP", "Quest done")
    await scans(bob := await player("Vex"), referee)
    bob.see("That answer is for a character that is not on this device.")
    ann.repo.store._disk.full = True
    await scans(ann, referee)
    ann.see("This device's storage is full.")
    ann.repo.store._disk.full = False
    await ann.tap("Accept")
    assert points(ann) == 7


async def test_a_referee_can_ask_for_the_history_behind_a_doubtful_sheet(ann, referee):
    await characters.act(ann.repo, own(ann), earn(9))
    await ann.tap("Show code")
    await referee.film(ann)
    referee.see("Their phone has 9 CP unverified", "The sheet as their phone has it")
    await referee.tap("More", "Get the history")
    await ann.tap("Scan theirs")
    await ann.film(referee)
    await referee.tap("Scan theirs")
    await referee.film(ann)
    referee.see("9 CP unverified", "Strike off")


async def test_someone_found_by_name_gets_one_picture_too(ann, boss):
    await boss.tap("Referee")
    boss.fill(SEARCH, "Grim")
    await boss.tap("Zoë Müller", "Award 2 CP", "Quest done")
    assert boss.frames.still
    await scans(ann, boss)
    assert points(ann) == 7


async def test_checking_in_is_one_scan_and_one_tap(boss, player):
    ann = await player("Grim")
    await ann.tap("Show code")
    await boss.tap("Desk")
    with counting(ann, boss) as effort:
        await reads(boss, ann, APPROVE)
    assert effort == Effort(taps=1, scans=1)
    boss.see("Checked in, with +5 CP")


async def test_a_well_equipped_new_character_checks_in_as_quickly(boss, hand):
    await boss.tap("Event code")
    await scans(ann := hand(), boss, "Accept")
    ann.fill("Character's name", "Captain Isolde Varga-Thorne")
    await ann.tap("Next")
    ann.fill("Warrior Trait", "Veteran of the border wars")
    ann.fill("Any Trait", "Knows every tavern in town")
    await ann.tap("Next", "Knife", ".45 pistol", "Create character", "Show code")
    assert ann.frames.still
    await boss.tap("Done", "Desk")
    with counting(ann, boss) as effort:
        await reads(boss, ann, APPROVE)
    assert effort == Effort(taps=1, scans=1)


async def test_the_code_is_still_before_check_in_however_the_history_grows(boss, referee, player):
    ann = await player("Grim")
    for n in range(12):
        await characters.act(ann.repo, own(ann), lambda _, n=n: Noted(f"Scene {n**9}"))
        await ann.tap("Show code")
        assert ann.frames.still
        await ann.tap("Done")
    await referee.tap("Referee")
    await awards(referee, ann)
    await ann.tap("Show code")
    ann.see("For a referee. For the desk, choose Everything.")
    await ann.tap("Everything")
    await boss.tap("Desk")
    await reads(boss, ann, APPROVE)
    boss.see("Checked in, with +5 CP")


async def test_the_desk_asks_a_veteran_for_the_history_without_a_tap_of_its_own(veteran, boss):
    await veteran.tap("Show code")
    await boss.tap("Desk")
    with counting(veteran, boss) as effort:
        await boss.film(veteran)
        boss.see("The desk needs their history")
        await veteran.tap("Scan theirs")
        await veteran.film(boss)
        await boss.film(veteran)
    assert effort == Effort(taps=1, scans=3)
    boss.see("Not a legal build", "240 CP unverified")


async def test_a_phone_as_the_desk_counts_a_historys_frames_in_place_of_its_prompt(
    veteran, referee
):
    await veteran.tap("Show code")
    await referee.tap("Desk")
    await referee.film(veteran)
    referee.see(prompt := "On their phone, tap Scan theirs. Then scan its new code.")
    await veteran.tap("Scan theirs")
    await veteran.film(referee)
    await referee.sight(veteran.frames.text(0))
    referee.not_see(prompt)
    assert referee.text().index("frames: keep it in view") < referee.text().index(SEARCH)


async def test_after_a_restart_the_desk_is_sent_only_what_it_has_not_confirmed(boss, player):
    ann = await player("Grim")
    for n in range(60):
        await characters.act(ann.repo, own(ann), lambda _, n=n: Noted(f"Scene {n**9}"))
    await checks_in(ann, boss)
    await characters.act(ann.repo, own(ann), spend(1))
    ann.restart()
    await ann.tap("Grim", "Show code", "Everything")
    assert not ann.frames.still
    await ann.tap("For the desk")
    assert ann.frames.still
    await boss.tap("Desk", "Check out instead")
    await boss.film(ann)
    boss.see("Points add up", "Check out")


async def test_a_desk_that_lacks_what_another_confirmed_asks_for_it(ann, referee):
    await referee.tap("Back", "Desk")
    await ann.tap("Show code", "For the desk")
    await referee.film(ann)
    await ann.tap("Scan theirs")
    await ann.film(referee)
    await referee.film(ann)
    referee.see("Already checked in", "Points add up")


async def test_the_referee_sees_what_a_rolled_back_phone_once_showed(ann, referee, hand):
    saved = backup.make(ann.repo)
    await characters.act(ann.repo, own(ann), spend(4))
    await shows(ann, referee)
    await referee.tap("Back")
    await backup.restore(repo := new_repo(60), backup.read(repo, world.body(saved)))
    await (cheat := hand(repo)).tap("Grim")
    await shows(cheat, referee)
    evidence = "Seen at a glance with 1 CP and 5 of 5 HP"
    referee.see("Rolled back, or not the owner's phone. It lacks", evidence)
    await referee.tap("Back", "Back", "Flags")
    referee.see("History was rolled back", evidence)


async def test_the_desk_says_what_a_new_phone_will_lack(ann, boss, hand):
    await characters.act(ann.repo, own(ann), spend(4))
    await boss.tap("Referee")
    await shows(ann, boss)
    await (new := hand()).tap("Settings", "This device's code")
    await boss.tap("Back", "Back", "People", "Zoë Müller", "Put on a phone")
    await boss.film(new)
    boss.see("A referee saw a newer sheet, but only the old phone has its history.", "1 → 5")


async def test_a_friend_keeps_the_sheet_or_asks_for_the_history(ann, hand):
    await ann.tap("Show code")
    await scans(bob := hand(), ann, "Accept")
    bob.see("Hit Points 5 of 5", re.compile("^Seen at a glance"))
    await bob.tap("Take a hit", "Damage 2", "Apply hit", "Show code")
    await ann.tap("Scan theirs")
    await reads(ann, bob, "Accept", "Show code")
    await bob.tap("Scan theirs")
    await reads(bob, ann, "Get the history")
    await ann.tap("Scan theirs")
    await ann.film(bob)
    await bob.tap("Scan theirs")
    await reads(bob, ann, "Accept")
    bob.see("Hit Points 3 of 5")
    bob.not_see("at a glance")


async def test_an_owners_second_phone_asks_for_the_history_at_once(ann, hand):
    await backup.restore(repo := new_repo(60), backup.read(repo, world.body(backup.make(ann.repo))))
    await characters.act(ann.repo, own(ann), spend(1))
    await ann.tap("Show code")
    await scans(tablet := hand(repo), ann)
    await ann.tap("Scan theirs")
    await ann.film(tablet)
    await tablet.tap("Scan theirs")
    await reads(tablet, ann, "Accept")
    assert points(tablet) == 4


@pytest.mark.parametrize("as_staff", [True, False])
async def test_a_fight_takes_a_stranger_by_scan_and_gives_them_its_result(
    ann, boss, referee, hand, as_staff
):
    host = referee if as_staff else hand()
    host.app.go_home()
    await host.tap("Resolve a fight", "BAPA", "New fight", "Add fighter", "Scan players")
    await ann.tap("Take a hit", "Damage 1", "Apply hit", "Show code")
    await reads(host, ann, "Done")
    host.see(re.compile("^4 of 5 HP"))
    (fight,) = fights.listed(host.repo)
    (fighter,) = fights.get(host.repo, fight.id).fight.participants
    struck = on_sheets(
        host.repo, lambda f, _: Move(state.charge(f, "ab" * 8, {fighter.id: [Hit(1, 1)]}))
    )
    await fights.play(host.repo, fight.id, struck, host.app.dice)
    host.see(re.compile("^3 of 5 HP"))
    await ann.tap("Scan theirs")
    await ann.sight(to_text(await fight_results.code(host.repo, fight.id)))
    await ann.tap("Accept")
    await boss.tap("Desk")
    await shows(ann, boss)
    boss.see("3/5 HP", "Points add up")


async def test_a_duel_begins_from_a_glance(ann, hand):
    await ann.tap("Show code")
    await (bob := hand()).tap("Try a sample character", "Test", "Start a duel", "Run it here")
    await reads(bob, ann, "Begin")
    bob.see(re.compile("Grim"))
    assert characters.find(bob.repo, own(ann)) is None
