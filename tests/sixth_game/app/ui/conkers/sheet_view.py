"""Picking a conker, and its sheet."""

from functools import partial

from rules.conkers.sheet import HARDNESS, Cracked, Picked, Sweets, soak

from app.services import conkers
from app.ui import destinations as to
from app.ui import kit
from app.ui.character.view import SheetView
from app.ui.form import Field
from app.ui.screen import Screen
from rules.core.fact import checked_name


class _Pick(Screen):
    def __init__(self, app, brief):
        super().__init__(app)
        self.brief = brief
        self.name, self.class_name = Field(brief.name), Field(brief.class_name or "Fresh")

    def title(self):
        return "Pick a conker"

    def body(self):
        classes = {name: name for name in HARDNESS}
        return [kit.field("Name", self.name), kit.choice("", classes, self.class_name, 2)]

    def footer(self):
        return [kit.primary("Pick it", self.pick)]

    async def pick(self):
        name, class_name = checked_name(self.name.value, "conker"), self.class_name.value
        picked = Picked(name, class_name, HARDNESS[class_name])
        await self.brief.on_create([picked, *Sweets.starting(self.brief.house)])


def _summary(sheet):
    hardness = kit.figure(f"Hardness {sheet.hit_points} of {sheet.max_hit_points}")
    return kit.card(kit.heading(sheet.name), hardness, kit.text(f"{sheet.points} sweets"))


def _buttons(_screen, session):
    async def dare():
        await conkers.dare(session.app.repo, session.sheet.name)
        session.app.open(to.Code(conkers.code(session.sheet.name), "Dare"))

    soaking = partial(session.act, lambda sheet: soak(sheet, session.house))
    return [kit.evenly(kit.button("Soak", soaking), kit.primary("Dare", dare))]


VIEW = SheetView(
    create=_Pick,
    sections=lambda _screen, session: [_summary(session.sheet)],
    buttons=_buttons,
    summary=_summary,
    values=lambda sheet: {"Cracks": sheet.cracks, "Sweets": sheet.points},
    monster_form=lambda _app, _weapons, brute: [
        kit.stepper("Hardness", brute.part(lambda b: b.hardness), 1, 99)
    ],
    staff_buttons=lambda session: [kit.button("Stamp", partial(session.act, lambda _: Cracked(1)))],
)
