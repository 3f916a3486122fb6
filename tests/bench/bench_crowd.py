"""A desk with 3,000 characters, beside the same desk with 300."""

import asyncio
from statistics import median

from tests.app.services.event.world import PIN
from tests.bench.bench_start import seconds_until
from tests.bench.crowd import crowded, install
from tests.bench.row import Row, rounds
from tests.bench.tap_timer import Split, TapTimer
from tests.browser.phone import phones
from tests.browser.staff import opens

SIZES = (3000, 300)
STARTS, SCANS = rounds(3), rounds(20)
SEARCH = "Player, character or ticket"


def searched(timer, name):
    phone = timer.phone
    phone.fill(SEARCH, "")
    return timer.time(lambda: phone.page.keyboard.insert_text(name[:-2].lower()), "input", name)


def scanned(timer, code):
    """The time to the verdict, and then to the approval."""
    phone = timer.phone
    phone.tap("Paste text")
    phone.fill("Code", code)
    times = timer.tap("Read", "Legal build"), timer.tap("Approve", "On their phone")
    phone.tap("Next")
    return times


def by_turns(work, desks, times):
    """Each desk's results. They swap places every round, since going second has its own cost."""
    results = [[] for _ in desks]
    for number in range(times):
        for desk, taken in list(zip(desks, results, strict=True))[:: -1 if number % 2 else 1]:
            taken.append(work(desk, number))
    return results


def measure():
    crowds = [asyncio.run(crowded(size, SCANS)) for size in SIZES]
    with phones() as phone:
        desks = []
        for staff, names, codes in crowds:
            tablet = phone(tablet=True, warm=True)
            tablet.wait_until_offline_ready()
            install(tablet, staff)
            tablet.close()
            desks.append((tablet, names, codes))
        phone.server.stop()
        starts = by_turns(
            lambda d, _: seconds_until(d[0], "Other people", "Hero ", "Hit Points"),
            desks,
            1 + STARTS,
        )
        ready = by_turns(
            lambda d, _: seconds_until(d[0], "Thornwood", *PIN, "In play"), desks, STARTS
        )
        for tablet, _, _ in desks:
            tablet.start()
            opens(tablet, *PIN, "Desk")
        desks = [(TapTimer(tablet), names, codes) for tablet, names, codes in desks]
        scans = by_turns(lambda d, n: scanned(d[0], d[2][n]), desks, SCANS)
        searches = by_turns(lambda d, n: searched(d[0], d[1][n]), desks, SCANS)
    for what, (many, few), unit, target in (
        ("Start to a sheet", [each[1:] for each in starts], "s", 1.3),
        ("Start to the event's counts", ready, "s", 1.3),
        ("Search", searches, "ms", 1.3),
    ):
        yield Row(f"{what}, 3,000 characters beside 300", median(many), unit, median(few), target)
    for step, (what, target) in enumerate(
        (("Scan to verdict", 1.3), ("Approve to return code", 1.2))
    ):
        many, few = (Split.typical([pair[step] for pair in each]) for each in scans)
        yield Row(f"{what}, likewise", many.total, "ms", few.total, target, f"{many}; beside {few}")
