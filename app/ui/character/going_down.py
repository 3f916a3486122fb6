"""What a player's own sheet becomes while they bleed out, and what it says once they are dead."""

from functools import partial
from typing import Any

import flet as ft

from app.services import characters, deaths
from app.services.pocket import contents
from app.ui import destinations as to
from app.ui import kit, theme
from app.ui.app import App
from app.ui.character.session import CharacterSession
from app.ui.kit.typography import Style, words
from app.ui.screen import Controls
from app.ui.shared.conditions import fate_banner, seconds_left
from app.ui.theme import Tone
from rules.core.bleeding import begin_aid, minutes_and_seconds, stop_aid
from rules.core.effects import Clock, Expiry
from rules.core.sheet import AnySheet

_Session = CharacterSession[AnySheet, Any]
_WARNING = "Keep this screen on. A locked phone cannot sound an alarm, and the count runs on."


def _placard(app: App, tone: Tone, title: str, large: str, name: str | None = None) -> ft.Control:
    """To be read from a few paces off. At night it must not light up the wood."""
    dim = app.preferences.theme == "night"
    ground, ink = (tone.soft, tone.strong) if dim else (tone.strong, theme.PAPER)
    figure = ft.Text(
        large,
        size=min(app.height / 6, app.width / 3.6),
        weight=ft.FontWeight.BOLD,
        style=ft.TextStyle(height=1.1),
        color=ink,
        text_align=ft.TextAlign.CENTER,
        semantics_label=name,
    )
    face = kit.column(words(title, Style.TITLE_LARGE, ink, True), figure, spacing=0)
    return ft.Container(face, padding=12, bgcolor=ground, border_radius=kit.RADIUS)


def count(session: _Session, timer: Expiry) -> Controls:
    paused, left = timer.clock is Clock.PAUSED, minutes_and_seconds(seconds_left(timer))
    tone, title = (Tone.GOLD, "PAUSED BY FIRST AID") if paused else (Tone.DANGER, "BLEEDING OUT")
    placard = _placard(session.app, tone, title, left, f"{left} left")
    note = "The count waits until first aid stops. Healing ends it." if paused else _WARNING
    keys = kit.evenly(_first_aid(session, paused), *_help(session), spacing=6)
    return [placard, keys, kit.small(note, Tone.PLAIN, centred=True)]


def _help(session: _Session) -> Controls:
    app, character = session.app, session.character
    event = character.event_id
    page = event and contents.of(app.repo, event, character.history).page
    if not (page and page.emergency):
        return []
    show = partial(app.open, to.Pocket(event, character.id, to.PocketTab.EVENT))
    return [kit.button("Really hurt? Get help", show, ft.Icons.EMERGENCY)]


def _first_aid(session: _Session, paused: bool) -> ft.Control:
    """Whoever gives first aid taps it, on the patient's phone."""
    rule = stop_aid if paused else begin_aid
    act = partial(session.act, lambda sheet: rule(sheet, max(0, int(session.app.repo.now()))))
    if paused:
        return kit.button("Stop first aid", act, ft.Icons.PLAY_ARROW, Tone.DANGER)
    name = "First aid: pause the count"
    return kit.primary("First aid", act, ft.Icons.PAUSE, Tone.GOOD, name=name)


def fate(session: _Session) -> Controls:
    """Of someone who is dead, or whose count another device keeps."""
    character = session.character
    if not (character.sheet.dead and characters.owns(session.app.repo, character)):
        return fate_banner(character.sheet)
    placard = _placard(session.app, Tone.PLAIN, "YOUR CHARACTER IS", "DEAD")
    if deaths.is_for_staff(character):
        said = kit.text("Only staff can overrule a death. Show them your code.", centred=True)
        return [placard, said, *_help(session)]
    overrule = partial(session.act, partial(deaths.overrule, character))
    return [placard, kit.button("Overrule the death", overrule)]
