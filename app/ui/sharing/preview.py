"""What a scanned character or fight would change, before it does."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from app.journal.action import Action
from app.journal.history import History
from app.services import fights, payloads, sync
from app.services.character import character_of
from app.services.games import GAMES
from app.services.stream_kinds import FIGHT, is_character, noun_for
from app.services.sync import Arrival
from app.ui import destinations as to
from app.ui import kit
from app.ui.app import App
from app.ui.character.action_words import describe
from app.ui.character.view import summary_card, view_of
from app.ui.destinations import Place
from app.ui.handlers import Handler, done
from app.ui.screen import Controls, Screen
from app.ui.shared.exchanges import ask_for_more
from app.ui.shared.fight_list import progress
from app.ui.shared.history import CONCERNS
from app.ui.shared.other_releases import who_must_update
from app.ui.shared.words import counted
from app.ui.theme import Tone

_LISTED = 8


_Then = Callable[[bytes], object]


def read_streams(app: App, body: bytes, then: _Then | None = None) -> Place:
    try:
        arrivals = sync.read(app.repo, body)
    except sync.BaseMissing as missing:
        return ask_for_more(missing.request)
    return Preview(app, arrivals, partial(sync.accept, app.repo, arrivals), then)


def read_sync_request(body: bytes) -> Place:
    theirs = payloads.decode(body, sync.SyncRequest).streams
    caption = "This holds what the other device lacks. Let it scan this."
    return to.StreamsCode(list(theirs), "The rest, for them", caption, theirs)


class Preview(Screen):
    """`then` is given each stream's id once it is accepted, instead of opening it."""

    def __init__(
        self,
        app: App,
        arrivals: Sequence[Arrival],
        save: Handler,
        then: _Then | None = None,
        footnote: Callable[[], Controls] = list,
    ) -> None:
        super().__init__(app)
        self.arrivals, self.save, self.then, self.footnote = arrivals, save, then, footnote
        self.knock_on = sync.knock_on(app.repo, arrivals)

    @property
    def _nothing_new(self) -> bool:
        return not self.knock_on and all(arrival.changes_nothing for arrival in self.arrivals)

    def title(self) -> str:
        if self._nothing_new:
            return "Nothing new"
        if len(self.arrivals) > 1:
            return "What would change"
        (arrival,) = self.arrivals
        if (noun := noun_for(arrival.stream.kind)) not in ("character", FIGHT):
            return "Something new"
        return f"Changes to a {noun}" if arrival.before else f"A new {noun}"

    def body(self) -> Controls:
        shown = self.arrivals[:_LISTED]
        controls = who_must_update(self.arrivals[0].edition, self.arrivals)
        controls += [control for pair in self.knock_on for control in _knock_on_view(*pair)]
        controls += [control for arrival in shown for control in arrival_view(arrival)]
        if more := len(self.arrivals) - len(shown):
            controls.append(kit.strong(f"and {more} more"))
        return controls + self.footnote()

    def footer(self) -> Controls:
        if self._nothing_new:
            return [kit.primary("Done", self.accept)]
        return [kit.evenly(kit.button("Cancel", self.close), kit.primary("Accept", self.accept))]

    async def accept(self) -> None:
        app = self.app
        await done(self.save())
        app.heard.update((arrival.stream.id, arrival.theirs) for arrival in self.arrivals)
        self.close()
        first, *others = self.arrivals
        if self.then:
            for arrival in self.arrivals:
                await done(self.then(arrival.stream.id))
        elif others:
            app.go_home()
        elif is_character(first.stream.kind):
            app.open(to.Sheet(first.stream.id))
        elif first.stream.kind == FIGHT and fights.fight_of(first.after):
            app.go_home()
            app.open(to.Fight(first.stream.id))
        else:
            app.open(to.Unopened())
        if any(arrival.sender_is_behind for arrival in self.arrivals):
            app.say("They lack some of what you have. Show them your code.")


def arrival_view(arrival: Arrival) -> Controls:
    after = arrival.after
    if is_character(after.stream.kind):
        character = character_of(after)
        controls = [summary_card(character)]
        if arrival.before and (rows := _changes(arrival.before, after)):
            controls.append(kit.card(*rows, spacing=4))
        known = (
            {flag.id for flag in character_of(arrival.before).flags} if arrival.before else set()
        )
        concerns = dict.fromkeys(flag.concern for flag in character.flags if flag.id not in known)
        controls += [
            kit.banner("You can settle it afterwards.", title=CONCERNS[c][0], tone=Tone.DANGER)
            for c in concerns
        ]
        return controls + _news(arrival, lambda action: describe(after, action))
    if after.stream.kind == FIGHT and (now := fights.fight_of(after)):
        fight = now.fight
        state = fight.result or progress(now.game.id, fight.round)
        card = kit.card(
            kit.heading(fight.name),
            kit.text(f"{GAMES[now.game.id].title} · {state}"),
            kit.small(", ".join(fighter.name for fighter in fight.participants)),
        )
        return [card, *_news(arrival, lambda action: now.words(action)[:1])]
    return []


def _knock_on_view(before: History, after: History) -> Controls:
    if not (rows := _changes(before, after)):
        return []
    name = character_of(after).sheet.name
    return [kit.section(f"From the fight, on {name}'s sheet"), kit.card(*rows, spacing=4)]


def _changes(before: History, after: History) -> Controls:
    old, new = character_of(before), character_of(after)
    return view_of(new.game).changes(old.sheet, new.sheet)


def _news(arrival: Arrival, describe: Callable[[Action], Sequence[str]]) -> Controls:
    if arrival.changes_nothing:
        return [kit.banner("This device already has all of it.", icon=ft.Icons.CHECK)]
    lines = [" · ".join(words) for action in arrival.news if (words := describe(action))]
    if not lines:
        return []
    shown = [kit.text(line) for line in lines[: -_LISTED - 1 : -1]]
    if len(lines) > _LISTED:
        shown.append(kit.small(f"and {len(lines) - _LISTED} earlier"))
    return [kit.section(counted(len(lines), "new action")), kit.card(*shown, spacing=6)]
