"""A fight of Anime WarZ. It shows whatever must happen next: a ruling, an answer or a turn."""

from collections.abc import Callable
from functools import partial

import flet as ft

from app.ui import kit
from app.ui.app import App
from app.ui.fight.screen import FightScreen
from app.ui.form import Field
from app.ui.handlers import Handler
from app.ui.screen import Controls
from app.ui.shared.help import open_help
from app.ui.shared.panels import Option
from app.ui.theme import Tone
from app.ui.warz import forms, planning
from app.ui.warz.answering import answer_footer, attack_card, struggle_card
from app.ui.warz.board import board
from app.ui.warz.body import breaks, diagram, genki_bar, stat_tiles
from app.ui.warz.healing import HealingScreen
from app.ui.warz.posts import CheckScreen, PostScreen
from app.ui.warz.referee import AdjustScreen, BlastPanel, HurtPanel, MapScreen, TollPanel
from app.ui.warz.turn_host import add_step
from rules.core.total import number
from rules.warz import referee
from rules.warz.answers import incoming
from rules.warz.log import Spent
from rules.warz.state import Fighter, Leave, Move, Table, is_up, positions, turn_name
from rules.warz.stats import Stats
from rules.warz.struggle import locked, struggle_of
from rules.warz.turn import check

_Ruling = tuple[ft.Control, ft.Control]  # what is asked, and the buttons that answer it


class WarzFight(FightScreen[Stats, Table]):
    game = "warz"
    out_label = "Knocked out"

    @classmethod
    def new_table(cls, app: App) -> Table:
        return Table()

    def new_stats(self) -> Stats:
        return Stats()

    def stats_form(self, stats: Stats, on_change: Callable[[Stats], None]) -> Controls:
        return forms.stats_form(self.app, stats, on_change)

    def fresh(self, stats: Stats) -> Stats:
        return stats.rested()

    def subtitle(self) -> str:
        fight = self.fight
        if fight.result or not fight.round or fight.current is None:
            return super().subtitle()
        turn = turn_name(fight, fight.current.id)
        return f"Round {fight.round}, {turn} · {fight.current.name}"

    def status(self, fighter: Fighter) -> Controls:
        stats = fighter.stats
        badges = [kit.badge(said, Tone.DANGER) for said in breaks(stats)]
        badges += [kit.badge(booster.name, Tone.GOOD, ft.Icons.BOLT) for booster in stats.active]
        daily = {"Poison": stats.wear.poison, "Bloodloss": stats.wear.bloodloss}
        badges += [kit.badge(f"{name} {n}", Tone.GOLD) for name, n in daily.items() if n > 0]
        return [genki_bar(stats), *([kit.wrap(*badges, spacing=4)] if badges else [])]

    def fighter_view(self, fighter: Fighter) -> Controls:
        app, id = self.app, fighter.id
        posted = partial(self.open_post, id) if id in self.fight.table.posts else None
        buttons = [
            kit.button("Hurt or heal", lambda: app.open(HurtPanel(self, id))),
            kit.button("Penalties", lambda: app.open(AdjustScreen(self, id))),
            kit.button("Healing", partial(self.open_healing, fighter)),
            kit.button("Latest post", posted),
        ]
        return [
            *self.status(fighter),
            stat_tiles(app, fighter.stats),
            diagram(fighter.stats, lambda limb: app.open(HurtPanel(self, id, limb))),
            kit.grid(buttons, 2),
        ]

    def options(self) -> list[Option]:
        return [Option("Map", self.open_map, ft.Icons.GRID_ON, "Size, obstacles and positions")]

    def setup(self) -> Controls:
        fight = self.fight
        arena, squares = fight.table.arena, positions(fight)
        starts = ", ".join(f"{f.name} on {squares[f.id]}" for f in fight.roster[:4])
        title = f"Map: {arena.width} by {arena.height}"
        controls = [kit.item(title, self.open_map, ft.Icons.GRID_ON, starts)]
        if len(fight.roster) > 1:
            firsts = {"": "By chance"} | {f.id: f.name for f in fight.roster}
            controls.append(
                kit.choice("First turn", firsts, Field(fight.table.first, self.set_first))
            )
        if self.app.wide:
            controls.append(board(self.app, fight, lambda _: self.open_map()))
        return controls

    def last_result(self) -> Controls:
        """Kept short, so that the map stays in view. A plan's steps leave it as it is."""
        now = self.now
        told = (now.log(move) for move in reversed(now.moves) if move.counts)
        log = next(filter(None, told), ())
        headline, *rest = [str(line) for line in log if not isinstance(line, Spent)] or [""]
        lines = [kit.strong(headline, lines=2), *[kit.small(". ".join(rest), lines=3)] * bool(rest)]
        news = kit.tappable(
            kit.column(*lines, spacing=0),
            self.open_log,
            fill=Tone.GOLD.soft,
            edge=Tone.GOLD.strong,
            padding=ft.Padding(12, 6, 12, 6),
        )
        if (author := self.fight.table.last_post) not in self.fight.table.posts:
            return [news]
        post = partial(self.open_post, author)
        button = kit.icon_button("Last post", ft.Icons.FORUM_OUTLINED, post, outlined=True)
        return [kit.row(kit.grow(news), button, spacing=6)]

    def stage(self) -> Controls:
        fight = self.fight
        after = check(fight).after  # so that a planned booster shows in the struggle
        struggles = [struggle_card(self.app, after, *pair) for pair in locked(after).values()]
        if ruling := self._ruling():
            return [ruling[0]]
        if found := incoming(fight):
            return [attack_card(self, found[1]), *struggles]
        steps = [] if self.app.wide and fight.table.plan else planning.steps(self)
        return [*struggles, *([planning.turn_map(self)] if self._can_walk() else []), *steps]

    def side(self) -> Controls:
        fight = self.fight
        running = bool(fight.round) and not fight.result
        steps = planning.steps(self) if running and self.app.wide and fight.table.plan else []
        controls = [*steps, *super().side()]
        if running and not self._can_walk():  # the map gives way to what must be decided
            active = found[1].target if (found := incoming(fight)) else fight.turn
            controls.append(board(self.app, fight, active=active))
        return controls

    def _can_walk(self) -> bool:
        fight = self.fight
        waiting = self._ruling() or incoming(fight) or struggle_of(fight, fight.turn or "")
        return fight.current is not None and not waiting

    def footer(self) -> Controls:
        # A verdict can come while a death, an attack or a finishing blow is still open.
        fight = self.fight
        if fight.round and (ruling := self._ruling()):
            return [ruling[1]]
        planned = fight.table.plan and fight.current and is_up(fight.current)
        if fight.round and not fight.result and (incoming(fight) or planned):
            return self.moves()
        return super().footer()

    def moves(self) -> Controls:
        if found := incoming(self.fight):
            return answer_footer(self, found[1])
        if self.fight.current is None:
            return []
        extra = [
            Option("Surrender", partial(add_step, self, Leave()), ft.Icons.FLAG),
            Option("Retreat", partial(add_step, self, Leave(retreat=True)), ft.Icons.LOGOUT),
            Option("Rules of a turn", partial(open_help, self.app, "warz", "turn"), ft.Icons.BOOK),
        ]
        return planning.turn_footer(self, lambda: self.app.open(CheckScreen(self)), extra)

    def aftermath(self) -> Controls:
        living = (f for f in self.fight.roster if f.gone != referee.DEAD)
        items = [
            kit.item(f"{f.name}'s healing", partial(self.open_healing, f), ft.Icons.HEALING)
            for f in living
        ]
        if (author := self.fight.table.last_post) in self.fight.table.posts:
            post = partial(self.open_post, author)
            items.insert(0, kit.item("Last post", post, ft.Icons.FORUM_OUTLINED))
        return items

    def _ruling(self) -> _Ruling | None:
        fight, app = self.fight, self.app
        if fight.result:
            return None
        if fighter := next(iter(referee.dying(fight)), None):
            stats = fighter.stats
            said = f"Genki is {number(stats.genki)} of {stats.max_genki}. Was it meant to kill?"
            spare = partial(self.play, lambda now, _: referee.spare(now, fighter.id))
            kill = partial(self.play, lambda now, _: referee.kill(now, fighter.id))
            return (
                kit.banner(said, title=f"A lethal blow to {fighter.name}", tone=Tone.DANGER),
                kit.evenly(kit.button("Spare", spare), kit.primary("Kill", kill, tone=Tone.DANGER)),
            )
        if fight.table.blast:
            return _asked(
                "The struggle detonates",
                "The GM says who is caught in the blast.",
                "Settle the blast",
                lambda: app.open(BlastPanel(self)),
            )
        for id, over in fight.table.owed.items():
            return _asked(
                f"{fight.fighters[id].name} is fatigued",
                f"They overspent stamina by {over}. The GM says what that costs.",
                "Set the fatigue toll",
                partial(app.open, TollPanel(self, id)),
            )
        return None

    def open_map(self) -> None:
        self.app.open(MapScreen(self))

    def open_post(self, id: str) -> None:
        fight = self.fight
        self.app.open(PostScreen(self.app, fight.table.posts[id], fight.fighters[id].stats))

    def open_healing(self, fighter: Fighter) -> None:
        self.app.open(HealingScreen(self.app, fighter.stats, fighter.name, self.fight.table.house))

    async def set_first(self, id: str) -> None:
        if id != self.fight.table.first:
            await self.play(lambda fight, _: Move(fight.with_table(first=id)))


def _asked(title: str, said: str, label: str, on_tap: Handler) -> _Ruling:
    return kit.banner(said, title=title), kit.primary(label, on_tap)
