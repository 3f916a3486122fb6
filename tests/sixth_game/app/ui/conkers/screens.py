"""The game's front page, and its bouts."""

from functools import partial

from rules.conkers.fight import GAME, Stats, swing
from rules.conkers.sheet import Cracked

from app.services.fights import Outcome
from app.ui import kit
from app.ui.fight.hub import GameScreens
from app.ui.fight.view import FighterView, FightView, StoredFighters
from app.ui.form import replace


def _stats_of(_, character):
    sheet = character.sheet
    return Stats(sheet.max_hit_points, sheet.max_hit_points - sheet.hit_points, character.id.hex())


def _swing_at(target_id, fight, dice):
    """A crack in a stored conker goes on its sheet too, as one action with the move."""
    move = swing(fight, target_id, dice)
    before, after = (each.fighters[target_id].stats for each in (fight, move.fight))
    if after.character and after != before:
        return Outcome(move, {bytes.fromhex(after.character): [Cracked(1)]})
    return move


def _moves(session):
    return [
        kit.primary(f"Swing at {each.name}", partial(session.play, partial(_swing_at, each.id)))
        for each in GAME.standing(session.fight)
        if each.id != session.fight.turn
    ]


_FIGHTERS = FighterView(
    form=lambda _, stats: [kit.stepper("Hardness", stats.part(lambda s: s.hardness), 1, 9)],
    fresh=lambda stats: replace(stats, cracks=0, character=""),
    status=lambda _, fighter: [kit.text(f"Cracks {fighter.stats.cracks}")],
    stored=StoredFighters(_stats_of, lambda s: s.character, lambda s: Stats(s.max_hit_points)),
)
SCREENS = GameScreens(FightView(_FIGHTERS, _moves), resolvers=[])
