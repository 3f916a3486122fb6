"""Staff devices linked over a fake Wi-Fi. tests/browser/test_link.py uses a real channel."""

import asyncio
import re
from dataclasses import replace

import pytest

from app.codes.text import to_text
from app.device.network import Contact
from app.services import payloads
from app.services.event import enrolment, link, link_packets, synced_streams
from app.services.event.staff import staff_roles
from app.services.payloads import CodeKind
from app.ui.auto_lock import AWAY, IDLE
from tests.app.services.event.world import PIN
from tests.fake_network import FakeWifi
from tests.ui.event.steps import checks_in, enrols, syncs

WITH_REFEREE = "Linked: up to date with Referee 1"
WITH_BOSS = "Linked: up to date with Organiser"


class Wifi(FakeWifi):
    def __init__(self):
        super().__init__()
        self.phones = []

    def joins(self, *phones):
        self.phones += phones
        for phone in phones:
            phone.app.device = replace(phone.app.device, network=self)

    async def carries(self, packets=1000):
        """Until nothing more is on its way, or this many packets have crossed."""
        for _ in range(packets):
            await self._settle()
            if not self.on_the_way:
                return
            self.deliver()
        await self._settle()

    async def _settle(self):
        for _ in range(3):
            await asyncio.sleep(0.001)  # for the timers
            for phone in self.phones:
                await phone.settle()


@pytest.fixture
def wifi(boss, referee, monkeypatch):
    monkeypatch.setattr(link, "PAUSE", 0)
    monkeypatch.setattr(link_packets, "_ROOM", 400)
    wifi = Wifi()
    wifi.joins(boss, referee)
    return wifi


async def links(one, other):
    await one.tap("Sync with staff", "Link by Wi-Fi")
    await other.tap("Sync with staff")
    for reader, shower in ((other, one), (one, other)):
        assert shower.frames.still
        await reader.film(shower)
    await other.settle()


@pytest.fixture
async def linked(boss, referee, wifi):
    await links(boss, referee)
    await wifi.carries()
    return wifi


async def test_linked_devices_keep_up_by_themselves_on_any_screen(boss, referee, wifi, player):
    await checks_in(await player("Grim"), referee)
    await links(boss, referee)
    await wifi.carries()
    boss.see(WITH_REFEREE, "In play 1")
    await boss.tap("Back", "Settings")
    referee.see(WITH_BOSS)
    await boss.tap("Back", "Thornwood")
    vex, moth = await player("Vex"), await player("Moth")
    await checks_in(vex, boss)
    await boss.tap("Back", "Settings")
    await checks_in(moth, referee)
    await wifi.carries()
    referee.see(WITH_BOSS, "In play 3")
    boss.see(WITH_REFEREE, "Settings")
    await boss.tap("Back", "Thornwood")
    boss.see("In play 3")
    assert not any(b"Moth" in packet for packet in wifi.carried)


async def test_news_crosses_once_and_an_idle_link_is_silent(boss, referee, wifi, player):
    for name in ("Grim", "Vex", "Moth"):
        await checks_in(await player(name), referee)
    await links(boss, referee)
    await wifi.carries()
    assert len([packet for packet in wifi.carried if len(packet) > 400]) <= 5
    wifi.carried.clear()
    await boss.tap("People", "Back")
    await wifi.carries()
    assert wifi.carried == []


async def test_news_passes_through_a_device_with_two_links(boss, referee, linked, hand, player):
    linked.joins(desk := await enrols(boss, hand(), "Desk 1"))
    await links(desk, boss)
    await checks_in(await player("Grim"), desk)
    await linked.carries()
    referee.see("In play 1")
    boss.see(WITH_REFEREE, "Linked: up to date with Desk 1")


async def test_two_that_never_heard_of_each_other_link(boss, referee, wifi, hand):
    wifi.joins(desk := await enrols(boss, hand(), "Desk 1"))
    await links(desk, referee)
    await wifi.carries()
    referee.see("Linked: up to date with Desk 1")


async def test_a_link_cut_in_mid_transfer_says_so_and_codes_go_on(boss, referee, linked, player):
    await checks_in(await player("Grim"), boss)
    await checks_in(await player("Vex"), boss)
    while referee.app.links[0].progress is None:
        await linked.carries(1)
    referee.see(re.compile(r"Linked: receiving from Organiser, \d+%"))
    linked.report(Contact.CLOSED)
    await linked.carries()
    referee.see("The link with Organiser has ended. Link again, or sync by code.", "In play 0")
    await referee.tap("Dismiss")
    referee.not_see("link")
    await syncs(referee, boss)
    referee.see("In play 2")


async def test_linking_again_replaces_the_link_that_was_cut(boss, referee, linked):
    linked.report(Contact.CLOSED)
    await linked.carries()
    await links(referee, boss)
    await linked.carries()
    boss.see(WITH_REFEREE)
    boss.not_see("ended")


async def test_a_link_that_falls_silent_may_come_back(boss, linked):
    linked.report(Contact.SILENT)
    await linked.carries()
    boss.see("Link paused: Referee 1 is not answering")
    linked.report(Contact.OPEN)
    await linked.carries()
    boss.see(WITH_REFEREE)


@pytest.mark.parametrize("leader_locks", [False, True])
@pytest.mark.parametrize("crossed", range(5))
async def test_a_locked_device_takes_nothing_and_catches_up_with_its_pin(
    boss, referee, linked, player, leader_locks, crossed
):
    ann = await player("Grim")
    locked, other = (boss, referee) if leader_locks else (referee, boss)
    await checks_in(ann, other)
    await linked.carries(crossed)
    await locked.tap("Lock")
    stored = dict(locked.repo.store._disk.files)
    await linked.carries()
    locked.see("Link paused until this device is unlocked")
    other.see(re.compile("Link paused until .* is unlocked"))
    assert locked.repo.store._disk.files == stored
    await locked.tap(*PIN)
    await linked.carries()
    locked.see("In play 1")
    boss.see(WITH_REFEREE)
    referee.see(WITH_BOSS)


@pytest.mark.parametrize("pocketed", [False, True])
async def test_a_link_does_not_keep_a_device_unlocked(boss, referee, linked, player, pocketed):
    referee.shell.on_visible(not pocketed)
    for name in ("Grim", "Vex"):
        referee.repo.now.now += (AWAY if pocketed else IDLE) * 0.6
        await checks_in(await player(name), boss)
        await linked.carries()
    referee.see("Staff only")
    boss.see("Link paused until Referee 1 is unlocked")
    referee.shell.on_visible(True)
    await referee.tap(*PIN)
    await linked.carries()
    referee.see("In play 2")


async def test_a_link_leaves_a_notice_alone(boss, referee, linked, player):
    await checks_in(await player("Grim"), boss)
    referee.app.say("Saved.")
    await linked.carries()
    referee.see("Saved.", "In play 1")


async def test_unlinking_tells_the_other_device(boss, referee, linked):
    await boss.tap("Sync with staff", "Unlink Referee 1")
    await linked.carries()
    boss.not_see("Linked")
    referee.see(re.compile("The link with Organiser has ended"))


async def test_revoking_a_device_ends_its_link_before_it_is_sent_more(
    boss, referee, linked, player
):
    await enrolment.revoke(*staff_roles(boss.repo), staff_roles(referee.repo)[0].key)
    await checks_in(await player("Grim"), boss)
    await linked.carries()
    boss.see("The link with Referee 1 has ended. Referee 1 is revoked.")
    referee.see("In play 0")


async def test_a_full_device_ends_the_link_and_says_why(boss, referee, linked, player):
    referee.repo.store._disk.full = True
    await checks_in(await player("Grim"), boss)
    await linked.carries()
    referee.see(re.compile("has ended. This device's storage is full"))
    boss.see(re.compile("has ended"))


async def test_removing_the_event_ends_its_link(boss, referee, linked):
    await referee.tap("More", "Remove from this device", "Remove for good")
    await linked.carries()
    boss.see(re.compile("has ended"))


async def test_two_that_can_never_agree_stop_trying(boss, referee, wifi, player, monkeypatch):
    await checks_in(await player("Grim"), referee)
    monkeypatch.setattr(synced_streams, "check", lambda *_: [])
    await links(boss, referee)
    await wifi.carries()
    boss.see(re.compile("still differ"))


@pytest.mark.parametrize("packet", [b"", b"?", b"\xff" * 9, b"\0\0\0\3abc"])
async def test_a_bad_packet_ends_the_link(boss, linked, packet):
    linked.channels["user1"].send(packet)
    await linked.carries()
    boss.see(re.compile("has ended. This code"))


async def test_where_the_wifi_keeps_them_apart_it_says_so_and_goes_on_by_code(
    boss, referee, wifi, player, monkeypatch
):
    assert link.TO_CONNECT <= 5
    monkeypatch.setattr(link, "TO_CONNECT", 0)
    wifi.keeps_apart = True
    await checks_in(await player("Grim"), referee)
    await links(boss, referee)
    await wifi.carries()
    boss.see("No link. Let them scan this", re.compile("cannot reach each other"))
    await referee.film(boss)
    await boss.film(referee)
    boss.see("Up to date with Referee 1")
    assert all(channel.is_closed for channel in wifi.channels.values())


async def test_with_no_wifi_it_says_so_at_once(boss, referee, wifi):
    wifi.is_on = False
    await boss.tap("Sync with staff", "Link by Wi-Fi")
    boss.see(re.compile("on no Wi-Fi or hotspot"))
    await referee.tap("Sync with staff")
    await referee.film(boss)
    referee.see("Up to date with Organiser")


async def test_both_may_offer_and_an_answer_to_an_earlier_offer_is_refused(boss, referee, wifi):
    for phone in (boss, referee):
        await phone.tap("Sync with staff", "Link by Wi-Fi")
    await referee.film(boss)
    await boss.tap("Use codes", "Link by Wi-Fi")
    await boss.film(referee)
    boss.see(re.compile("answers another link"))
    await referee.film(boss)
    await boss.film(referee)
    await wifi.carries()
    boss.see(WITH_REFEREE)


async def test_an_address_that_is_not_one_is_refused(boss, wifi):
    event = staff_roles(boss.repo)[0].event_id
    endpoint = ["user", "password", bytes(32), [["tracker.example", 9]]]
    await boss.tap("Sync with staff")
    await boss.sight(to_text(payloads.encode(CodeKind.LINK, [event, endpoint])))
    boss.see(re.compile("cannot read this code"))
    assert not wifi.channels


async def test_a_native_app_says_that_it_offers_no_link(boss, referee):
    Wifi().joins(boss)
    await boss.tap("Sync with staff", "Link by Wi-Fi")
    await referee.tap("Sync with staff")
    referee.see(re.compile("Linking by Wi-Fi is not offered"))
    assert "Link by Wi-Fi" not in referee.buttons()
    await referee.film(boss)
    referee.see(re.compile("On that device, tap Use codes"))
    await boss.film(referee)
    boss.see("That is not their answer. Let them scan this, or tap Use codes.")
    await boss.tap("Use codes")
    await boss.film(referee)
    boss.see("Up to date with Referee 1")


@pytest.mark.parametrize("echoed", [0, 1])
async def test_its_own_code_in_the_others_viewfinder_does_not_spoil_a_link(
    boss, referee, wifi, echoed
):
    await boss.tap("Sync with staff", "Link by Wi-Fi")
    await referee.tap("Sync with staff")
    await referee.film(boss)
    phone = (boss, referee)[echoed]
    await phone.film(phone)
    phone.see("That is this device's own code. Scan the other device's.")
    await boss.film(referee)
    await wifi.carries()
    boss.see(WITH_REFEREE)


@pytest.mark.usefixtures("wifi")
async def test_a_new_code_scrolls_the_screen_back_to_it(boss):
    await boss.tap("Sync with staff")
    before = boss.app.top.rewinds
    await boss.tap("Link by Wi-Fi")
    assert boss.app.top.rewinds > before
