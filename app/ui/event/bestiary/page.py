"""One monster, as staff read it."""

from functools import partial

import flet as ft

from app.services.event.monsters import bestiary
from app.services.event.monsters.bestiary import Profile
from app.services.event.staff import Staff
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.view import view_of
from app.ui.event.bestiary.cards import play_here, print_cards, show_card
from app.ui.event.bestiary.editor import MonsterEditor
from app.ui.event.staff_screen import StaffScreen
from app.ui.screen import Controls
from app.ui.shared.monsters import briefing_card, carried
from app.ui.shared.panels import Menu, Option
from app.ui.theme import Tone


class MonsterPage(StaffScreen):
    def __init__(self, app: App, staff: Staff, id: str) -> None:
        super().__init__(app, staff)
        self.id = id

    @property
    def profile(self) -> Profile | None:
        return bestiary.find(self.staff, self.id)

    def title(self) -> str:
        return self.profile.name if self.profile else "Bestiary"

    def actions(self) -> Controls:
        if not (profile := self.profile):
            return []
        edit = [kit.icon_button("Edit", ft.Icons.EDIT, partial(self.edit, profile))]
        more = kit.icon_button("More", ft.Icons.MORE_VERT, partial(self.more, profile))
        return [*(edit if self.staff.organises else []), more]

    def body(self) -> Controls:
        if not (profile := self.profile):
            return [kit.banner(bestiary.MISSING)]
        summary = view_of(self.game).summary(profile.monster.sheet())
        return [summary, *briefing_card(profile.briefing), *carried(profile.monster)]

    def footer(self) -> Controls:
        if not (profile := self.profile):
            return []
        show = partial(show_card, self.app, self.staff, profile)
        fight = partial(self.app.open, to.IntoFight(self.game, profile.monster))
        card = kit.button("Show card", show, ft.Icons.QR_CODE_2)
        return [kit.evenly(card, kit.primary("Add to a fight", fight))]

    def more(self, profile: Profile) -> None:
        app, staff = self.app, self.staff
        options = [
            Option("Print its card", partial(print_cards, app, staff, [profile]), ft.Icons.PRINT),
            Option("Play it here", partial(play_here, app, staff, profile), ft.Icons.PLAY_ARROW),
        ]
        if staff.organises:
            remove, kept = partial(self.remove, profile), "Cards that are printed still work"
            options += [
                Option("Copy", partial(self.copy, profile), ft.Icons.COPY_ALL, "To make a variant"),
                Option("Remove", remove, ft.Icons.DELETE, kept, Tone.DANGER),
            ]
        app.open(Menu(app, profile.name, options))

    def edit(self, profile: Profile) -> None:
        self.app.open(MonsterEditor(self.app, self.staff, profile))

    def copy(self, profile: Profile) -> None:
        copied = bestiary.copied(self.staff, profile)
        self.app.replace(self, MonsterEditor(self.app, self.staff, copied))

    async def remove(self, profile: Profile) -> None:
        action = await bestiary.remove(self.staff, profile)
        self.close()
        self.app.did(f"Removed {profile.name}", self.staff.records_id, action)
