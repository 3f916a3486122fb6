"""Short ways to set up and play a fight."""

from rules.core.dice import ScriptedDice
from rules.core.fight import Fight, Fighter
from rules.warz.answers import Answer, answer
from rules.warz.arena import Square
from rules.warz.game import GAME
from rules.warz.state import Table
from rules.warz.stats import Stats
from rules.warz.techniques import Technique
from rules.warz.turn import commit, plan

PUNCH = Technique("Punch")
KICK = Technique("Kick", "kick")
BEAM = Technique("Beam", "ki", range=6, full_powered=True)


def bout(*stats, squares=((3, 3), (3, 4), (4, 3), (2, 3))):
    """A begun fight between a, b and so on, in which a goes first, next to everyone."""
    ids = dict(zip("abcd", stats or (Stats(), Stats()), strict=False))
    placed = {id: Square(*at) for id, at in zip(ids, squares, strict=False)}
    fighters = {id: Fighter(id, id.upper(), numbers) for id, numbers in ids.items()}
    fight = Fight("Bout", Table(squares=placed, first="a"), fighters)
    return GAME.begin(fight, ScriptedDice()).fight


def planned(fight, *steps):
    for step in steps:
        fight = plan(fight, step).fight
    return fight


def turn(fight, *steps, faces=()):
    return commit(planned(fight, *steps), ScriptedDice(faces)).fight


def wait(fight, turns):
    for _ in range(turns):
        fight = turn(fight)
    return fight


def reply(fight, *choice, faces=(), **more):
    return answer(fight, Answer(*choice, **more), ScriptedDice(faces)).fight


def stats(fight, id):
    return fight.fighters[id].stats


def level(fight, id, stat):
    return stats(fight, id).level(stat).value
