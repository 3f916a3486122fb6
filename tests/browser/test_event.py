"""A player goes through the desk, a referee and check-out, with the server stopped."""

from tests.app.services.event.world import PIN, ROSTER
from tests.browser.staff import creates, opens, readable


def reads(reader, shower, button="Accept"):
    reader.film(shower, until=button)
    reader.tap(button)


def test_a_player_goes_through_desk_referee_and_check_out(phone):
    desk, referee, ann = phone(tablet=True), phone(), phone()
    for each in (desk, referee, ann):
        each.wait_until_offline_ready()
    phone.server.stop()

    desk.tap("Run an event", "Create an event")
    desk.fill("Event name", "Thornwood")
    creates(desk)
    desk.pick("Import the roster", "players.csv", ROSTER)
    desk.see("3 new")
    desk.tap("Import", "Staff", "Enrol a device")
    referee.tap("Run an event", "Join the staff")
    reads(desk, referee, "Enrol as Referee 1")
    referee.film(desk, until="Choose a PIN")
    referee.tap(*PIN, *PIN)
    desk.tap("Next: send the event")
    referee.film(desk, until="Up to date with Organiser")
    referee.tap("Done")

    desk.tap("Back", "Back", "Event code")
    ann.tap("Scan")
    reads(ann, desk)
    ann.fill("Character's name", "Grim")
    ann.tap("Next", "Next", "Create", "Show code")
    desk.tap("Done", "Desk")
    desk.film(ann, until="Zoë Müller")
    desk.tap("Approve, +5 CP")
    ann.tap("Scan theirs")
    reads(ann, desk)
    ann.see("Character Points 5")

    ann.tap("Show code")
    referee.tap("Referee")
    reads(referee, ann, "Wound")
    referee.tap("Apply hit", "Award 2 CP", "Quest done")
    ann.tap("Scan theirs")
    ann.film(referee, until="Character Points 7")
    assert readable(referee) == []

    # This time by a keyboard-type scanner.
    ann.tap("Show code", "For the desk", "Other ways to send", "Copy as text")
    ann.see("Copied")
    desk.tap("Next", "Check out instead")
    desk.page.keyboard.type(ann.clipboard() + "\n")
    desk.see("No unverified awards")
    desk.tap("More Closing award", "Check out, +1 CP")
    ann.tap("Scan theirs")
    reads(ann, desk)
    ann.see("Character Points 8")
    ann.see("Hit Points 4 of 5")

    desk.restart()
    assert readable(desk) == []
    opens(desk, *PIN[::-1])
    desk.see("That is not the PIN")
    desk.tap(*PIN)
    desk.see("Checked out 1")
    desk.tap("More", "Export the ledger")
    assert "2,Quest done,7,Referee 1" in desk.download("CSV").read_text("utf-8")
