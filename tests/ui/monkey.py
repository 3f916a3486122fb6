"""Seeded monkeys that use the real screens at random, and hold the app to what it says.

They choose only among buttons that can be tapped, so no failure is ever passed over. The `hand`
fixture fails the test if a screen or a handler raised. MONKEY_SEEDS=100-200 runs other seeds.
"""

import os
from collections import Counter
from itertools import chain, combinations
from random import Random

from app.journal.vocabulary import Undone
from app.services import characters, fights, index
from app.services.event import pin
from app.services.event.staff import staff_roles
from app.services.event.staff_records import Presence
from app.services.stream_kinds import FIGHT, is_character
from app.ui import destinations as to
from app.ui.event.pin import ChoosePin
from app.ui.event.unlock import Unlock
from rules.core.dice import RandomDice
from tests.app.services.event import world
from tests.fakes import restarted, show
from tests.ui.undoing import undo_with_all

HOME = object()  # a step of a job: back to the first screen
_WORDS = ("Ana", "Bo", "Cy", "Zoë", "민준", "<b>", " ", "\u200d\u2060", "A\ud83d", "x" * 70)
_FAVOUR = 8
_LEFT_BY_UNDOING = {"Undo the check-in": Presence.IN, "Undo the check-out": Presence.OUT}


def seeds(*usual):
    first, _, last = os.environ.get("MONKEY_SEEDS", "").partition("-")
    return range(int(first), int(last or first) + 1) if first else usual


def truth(repo):
    """What each stream comes to."""
    found = {}
    for id, row in list(repo.rows.items()):
        if is_character(row.kind):
            found[id] = characters.get(repo, id).sheet
        elif row.kind == FIGHT:
            fight = fights.get(repo, id).fight
            found[id] = (fight.participants, fight.round, fight.result)
    for staff in staff_roles(repo):
        if not staff.locked:
            people = staff.records.people
            found[staff.records_id] = {key: person.presence for key, person in people.items()}
    return found


def _present(truths, presence):
    registers = (each for each in truths.values() if isinstance(each, dict))
    return sum(list(each.values()).count(presence) for each in registers)


def _counting(repo):
    ids = truth(repo).keys() | {staff.event_id for staff in staff_roles(repo)}
    return {
        (history.stream.id, action.id)
        for history in filter(None, map(repo.history, ids))
        for action in history.actions
        if action.counts and Undone not in map(type, action.facts)
    }


async def _unlock(repo):
    for staff in staff_roles(repo):
        if staff.locked:
            await pin.unlock(staff, world.PIN)


class Monkey:
    """One device. `favour` and `avoid` are parts of buttons' names."""

    def __init__(self, hand, pick, favour=(), avoid=()):
        self.hand, self.pick, self.favour, self.avoid = hand, pick, favour, avoid
        self.done = Counter()
        self._read, self._refused = set(), Counter()
        self._undoes_to = None, None  # the last notice, and the truth before its action
        hand.app.dice = RandomDice(pick)

    def _choose(self):
        buttons = [
            (name, on_click)
            for name, on_click in self.hand.enabled()
            if name != "Rules" and not any(part in name for part in self.avoid)
        ]
        weights = [self._weight(name) for name, _ in buttons]
        return self.pick.choices(buttons, weights)[0] if buttons else ("Back", self.hand.back)

    def _weight(self, name):
        favoured = any(part in name for part in self.favour)
        return (_FAVOUR if favoured else 1) / (1 + self._refused[name])

    async def step(self):
        await self._enter_the_pin()
        await self._read_the_rules()
        app, chance = self.hand.app, self.pick.random()
        if chance < 0.3 and (labels := self.hand.fields()):
            self.hand.fill(self.pick.choice(labels), self.pick.choice(_WORDS))
        if app.notice and app.notice.undo and chance < 0.25:
            await self._undo()
        else:
            await self._tap(*self._choose(), unlucky=self.pick.random() < 0.05)

    async def follow(self, step):
        """One step of a job. False if the screen does not offer it."""
        hand = self.hand
        await self._enter_the_pin()
        if step is HOME:
            hand.app.go_home()
            hand.app.notice = None
            hand.app.redraw()
            await hand.settle()
        elif isinstance(step, str):
            if not (found := [(name, tap) for name, tap in hand.enabled() if step in name]):
                return False
            await self._tap(*min(found, key=lambda button: button[0].splitlines()[0] != step))
        elif step.frames:
            await self._scan(step)
        else:
            return False
        return True

    async def _enter_the_pin(self):
        while isinstance(pad := self.hand.app.top, ChoosePin | Unlock):
            await self.hand.tap(*world.PIN * (2 if isinstance(pad, ChoosePin) else 1))
            if self.hand.app.top is pad:  # what it was for has been refused
                await self.hand.back()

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

    async def _tap(self, name, on_click, unlucky=False):
        """If `unlucky`, the storage is full and nobody chooses a place for a file."""
        hand, repo, disk = self.hand, self.hand.repo, self.hand.repo.store._disk
        before, counted, stored = truth(repo), _counting(repo), disk.files
        hand.files.saved.clear()
        hand.files.cancels = disk.full = unlucky
        print(f"{id(hand):x} {type(hand.app.top).__name__}: {name!r}")  # shown after a failure
        await hand.press(on_click)
        if unlucky:
            assert truth(repo).items() <= before.items(), "Something counts that was never stored"
        disk.full = False
        notice = hand.app.notice
        self._undoes_to = notice, before
        self._refused[name] += bool(notice and notice.refusal)
        said = notice.text if notice and not notice.refusal else ""
        if said.startswith("Undone"):
            assert counted - _counting(repo), f"{said!r}, but everything still counts"
            if name in _LEFT_BY_UNDOING:
                left = _LEFT_BY_UNDOING[name]
                assert _present(before, left) > _present(truth(repo), left), f"Still {left.value}"
        elif said.startswith("Redone"):
            assert _counting(repo) - counted, f"{said!r}, but nothing counts again"
        elif said.startswith("Saved"):
            is_file = any(file in said for file in hand.files.saved)
            assert is_file or (disk.files != stored and said.startswith("Saved.")), said
        self.done.update(["taps", said.partition(" ")[0].strip(":.")])
        if self.pick.random() < 0.15:
            await self._tap_again()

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
            now = truth(self.hand.repo)
            changed = {id: (was, now.get(id)) for id, was in before.items() if now.get(id) != was}
            assert not changed, f"Undo did not take back {notice.text!r}"

    async def restart(self):
        """All that was on show was durable, and the lists agree with the streams."""
        again = restarted(self.hand.repo)
        for repo in (self.hand.repo, again):
            await _unlock(repo)
        assert truth(again) == truth(self.hand.repo)
        for id, row in list(again.rows.items()):
            fresh = index.row_for(again.history(id), row.touched, row.revocations)
            assert fresh.summary == row.summary, f"A {row.kind}'s row is stale"
        self.hand.restart()
        self.hand.app.dice = RandomDice(self.pick)
        self.done["restarts"] += 1

    async def _scan(self, other):
        app = self.hand.app
        if not (app.top.on_key and self.hand.camera.on_text):
            app.open(to.Scan())
            app.redraw()
            await self.hand.settle()
        print(f"{id(self.hand):x} scans {other.app.top.title()!r}")
        frames = other.frames
        for number in range(frames.needed):
            if self.hand.camera.on_text:
                await self.hand.sight(frames.text(number))
        self.done["scans"] += 1


async def play_a_fight(hand, seed, moves, favour=(), keep=0):
    """Taps and undos in the fight on screen until it has `moves` moves. The first `keep` stand."""
    pick, fight = Random(seed), hand.app.top
    monkey = Monkey(hand, pick, favour, avoid=("Fight menu", "Use real dice"))
    while len(fight.session.now.moves) < moves:
        assert monkey.done["taps"] < 100 * moves, "The fight is stuck"
        await monkey.step()
        if fight not in hand.app.stack:
            hand.app.open(fight)
        elif hand.app.top is not fight:
            if pick.random() < 0.05:
                await hand.back()
        elif pick.random() < 0.1 and (
            later := [m for m in fight.session.now.moves[keep:] if m.counts]
        ):
            await undo_with_all(hand.repo, fight.session.fight_id, pick.choice(later).id)


async def play_together(groups, seed, jobs, rounds, favour=(), avoid=()):
    """Devices do jobs together, and wander off, undo and restart in the middle of them.

    A job is a function of the devices, who swap parts within each of `groups`. It gives turns: a
    device, then buttons to tap, devices to scan, or HOME. Each job first runs undisturbed and must
    finish, so that none goes stale unnoticed.
    """
    pick = Random(seed)
    monkeys = {hand: Monkey(hand, pick, favour, avoid) for group in groups for hand in group}
    for job in jobs:
        for hand, step in _steps(job, groups):
            assert await monkeys[hand].follow(step), f"{job.__name__}: no {step} in\n{hand.text()}"
    for job in pick.choices(jobs, k=rounds):
        for hand, step in _steps(job, [pick.sample(group, len(group)) for group in groups]):
            if (chance := pick.random()) < 0.02:
                await monkeys[hand].restart()
            elif chance < 0.07:
                await monkeys[hand].step()
            if not await monkeys[hand].follow(step):
                break
        for _ in range(pick.choice((0, 1, 3, 12))):
            await monkeys[hand].step()
    for monkey in monkeys.values():
        await monkey.restart()
    await _check_agreement([hand.repo for hand in monkeys])
    return sum((monkey.done for monkey in monkeys.values()), Counter())


def _steps(job, groups):
    return [(hand, step) for hand, *steps in job(*chain(*groups)) for step in steps]


async def _check_agreement(repos):
    """Once they hold the same entries, however those reached them."""
    for repo in repos:
        await _unlock(repo)
    staff = [each for repo in repos for each in staff_roles(repo) if not each.member.revoked]
    colleagues = [pair for pair in combinations(staff, 2) if pair[0].event_id == pair[1].event_id]
    for one, other in colleagues * 2:
        await world.synced(one, other)
    for one, other in colleagues:
        assert truth(one.repo)[one.records_id] == truth(other.repo)[one.records_id]
    shared = {
        id
        for repo in repos
        for id, r in repo.rows.items()
        if is_character(r.kind) or r.kind == FIGHT
    }
    for id in sorted(shared):
        holders = [repo for repo in repos if id in repo.rows]
        for giver in holders * 2:
            for taker in holders:
                if taker.stream(id).heads != giver.stream(id).heads:
                    await show(giver, taker, id)
        first, *others = (truth(repo)[id] for repo in holders)
        assert all(other == first for other in others)
