"""A BAPA fight on the shared tracker."""

from collections.abc import Callable
from functools import partial

import flet as ft
from msgspec.structs import replace

from app.services import characters, fights
from app.services.bapa import drafts, fight_results, fight_sync, sheet_updates, sheets
from app.services.errors import Refusal
from app.services.fights import FightRule
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.bapa import fight_actions, opening, widgets
from app.ui.bapa.character import parts
from app.ui.bapa.character.health import HealthPanel, HitPanel
from app.ui.bapa.codes import scan_character
from app.ui.bapa.group import open_group
from app.ui.bapa.npc import NEW_NPC, npc_form
from app.ui.fight.fighters import FighterForm, join, side_choice
from app.ui.fight.screen import FightScreen
from app.ui.handlers import Handler
from app.ui.screen import Controls, Screen
from app.ui.shared.panels import Menu, Option, explained
from app.ui.theme import Tone
from rules.bapa.combat import foes, pass_turn
from rules.bapa.sheet import Attribute, Fatigue
from rules.bapa.state import Fight, Fighter, Stats, Table, locked, sheet_of

_LISTED = 12
_TARGETS = 6


class BapaFightScreen(FightScreen[Stats, Table]):
    game, topic = "bapa", "initiative"
    out_label = "Incapacitated"

    def __init__(self, app: App, fight_id: bytes) -> None:
        super().__init__(app, fight_id)
        self._live: tuple[list[object], Fight] | None = None

    @property
    def fight(self) -> Fight:
        """With stored characters as they are now. A redraw asks many times, so it is kept."""
        now = self.now
        ids = (fighter.stats.character for fighter in now.fight.fighters.values())
        held = (self.repo.history(bytes.fromhex(id)) for id in ids if id)
        sources = [now.history, now.fight.table.house, *held]
        if self._live is None or self._live[0] != sources:
            self._live = (list(sources), fights.live(self.repo.history, now))
        return self._live[1]

    async def play(self, rule: FightRule[Stats, Table], then: Handler | None = None) -> None:
        await super().play(sheet_updates.on_sheets(rule), then)

    @classmethod
    def new_table(cls, app: App) -> Table:
        return Table()

    def new_stats(self) -> Stats:
        return Stats(NEW_NPC)

    def stats_form(self, stats: Stats, on_change: Callable[[Stats], None]) -> Controls:
        if stats.character:
            return [kit.banner("This is a stored character. Its numbers change on its own sheet.")]
        return npc_form(self.app, stats.sheet, lambda new: on_change(replace(stats, sheet=new)))

    def fresh(self, stats: Stats) -> Stats:
        points = max(0, stats.sheet.points)
        return Stats(
            replace(stats.sheet, damage=0, fatigue=Fatigue(), sacrificed=(), points=points)
        )

    def edit_fighter(self, fighter: Fighter | None = None) -> None:
        form = FighterForm(self, fighter)
        if fighter is None:
            form.side_name = self.sides[bool(self.fight.roster)]
        self.app.open(form)

    def last_result(self) -> Controls:
        """A phone leaves out the working: it was on screen a moment ago, and is in the log."""
        last = self.now.last_move
        if self.app.wide or last is None or not (lines := self.now.words(last)):
            return super().last_result()
        shown = kit.strong(lines[0], lines=3)
        return [kit.tappable(shown, self.open_log, fill=Tone.GOLD.soft, edge=Tone.GOLD.strong)]

    def status(self, fighter: Fighter) -> Controls:
        fight = self.fight
        sheet = sheet_of(fight, fighter)
        said = "".join(f" · {weapon.name}" for weapon in sheet.weapons[:2])
        target = fight.fighters.get(fight.table.targets.get(fighter.id, ""))
        if target and not (fight.result or sheet.incapacitated or target.gone):
            said += "" if self.tracker.is_out(fight, target) else f" · fighting {target.name}"
        lines = [widgets.health(sheet, len(fight.fighters)), kit.small(widgets.state(sheet) + said)]
        if fight_sync.is_outdated(self.repo.history, fight, fighter):
            lines.append(kit.small("Their sheet on this device is out of date", Tone.GOLD))
        return lines

    def fighter_view(self, fighter: Fighter) -> Controls:
        fight = self.fight
        sheet, resting = sheet_of(fight, fighter), locked(fight, fighter)
        values = (explained(self.app, parts.short(a), sheet.test_value(a)) for a in Attribute)
        badges = [
            kit.badge(f"{w.name}: {parts.weapon_numbers(w)}", Tone.PLAIN) for w in sheet.weapons
        ]
        badges += [
            kit.badge(f"{trait.name} (locked)", Tone.PLAIN, ft.Icons.LOCK)
            if trait.id in resting
            else kit.badge(trait.name)
            for trait in sheet.usable_traits
        ]
        patient = fight_actions.FighterPatient(self, fighter.id)
        hit = partial(self.app.open, HitPanel(patient, named=True))
        mend = partial(self.app.open, HealthPanel(patient, patient.refuse_mid_test, named=True))
        buttons = kit.evenly(
            kit.button("Take a hit", hit, ft.Icons.BOLT, Tone.DANGER),
            kit.button("Revive" if sheet.incapacitated else "Heal", mend, ft.Icons.FAVORITE),
        )
        return [*self.status(fighter), kit.evenly(*values, spacing=6), kit.wrap(*badges), buttons]

    def recruits(self) -> list[Option]:
        here = {fighter.stats.character for fighter in self.fight.roster}
        listed = (each for each in sheets.listed(self.repo) if not each.summary.retired)
        free = [each for each in listed if each.id.hex() not in here][:_LISTED]
        scan = partial(scan_character, self.app, "Scan the player's character.", self.recruit)
        return [
            *(
                Option(each.summary.name, partial(self.recruit, each.id), ft.Icons.PERSON)
                for each in free
            ),
            Option("Scan a character", scan, ft.Icons.QR_CODE_SCANNER),
        ]

    def recruit(self, character_id: bytes) -> None:
        name = sheets.get(self.repo, character_id).name
        if any(fighter.stats.character == character_id.hex() for fighter in self.fight.roster):
            raise Refusal(f"{name} is in this fight already.")
        self.app.open(_Recruit(self, character_id))

    def options(self) -> list[Option]:
        if self.fight.result:
            return []
        return [
            Option("Group test", self.group_test, ft.Icons.GROUPS),
            Option("Another test", self.test, ft.Icons.FRONT_HAND, "Between any two fighters"),
        ]

    def setup(self) -> Controls:
        if len({fighter.team for fighter in self.fight.roster}) < 2:
            return []
        initiative = partial(self.app.open, opening.OpeningPanel(self))
        buttons = kit.evenly(
            kit.button("Initiative", initiative, ft.Icons.BOLT),
            kit.button("Group test", self.group_test, ft.Icons.GROUPS),
        )
        return [*self._unfinished(), buttons, *opening.summary(self.fight)]

    async def begin(self) -> None:
        await opening.begin(self)

    def _unfinished(self) -> Controls:
        resume = []
        if drafts.find_in_fight(self.repo, self.fight_id):
            resume.append(kit.item("A test is under way", self.test, ft.Icons.PLAY_ARROW))
        if drafts.find_group(self.repo, self.fight_id):
            resume.append(kit.item("A group test is under way", self.group_test, ft.Icons.GROUPS))
        return resume

    def stage(self) -> Controls:
        fight = self.fight
        if fight.current is None:
            return self._unfinished()
        targets = foes(fight, fight.current)
        chips = [
            kit.chip(foe.name, partial(self.attack, foe.id), name=f"Attack {foe.name}", padding=12)
            for foe in targets[1:_TARGETS]
        ]
        turn = [kit.heading(f"{fight.current.name}'s turn", Tone.ACCENT)]
        if following := self._following():
            turn.append(kit.small(f"Then {following}"))
        if targets[_TARGETS:]:
            chips.append(
                kit.chip("More", partial(self._choose_target, targets), name="More targets")
            )
        if chips:
            turn += [kit.section("Another target"), kit.wrap(*chips)]
        return [*self._unfinished(), kit.card(*turn, tone=Tone.ACCENT, spacing=4)]

    def _choose_target(self, targets: list[Fighter]) -> None:
        def option(foe: Fighter) -> Option:
            state = widgets.state(sheet_of(self.fight, foe))
            return Option(foe.name, partial(self.attack, foe.id), ft.Icons.SPORTS_MMA, state)

        self.app.open(Menu(self.app, "Attack whom?", [*map(option, targets)]))

    def _following(self) -> str:
        fight = self.fight
        passed = self.tracker.next_turn(fight, self.app.dice).fight
        if passed.current is None:
            return ""
        name = passed.current.name
        return f"{name}, in round {passed.round}" if passed.round > fight.round else name

    def moves(self) -> Controls:
        fight = self.fight
        keys = [
            kit.evenly(
                kit.button("Group test", self.group_test, ft.Icons.GROUPS),
                kit.button("Next turn", self.next_turn, ft.Icons.SKIP_NEXT),
            )
        ]
        if fight.current and (targets := foes(fight, fight.current)):
            attack = partial(self.attack, targets[0].id)
            keys.append(kit.primary(f"Attack {targets[0].name}", attack, ft.Icons.SPORTS_MMA))
        return keys

    def aftermath(self) -> Controls:
        if not any(fighter.stats.character for fighter in self.fight.fighters.values()):
            return []
        detail = "Each player scans one code, and takes only their own"
        return [kit.item("Show the result", self.show_result, ft.Icons.QR_CODE_2, detail)]

    async def show_result(self) -> None:
        caption = "Every player scans this. Scanning it twice changes nothing."
        code = await fight_results.code(self.repo, self.fight_id)
        self.app.open(to.Code(code, self.fight.name, caption))

    def attack(self, target: str) -> None:
        self.app.open(fight_actions.attack(self, self.fight.turn or "", target))

    def test(self) -> None:
        self.app.open(fight_actions.between_any(self))

    def group_test(self) -> None:
        open_group(self)

    async def next_turn(self) -> None:
        await self.play(pass_turn)


class _Recruit(Screen):
    panel = True

    def __init__(self, screen: BapaFightScreen, character_id: bytes) -> None:
        super().__init__(screen.app)
        self.screen = screen
        self.stats = fight_sync.stats_for(characters.get(self.repo, character_id), screen.now)
        players = (fighter.side for fighter in screen.fight.roster if fighter.stats.character)
        self.side_name = next(players, screen.sides[0])

    def title(self) -> str:
        return "Add to the fight"

    def body(self) -> Controls:
        sides = side_choice(self.screen, self.side_name, self.setter("side_name"))
        return [parts.summary_card(self.stats.sheet), sides]

    def footer(self) -> Controls:
        add = partial(join, self.screen, self.stats.sheet.name, self.stats, self.side_name, 1, self)
        return [kit.primary("Add", add, ft.Icons.CHECK)]
