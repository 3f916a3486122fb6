"""The tracker and its record, on a game that is as small as a game can be."""

from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Struct, msgpack
from msgspec.structs import replace

from rules.core.dice import ScriptedDice
from rules.core.errors import RuleError
from rules.core.fight import MAX_FIGHTERS, Fight, Fighter, Game, Move
from rules.core.record import Dropped, Put, Shifted, opening, record, replay

DICE = ScriptedDice()


class Stats(Struct, frozen=True):
    damage: int = 0
    limbs: dict[str, int] = {}


class Duel(Struct, frozen=True):
    challenger: str
    stake: int


class Table(Struct, frozen=True):
    duel: Duel | None = None


class Scuffle(Game[Stats, Table]):
    id = "scuffle"
    stats = Stats
    table = Table
    tallies = frozenset({"damage", "limbs"})

    def is_out(self, fight, fighter):
        return fighter.stats.damage >= 5

    def place(self, fight, joiner, dice):
        """At the front, where a careless tracker would lose them or repeat someone."""
        return Move(replace(fight, order=(joiner.id, *fight.order)))


GAME = Scuffle()


class Play:
    """Moves as the app makes them: each is stored, and must replay to the fight that it gave."""

    def __init__(self, names="ABC"):
        self.opened = opening(GAME, "Test", Table())
        self.history = []
        self.undone = set()
        for name in names:
            self.join(name)
        self.do(GAME.begin(self.fight, DICE))

    def replayed(self):
        actions = [(facts, i not in self.undone) for i, facts in enumerate(self.history)]
        return replay(GAME, self.opened, actions)

    @property
    def fight(self):
        return self.replayed()[0]

    def do(self, move):
        move = GAME.settle(move, DICE)
        facts = record(GAME, self.fight, move)
        self.history.append([msgpack.decode(msgpack.encode(f), type=type(f)) for f in facts])
        assert self.fight == move.fight
        return len(self.history) - 1

    def join(self, name, side=""):
        return self.do(GAME.join(self.fight, [Fighter(name, name, Stats(), side)], DICE))

    def change(self, name, change):
        return self.do(Move(self.fight.with_fighters(change(self.fight.fighters[name]))))

    def hit(self, name, damage):
        return self.change(name, lambda f: f.with_stats(damage=f.stats.damage + damage))

    def next_turn(self):
        return self.do(GAME.next_turn(self.fight, DICE))

    def turns(self, count):
        taken = ""
        for _ in range(count):
            self.next_turn()
            taken += self.fight.turn
        return taken


def test_turns_go_round():
    play = Play()
    assert (play.turns(4), play.fight.round) == ("BCAB", 2)


def test_a_fight_needs_two_sides():
    allies = (Fighter(name, name, Stats(), "Reds") for name in "AB")
    with pytest.raises(RuleError, match="two sides"):
        GAME.begin(Fight("Test", Table()).with_fighters(*allies), DICE)


def test_the_roster_has_a_limit():
    crowd = [Fighter(str(n), "Extra", Stats()) for n in range(MAX_FIGHTERS + 1)]
    assert (
        len(GAME.join(Fight("Test", Table()), crowd[1:], DICE).fight.participants) == MAX_FIGHTERS
    )
    with pytest.raises(RuleError, match="at most 60"):
        GAME.join(Fight("Test", Table()), crowd, DICE)


def test_the_turn_passes_on_when_its_holder_falls_or_leaves():
    play = Play("ABCD")
    play.hit("A", 5)
    assert play.fight.turn == "B"
    play.do(GAME.leave(play.fight, "B"))
    assert (play.fight.turn, play.turns(2)) == ("C", "DC")


def test_verdicts():
    play = Play("AB")
    play.join("C", "Reds")
    play.join("D", "Reds")
    verdicts = []
    for name in "ABCD":
        play.hit(name, 5)
        verdicts.append(GAME.verdict(play.fight))
    assert verdicts == ["", "Victory for Reds", "Victory for Reds", "Nobody is left standing"]


KINDS = ["next", "next", "next", "join", "leave", "fall", "rise", "daze", "recover"]
EVENTS = st.lists(st.tuples(st.sampled_from(KINDS), st.integers(0, 9)), min_size=10, max_size=30)


def happen(play, event, who):
    fight = play.fight
    name = list(fight.fighters)[who % len(fight.fighters)]
    match event:
        case "next":
            play.next_turn()
        case "join":
            play.join(f"N{len(fight.fighters)}")
        case "leave":
            play.do(GAME.leave(fight, name))
        case "fall":
            play.hit(name, 5)
        case "rise":
            play.hit(name, -fight.fighters[name].stats.damage)
        case "daze":
            play.change(name, lambda fighter: fighter.with_condition("Dazed"))
        case "recover":
            play.change(name, lambda fighter: fighter.without_condition("Dazed"))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(EVENTS)
def test_no_turn_is_skipped_or_repeated(events):
    play = Play()
    had_turn = defaultdict(list, {1: ["A"]})
    for event, who in events:
        before = play.fight
        happen(play, event, who)
        fight = play.fight
        standing = {fighter.id for fighter in GAME.standing(fight)}
        assert fight.turn in standing or not standing
        if fight.round != before.round:
            assert standing <= set(had_turn[before.round])
        if (fight.round, fight.turn) != (before.round, before.turn) and fight.turn:
            assert fight.turn not in had_turn[fight.round]
            had_turn[fight.round].append(fight.turn)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(EVENTS, st.sets(st.integers(0, 30), max_size=5))
def test_after_any_undos_the_fight_opens_and_turns_go_on(events, undone):
    play = Play()
    for event, who in events:
        happen(play, event, who)
    play.undone = {position for position in undone if position < len(play.history)}
    play.join("Z")
    play.next_turn()
    assert play.fight.current in GAME.standing(play.fight)


def test_undoing_an_old_hit_gives_back_only_its_points():
    play = Play()
    first = play.hit("B", 3)
    play.hit("B", 2)
    assert play.turns(2) == "CA"
    play.undone.add(first)
    assert (play.fight.fighters["B"].stats.damage, play.turns(1)) == (2, "B")


def test_two_devices_hits_add_up_even_on_a_new_tally():
    here, there = Play(), Play()
    here.change("B", lambda f: f.with_stats(damage=1, limbs={"Arm": 1}))
    there.change("B", lambda f: f.with_stats(damage=2, limbs={"Arm": 2}))
    here.history.append(there.history[-1])
    assert here.fight.fighters["B"].stats == Stats(3, {"Arm": 3})


def test_undoing_an_arrival_keeps_what_happened_to_the_others():
    play = Play("AB")
    arrival = play.join("C")
    play.hit("C", 1)
    play.hit("B", 2)
    play.undone.add(arrival)
    fight, misfits = play.replayed()
    assert ([(f.id, f.stats.damage) for f in fight.participants], misfits) == (
        [("A", 0), ("B", 2)],
        [],
    )
    assert play.turns(3) == "BAB"


def test_a_change_to_something_undone_is_dropped():
    play = Play()
    challenge = play.do(Move(play.fight.with_table(duel=Duel("A", 1))))
    play.do(Move(play.fight.with_table(duel=Duel("A", 2))))
    play.undone.add(challenge)
    assert play.fight.table == Table()


def test_an_action_that_does_not_fit_is_named_and_the_rest_stands():
    play = Play()
    play.hit("B", 2)
    play.history.insert(4, [Put(("round",), "soon")])
    fight, misfits = play.replayed()
    assert (fight.round, fight.fighters["B"].stats.damage, misfits) == (1, 2, [4])


@pytest.mark.parametrize("name", ["type", "damage", "fighters"])
def test_a_condition_of_any_name_is_a_change_of_its_own(name):
    play = Play()
    dazed = play.change("B", lambda fighter: fighter.with_condition("Dazed"))
    named = play.change("B", lambda fighter: fighter.with_condition(name))
    play.undone = {dazed}
    assert play.fight.fighters["B"].conditions == {name: ""}
    play.undone = {named}
    assert play.fight.fighters["B"].conditions == {"Dazed": ""}


@pytest.mark.parametrize(
    "spoiler",
    [
        Put(("fighters", "B", "stats", "limbs", "Arm"), "off"),
        Put(("fighters", "D"), {"id": "D"}),
        Put(("table", "duel", "stake"), None),
        Dropped(("fighters", "B", "name")),
    ],
)
def test_none_of_an_action_that_does_not_fit_is_kept(spoiler):
    play = Play()
    play.do(Move(play.fight.with_table(duel=Duel("A", 1))))
    play.hit("B", 2)
    sound = play.fight
    play.history.insert(5, [Shifted(("fighters", "A", "stats", "damage"), 1), spoiler])
    assert play.replayed() == (sound, [5])
