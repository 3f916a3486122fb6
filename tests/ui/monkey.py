"""Seeded monkeys that use the real screens at random, and hold the app to what it says.

They choose only among buttons that can be tapped, so no failure is ever passed over. The `hand`
fixture fails the test if a screen or a handler raised. MONKEY_SEEDS=100-200 runs other seeds.
"""

import os
from collections import Counter
from random import Random

from app.journal.papers import STAFF
from app.journal.vocabulary import Undone
from app.services import characters, fights, index, streams
from app.services.event.register import register_of
from app.services.kinds import CHARACTER, FIGHT
from app.ui.sharing.scan import Scanner, ScanScreen
from rules.core.dice import RandomDice
from tests.fakes import restarted, show

_WORDS = ("Ana", "Bo", "Cy", "Zoë", "민준", "<b>", " ", "\u200d\u2060", "A\ud83d", "x" * 70)
_FAVOUR = 8


def seeds(*usual):
    first, _, last = os.environ.get("MONKEY_SEEDS", "").partition("-")
    return range(int(first), int(last or first) + 1) if first else usual


def truth(core):
    """What each stream comes to."""
    found = {}
    for id, row in list(core.rows.items()):
        if row.kind == CHARACTER:
            found[id] = characters.get(core, id).sheet
        elif row.kind == FIGHT:
            fight = fights.get(core, id).fight
            found[id] = (fight.roster, fight.round, fight.result)
        elif row.kind == STAFF:
            people = register_of(core.history(id)).people
            found[id] = {key: person.presence for key, person in people.items()}
    return found


def _counting(core):
    return {
        (id, action.id)
        for id in list(core.rows)
        for action in core.history(id).actions
        if action.counts and Undone not in map(type, action.facts)
    }


class Monkey:
    """One device. `favour` and `avoid` are parts of buttons' names."""

    def __init__(self, hand, pick, favour=(), avoid=()):
        self.hand, self.pick, self.favour, self.avoid = hand, pick, favour, avoid
        self.done = Counter()
        self._read = set()
        self._undoes_to = None, None  # the last notice, and the truth before its action
        hand.app.dice = RandomDice(pick)

    def _choose(self):
        buttons = [
            (name, on_click)
            for name, on_click in self.hand.enabled()
            if name != "Rules" and not any(part in name for part in self.avoid)
        ]
        weights = [_FAVOUR if any(part in n for part in self.favour) else 1 for n, _ in buttons]
        return self.pick.choices(buttons, weights)[0] if buttons else ("Back", self.hand.back)

    async def step(self):
        await self._read_the_rules()
        app, chance = self.hand.app, self.pick.random()
        if chance < 0.3 and (labels := self.hand.fields()):
            self.hand.fill(self.pick.choice(labels), self.pick.choice(_WORDS))
        if app.notice and app.notice.undo and chance < 0.25:
            await self._undo()
        else:
            await self._tap(*self._choose())
            if chance > 0.85:
                await self._tap_again()

    async def _read_the_rules(self):
        app = self.hand.app
        if app.top.topic is not None and (met := (type(app.top), app.top.topic)) not in self._read:
            self._read.add(met)
            depth, notice = len(app.stack), app.notice
            await self.hand.tap("Rules")
            assert len(app.stack) == depth + 1, f"Rules opened nothing on {met}"
            self.hand.not_see("Cannot show this")
            await self.hand.back()
            app.notice = notice

    async def _tap(self, name, on_click):
        hand, core = self.hand, self.hand.core
        hand.files.saved.clear()
        before, counted, saves = truth(core), _counting(core), core.saves
        print(f"{id(hand):x} {type(hand.app.top).__name__}: {name!r}")  # shown after a failure
        await hand.press(on_click)
        self.done["taps"] += 1
        notice = hand.app.notice
        self._undoes_to = notice, before
        said = notice.text if notice and not notice.refusal else ""
        if said.startswith("Undone"):
            assert counted - _counting(core), f"{said!r}, but everything still counts"
        elif said.startswith("Redone"):
            assert _counting(core) - counted, f"{said!r}, but nothing counts again"
        elif said.startswith("Saved"):
            assert hand.files.saved or core.saves > saves, f"{said!r}, but nothing was written"
        self.done[said.partition(" ")[0].strip(":.")] += 1

    async def _tap_again(self):
        """The second half of a double tap, on whatever may be under the finger by now."""
        hand, app = self.hand, self.hand.app
        name, on_click = self._choose()
        if name not in app.top.repeaters and on_click != hand.back:
            before = app.handled, list(app.stack), app.notice
            await hand.press(on_click, after=0.1)
            assert (app.handled, app.stack, app.notice) == before, f"A double tap reached {name!r}"
            self.done["double taps"] += 1

    async def _undo(self):
        app, (notice, before) = self.hand.app, self._undoes_to
        straight_after, depth = notice is app.notice, len(app.stack)
        await self._tap("Undo", next(c for name, c in self.hand.enabled() if name == "Undo"))
        asks = len(app.stack) > depth
        if straight_after and not asks and not (app.notice and app.notice.refusal):
            now = truth(self.hand.core)
            changed = {id: (was, now.get(id)) for id, was in before.items() if now.get(id) != was}
            assert not changed, f"Undo did not take back {notice.text!r}"

    def restart(self):
        """All that was on show was durable, and the lists agree with the streams."""
        core = self.hand.core
        again = restarted(core)
        assert truth(again) == truth(core)
        for id, row in list(again.rows.items()):
            fresh = index.row_for(again.history(id), row.touched, row.revocations)
            assert fresh.summary == row.summary, f"A {row.kind}'s row is stale"
        self.hand.restart()
        self.hand.app.dice = RandomDice(self.pick)
        self.done["restarts"] += 1

    async def scan(self, other):
        app = self.hand.app
        if not (isinstance(app.top, Scanner) and self.hand.camera.on_text):
            app.open(ScanScreen(app))
            app.redraw()
            await self.hand.settle()
        print(f"{id(self.hand):x} scans {other.hand.app.top.title()!r}")
        frames = other.hand.app.top.player.frames
        for number in range(frames.needed):
            if self.hand.camera.on_text:
                await self.hand.sight(frames.text(number))
        self.done["scans"] += 1


async def play_a_fight(hand, seed, steps, favour=(), keep=0):
    """Taps and undos in the fight on screen, whose first `keep` moves stand. Gives its moves."""
    pick, fight = Random(seed), hand.app.top
    monkey = Monkey(hand, pick, favour, avoid=("Fight menu", "Use real dice"))
    for _ in range(steps):
        await monkey.step()
        if fight not in hand.app.stack:
            hand.app.open(fight)
        elif hand.app.top is not fight:
            if pick.random() < 0.05:
                await hand.back()
        elif pick.random() < 0.1 and (later := [m for m in fight.now.moves[keep:] if m.counts]):
            await _undo_with_what_rests_on_it(hand.core, fight.fight_id, pick.choice(later).id)
    return fight.now.moves


async def _undo_with_what_rests_on_it(core, stream_id, action_id):
    try:
        await streams.undo(core, stream_id, action_id)
    except streams.Entangled as refusal:
        await streams.undo(core, stream_id, action_id, refusal.later)


async def play_together(hands, seed, steps, favour=(), avoid=()):
    """Each taps, undoes and restarts, and any code on show may be scanned. Gives what they did."""
    pick = Random(seed)
    monkeys = [Monkey(hand, pick, favour, avoid) for hand in hands]
    monkey = monkeys[0]
    for _ in range(steps):
        chance = pick.random()
        if getattr(monkey.hand.app.top, "player", None) and chance < 0.7:
            shower, monkey = monkey, pick.choice([m for m in monkeys if m is not monkey])
            await monkey.scan(shower)
        elif chance > 0.98:
            monkey.restart()
        elif chance > 0.92:
            monkey = pick.choice(monkeys)
        await monkey.step()
    for monkey in monkeys:
        monkey.restart()
    await _check_agreement([hand.core for hand in hands])
    return sum((monkey.done for monkey in monkeys), Counter())


async def _check_agreement(cores):
    """Once they hold the same entries, however those reached them."""
    shared = {id for core in cores for id, r in core.rows.items() if r.kind in (CHARACTER, FIGHT)}
    for id in sorted(shared):
        holders = [core for core in cores if id in core.rows]
        for giver in holders * 2:
            for taker in holders:
                if taker.stream(id).heads != giver.stream(id).heads:
                    await show(giver, taker, id)
        first, *others = (truth(core)[id] for core in holders)
        assert all(other == first for other in others)
