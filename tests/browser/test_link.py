"""Two staff phones link over a real WebRTC channel, which is cut while the event crosses."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.bench.crowd import crowded_and_new
from tests.browser.wifi import NoNamespace, offers_link, staff_phones, wifi


@pytest.fixture
def network():
    with ExitStack() as stack:
        try:
            network = stack.enter_context(wifi())
            network.slow(128)
        except NoNamespace as error:
            pytest.skip(f"It needs iproute2 and network namespaces of its own: {error}")
        yield network


def test_a_link_is_cut_in_mid_transfer_and_made_again(network, phone):
    with ThreadPoolExecutor() as apart:  # from Playwright's own event loop
        staff = apart.submit(asyncio.run, crowded_and_new(400)).result()
    boss, desk = staff_phones(phone, network, *staff)

    def link(until):
        for each in (boss, desk):
            each.tap("Sync with staff")
        offers_link(boss, desk)
        boss.film(desk, until=until)

    link(until="Linked")
    desk.see(re.compile(r"receiving from Organiser, \d+%"))
    network.cut()

    link(until="Linking")
    boss.see("The two cannot reach each other")
    desk.film(boss, until="Let Organiser scan this")
    for each in (boss, desk):
        each.see("has ended")
        each.tap("Back")
    desk.see("In play 0")

    network.mend()
    link(until="Linked")
    desk.see("Linked: up to date with Organiser")
    desk.see("In play 400")
    boss.tap("Lock")
    desk.see("Link paused until Organiser is unlocked")
