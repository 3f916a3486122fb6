"""An event's page, as players read it and as its organiser checks it."""

from collections.abc import Sequence
from datetime import datetime, timedelta

import flet as ft

from app.paperwork.schedule import Day, Slot, Timed, now_and_next
from app.services.event.plan import Plan
from app.services.event.plan_words import house_rules
from app.services.pocket.items import Page
from app.ui import kit
from app.ui.screen import Controls, drawing
from app.ui.theme import Tone

_SOON = timedelta(hours=12)  # a time alone is clear enough


def emergency(page: Page) -> Controls:
    if not page.emergency:
        return []
    icon = kit.icon(ft.Icons.SOS, Tone.DANGER)
    title = kit.row(icon, kit.grow(kit.strong("In an emergency", Tone.DANGER)))
    lines = map(kit.text, filter(None, page.emergency.splitlines()))
    return [kit.card(title, *lines, tone=Tone.DANGER, spacing=6)]


def _titled(title: str, lines: Controls) -> Controls:
    return [kit.titled_card(title, *lines)] if lines else []


def _explained(words: str, explanation: str) -> ft.Control:
    return kit.column(kit.strong(words), *map(kit.text, filter(None, [explanation])), spacing=0)


def calls(page: Page) -> Controls:
    return _titled("Safety calls", [_explained(call.word, call.meaning) for call in page.calls])


def rules(page: Page, plan: Plan) -> Controls:
    settings = [_explained(*each) for each in house_rules(plan)]
    own = [kit.text(page.rules)] if page.rules else []
    return [*_titled("House rules", own), *_titled("Changes to the rulebook", settings)]


def on_now(days: Sequence[Day], now: float) -> Controls:
    moment = datetime.fromtimestamp(now)
    on, coming = now_and_next(days, moment)

    def line(label: str, tone: Tone, each: Timed) -> ft.Control:
        begins = each.begins
        day = "" if begins - moment < _SOON else f"{begins:%A} {begins.day} {begins:%B}, "
        words = kit.strong(each.slot.what), kit.small(f"{day}{each.slot.hours}")
        return kit.row(kit.grow(kit.column(*words, spacing=0)), kit.badge(label, tone))

    lines = [line("Now", Tone.GOOD, each) for each in on]
    lines += [line("Next", Tone.GOLD, each) for each in coming]
    return [kit.card(*lines)] if lines else []


def day_card(day: Day, days: Sequence[Day], now: float) -> ft.Control:
    on, coming = now_and_next(days, datetime.fromtimestamp(now))
    badges = {each.slot: ("Next", Tone.GOLD) for each in coming if each.day == day}
    badges |= {each.slot: ("Now", Tone.GOOD) for each in on if each.day == day}
    width = 64 if drawing.get().app.preferences.large_text else 52

    def line(slot: Slot) -> ft.Control:
        start, _, end = slot.hours.partition("–")
        until = [kit.small(f"until {end}")] if end else []
        return kit.row(
            ft.Container(kit.strong(start), width=width),
            kit.grow(kit.column(kit.text(slot.what), *until, spacing=0)),
            *([kit.badge(*badges[slot])] if slot in badges else []),
        )

    return kit.titled_card(day.title(), *map(line, day.slots))
