"""The taps of play, on a character with 1,000 entries, beside a bare Flet counter's."""

import tempfile
from collections import defaultdict
from pathlib import Path

from tests.bench.row import Row, rounds
from tests.bench.stock import build_stock
from tests.bench.tap_timer import Split, TapTimer
from tests.bench.veteran import backup_of, open_veteran
from tests.browser.phone import Host, phones

COUNTER = """
import flet as ft
def main(page):
    count = ft.Text("Count 0")
    def add():
        count.value = f"Count {int(count.value.split()[1]) + 1}"
    page.add(count, ft.Button("Add", on_click=add))
ft.run(main)
"""
SETTLE = 0.3  # seconds, so that the counter is not timed while a screen is built ahead
ACTION, OPENING = 2, 3  # targets
# What is timed, its target, the button, what it brings, and the taps that follow untimed.
TAPS = (
    ("Opening the hit's panel", OPENING, "Take a hit", "Apply hit"),
    ("A hit", ACTION, "Apply hit", "Hit Points 4 of 5"),
    ("An undo", ACTION, "Undo", "Hit Points 5 of 5"),
    ("Opening wounds and fatigue", OPENING, "Hit Points 5 of 5", "Add fatigue", "Close"),
    ("Opening an attribute", OPENING, "Willpower", "Raising it gives", "Close"),
    ("Opening the menu", OPENING, "Character menu", "Rename", "Close"),
    ("Opening the points", OPENING, "Character Points", "Ledger", "Back"),
    ("Opening the Traits", OPENING, "Traits", "slots filled", "Back"),
    ("Opening the gear", OPENING, "Gear", "Weapons and armour", "Back"),
    ("Opening the history", OPENING, "History", "Undo: ", "Back"),
    ("Opening a test", OPENING, "Test", "Opponent has 2", "Opponent has 2"),
    ("A first throw", ACTION, "Won", "Throw 2 of 3"),
    ("A second throw", ACTION, "Lost", "Throw 3 of 3", "Drop this test"),
)


def played(phone, counter):
    """The counter is tapped before each, so that both meet the same load on the machine."""
    timer, bare_timer = TapTimer(phone), TapTimer(counter)
    splits, bare = defaultdict(list), []
    for _ in range(rounds(7)):
        for what, _target, button, result, *after in TAPS:
            phone.pause(SETTLE)
            bare.append(bare_timer.tap("Add", f"Count {len(bare) + 1}"))
            splits[what].append(timer.tap(button, result))
            phone.tap(*after)
    return splits, Split.typical(bare)


def measure(mobile=False):
    saved, suffix = backup_of(1000), ", with WebGL" * mobile
    with tempfile.TemporaryDirectory() as scratch, phones() as phone:
        open_veteran(ann := phone(mobile=mobile, device_scale_factor=1, warm=True), saved)
        ann.wait_until_offline_ready()
        ann.restart()  # from its snapshot, as every start but the first is
        ann.tap("Brannoc")
        build_stock(stock := Path(scratch) / "stock", COUNTER)
        host, counter = Host(stock), phone(start=False, mobile=mobile, device_scale_factor=1)
        counter.url = host.url
        counter.launch()
        counter.page.goto(host.url)
        counter.see("Add")
        splits, bare = played(ann, counter)
        host.stop()
    yield Row(f"A bare counter{suffix}", bare.total, "ms", note=str(bare))
    for what, target, *_ in TAPS:
        split = Split.typical(splits[what])
        yield Row(what + suffix, split.total, "ms", bare.total, target, str(split))
