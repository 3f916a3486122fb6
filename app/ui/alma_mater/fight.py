"""An Alma Mater fight: the phone goes round for secret options, which are revealed together."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.alma_mater import care, sheet
from app.ui.alma_mater.declaring import Declaring, FirstStrike
from app.ui.alma_mater.parts import location_picker, opening_form, with_dice
from app.ui.app import App
from app.ui.fight.screen import FightScreen
from app.ui.screen import Controls
from app.ui.shared import panels
from app.ui.theme import Tone
from rules.alma_mater import GAME, Health, moves
from rules.alma_mater.attacks import voided_by
from rules.alma_mater.game import Step, holder, step, undeclared
from rules.alma_mater.options import Option
from rules.alma_mater.rolls import Opening, first_striker, modified_courage
from rules.alma_mater.state import Fighter, Stats, Table
from rules.alma_mater.tables import Location
from rules.core.log import Line
from rules.core.total import signed


class AlmaFight(FightScreen[Stats, Table]):
    game = GAME.id
    follows_results = True

    def __init__(self, app: App, fight_id: bytes) -> None:
        super().__init__(app, fight_id)
        self.openings: dict[str, Opening] = {}
        self.declared: dict[tuple[str, int], tuple[Option, ...]] = {}  # by fighter and turn

    @classmethod
    def new_table(cls, app: App) -> Table:
        return Table()

    def subtitle(self) -> str:
        fight = self.fight
        if step(fight) is Step.NOTHING:
            return super().subtitle()
        if GAME.verdict(fight):
            return "Decided"
        if not fight.table.option:
            return "First strike"
        declaring = step(fight) is Step.DECLARATIONS
        return (
            f"Turn {fight.round} · {'declaring' if declaring else f'option {fight.table.option}'}"
        )

    # Fighters

    def new_stats(self) -> Stats:
        return Stats()

    def fresh(self, stats: Stats) -> Stats:
        health = Health(stats.health.constitution)
        return Stats(
            stats.courage, stats.coordination, stats.strength_modifier, stats.weapons, health
        )

    def stats_form(self, stats: Stats, on_change: Callable[[Stats], None]) -> Controls:
        return sheet.stats_form(self.app, stats, on_change)

    def status(self, fighter: Fighter) -> Controls:
        return sheet.status(self.fight, fighter)

    def out_as(self, fighter: Fighter) -> str:
        return "Dead" if fighter.stats.health.dead else "Unconscious"

    def fighter_view(self, fighter: Fighter) -> Controls:
        stats = fighter.stats
        numbers = [f"Courage {stats.courage}", f"Coordination {stats.coordination}"]
        numbers += [f"Strength {signed(stats.strength_modifier)}", *(w.name for w in stats.weapons)]
        controls = [kit.small(" · ".join(numbers)), *self.status(fighter)]
        if treatment := care.treatment(self, fighter):
            controls.append(kit.card(kit.working(stats.health.working, "Left"), *treatment))
        if grabber := holder(self.fight, fighter):
            release = partial(self.play, lambda fight, _: moves.release(fight, fighter.id))
            controls.append(kit.button(f"{grabber.name} lets go", release, ft.Icons.BACK_HAND))
        return controls

    # The fight

    def told(self, lines: Sequence[Line]) -> ft.Control:
        return kit.column(kit.strong(str(lines[0])), *with_dice(lines[1:]), spacing=6)

    def stage(self) -> Controls:
        fight = self.fight
        if GAME.verdict(fight):
            return self.aftermath()
        if step(fight) is Step.COURAGE:
            return [self._opening(fighter) for fighter in GAME.standing(fight)]
        return [self._patient(f) for f in fight.roster if f.stats.health.bleeding]

    def _opening(self, fighter: Fighter) -> ft.Control:
        opening = self.openings.get(fighter.id, Opening())
        courage = panels.explained(
            self.app, "Courage", modified_courage(fighter.stats.courage, opening), Tone.ACCENT
        )
        form = opening_form(fighter.name, opening, partial(self.openings.__setitem__, fighter.id))
        name = kit.heading(fighter.name, lines=1)
        return kit.card(kit.row(kit.grow(name, 2), kit.grow(courage)), *form)

    def _patient(self, fighter: Fighter) -> ft.Control:
        health = fighter.stats.health
        name = kit.text(f"{fighter.name} is {health.state.lower() or 'hurt'}")
        tone = Tone.DANGER if health.bleeding else Tone.PLAIN
        return kit.card(name, *care.treatment(self, fighter), tone=tone, spacing=6)

    def moves(self) -> Controls:
        match step(self.fight):
            case Step.COURAGE:
                return self._compare_courage()
            case Step.FIRST_STRIKE:
                return self._first_strike()
            case Step.DECLARATIONS:
                return self._pass_the_phone()
            case Step.LOCATION:
                return self._locate()
        return self._reveal()

    def _compare_courage(self) -> Controls:
        fight = self.fight
        courage = moves.courage_of(fight, self.openings)
        striker = first_striker({id: total.value for id, total in courage.items()})
        lead = (
            f"{fight.fighters[striker].name} would strike first" if striker else "Courage is tied"
        )
        compare = partial(self.play, lambda now, _: moves.compare_courage(now, self.openings))
        return [_prompt(lead), kit.primary("Compare Courage", compare, ft.Icons.BALANCE)]

    def _first_strike(self) -> Controls:
        striker = self.fight.fighters[self.fight.table.striker]
        forgo = partial(self.play, lambda fight, dice: moves.first_strike(fight, None, dice))
        attack = kit.primary(
            "Choose the attack", lambda: self.app.open(FirstStrike(self, striker)), ft.Icons.BOLT
        )
        buttons = kit.row(kit.grow(kit.button("Pass", forgo)), kit.grow(attack, 3))
        return [_prompt(f"{striker.name} has one free attack"), buttons]

    def _pass_the_phone(self) -> Controls:
        def declare(fighter: Fighter) -> None:
            self.app.open(Declaring(self, fighter))

        first, *rest = undeclared(self.fight)
        buttons = [
            kit.grow(
                kit.primary(f"I am {first.name}", partial(declare, first), ft.Icons.VISIBILITY)
            )
        ]
        if rest:
            options = [panels.Option(f"I am {f.name}", partial(declare, f)) for f in rest]
            menu = partial(self.app.open, panels.Menu(self.app, "Who declares next?", options))
            buttons.append(kit.icon_button("Someone else", ft.Icons.GROUPS, menu, outlined=True))
        return [_prompt(f"Pass the phone to {first.name}"), kit.row(*buttons)]

    def _reveal(self) -> Controls:
        option = self.fight.table.option

        async def hold_back(fighter_id: str) -> None:
            await self.play(lambda fight, _: moves.hold_back(fight, fighter_id))

        mercies = (
            kit.button(f"{f.name} holds back", partial(hold_back, f.id), ft.Icons.BACK_HAND)
            for f in moves.can_hold_back(self.fight)
        )
        reveal = partial(self.play, moves.resolve_option)
        prompt = [_prompt("All set. Let everyone see the phone")] if option == 1 else []
        return [*prompt, *mercies, kit.primary(f"Reveal option {option}", reveal, ft.Icons.CASINO)]

    def _locate(self) -> Controls:
        fight = self.fight
        hit = next(hit for hit in fight.table.hits if hit.location is None)
        attacker, target = fight.fighters[hit.attacker], fight.fighters[hit.attack.target]

        if absent := voided_by(fight, hit):
            on = partial(self.play, moves.pass_over_void_hits)
            return [
                _prompt(f"{absent.name} is out of the fight, so the hit is void"),
                kit.primary("Go on", on),
            ]

        async def locate(location: Location) -> None:
            await self.play(lambda now, dice: moves.locate(now, location, dice))

        question = f"Where does {attacker.name} hit {target.name}?"
        return [_prompt(question), location_picker(self.app, fight.table.house, locate)]

    # Afterwards

    def options(self) -> list[panels.Option]:
        detail = "Bleeding and recovery"
        return [panels.Option("Let time pass", self.pass_time, ft.Icons.SCHEDULE, detail)]

    def aftermath(self) -> Controls:
        fight = self.fight
        hurt = [f for f in fight.roster if f.stats.health.left < f.stats.health.constitution]
        hurt.sort(key=lambda fighter: not fighter.stats.health.bleeding)
        wait = kit.button("Let time pass", self.pass_time, ft.Icons.SCHEDULE)
        return [*map(self._patient, hurt), wait] if hurt else []

    def pass_time(self) -> None:
        self.app.open(care.TimePasses(self))


def _prompt(words: str) -> ft.Control:
    return kit.strong(words, centred=True)
