"""The first screen. It imports little, to keep the start quick."""

from functools import partial

import flet as ft

from app.services import characters, fights, newer_data, preferences, streams
from app.services.event import is_staff_anywhere
from app.services.games import GAMES
from app.services.pocket import events_heard_from
from app.ui import destinations as to
from app.ui import kit
from app.ui.destinations import Place
from app.ui.games import look_of
from app.ui.handlers import Handler
from app.ui.home.deleted import recently_deleted
from app.ui.home.notices import after_installing, backup_reminder, notices, readiness
from app.ui.screen import Controls, Screen
from app.ui.shared.character_list import character_item
from app.ui.shared.fight_list import fight_item
from app.ui.shared.panels import Menu, Option
from app.ui.shared.words import counted

_CHARACTERS = 5
_FIGHTS = 3
_EVENTS = 2
_PURPOSE = "For live-action role-play, with no signal and no account. Phones talk by QR code."
_JOINING = "Point the camera at the event's code, on its poster or in a message."


class Home(Screen):
    """A new user is asked what they came for. After that, what is theirs comes first.

    A pretend device lists what it holds, and leaves settings, backups and beginnings to the real.
    """

    @property
    def _is_new(self) -> bool:
        repo = self.repo
        return not (self.app.pretend or streams.any_held(repo) or preferences.last_game(repo))

    def title(self) -> str:
        return "Tabard"

    def subtitle(self) -> str:
        return "" if self.app.pretend else readiness(self.app)

    def actions(self) -> Controls:
        if self.app.pretend:
            return []
        return [kit.icon_button("Settings", ft.Icons.SETTINGS, self._opens(to.Settings()))]

    def body(self) -> Controls:
        if self._is_new:
            lead = [*self._under_way(), *self._welcome()]
        else:
            lead = [*self._roles(), *self._own(), *self._monsters()]
            lead += [*self._under_way(), *self._last_game()]
        lead = [*self._pockets(), *lead]
        rest = [*self._others(), *self._unopened(), *recently_deleted(self.app, only_recent=True)]
        rest += [] if self.app.pretend else backup_reminder(self.app)
        return [*notices(self.app), *lead, *([_titled("On this device", *rest)] if rest else [])]

    def side(self) -> Controls:
        if self._is_new or self.app.pretend:
            return []
        tiles = (kit.tile(way.label, way.on_tap, way.icon) for way in self._ways())
        return [_titled("Start something", kit.evenly(*tiles, spacing=6)), *self._sample()]

    def footer(self) -> Controls:
        new = kit.primary("New character", self._begins(to.NewCharacter()), ft.Icons.PERSON_ADD)
        scan = kit.button("Scan", self._begins(to.Scan()), ft.Icons.QR_CODE_SCANNER)
        return [*(self._sample() if self._is_new else []), kit.evenly(new, scan)]

    def _welcome(self) -> Controls:
        make = self._begins(to.NewCharacter())
        play = Option("Play", make, ft.Icons.SHIELD, "Make a character, and keep its sheet")
        tiles = [kit.tile(w.label, w.on_tap, w.icon, w.detail) for w in (play, *self._ways())]
        purpose = ft.Container(kit.text(_PURPOSE), padding=ft.Padding(4, 8, 4, 6))
        return [purpose, kit.heading("What are you here for?", centred=True), kit.grid(tiles, 2)]

    def _ways(self) -> list[Option]:
        join, run = self._begins(to.Scan(_JOINING)), self._begins(to.Events())
        return [
            Option("Join an event", join, ft.Icons.CONFIRMATION_NUMBER, "As a player, by its code"),
            Option("Run an event", run, ft.Icons.FESTIVAL, "As its organiser, a desk or a referee"),
            Option(
                "Resolve a fight", self.choose_game, ft.Icons.SPORTS_KABADDI, "Or a single test"
            ),
        ]

    def _sample(self) -> Controls:
        if is_staff_anywhere(self.repo):
            return []
        event = kit.link("Try a sample event", self._opens(to.SampleEvent()))
        return [kit.evenly(kit.link("Try a sample character", self.sample), event)]

    def _roles(self) -> Controls:
        if not is_staff_anywhere(self.repo):
            return []
        from app.ui.shared.event_list import event_items

        items = event_items(self.app)[:_EVENTS]
        return [_titled("Your role", *items)] if items else []

    def _pockets(self) -> Controls:
        if not events_heard_from(self.repo):
            return []
        from app.ui.home.pockets import pocket_items

        return pocket_items(self.app)

    def _own(self) -> Controls:
        own = [each for each in characters.listed(self.repo) if each.owned]
        playing = [each for each in own if not each.summary.retired][:_CHARACTERS]
        items = [character_item(c.summary, self._opens(to.Sheet(c.id))) for c in playing]
        if len(own) > len(items):
            show = self._opens(to.Characters(owned=True))
            items.append(kit.button(f"All your characters ({len(own):,})", show, ft.Icons.GROUPS))
        title = "Your character" if len(own) == 1 else "Your characters"
        return [_titled(title, *items)] if own else []

    def _monsters(self) -> Controls:
        own = (c for c in characters.monsters(self.repo) if c.owned and not c.summary.put_away)
        items = [character_item(c.summary, self._opens(to.Sheet(c.id))) for c in own]
        return [_titled("Monsters that you play", *items)] if items else []

    def _others(self) -> Controls:
        held = (*characters.listed(self.repo), *characters.monsters(self.repo))
        if not (count := sum(not each.owned for each in held)):
            return []
        show, detail = self._opens(to.Characters(owned=False)), counted(count, "character")
        return [kit.item("Other people's characters", show, ft.Icons.GROUPS, detail)]

    def _under_way(self) -> Controls:
        listed = fights.listed(self.repo)
        unfinished = [each for each in listed if each.summary.game and not each.summary.result]
        items = [fight_item(self.app, each, name_game=True) for each in unfinished[:_FIGHTS]]
        items = [item for game in GAMES for item in look_of(game).under_way(self.app)] + items
        return [_titled("Under way", *items)] if items else []

    def _last_game(self) -> Controls:
        if not (game := GAMES.get(preferences.last_game(self.repo))):
            return []
        show = self._opens(to.Game(game.id))
        return [_titled("Your game", kit.item(game.title, show, look_of(game.id).icon, game.blurb))]

    def _unopened(self) -> Controls:
        if not (unopened := newer_data.unopened(self.repo)):
            return []
        show = self._opens(to.Unopened())
        detail = f"{len(unopened)} kept until this device is updated"
        return [kit.item("For a newer Tabard", show, ft.Icons.UPDATE, detail)]

    def _opens(self, place: Place) -> Handler:
        return partial(self.app.open, place)

    def _begins(self, place: Place) -> Handler:
        return partial(after_installing, self.app, place)

    def choose_game(self) -> None:
        options = [
            Option(game.title, partial(self._open_game, id), look_of(id).icon, game.blurb)
            for id, game in GAMES.items()
        ]
        self.app.open(Menu(self.app, "Which game?", options))

    async def _open_game(self, game: str) -> None:
        self.app.open(to.Game(game))
        await preferences.set_last_game(self.repo, game)

    async def sample(self) -> None:
        from app.services import new_characters

        self.app.open(to.Sheet(await new_characters.sample(self.repo)))


def _titled(title: str, *items: ft.Control) -> ft.Control:
    return kit.column(kit.section(title), *items, spacing=6)
