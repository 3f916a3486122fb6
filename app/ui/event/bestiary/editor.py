"""Writing a monster."""

import flet as ft

from app.services.event.monsters import bestiary
from app.services.event.monsters.bestiary import Profile
from app.services.event.staff import Staff
from app.ui import kit
from app.ui.app import App
from app.ui.character.view import view_of
from app.ui.event.catalogue.picking import PickLots
from app.ui.event.drafts import Draft
from app.ui.event.staff_screen import StaffScreen, clear_above
from app.ui.form import Field
from app.ui.screen import Controls
from rules.core.monsters import MAX_BRIEFING
from rules.core.possessions import listing
from rules.core.things import Lot

_HINT = "How it moves, fights and talks"


class MonsterEditor(StaffScreen):
    def __init__(self, app: App, staff: Staff, start: Profile) -> None:
        super().__init__(app, staff)
        self.is_new = bestiary.find(staff, start.id) is None
        self.draft = Draft(self, bestiary.entry_of(staff, start))
        entry = self.draft.field
        self.profile = Field(
            bestiary.profile_of(staff, entry.value),
            lambda changed: entry.set(bestiary.entry_of(staff, changed)),
        )
        self.monster = self.profile.part(lambda p: p.monster)

    def title(self) -> str:
        return "New monster" if self.is_new else "Edit monster"

    def body(self) -> Controls:
        briefing, loot = self.profile.part(lambda p: p.briefing), self.monster.value.loot
        lines = 14 if self.app.wide else 5
        controls = [
            clear_above(kit.field("Monster's name", self.monster.part(lambda m: m.name))),
            kit.field("Briefing", briefing, hint=_HINT, limit=MAX_BRIEFING, lines=lines),
            kit.item("Loot and abilities", self.pick, ft.Icons.REDEEM, listing(loot) or "None"),
        ]
        if unique := next((lot.thing.name for lot in loot if lot.thing.unique), ""):
            said = f"{unique} is unique, and each of these monsters has it. Send out only one."
            controls.append(kit.banner(said))
        return controls

    def side(self) -> Controls:
        weapons = self.staff.event.plan.weapons
        return view_of(self.game).monster_form(self.app, weapons, self.monster)

    def footer(self) -> Controls:
        return [
            kit.evenly(kit.button("Discard", self.draft.discard), kit.primary("Save", self.save))
        ]

    def pick(self) -> None:
        loot = self.monster.part(lambda m: m.loot)

        def keep(lots: tuple[Lot, ...]) -> None:
            loot.set(bestiary.checked_loot(lots))

        title = "Loot and abilities"
        self.app.open(PickLots(self.app, self.staff, title, "Done", keep, chosen=loot.value))

    async def save(self) -> None:
        profile = self.profile.value
        action = await bestiary.save(self.staff, profile)
        await self.draft.done()
        self.app.did(f"{profile.name.strip()} is in the bestiary", self.staff.records_id, action)
