"""A weekend through the screens alone, from the shops' exports to the event's own."""

import re
from collections import Counter
from csv import DictReader
from dataclasses import dataclass
from itertools import count

import pytest

from tests.app.services.event.world import PIN
from tests.fakes import Clock, new_repo
from tests.ui.event.steps import SEARCH, creates, enrols, reads, scans, shows, syncs
from tests.ui.hand import Effort, Hand, counting

GIVEN = "Zoë Ida Sam Noor Jürgen Ines Tom Aiko Léa Piet Maya Omar Finn Rosa Ivo Una Kai Eve"
FAMILY = "Berg Lee Müller Okafor Díaz Roux Smit Ito Shah Kaya Ash Novak Ek Rossi Ng Oz Day"
NAMES = [f"{given} {family}" for family in FAMILY.split() for given in GIVEN.split()]
ALLERGY, CONTACT = "Bee stings", "Ute 07700 900123"
STARTING, AWARD, CLOSING = 3, 2, 1
BLOW = 2  # an unarmed attack does the Strength of a new Warrior


@dataclass(eq=False)
class Player:
    number: int
    phone: Hand | None = None

    def __post_init__(self):
        n = self.number
        self.name = NAMES[n]
        self.character, self.ticket, self.secret = f"Hero {n}", f"{n + 1:04}", f"zy{n:03}kq7wx2"
        self.allergic, self.unsigned = n % 7 == 0, n % 5 == 4
        self.early, self.awarded = n % 4 == 0, n % 6 == 1


def english_export(players, refunded=None):
    head = "Attendee name,Character,Ticket number,Ticket secret,Status,Waiver,Allergies,Next of kin"
    rows = (
        f"{p.name},{p.character},{p.ticket},{p.secret},{'refunded' if p is refunded else 'paid'},"
        f"{'no' if p.unsigned else 'yes'},{ALLERGY if p.allergic else ''},{CONTACT}"
        for p in players
    )
    return "\n".join([head, *rows]).encode()


def german_export(players):
    head = "Vorname;Nachname;Charakter;Ticketnummer;Status;Waiver;Allergien"
    rows = (
        f"{p.name.replace(' ', ';')};{p.character};{p.ticket};bezahlt;"
        f"{'nein' if p.unsigned else 'ja'};{ALLERGY if p.allergic else ''}"
        for p in players
    )
    return "\r\n".join([head, *rows]).encode("cp1252")


class Weekend:
    """Between its steps, staff are on the event's first screen and players on their sheets."""

    def __init__(self, hand, size):
        self.size, self.clock, seeds = size, Clock(), count(1)
        self.hand = lambda **options: hand(new_repo(next(seeds), clock=self.clock), **options)
        *self.players, self.refunded = map(Player, range(size + 1))

    async def set_up(self):
        boss = self.boss = self.hand(tablet=True)
        await boss.tap("Run an event", "Create an event", "Add a session", "Save")
        boss.fill("Event name", "Thornwood")
        await boss.tap(*["More Starting points"] * STARTING)
        await creates(boss)
        self.desks = [await enrols(boss, self.hand(tablet=True), f"Desk {n}") for n in (1, 2)]
        self.referee = await enrols(boss, self.hand(), "Referee 1")
        self.medic = await enrols(boss, self.hand(), "Referee 2")

    async def import_the_shops(self):
        boss, (*booked, late) = self.boss, self.players
        english, german = [*booked[::2], self.refunded], booked[1::2]
        await boss.pick("Import the roster", "english.csv", english_export(english))
        await boss.tap("Import")
        await boss.pick("Import the roster", "german.csv", german_export(german))
        boss.see("Nobody from english.csv is in this file")
        await boss.tap("Import")
        later = english_export([*english, late], self.refunded)
        await boss.pick("Import the roster", "later.csv", later)
        boss.see(re.compile("^1 new · 1 cancelled"))
        await boss.tap("Import", "Who sees medical details", "Referee 2", "Done")
        boss.see(f"Expected {self.size}")

    async def make_characters(self):
        await self.boss.tap("Event code")
        for player in (*self.players, self.refunded):
            phone = player.phone = self.hand()
            await scans(phone, self.boss, "Accept")
            phone.fill("Character's name", player.character)
            await phone.tap("Next", "Next", "Create character")
        await self.boss.tap("Done")

    async def approve_before_the_day(self):
        boss, early = self.boss, [p for p in self.players if p.early]
        for phone in (player.phone for player in early):
            await phone.tap("Character menu", "Send to the organiser", "Copy as text", "Done")
        await boss.tap("Before the day", "Paste text")
        boss.fill("Messages with codes", "\n".join(p.phone.files.clipboard for p in early))
        await boss.tap("Read", f"Approve the {len(early)} clean ones", "Back")
        boss.see(f"Expected {self.size}", "In play 0")

    async def sync(self, *devices):
        """Each with the organiser, who then has the last one's news for the others."""
        for device in (*devices, *devices[:-1]):
            await syncs(device, self.boss)

    async def open_the_gate(self):
        for desk in self.desks:
            await desk.tap("Desk")
        await desk.type_line(self.refunded.secret)
        desk.see("Ticket cancelled", "The roster says: refunded", self.refunded.name)
        await desk.tap("Next")
        for player in self.players:
            await self._check_in(player, self.desks[player.number % 3 == 0])
        for desk in self.desks:
            await desk.tap("Next")
        await desk.tap("Crew and guests", "Add someone")
        await desk.submit("Their real name", "Cora Cook")
        await desk.tap("Back")
        for desk in self.desks:
            await desk.tap("Back")

    async def _check_in(self, player, desk):
        await player.phone.tap("Show code")
        with counting(desk) as effort:
            await desk.film(player.phone)
            desk.see(player.name)
            assert ("Approved before the day, and unchanged" in desk.text()) == player.early
            desk.not_see(ALLERGY)
            if player.unsigned:
                desk.see("1 outstanding", f"Approve anyway, +{STARTING} CP")
                await desk.tap("Waiver: outstanding")
            await desk.tap(f"Approve, +{STARTING} CP")
        assert effort == Effort(taps=1 + player.unsigned, scans=1)
        await player.phone.tap("Scan theirs")
        await reads(player.phone, desk, "Accept")
        player.phone.see(f"Character Points {STARTING}")

    async def award(self):
        """The referee has not synced since before the gate opened."""
        self.clock.now += 60
        await self.referee.tap("Referee")
        for player in self.players:
            if player.awarded:
                await player.phone.tap("Show code")
                assert player.phone.frames.still
                await reads(self.referee, player.phone, f"Award {AWARD} CP", "Quest done")
                await player.phone.tap("Scan theirs")
                await player.phone.film(self.referee)
                await self.referee.tap("Done")
                player.phone.see(f"Character Points {STARTING + AWARD}")
        await self.referee.tap("Back")

    async def duel(self):
        self.loser, winner = self.players[1:3]
        ann, bob = self.loser.phone, winner.phone
        await ann.tap("Test", "Start a duel")
        await scans(bob, ann, "Begin", "Begin", winner.character)
        await bob.tap(f"Attack {self.loser.character}", "Won", "Won", "Lost", "Apply", "Settle up")
        await ann.tap("Scan the result")
        await reads(ann, bob, "Accept")
        ann.see(f"Hit Points {5 - BLOW} of 5")
        await bob.tap("Done", "Back")

    async def give_first_aid(self):
        medic = self.medic
        medic.restart()
        await medic.tap("Thornwood", *PIN, "First aid")
        for player in (self.players[0], self.players[7]):  # one from each shop
            await shows(player.phone, medic)
            medic.see(player.name, ALLERGY)
            await medic.tap("Done")
        await medic.tap("Back")
        desk = self.desks[0]
        await desk.tap("People")
        desk.fill(SEARCH, player.ticket)
        await desk.tap(player.name, "Medical and emergency")
        desk.see("This device cannot read these")
        desk.not_see(ALLERGY)
        await desk.tap("Done", "Back", "Back")

    async def call_the_roll(self):
        one, other = self.desks
        lost = self.players[1]
        for desk in self.desks:
            await desk.tap("Roll call", "Begin a roll call")
            desk.see(f"Missing {self.size + 1}")
        for player in self.players:
            if player.number % 4 == 0:
                await shows(player.phone, one)
            elif player is not lost:
                await self.desks[player.number % 2].sight(player.ticket)
        other.fill(SEARCH, "cora")
        await other.tap("Cora Cook", nth=0)
        for desk in self.desks:
            await desk.tap("Back")
        await syncs(one, other)
        await one.tap("Roll call")
        one.see("Missing 1", f"Accounted for {self.size}", lost.name)
        one.see(re.compile("^Last seen .* by Referee 1: ruling$"))
        await one.tap("Print")
        assert lost.name in one.files.saved["Thornwood-roll-call.html"].decode()
        await one.tap(lost.name, "End", "Done")

    async def check_out(self):
        """Most leave by the desk that they did not come in by."""
        for desk in self.desks:
            await desk.tap("Desk", "Check out instead")
        for player in self.players:
            desk, phone = self.desks[player.number % 2], player.phone
            await phone.tap("Show code", "For the desk")
            await desk.film(phone)
            if player.number < len(self.desks):
                await desk.tap(*["More Closing award"] * CLOSING)
            await desk.tap(f"Check out, +{CLOSING} CP")
            await phone.tap("Scan theirs")
            await reads(phone, desk, "Accept")
            phone.see(f"Character Points {earned(player)}")
        await desk.tap("Next", "Crew and guests", "Sign out Cora Cook", "Back")
        for desk in self.desks:
            await desk.tap("Back")

    async def export(self, what):
        await self.boss.tap("More", f"Export the {what}", "CSV", "Back")
        text = self.boss.files.saved[f"Thornwood-{what}.csv"].decode("utf-8-sig")
        assert ALLERGY not in text and CONTACT not in text
        return list(DictReader(text.splitlines()))


def earned(player):
    return STARTING + AWARD * player.awarded + CLOSING


@pytest.mark.parametrize("size", [12, pytest.param(300, marks=pytest.mark.slow)])
async def test_a_weekend_from_two_shops_exports_to_its_own(hand, size):
    weekend = Weekend(hand, size)
    await weekend.set_up()
    boss, desks, players = weekend.boss, weekend.desks, weekend.players
    await weekend.import_the_shops()
    await weekend.make_characters()
    await weekend.approve_before_the_day()
    await weekend.sync(*desks)
    await weekend.open_the_gate()
    await weekend.award()
    await weekend.duel()
    await weekend.sync(*desks, weekend.referee)
    await weekend.sync(weekend.medic)
    boss.see("Expected 0", f"On site {size + 1}")
    await weekend.give_first_aid()
    await weekend.call_the_roll()
    await weekend.check_out()
    await weekend.sync(*desks)
    for device in (boss, *desks):
        device.see("Expected 0", "On site 0", f"Checked out {size + 1}", "Nothing to settle")

    roster = {row["Player"]: row for row in await weekend.export("roster")}
    assert roster.pop(weekend.refunded.name)["Attendance"] == "Cancelled"
    assert roster.pop("Cora Cook")["Crew or guest"] == "crew"
    columns = ("Character", "Ticket", "Attendance", "Balance", "Health", "Ticked: Waiver")
    health = {p: f"{5 - BLOW * (p is weekend.loser)} of 5" for p in players}
    assert {name: [row[each] for each in columns] for name, row in roster.items()} == {
        p.name: [p.character, p.ticket, "Checked out", str(earned(p)), health[p], "yes"]
        for p in players
    }
    ledger = await weekend.export("ledger")
    assert Counter((r["Player"], int(r["Amount"]), r["Vouched for by"]) for r in ledger) == Counter(
        [(p.name, STARTING, f"Desk {1 + (p.number % 3 == 0)}") for p in players]
        + [(p.name, AWARD, "Referee 1") for p in players if p.awarded]
        + [(p.name, CLOSING, f"Desk {1 + p.number % 2}") for p in players]
    )
