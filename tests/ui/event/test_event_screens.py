from app.codes.text import to_text
from app.services import characters, new_characters, payloads, sync
from app.services.bapa import sheets
from app.services.event import cards, key_backup
from app.services.event.staff import staff_roles
from rules.bapa import facts
from tests.app.services.event.world import PIN, creation
from tests.ui.event.steps import checks_in, creates, enrols, own, reads, scans, shows, syncs


async def test_someone_who_only_wants_a_sheet_meets_no_event_on_it(hand):
    ann = hand()
    for step in ("Try a sample character", "Character menu"):
        await ann.tap(step)
        assert "event" not in ann.text().lower()


async def test_columns_can_be_remapped_and_problems_name_their_row(boss):
    await boss.pick("Import the roster", "odd.csv", b"Wer;Klasse\nIda Berg;Wizard\nBo Ek;Rogue\n")
    await boss.tap("Player", "Wer", "Class", "Klasse")
    boss.see("2 new", "Row 2: “Wizard” is not a class. Use Warrior, Rogue, Acolyte, Scholar.")
    await boss.tap("Import")
    boss.see("Expected 5")


async def test_a_referee_rules_and_the_player_scans_the_result(boss, referee, player):
    ann = await player("Grim")
    await checks_in(ann, boss)
    trait = facts.Trait("1", "Brave", True)
    await characters.act(
        ann.repo, own(ann), lambda _: [facts.TraitSet(trait), facts.Sacrificed(trait)]
    )
    await referee.tap("Referee")
    await shows(ann, referee)
    referee.see("The sheet as their phone has it")
    await referee.tap("Award", "3 CP", "Quest done", "Dock", "Unsafe play")
    await referee.tap("Wound", "Damage 9", "Apply hit", "Revive", "Heal", "Heal 2", "Close")
    await referee.tap("Restore a Trait", "Brave", "Note")
    await referee.submit("Staff note", "Twisted an ankle")
    referee.see("Twisted an ankle")
    await referee.tap("Show result")
    assert b"ankle" not in payloads.opened(referee.app.top.code.payload)[1]
    await scans(ann, referee)
    ann.see("Hit Points 3 of 5", "Character Points 7", "Brave")
    await ann.tap("History")
    ann.see("just now · Referee 1")
    ann.not_see("Unverified")


async def test_a_broadcast_applies_once_and_a_blast_can_be_softened(boss, player):
    ann, bob = await player("Grim"), await player("Vex")
    await checks_in(ann, boss)
    await boss.tap("Broadcast", "A blast", "Show code")
    await scans(ann, boss, "2 CP", "Accept")
    await scans(bob, boss, "Accept")
    ann.see("Hit Points 4 of 5", "Character Points 3")
    bob.see("Hit Points 2 of 5")
    await scans(ann, boss)
    ann.see("Grim already has this.")
    await boss.tap("Done", "A new session", "Session 1", "Done", "Points for all", "Costume")
    await scans(bob, boss, "Accept")
    bob.see("Character Points 1")

    await boss.tap("Done", "Back", "People", "Zoë Müller", "Referee", "More", "+1 CP: Costume")
    await boss.tap("More", "Award by code", "Clever plan")
    await scans(bob, boss)
    bob.see("This is for a character that is not yours.")
    await ann.tap("Done")
    await scans(ann, boss, "Accept")
    ann.see("Character Points 4")


async def test_a_walk_in_gets_a_card_and_later_a_phone(boss, referee, hand):
    await boss.tap("Desk", "Walk-in")
    await boss.submit("Player's name", "Ida Berg")
    boss.fill("Character's name", "Wren")
    await boss.tap("Next", "Next", "Create character", "Print card")
    page = boss.files.saved["Wren-card.html"].decode()
    assert "Ida Berg" in page
    (staff,) = staff_roles(boss.repo)
    await referee.tap("Back", "Scan")
    await referee.sight(to_text(cards.code_for(staff, characters.get(boss.repo, own(boss)))))
    await referee.tap("Accept", "Award", "Costume")
    referee.see("A card, printed just now", "4 CP")

    ida = hand()
    await ida.tap("Settings", "This device's code")
    await boss.tap("Put on a phone")
    await reads(boss, ida, "Make it an owner")
    await ida.tap("Scan theirs")
    await reads(ida, boss, "Accept")
    ida.see("Wren", "Character Points 3")
    ida.not_see("someone else's")


async def test_flags_reach_the_inbox_by_a_file_and_settle_in_a_tap(boss, referee, player):
    ann = await player("Grim")
    await checks_in(ann, boss)
    old = to_text(sync.code_for(ann.repo, [own(ann)]))
    await referee.tap("Referee")
    await shows(ann, referee)
    await referee.tap("Wound", "Apply hit", "Back")
    await ann.tap("Take a hit", "Apply hit", "Show code", "Everything")
    await referee.film(ann)
    await referee.tap("Back")
    await referee.sight(old)
    referee.see("Rolled back, or not the owner's phone. It lacks")
    assert referee.text().count("Hit for 1") == 1  # the player's own, and not the referee's
    await referee.tap("Back", "Back", "Sync with staff", "Save the whole event as a file")
    await boss.tap("Sync with staff")
    await boss.pick("Picture or file", *referee.files.saved.popitem())
    await boss.tap("Accept", "2 flags to settle")
    boss.see("History was rolled back", "The same hit twice?", "Zoë Müller")
    assert boss.text().count("Zoë Müller") == 1
    await boss.tap("Noted")
    await boss.tap("Undo this", nth=0)
    boss.see("Nothing to settle.")


async def test_check_out_exports_erasing_and_the_next_event(boss, player):
    ann, bob = await player("Grim"), await player("Vex")
    for phone in (ann, bob):
        await checks_in(phone, boss)
    await boss.tap("Desk", "Check out instead")
    await shows(ann, boss)
    await boss.tap("More Closing award", "Check out, +1 CP")
    await scans(ann, boss, "Accept")
    ann.see("Character Points 6")
    await boss.tap("In play 1")
    boss.see("Still out in play", "Sam Lee")
    boss.not_see("Zoë")
    await boss.tap("Sam Lee", "Check out", "Check out, +1 CP", "Back", "Back", "Back")
    boss.see("Checked out 2")

    await boss.tap("People", "Zoë Müller", "Erase their details", "Erase for good", "Back", "More")
    await boss.tap("Export the roster", "CSV", "Export the ledger", "CSV", "Print every card")
    assert all(b"Grim" in file and b"Zo\xc3" not in file for file in boss.files.saved.values())
    assert len(boss.files.saved) == 3
    await boss.tap("Erase everyone's details", "Erase for good", "Create the next event")
    assert not staff_roles(boss.repo)[0].records_history.stream.bodies
    boss.fill("Event name", "Thornwood II")
    await creates(boss)
    await boss.tap("Desk")
    await shows(ann, boss)
    boss.see("No unverified awards")
    await boss.tap("Back", "More", "Earlier events", "Thornwood", "Back", "Back", "Desk")
    await shows(ann, boss)
    boss.see("6 CP unverified")


async def test_the_plan_reaches_the_poster_and_the_players(boss, player):
    await boss.tap(
        "More",
        "Change the event rules",
        "House rules",
        "Fatigue stacks",
        "Done",
        "Weapons and armour",
    )
    await boss.tap("Add a weapon")
    boss.fill("Weapon", "Pike")
    await boss.tap(
        "Save", "Done", "Save the event rules", "Back", "Event code", "Print a poster", "Save"
    )
    assert "https://larp.example/tabard/" in boss.files.saved["Thornwood-poster.html"].decode()
    await boss.tap("Done")
    ann = await player("Grim")
    assert sheets.house(ann.repo).fatigue_stacks
    await ann.tap("Back", "Settings", "Playing at Thornwood", "Leave the event")
    assert characters.get(ann.repo, own(ann)).history.event is None
    assert not sheets.house(ann.repo).fatigue_stacks


async def test_an_existing_character_is_brought_by_the_event_code(boss, hand):
    ann = hand()
    await new_characters.create(ann.repo, "bapa", creation("Grim"))
    await boss.tap("Event code")
    await scans(ann, boss)
    ann.see("Thornwood", "3 starting CP, from the desk, for a new character", "Bring Grim")
    await ann.tap("Accept")
    ann.see("Novice Warrior · at Thornwood")


async def test_a_revoked_device_is_listed_so_and_an_event_can_be_removed(boss, referee):
    await boss.tap("Staff", "Revoke Referee 1", "Revoke for good")
    boss.see("Revoked")
    await referee.tap("More", "Remove from this device", "Remove for good")
    referee.not_see("Thornwood")


async def test_a_key_saved_before_any_enrolment_finds_its_staff_again(boss, hand):
    (staff,) = staff_roles(boss.repo)
    key = to_text(key_backup.export_key(staff, "moss lantern ninth oar")).encode()
    referee, spare = await enrols(boss, hand()), hand()
    await spare.tap("Run an event")
    await spare.pick("Restore an organiser's key", "key.txt", key)
    await spare.submit("Passphrase", "moss lantern ninth oar")
    await spare.tap(*PIN, *PIN)
    assert len(await syncs(referee, spare)) == 3
    spare.see("Expected 3")


async def test_opening_an_event_puts_the_device_back_on_its_rules(boss):
    await boss.tap("More", "Create the next event", "House rules", "Fatigue stacks", "Done")
    boss.fill("Event name", "Spring")
    await creates(boss)
    await boss.tap("Back")
    assert sheets.house(boss.repo).fatigue_stacks
    await boss.tap("Thornwood")
    assert not sheets.house(boss.repo).fatigue_stacks


async def test_a_poster_with_an_address_that_no_phone_can_reach_says_so(boss):
    await boss.tap("Event code", "Print a poster")
    await boss.submit("The address where players get Tabard", "http://localhost:8000/")
    boss.see(
        "Saved Thornwood-poster.html. No phone can reach http://localhost:8000/. Host Tabard,"
        " and print it anew."
    )


async def test_a_flag_names_the_revoked_device_that_signed(boss, referee, player):
    ann = await player("Grim")
    await checks_in(ann, boss)
    await boss.tap("Staff", "Revoke Referee 1", "Revoke for good", "Back", "Desk")
    await referee.tap("Referee")
    await shows(ann, referee)
    await referee.tap("Award", "Costume", "Show result")
    await scans(ann, referee)
    await shows(ann, boss)
    boss.see("1 CP unverified", "Signed by Referee 1, which is revoked")
    await boss.tap("Back", "Flags")
    boss.see("Zoë Müller · Signed by Referee 1, which is revoked")
    await boss.tap("Endorse it")
    boss.see("Nothing to settle.")


async def test_the_menu_of_sessions_says_which_have_begun(boss):
    await boss.tap("Broadcast", "A new session")
    boss.not_see("Began")
    await boss.tap("Session 1", "Done", "A new session")
    boss.see("Began just now")


async def test_a_player_is_sent_to_staff_with_a_flag_from_the_event(player):
    ann = await player("Grim")
    await characters.act(ann.repo, own(ann), lambda _: facts.Points(-1, "Bid"))
    await ann.tap("1 flag to settle")
    ann.see("At an event, staff settle this. Show them your code.")
    ann.not_see("Keep the debt")
