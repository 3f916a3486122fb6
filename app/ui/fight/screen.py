"""The fight screen of every game, drawn from the game's `FightView`."""

from functools import partial
from typing import Generic

import flet as ft

from app.services import characters, fights
from app.ui import kit
from app.ui.app import App
from app.ui.fight.add_fighter import add_fighter
from app.ui.fight.fighters import fighter_list
from app.ui.fight.log import open_log
from app.ui.fight.menu import fight_menu
from app.ui.fight.session import FightSession
from app.ui.fight.view import FightView
from app.ui.handlers import done
from app.ui.screen import Controls, Screen
from app.ui.shared import rolling, undoing
from app.ui.theme import Tone
from rules.core.dice import Dice
from rules.core.fight import S, T
from rules.core.house import house_of


class FightScreen(Screen, Generic[S, T]):
    awake = True

    def __init__(self, app: App, fight_id: bytes, view: FightView[S, T]) -> None:
        super().__init__(app)
        self.view = view
        self.session = FightSession(app, fight_id, self._roll, self._uncover, view.around_move)
        self.game, self.topic = self.session.tracker.id, view.topic

    def title(self) -> str:
        return self.session.fight.name

    def subtitle(self) -> str:
        return self.view.subtitle(self.session)

    def actions(self) -> Controls:
        session = self.session
        menu = partial(fight_menu, session, self.view, self.close)
        return [
            kit.icon_button("Undo", ft.Icons.UNDO, self._undo if session.now.last_move else None),
            kit.icon_button("Fight menu", ft.Icons.MORE_VERT, menu),
        ]

    def body(self) -> Controls:
        session, view, fight = self.session, self.view, self.session.fight
        controls = _warnings(session)
        news = view.news(session) if session.now.news else []
        if not fight.round and not fight.result:
            fighters = [] if self.app.wide else fighter_list(session, view.fighters)
            return [*controls, *_house_notice(session), *view.setup(session), *news, *fighters]
        if outcome := fight.result or session.tracker.verdict(fight):
            controls.append(
                kit.banner("", title=outcome, tone=Tone.GOOD, icon=ft.Icons.EMOJI_EVENTS)
            )
        if fight.result:
            return [*controls, *news, *view.aftermath(session)]
        return [*controls, *news, *view.stage(session)]

    def side(self) -> Controls:
        session, view, fight = self.session, self.view, self.session.fight
        listed = self.app.wide or fight.round or fight.result
        controls = view.side(session, fighter_list(session, view.fighters) if listed else [])
        # In play the notice comes last, so that it pushes no fighter off a phone's screen.
        return controls + (_house_notice(session) if fight.round and not fight.result else [])

    def footer(self) -> Controls:
        session, view = self.session, self.view
        fight, tracker = session.fight, session.tracker
        if fight.result:
            return [kit.button("Log", partial(open_log, session), ft.Icons.RECEIPT_LONG)]
        if not fight.round:
            add = partial(add_fighter, session, view.fighters)
            begin = kit.primary("Begin", partial(view.begin, session), ft.Icons.PLAY_ARROW)
            return [kit.evenly(kit.button("Add fighter", add, ft.Icons.PERSON_ADD), begin)]
        if urgent := view.urgent(session):
            return urgent
        if tracker.verdict(fight):
            return [kit.primary("End the fight", session.end, ft.Icons.FLAG)]
        if fight.current and fight.current not in tracker.standing(fight):
            # An undo, or their own sheet, has put out the fighter whose turn it is.
            pass_over = partial(session.play, lambda now, _: tracker.pass_over(now))
            return [kit.primary("Next turn", pass_over, ft.Icons.SKIP_NEXT)]
        return view.moves(session)

    async def _roll(self, move: rolling.Rolling) -> None:
        async def act(dice: Dice) -> None:
            await done(move(dice))
            if self.view.follows_results and self.app.top is self:
                self.rewind()

        await rolling.roll(self.app, act, self.view.pad)

    def _uncover(self) -> None:
        while self.app.top is not self:
            self.app.top.close()

    async def _undo(self) -> None:
        now = self.session.now
        if last := now.last_move:
            headline = next(iter(now.words(last)), "the last step")
            await undoing.undo(self.app, self.session.fight_id, last.id, f"Undone: {headline}")


def _warnings(session: FightSession[S, T]) -> Controls:
    now = session.now
    log = kit.button("See the log", partial(open_log, session))
    if not now.history.readable:
        return [kit.banner("Some of this fight needs a newer Tabard, and is left out here.")]
    if now.flags:
        return [kit.banner("Two devices ran this fight at once. Both sets of moves count.", log)]
    if now.upheld:
        return [kit.banner("Adding a fighter was undone, but later moves keep them in.", log)]
    return []


def _house_notice(session: FightSession[S, T]) -> Controls:
    table, tracker = session.fight.table, session.tracker
    house = fights.device_house(session.app.repo, tracker, table)
    if house is None or house == house_of(table):
        return []
    fighting = tracker.characters(session.fight)
    if any(c.owned and c.id.hex() in fighting for c in characters.monsters(session.app.repo)):
        return []  # it has the rules of its card, whatever the device plays by
    adopt = partial(session.play, lambda fight, _: tracker.change_house(fight, house))
    message = "This fight keeps the house rules that it was opened with."
    return [kit.banner(message, kit.button("Use this device's", adopt))]
