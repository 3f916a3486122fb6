"""Conditions, bleeding out and death as badges, which count down while they are shown."""

from math import ceil

import flet as ft

from app.ui import kit
from app.ui.screen import Controls, drawing
from app.ui.theme import Tone
from rules.core.bleeding import count_of, minutes_and_seconds
from rules.core.conditions import conditions_of
from rules.core.effects import Clock, Effect, Expiry
from rules.core.sheet import AnySheet
from rules.core.total import count

OVER = "over"


def seconds_left(timer: Expiry, step: int = 1) -> int:
    """The screen is drawn again when it has gone down to the next whole `step`."""
    if timer.clock is Clock.PAUSED:
        return timer.at
    app = drawing.get().app
    now = int(app.repo.now())
    if left := timer.left(now):
        app.timekeeper.redraw_at(now + (left % step or step))
    return left


def time_left(effect: Effect) -> str:
    """Nothing, unless it lasts for minutes or rounds."""
    match effect.expiry:
        case Expiry(Clock.ROUNDS, rounds):
            return count(rounds, "round")
        case Expiry(Clock.SECONDS) as timer:
            if (left := seconds_left(timer, 60)) > 60:
                return f"{ceil(left / 60)} min"
            return f"{seconds_left(timer)} s" if left else OVER
    return ""


def label(effect: Effect, name: str = "") -> str:
    return " ".join(filter(None, (name or effect.name, time_left(effect))))


def tone_of(effect: Effect) -> Tone:
    changes = [amount for amount in effect.modifiers.values() if amount]
    if changes and all(amount < 0 for amount in changes):
        return Tone.DANGER
    return Tone.GOOD if changes and all(amount > 0 for amount in changes) else Tone.GOLD


def fate_banner(sheet: AnySheet) -> Controls:
    """For a device that does not keep the count, and so cannot know how it ended."""
    if sheet.dead:
        return [kit.banner("", title="Dead", tone=Tone.DANGER, icon=ft.Icons.HEART_BROKEN)]
    if (timer := count_of(sheet)) is None:
        return []
    left = seconds_left(timer)
    said = f"{minutes_and_seconds(left)} left"
    if timer.clock is Clock.PAUSED:
        said += ", paused by first aid"
    elif not left:
        said = "By this device's clock the count is over. Their phone knows how it ended."
    return [kit.banner(said, title="Bleeding out", tone=Tone.DANGER, icon=ft.Icons.BLOODTYPE)]


def badges(sheet: AnySheet) -> Controls:
    all_of_them = [kit.badge(label(each), tone_of(each)) for each in conditions_of(sheet)]
    return [kit.wrap(*all_of_them, spacing=4)] if all_of_them else []
