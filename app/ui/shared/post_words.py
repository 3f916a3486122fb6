"""An event's page, its announcements and handouts in a few words."""

from collections.abc import Sequence

import flet as ft

from app.services.pocket.facts import Announcement
from app.services.pocket.items import Handout, Item, KeptPage
from app.ui import kit
from app.ui.screen import Controls
from app.ui.shared.words import counted, in_a_list


def summary(items: Sequence[Item]) -> list[str]:
    """It never names a handout, which may be private."""
    news = [each for each in items if isinstance(each, Announcement)]
    counts = {
        "announcement": sum(bool(each.text) for each in news),
        "withdrawal": sum(not each.text for each in news),
        "handout": sum(isinstance(each, Handout) for each in items),
    }
    page = ["the event's page"] if KeptPage in map(type, items) else []
    return page + [counted(count, noun) for noun, count in counts.items() if count]


def with_it(items: Sequence[Item]) -> Controls:
    """Under the preview of the desk's answer."""
    words = f"It also brings {in_a_list(summary(items))}."
    return [kit.banner(words, icon=ft.Icons.AUTO_STORIES)] if items else []


def arrived(items: Sequence[Item], quoting: bool = True) -> list[str]:
    """For a notice. A lone announcement is given whole."""
    news = [each for each in items if isinstance(each, Announcement)]
    standing = [each for each in news if each.text]
    quoted = standing if quoting and len(standing) == 1 else []
    rest = summary([each for each in items if each not in news or each in standing[len(quoted) :]])
    return [
        *(f"Announcement: {each.text}" for each in quoted),
        *([f"New: {in_a_list(rest)}"] if rest else []),
        *(["An announcement was withdrawn"] if len(standing) < len(news) else []),
    ]
