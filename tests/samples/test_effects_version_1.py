"""Format 1 kept each game's durations in its own way. They are read as effects."""

import pytest

from rules.core.effects import Clock, Effect, Expiry
from tests.samples.effects import FRAMES, RUNNING_OUT, follow, scan

EFFECTS = {
    "bakuhatsu": [
        Effect("Distracted", "condition", "Mental", Expiry(Clock.TURNS, 2)),
        Effect("Knocked out", "waking", expiry=Expiry(Clock.ROUNDS, 7)),
    ],
    "alma_mater": [Effect("Stunned", "stun", expiry=Expiry(Clock.OPTIONS, 4))],
    "warz": [
        Effect("Surge", "boost", expiry=Expiry(Clock.TURNS, 2)),
        Effect("Power-up", "boost", modifiers={"strength": 2, "speed": 2}),
    ],
    "bapa": [Effect("t1", "lock", expiry=Expiry(Clock.ROUNDS, 2))],
}


@pytest.mark.parametrize("game", FRAMES)
async def test_a_stored_duration_becomes_an_effect_and_runs_out_on_time(hand, game):
    device = hand()
    await scan(device, FRAMES[game])
    held = (
        f.stats.boosts if game == "warz" else f.effects.values()
        for f in device.app.top.session.fight.participants
    )
    assert [effect for effects in held for effect in effects] == EFFECTS[game]
    await follow(device, RUNNING_OUT[game])
