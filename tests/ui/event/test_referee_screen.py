"""A referee's one screen, and the fights that start from it."""

import pytest

from app.codes.text import to_text
from app.services import backup, characters, fights, new_characters
from app.services.event import cards
from tests.app.services.event import world
from tests.fakes import new_repo
from tests.ui.bapa.table import add_npcs
from tests.ui.event.steps import SEARCH, checks_in, own, scans
from tests.ui.hand import Effort, counting

NAMES = ("Grim", "Vex", "Moth", "Oda")
FOR_A_PLAYER = "That code is for another player. Ask them to open their sheet and tap Show code."


@pytest.fixture
async def party(boss, referee, player):
    """Checked in, with their sheets open. The referee has seen none of them."""
    phones = [await player(name) for name in NAMES]
    for phone in phones:
        await checks_in(phone, boss)
    await referee.tap("Referee")
    return phones


async def join(referee, party):
    for phone in party:
        await phone.tap("Show code")
        await referee.film(phone)


async def test_four_players_join_a_fight_with_four_taps_and_four_scans(referee, party):
    await referee.tap("New fight")
    with counting(referee, *party) as effort:
        await join(referee, party)
    assert effort == Effort(taps=4, scans=4)
    referee.see("4 players in: Oda, Moth, Vex, Grim")
    (listed,) = fights.listed(referee.repo)
    assert listed.summary.characters == tuple(own(phone).hex() for phone in party)


async def test_the_fight_waits_on_the_referees_screen_and_its_wounds_reach_the_player(
    referee, party
):
    grim = party[0]
    await referee.tap("New fight")
    await join(referee, party)
    await referee.tap("Done")
    await add_npcs(referee, "Troll", "Side B")
    await referee.tap("Grim", "Take a hit", "Damage 2", "Apply hit", "Close", "Back")
    referee.see("Fight 1\nNot begun · 5 fighters")
    await referee.tap("Fight 1", "Fight menu", "End the fight", "Show result")
    await grim.tap("Done")
    await scans(grim, referee, "Accept")
    assert characters.get(grim.repo, own(grim)).sheet.damage == 2
    await referee.tap("Done", "Back", "All fights")
    referee.see("Fight 1")


async def test_a_wound_that_was_collected_is_not_told_again_with_an_award(referee, party):
    grim = party[0]
    await referee.tap("New fight")
    await join(referee, [grim])
    await referee.tap("Done", "Grim", "Take a hit", "Damage 2", "Apply hit", "Close")
    await referee.tap("Fight menu", "End the fight", "Show result")
    await grim.tap("Done")
    await scans(grim, referee, "Accept")
    await referee.tap("Done", "Back")
    await join(referee, [grim])
    await referee.tap("Award 1 CP", "Costume")
    await grim.tap("Scan theirs")
    await grim.film(referee)
    grim.see("+1 CP: Costume", "Hit Points 3 of 5")


async def test_a_player_who_joined_the_wrong_side_is_scanned_again_after_undo(referee, party):
    await referee.tap("New fight")
    await join(referee, party[:1])
    await referee.tap("Undo", "Side B")
    await referee.film(party[0])
    referee.see("Grim joins Side B")


async def test_a_stray_tap_on_new_fight_leaves_one_empty_fight_at_most(referee):
    await referee.tap("Referee", *["New fight", "Back", "Back"] * 2)
    referee.not_see("Fight 1")
    assert len(fights.listed(referee.repo)) == 1


@pytest.mark.parametrize(
    ("job", "then"),
    [
        ("New fight", "Scan players"),
        ("Test", "Choose an opponent"),
        ("Award several", "Scan each player, or tap their name."),
        ("Broadcast", "Points for all"),
    ],
)
async def test_every_job_is_one_tap_from_the_camera_and_the_search(referee, job, then):
    await referee.tap("Referee")
    assert referee.camera.on_text
    assert referee.fields() == [SEARCH]
    await referee.tap(job)
    referee.see(then)


async def test_someone_seen_only_at_a_glance_is_found_again(referee, party, player, boss):
    await checks_in(fifth := await player("Pike"), boss)
    for phone in (*party, fifth):
        await join(referee, [phone])
        await referee.tap("Back")
        referee.repo.now.now += 1
    referee.not_see("Grim")
    await referee.tap("All characters (5)", "Grim")
    referee.see("Grim", "Award")


@pytest.mark.parametrize(
    ("taps", "then"), [((), "Seen at a glance"), (("Award several",), "1 player: Oda")]
)
async def test_the_search_finds_a_character_before_news_of_its_check_in(referee, party, taps, then):
    await join(referee, party[-1:])
    await referee.tap("Back", *taps)
    referee.fill(SEARCH, "od")
    referee.not_see("Nobody by that name")
    await referee.tap("Oda", nth=0)
    referee.see(then)


async def test_back_from_a_groups_code_says_that_the_award_stands(referee, party):
    await referee.tap("Award several")
    await join(referee, party[:2])
    before = characters.get(referee.repo, own(party[0])).sheet.points
    await referee.tap("Award 1 CP", "Costume", "Back")
    referee.see("Given already: +1 CP: Costume")
    await referee.tap("Undo")
    referee.not_see("Given already")
    assert characters.get(referee.repo, own(party[0])).sheet.points == before


async def test_docking_too_much_is_refused_in_words_for_staff(referee, party):
    await join(referee, party[1:2])
    await referee.tap("Dock", "4 CP", "Another reason")
    await referee.submit("Reason", "Late")
    referee.see("Vex has 3 CP. You cannot dock more than that.")


@pytest.mark.parametrize("by_scan", [True, False])
async def test_someone_tapped_out_of_a_group_can_be_put_back(referee, party, by_scan):
    await referee.tap("Award several")
    await join(referee, party[:2])
    await referee.tap("Vex")
    referee.see("1 player: Grim")
    await (referee.film(party[1]) if by_scan else referee.tap("Vex"))
    referee.see("2 players: Grim, Vex")


async def test_a_card_joins_a_fight_only_on_a_staff_device(hand):
    boss = await world.organiser(11)
    repo, id = await world.player(boss, 13, "Grim")
    await world.check_in(boss, repo, id)
    card = to_text(cards.code_for(boss, characters.get(boss.repo, id)))
    for device, said in (
        (hand(boss.repo), "1 player in: Grim"),
        (hand(), "Only the event's staff can use a printed card."),
    ):
        await device.tap("Resolve a fight", "BAPA", "New fight", "Add fighter", "Scan players")
        await device.sight(card)
        device.see(said)


async def test_a_rollback_is_named_while_the_camera_goes_on(referee, party, hand):
    grim, vex = party[:2]
    await backup.restore(
        repo := new_repo(60), backup.read(repo, world.body(backup.make(grim.repo)))
    )
    await grim.tap("Take a hit", "Damage 2", "Apply hit")
    await referee.tap("New fight")
    await join(referee, [grim])
    await referee.tap("Undo")
    await (before := hand(repo)).tap("Grim")
    await join(referee, [before, vex])
    referee.see("History was rolled back: Grim. See Flags.", "2 players in: Vex, Grim")


async def test_a_fighter_is_found_by_their_players_name(boss, player):
    for name in ("Grim", *(f"Extra {n}" for n in range(6))):
        await checks_in(await player(name), boss)
    await boss.tap("Referee", "New fight", "Done", "Add fighter")
    boss.fill("Search by name", "muller")
    boss.not_see("Extra")
    await boss.tap("Grim")
    boss.see("Grim joins Side A")


@pytest.mark.parametrize(
    "taps",
    [
        ("Referee", "All characters (8)"),
        ("Referee", "Test", "Choose an opponent"),
        ("Back", "Other people's characters"),
    ],
)
async def test_every_list_of_characters_finds_one_by_its_players_name(boss, player, taps):
    for name in ("Grim", *(f"Extra {n}" for n in range(7))):
        await checks_in(await player(name), boss)
    await boss.tap(*taps)
    boss.fill("Search by name", "muller")
    boss.not_see("Extra")
    boss.see("Grim")


@pytest.mark.parametrize(
    "screen", [["Referee"], ["Desk"], ["Sync with staff"], ["Staff", "Enrol a device"]]
)
@pytest.mark.parametrize(
    "taps", [("Test", "Start a duel"), ("Hit Points 5 of 5", "Heal another player by 2")]
)
async def test_a_code_between_players_is_refused_in_words_for_staff(boss, player, screen, taps):
    await (ann := await player("Grim")).tap(*taps)
    await boss.tap(*screen)
    await boss.film(ann)
    boss.see(FOR_A_PLAYER)


async def test_a_referee_can_duel_with_a_character_of_their_own_and_a_desk_cannot(boss, player):
    await (ann := await player("Grim")).tap("Test", "Start a duel")
    await new_characters.create(boss.repo, "bapa", world.creation("Troll"))
    await boss.tap("Desk")
    await boss.film(ann)
    boss.see(FOR_A_PLAYER)
    await boss.tap("Back", "Referee")
    await boss.film(ann)
    boss.see("Duel with Grim")
