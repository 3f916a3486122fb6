"""The fight screen of every game. A game subclasses it with its own views and moves."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic

import flet as ft

from app.services import fights
from app.services.fights import FightRule, OpenFight
from app.ui import kit, theme
from app.ui.app import App
from app.ui.fight.fighters import FighterForm, FighterPanel, add_fighter
from app.ui.fight.log import LogScreen, entry_lines
from app.ui.fight.menu import fight_menu
from app.ui.handlers import Handler, done
from app.ui.screen import Controls, Screen
from app.ui.shared import rolling, undoing
from app.ui.shared.fight_list import progress
from app.ui.shared.panels import Option
from app.ui.shared.words import counted
from app.ui.theme import Tone
from rules.core.dice import Dice
from rules.core.fight import Fight, Fighter, Game, S, T
from rules.core.house import house_of
from rules.core.log import Line


class FightScreen(Screen, Generic[S, T]):
    awake = True
    sides: tuple[str, ...] = ("Side A", "Side B")  # offered besides "Alone" and those in use
    conditions: tuple[str, ...] = ()  # offered as chips on a fighter's panel
    out_label = "Out"
    follows_results = False  # scrolls up to each move's result; not if moves are made in the body
    pad = rolling.DicePad  # takes real dice

    def __init__(self, app: App, fight_id: bytes) -> None:
        super().__init__(app)
        self.fight_id = fight_id

    # What a game supplies.

    @classmethod
    def new_table(cls, app: App) -> T:
        raise NotImplementedError

    def new_stats(self) -> S:
        raise NotImplementedError

    def stats_form(self, stats: S, on_change: Callable[[S], None]) -> Controls:
        """The editors of a fighter's numbers."""
        raise NotImplementedError

    def fresh(self, stats: S) -> S:
        """These numbers with no wounds, as a saved fighter or a copy starts."""
        raise NotImplementedError

    def status(self, fighter: Fighter[S]) -> Controls:
        """A line or two under their name in the roster, such as a bar of Hit Points."""
        raise NotImplementedError

    def stage(self) -> Controls:
        """The main view while the fight runs."""
        raise NotImplementedError

    def moves(self) -> Controls:
        """The footer while the fight runs."""
        raise NotImplementedError

    def setup(self) -> Controls:
        """Choices to make before it begins."""
        return []

    def aftermath(self) -> Controls:
        """Shown once it is over."""
        return []

    def fighter_view(self, fighter: Fighter[S]) -> Controls:
        """What a fighter's panel shows and offers, above the tracker's own."""
        return self.status(fighter)

    def condition_tap(self, fighter: Fighter[S], condition: str) -> Handler | None:
        """What a condition's chip does, if it has rules. Otherwise the chip just switches it."""
        return None

    def told(self, lines: Sequence[Line]) -> ft.Control:
        """The newest move, from its lines in the log. A game may draw its dice here."""
        return kit.column(*entry_lines(lines), spacing=2)

    def has_turn(self, fighter: Fighter[S]) -> bool:
        """Whether the roster points at them."""
        fight = self.fight
        return fighter.id == fight.turn and not (fight.result or self.tracker.verdict(fight))

    def out_as(self, fighter: Fighter[S]) -> str:
        """The badge of someone whose numbers put them out."""
        return self.out_label

    def recruits(self) -> list[Option]:
        """More ways to add a fighter."""
        return []

    def options(self) -> list[Option]:
        """More lines for the fight's menu."""
        return []

    # What a game uses.

    @property
    def now(self) -> OpenFight[S, T]:
        return fights.get(self.repo, self.fight_id)

    @property
    def fight(self) -> Fight[S, T]:
        return self.now.fight

    @property
    def tracker(self) -> Game[S, T]:
        return self.now.game

    @property
    def last_lines(self) -> tuple[Line, ...]:
        """What the log says of the newest move."""
        last = self.now.last_move
        return self.now.log(last) if last else ()

    async def play(self, rule: FightRule[S, T], then: Handler | None = None) -> None:
        """Roll, save and log a move. `then` runs once it is saved."""

        async def act(dice: Dice) -> None:
            await fights.play(self.repo, self.fight_id, rule, dice)
            self.app.buzz()
            if then:
                await done(then())
            if self.follows_results and self.app.top is self:
                self.rewind()

        await rolling.roll(self.app, act, self.pad)

    def fighter_card(
        self, fighter: Fighter[S], on_tap: Handler, chosen: bool = False
    ) -> ft.Control:
        fight = self.fight
        badges = [kit.badge(name, Tone.GOLD) for name in fighter.conditions]
        if fighter.gone or self.tracker.is_out(fight, fighter):
            badges.insert(0, kit.badge(fighter.gone or self.out_as(fighter), Tone.DANGER))
        head = [kit.grow(kit.strong(fighter.name, lines=1))]
        if fighter.side:
            head.append(kit.small(fighter.side))
        if self.has_turn(fighter):
            head.insert(0, kit.icon(ft.Icons.PLAY_ARROW, Tone.ACCENT, 20))
        lines = [kit.row(*head, spacing=4), *self.status(fighter)]
        return kit.tappable(
            kit.column(*lines, *([kit.wrap(*badges, spacing=4)] if badges else []), spacing=4),
            on_tap,
            fill=Tone.ACCENT.soft if chosen else theme.CARD,
            edge=Tone.ACCENT.strong if chosen else theme.LINE,
            padding=ft.Padding(12, 10, 12, 10),
        )

    def last_result(self) -> Controls:
        """The newest line of the log with its working. Tapping it opens the log."""
        if not (lines := self.last_lines):
            return []
        soft, strong = Tone.GOLD.soft, Tone.GOLD.strong
        return [kit.tappable(self.told(lines), self.open_log, fill=soft, edge=strong, padding=10)]

    def open_log(self) -> None:
        self.app.open(LogScreen(self.app, self.fight_id))

    def open_fighter(self, fighter_id: str) -> None:
        self.app.open(FighterPanel(self, fighter_id))

    def edit_fighter(self, fighter: Fighter[S] | None = None) -> None:
        self.app.open(FighterForm(self, fighter))

    # The screen itself.

    def title(self) -> str:
        return self.fight.name

    def subtitle(self) -> str:
        fight = self.fight
        if fight.result or not fight.round:
            return "Over" if fight.result else "Setting up"
        whose = f" · {fight.current.name}" if fight.current else ""
        return progress(self.game, fight.round) + whose

    def actions(self) -> Controls:
        return [
            kit.icon_button("Undo", ft.Icons.UNDO, self.undo if self.now.last_move else None),
            kit.icon_button("Fight menu", ft.Icons.MORE_VERT, partial(fight_menu, self)),
        ]

    def body(self) -> Controls:
        fight = self.fight
        controls = self._warnings()
        news = self.last_result() if self.now.news else []
        if not fight.round and not fight.result:
            roster = [] if self.app.wide else self._roster()
            return [*controls, *self._house_notice(), *self.setup(), *news, *roster]
        if outcome := fight.result or self.tracker.verdict(fight):
            controls.append(
                kit.banner("", title=outcome, tone=Tone.GOOD, icon=ft.Icons.EMOJI_EVENTS)
            )
        if fight.result:
            return [*controls, *news, *self.aftermath()]
        return [*controls, *news, *self.stage(), *self._house_notice()]

    def side(self) -> Controls:
        fight = self.fight
        return self._roster() if self.app.wide or fight.round or fight.result else []

    def footer(self) -> Controls:
        fight = self.fight
        if fight.result:
            return [kit.button("Log", self.open_log, ft.Icons.RECEIPT_LONG)]
        if not fight.round:
            add = kit.button("Add fighter", partial(add_fighter, self), ft.Icons.PERSON_ADD)
            return [kit.evenly(add, kit.primary("Begin", self.begin, ft.Icons.PLAY_ARROW))]
        if self.tracker.verdict(fight):
            return [kit.primary("End the fight", self.end, ft.Icons.FLAG)]
        if fight.current and fight.current not in self.tracker.standing(fight):
            return [kit.primary("Next turn", self.pass_over, ft.Icons.SKIP_NEXT)]
        return self.moves()

    def _roster(self) -> Controls:
        cards = [
            self.fighter_card(f, partial(self.open_fighter, f.id), self.has_turn(f))
            for f in self.fight.roster
        ]
        if not cards:
            return [kit.banner("Add at least two fighters, then begin.", icon=ft.Icons.GROUPS)]
        return [kit.section(counted(len(cards), "fighter")), kit.column(*cards, spacing=6)]

    def _warnings(self) -> Controls:
        now = self.now
        log = kit.button("See the log", self.open_log)
        if not all(action.readable for action in now.history.actions):
            return [kit.banner("Some of this fight needs a newer Tabard, and is left out here.")]
        if now.flags:
            return [
                kit.banner("Two devices ran this fight at once. Both sets of moves count.", log)
            ]
        if now.upheld:
            return [kit.banner("An arrival was undone, but stands: later moves rest on it.", log)]
        return []

    def _house_notice(self) -> Controls:
        table = self.fight.table
        house = fights.device_house(self.repo, self.tracker, table)
        if house is None or house == house_of(table):
            return []
        adopt = partial(self.play, lambda fight, _: self.tracker.change_house(fight, house))
        message = "This fight keeps the house rules that it was opened with."
        return [kit.banner(message, kit.button("Use this device's", adopt))]

    async def begin(self) -> None:
        await self.play(self.tracker.begin)

    async def pass_over(self) -> None:
        """An undo, or their own sheet, has put out the fighter whose turn it is."""
        await self.play(lambda fight, _: self.tracker.pass_over(fight))

    async def end(self) -> None:
        await self.play(lambda fight, _: self.tracker.end(fight))

    async def undo(self) -> None:
        if last := self.now.last_move:
            headline = next(iter(self.now.words(last)), "the last step")
            await undoing.undo(self.app, self.fight_id, last.id, f"Undone: {headline}")
