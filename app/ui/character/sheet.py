"""The sheet: all that matters in a scene, without scrolling."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.services import characters
from app.ui import destinations as to
from app.ui import kit, theme
from app.ui.app import App
from app.ui.bapa.newest_challenge import newest_challenge
from app.ui.character import parts
from app.ui.character.attributes import AttributePanel
from app.ui.character.character_screen import CharacterScreen
from app.ui.character.gear import GearScreen
from app.ui.character.health import HealthPanel, HitPanel
from app.ui.character.history import CharacterHistory, recent
from app.ui.character.menu import character_menu
from app.ui.character.points import PointsScreen
from app.ui.character.traits import TraitsScreen
from app.ui.handlers import Handler
from app.ui.screen import Controls, Screen
from app.ui.shared.words import counted
from app.ui.theme import Tone
from rules.bapa import wounds
from rules.bapa.sheet import Attribute, Sheet


def sheet_screen(app: App, character_id: bytes) -> Screen:
    """If it is already open, that one is closed, with whatever is over it."""
    for screen in app.stack:
        if isinstance(screen, SheetScreen) and screen.character_id == character_id:
            app.close(screen)
    return SheetScreen(app, character_id)


class SheetScreen(CharacterScreen):
    def title(self) -> str:
        return self.sheet.name

    def subtitle(self) -> str:
        sheet = self.sheet
        notes = [
            f"{sheet.level} {sheet.character_class.label}",
            "retired" if sheet.retired else "",
            f"at {event.name}" if (event := self.character.history.event) else "",
            "" if characters.owns(self.repo, self.character) else "someone else's",
        ]
        return " · ".join(filter(None, notes))

    def actions(self) -> Controls:
        return [self.kept("actions", None, self._actions)]

    def _actions(self) -> ft.Control:
        return kit.row(
            kit.icon_button("History", ft.Icons.HISTORY, self.opener(CharacterHistory)),
            kit.icon_button("Character menu", ft.Icons.MORE_VERT, partial(character_menu, self)),
            spacing=0,
        )

    def opener(self, screen: Callable[[App, bytes], Screen]) -> Handler:
        return lambda: self.app.open(screen(self.app, self.character_id))

    def body(self) -> Controls:
        sheet = self.sheet
        values = [sheet.test_value(attribute) for attribute in Attribute]
        health = (sheet.hit_points, sheet.max_hit_points, sheet.fatigue)
        traits = (sheet.traits, sheet.sacrificed, sheet.rank)
        sections = [
            *self._flags(),
            *newest_challenge(self.app, self.character_id),
            self.kept("health", health, partial(self._health, sheet)),
            self.kept("attributes", (values, sheet.character_class), partial(self._tiles, sheet)),
            self.kept("points", sheet.points, partial(self._points, sheet)),
            self.kept("traits", traits, partial(self._traits, sheet)),
            self.kept("gear", (sheet.weapons, sheet.armour), partial(self._gear, sheet)),
            *self._notes(),
        ]
        return [kit.column(*sections, spacing=6)]

    def side(self) -> Controls:
        return recent(self.app, self.character_id) if self.app.wide else []

    def footer(self) -> Controls:
        return [self.kept("buttons", self.sheet.incapacitated, self._buttons)]

    def _buttons(self) -> ft.Control:
        if self.sheet.incapacitated:
            first = kit.primary("Revive", self.revive, ft.Icons.FAVORITE)
        else:
            first = kit.primary("Take a hit", self.opener(HitPanel), ft.Icons.BOLT, Tone.DANGER)
        show = kit.button("Show code", self.show_code, ft.Icons.QR_CODE_2)
        scan = kit.button("Scan", self.scan, ft.Icons.QR_CODE_SCANNER)
        look = kit.button if self.sheet.incapacitated else kit.primary
        test = look("Test", self.test, ft.Icons.FRONT_HAND)
        return kit.column(kit.evenly(show, scan), kit.evenly(first, test))

    def _flags(self) -> Controls:
        if not (flags := self.character.flags):
            return []
        label = f"{counted(len(flags), 'flag')} to settle"
        return [kit.button(label, self.opener(CharacterHistory), ft.Icons.FLAG, Tone.DANGER)]

    def _notes(self) -> Controls:
        character = self.character
        notes = []
        if character.needs_newer_app:
            notes.append("Part of this character needs a newer Tabard. It is kept and passed on.")
        if character.history.stand_in:
            notes.append("From a printed card. The full history takes its place when it arrives.")
        if pending := character.pending:
            notes.append(f"{counted(pending, 'change')} pending until the owner scans this.")
        return [kit.small(note, centred=True) for note in notes]

    def _health(self, sheet: Sheet) -> ft.Control:
        show = self.opener(HealthPanel)
        if sheet.incapacitated:
            down = kit.column(
                kit.reversed_out("INCAPACITATED", big=True),
                kit.reversed_out(parts.hit_points(sheet)),
                spacing=0,
            )
            red = Tone.DANGER.strong
            return kit.tappable(down, show, fill=red, edge=red, padding=18)
        badges = parts.penalty_badges(sheet)
        lines = [
            kit.row(kit.icon(ft.Icons.FAVORITE, Tone.DANGER), kit.figure(parts.hit_points(sheet))),
            parts.health_pips(sheet),
            *([kit.wrap(*badges, spacing=4)] if badges else []),
        ]
        return kit.tappable(kit.column(*lines, spacing=6), show, padding=ft.Padding(12, 8, 12, 10))

    def _tiles(self, sheet: Sheet) -> ft.Control:
        return kit.evenly(*(self._attribute(sheet, each) for each in Attribute), spacing=6)

    def _attribute(self, sheet: Sheet, attribute: Attribute) -> ft.Control:
        value, score = sheet.test_value(attribute).value, sheet.attributes[attribute]
        own = attribute is sheet.character_class.attribute
        tone = Tone.DANGER if value < score + own else Tone.PLAIN
        face = kit.column(
            kit.small(f"{parts.short(attribute)} {score}", centred=True),
            kit.figure(value, tone, big=True),
            spacing=0,
        )
        return kit.tappable(
            face,
            lambda: self.app.open(AttributePanel(self.app, self.character_id, attribute)),
            name=f"{attribute.label} {score}, Test Value {value}",
            fill=Tone.ACCENT.soft if own else theme.CARD,
            edge=Tone.ACCENT.strong if own else theme.LINE,
            padding=ft.Padding(2, 6, 2, 2),
        )

    def _points(self, sheet: Sheet) -> ft.Control:
        tone = Tone.DANGER if sheet.points < 0 else Tone.GOLD
        face = kit.row(
            kit.icon(ft.Icons.TOLL, tone),
            kit.grow(kit.strong("Character Points")),
            kit.figure(sheet.points, tone),
        )
        name = f"Character Points {sheet.points}"
        return kit.tappable(
            face, self.opener(PointsScreen), name=name, padding=ft.Padding(12, 10, 16, 10)
        )

    def _traits(self, sheet: Sheet) -> ft.Control:
        badges = [kit.badge(trait.name) for trait in sheet.usable_traits]
        if given_up := len(sheet.traits) - len(badges):
            badges.append(kit.badge(f"{given_up} sacrificed", Tone.PLAIN, ft.Icons.BLOCK))
        if sheet.free_trait_slots:
            slots = counted(sheet.free_trait_slots, "free slot")
            badges.append(kit.badge(slots, Tone.GOLD, ft.Icons.ADD))
        face = kit.row(kit.strong("Traits"), kit.grow(kit.wrap(*badges, spacing=4)))
        return kit.tappable(face, self.opener(TraitsScreen), padding=ft.Padding(12, 11, 8, 11))

    def _gear(self, sheet: Sheet) -> ft.Control:
        items = [weapon.name for weapon in sheet.weapons] or ["Unarmed"]
        items.append(f"Armour {sheet.armour}" if sheet.armour else "No armour")
        face = kit.row(kit.strong("Gear"), kit.grow(kit.text(" · ".join(items))), spacing=14)
        return kit.tappable(face, self.opener(GearScreen), padding=ft.Padding(12, 13, 8, 13))

    async def revive(self) -> None:
        await self.act(lambda sheet: wounds.revive(sheet, self.house))

    def test(self) -> None:
        from app.ui.bapa.quick import for_character

        self.app.open(for_character(self.app, self.character_id))

    def show_code(self) -> None:
        self.app.open(to.StreamsCode([self.character_id], self.sheet.name))

    def scan(self) -> None:
        self.app.open(to.Scan())
