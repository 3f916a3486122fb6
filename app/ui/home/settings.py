"""This device's settings, and its backups."""

from functools import partial

import flet as ft

from app.services import characters, preferences
from app.services.event import joining
from app.services.games import GAMES
from app.ui import kit
from app.ui.app import App
from app.ui.form import Field
from app.ui.home.deleted import recently_deleted
from app.ui.home.fonts import FontsScreen
from app.ui.home.notices import back_up, backup_age, bring_from_safari, readiness
from app.ui.screen import Controls, Screen
from app.ui.shared.exchanges import show_device_code
from app.ui.shared.house import HouseScreen
from app.ui.shared.panels import Menu, Option
from app.ui.shared.scanner import open_file

_THEMES: dict[preferences.Theme, str] = {
    "auto": "Auto",
    "day": "Day",
    "dark": "Dark",
    "night": "Night",
}


class Settings(Screen):
    def title(self) -> str:
        return "Settings"

    def body(self) -> Controls:
        chosen = Field(self.app.preferences, partial(preferences.save, self.repo))
        coarse = "Slower, for old cameras and dim light"
        switches = (
            kit.switch("Large text", chosen.part(lambda p: p.large_text)),
            kit.switch(
                "Real dice", chosen.part(lambda p: p.real_dice), hint="Tap in what you roll"
            ),
            kit.switch("Coarser codes", chosen.part(lambda p: p.coarse_codes), hint=coarse),
            kit.switch("Vibrate on results", chosen.part(lambda p: p.vibrate)),
        )
        return [
            kit.choice("Theme", _THEMES, chosen.part(lambda p: p.theme), 4),
            kit.small("Night is red on black, to keep your eyes used to the dark."),
            kit.column(
                *switches, kit.item("House rules", self.house_rules, ft.Icons.TUNE), spacing=6
            ),
        ]

    def side(self) -> Controls:
        app = self.app
        status = app.device.shell.status
        items = [
            kit.item(
                "Back up to a file", partial(back_up, app), ft.Icons.SAVE_ALT, backup_age(app)
            ),
            kit.item(
                "Restore a backup", self.restore, ft.Icons.RESTORE, "Merges with what is here"
            ),
            kit.item(
                "This device's code",
                partial(show_device_code, app),
                ft.Icons.DEVICES,
                "To take over a character from your other device",
            ),
            *recently_deleted(app),
        ]
        if status.apart_from_safari:
            items.append(bring_from_safari(app))
        if status.can_install:
            items.append(
                kit.item("Install Tabard", app.device.shell.install, ft.Icons.INSTALL_MOBILE)
            )
        keeping = (
            "The browser has promised to keep your data."
            if status.persistent
            else "The browser may clear your data if space runs out, so install Tabard and back up."
        )
        about = (
            "A backup holds your characters, fights and owner keys: whoever has it can act as you."
        )
        for_events = [*_attendance(app), *self._fonts()]
        return [
            kit.section("Your data"),
            kit.column(*items, spacing=6),
            kit.small(about),
            kit.small(f"{readiness(app)}. {keeping}"),
            *([kit.section("Events"), kit.column(*for_events, spacing=6)] if for_events else []),
        ]

    def _fonts(self) -> Controls:
        if not self.app.fonts.is_needed:
            return []
        show = partial(self.app.open, FontsScreen(self.app))
        return [kit.item("Fonts for all names", show, ft.Icons.TRANSLATE, "Fetch before an event")]

    def house_rules(self) -> None:
        options = [Option(game.title, partial(self._house, id)) for id, game in GAMES.items()]
        self.app.open(Menu(self.app, "House rules", options))

    def _house(self, game: str) -> None:
        self.app.open(HouseScreen(self.app, game))

    def restore(self) -> None:
        self.app.spawn(partial(open_file, self))


def _attendance(app: App) -> Controls:
    """The event that this device plays at, and the way to leave it."""
    if (invitation := joining.attending(app.repo)) is None:
        return []
    name = invitation.plan.name

    async def leave() -> None:
        listed = characters.listed(app.repo)
        there = [c.id for c in listed if c.owned and c.summary.event == invitation.event]
        await joining.leave(app.repo, there)
        app.say(f"Left {name}", partial(joining.join, app.repo, invitation, there))

    detail = "Back to casual play, by the rulebook's own rules"
    menu = Menu(app, name, [Option("Leave the event", leave, ft.Icons.LOGOUT, detail)])
    return [kit.item(f"Playing at {name}", partial(app.open, menu), ft.Icons.CONFIRMATION_NUMBER)]
